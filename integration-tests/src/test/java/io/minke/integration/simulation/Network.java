package io.minke.integration.simulation;

import static java.util.Objects.requireNonNull;

import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.MethodDescriptor;
import io.grpc.ServerMethodDefinition;
import io.grpc.ServerServiceDefinition;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The hosts, what they serve, the links that are cut, and the calls under way. */
final class Network {
    private static final int SWEEP_MILLIS = 500;

    /** Packets from one host do not reach another. */
    record Cut(Host from, Host to) {}

    /** Hears of each call as it reaches its server. */
    interface Observer {
        void onCall(String method, Host client, Host server);
    }

    final World world;
    final Stragglers stragglers;
    private final Map<String, Host> hosts = new HashMap<>();
    private final Map<SimulatedProcess, Map<String, ServerMethodDefinition<?, ?>>> methods = new HashMap<>();
    private final List<Cut> cuts = new ArrayList<>();
    private final List<Connection> connections = new ArrayList<>();
    private final List<Observer> observers = new ArrayList<>();
    private final int windowBytes;
    private double breakChance;

    Network(World world) {
        this.world = world;
        stragglers = new Stragglers(this);
        windowBytes = world.dice().pick(List.of(100, 2_000, 32_768));
        sweep();
    }

    Host addHost(String name) {
        Host host = new Host(world, name);
        hosts.put(name, host);
        return host;
    }

    Host hostAt(String address) {
        return requireNonNull(hosts.get(address.substring(0, address.indexOf(':'))), address);
    }

    void serve(SimulatedProcess process, List<ServerServiceDefinition> services) {
        Map<String, ServerMethodDefinition<?, ?>> byName = new HashMap<>();
        for (ServerServiceDefinition service : services) {
            service.getMethods()
                    .forEach(method -> byName.put(method.getMethodDescriptor().getFullMethodName(), method));
        }
        methods.put(process, byName);
        process.onDeath(() -> connections.forEach(connection -> connection.onDeath(process)));
    }

    /** Null if the process has no such method. */
    ServerMethodDefinition<?, ?> method(SimulatedProcess process, String name) {
        return methods.getOrDefault(process, Map.of()).get(name);
    }

    Channel channel(SimulatedProcess client, String address) {
        return new Channel() {
            @Override
            public <Q, R> ClientCall<Q, R> newCall(MethodDescriptor<Q, R> method, CallOptions options) {
                if (options.getDeadline() != null) {
                    world.scheduler().fail("a deadline of gRPC runs on the real clock; use Platform.after");
                }
                return new ClientEnd<>(Network.this, client, hostAt(address), method);
            }

            @Override
            public String authority() {
                return address;
            }
        };
    }

    void observe(Observer observer) {
        observers.add(observer);
    }

    void announce(String method, Host client, Host server) {
        observers.forEach(observer -> observer.onCall(method, client, server));
    }

    void add(Connection connection) {
        connections.add(connection);
        stragglers.onCall(connection);
    }

    /** A sender is ready while its receiver has fewer bytes than this yet to read. */
    int windowBytes() {
        return windowBytes;
    }

    int delayMillis() {
        return world.dice().between(0, 2) + world.dice().hiccup();
    }

    boolean passes(Host from, Host to) {
        return cuts.isEmpty() || !cuts.contains(new Cut(from, to));
    }

    boolean passesBothWays(Host one, Host other) {
        return passes(one, other) && passes(other, one);
    }

    /** Returns the way to mend these cuts, which leaves any others. */
    Runnable cut(List<Cut> links) {
        cuts.addAll(links);
        return () -> links.forEach(cuts::remove);
    }

    /** The chance that a stream breaks in place of delivering a frame. */
    void setBreakChance(double chance) {
        breakChance = chance;
    }

    boolean breaksNow() {
        return breakChance > 0 && world.dice().chance(breakChance);
    }

    /** Breaks each stream of a host with this chance. */
    void breakStreams(Host host, double chance) {
        for (Connection connection : connections) {
            if (connection.touches(host) && world.dice().chance(chance)) {
                connection.sever();
            }
        }
    }

    private void sweep() {
        connections.removeIf(Connection::isOver);
        connections.forEach(Connection::keepAlive);
        world.scheduler().after(SWEEP_MILLIS, this::sweep);
    }
}
