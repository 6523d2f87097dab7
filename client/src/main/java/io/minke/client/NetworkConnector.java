package io.minke.client;

import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ChannelCredentials;
import io.grpc.ClientCall;
import io.grpc.ConnectivityState;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.MethodDescriptor;
import io.grpc.Status;
import io.grpc.netty.shaded.io.grpc.netty.NettyChannelBuilder;
import io.grpc.netty.shaded.io.netty.channel.ChannelOption;
import io.minke.proto.NodeInfo;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Reaches a cluster over TCP. A call that fails as UNAVAILABLE is not repeated here, but the next one looks afresh. */
public final class NetworkConnector implements Connector, AutoCloseable {
    private static final int MAX_MESSAGE_BYTES = 64 << 20;
    private static final int CONNECT_MILLIS = 2000;
    /** The least that gRPC allows. */
    private static final int PING_SECONDS = 10;

    private static final int PING_ANSWER_SECONDS = 6;

    private final List<String> controllers;
    private final ChannelCredentials transport;
    private final AtomicInteger currentController = new AtomicInteger();
    private final Map<String, String> addresses = new ConcurrentHashMap<>();
    /** The nodes that have failed at their known address, which is kept in case no controller answers. */
    private final Set<String> doubted = ConcurrentHashMap.newKeySet();

    private final Map<String, ManagedChannel> channels = new HashMap<>();

    /** A node is told the addresses of the others, and must never block to ask for them. */
    private volatile boolean told;

    private boolean closed;

    /** Each address is HOST:PORT. Any one controller will do; with more, it moves on from one that fails. */
    public NetworkConnector(List<String> controllerAddresses) {
        this(controllerAddresses, InsecureChannelCredentials.create());
    }

    /** As above, over TLS if {@code transport} says so. */
    public NetworkConnector(List<String> controllerAddresses, ChannelCredentials transport) {
        this.transport = transport;
        if (controllerAddresses.isEmpty()) {
            throw new IllegalArgumentException("give the address of at least one controller");
        }
        for (String address : controllerAddresses) {
            if (!address.matches("([\\w.-]+|\\[[\\da-fA-F:.]+]):[1-9]\\d{0,4}")
                    || Integer.parseInt(address.substring(address.lastIndexOf(':') + 1)) > 65_535) {
                throw new IllegalArgumentException("'" + address + "' is not an address; write HOST:PORT");
            }
        }
        controllers = List.copyOf(controllerAddresses);
    }

    @Override
    public Channel controller() {
        return new Route(
                () -> controllers.get(currentController.get()),
                failed -> currentController.updateAndGet(
                        index -> controllers.get(index).equals(failed) ? (index + 1) % controllers.size() : index));
    }

    @Override
    public Channel node(String node) {
        return node(node, controller());
    }

    @Override
    public Channel node(String node, Channel directory) {
        return new Route(() -> addressOf(node, directory), failed -> doubted.add(node));
    }

    @Override
    public boolean isRemote() {
        return true;
    }

    /** A channel to whoever listens at HOST:PORT. */
    public Channel at(String address) {
        return new Route(() -> address, failed -> {});
    }

    @Override
    public void learn(String node, String address) {
        told = true;
        addresses.put(node, address);
    }

    private String addressOf(String node, Channel directory) {
        if (!told && (doubted.remove(node) || !addresses.containsKey(node))) {
            Routes.listNodes(directory, addresses.containsKey(node)).getNodesList().stream()
                    .filter(NodeInfo::getAttached)
                    .forEach(known -> addresses.put(known.getName(), known.getAddress()));
        }
        String address = addresses.get(node);
        if (address == null) {
            throw Status.UNAVAILABLE
                    .withDescription("the node " + node + " is away")
                    .asRuntimeException();
        }
        return address;
    }

    /** A channel that has failed is replaced, since it would refuse calls for as long as it backs off. */
    private synchronized ManagedChannel channelTo(String address) {
        ManagedChannel channel = channels.get(address);
        if (channel == null || (!closed && channel.getState(false) == ConnectivityState.TRANSIENT_FAILURE)) {
            if (channel != null) {
                channel.shutdown();
            }
            channel = NettyChannelBuilder.forTarget("dns:///" + address, transport)
                    .directExecutor()
                    .disableRetry()
                    .proxyDetector(target -> null)
                    .maxInboundMessageSize(MAX_MESSAGE_BYTES)
                    .withOption(ChannelOption.CONNECT_TIMEOUT_MILLIS, CONNECT_MILLIS)
                    .keepAliveTime(PING_SECONDS, TimeUnit.SECONDS)
                    .keepAliveTimeout(PING_ANSWER_SECONDS, TimeUnit.SECONDS)
                    .build();
            channels.put(address, closed ? channel.shutdownNow() : channel);
        }
        return channel;
    }

    @Override
    public synchronized void close() {
        closed = true;
        channels.values().forEach(ManagedChannel::shutdownNow);
    }

    /** Finds its address at each call. */
    private final class Route extends Channel {
        private final Supplier<String> destination;
        private final Consumer<String> onUnavailable;

        Route(Supplier<String> destination, Consumer<String> onUnavailable) {
            this.destination = destination;
            this.onUnavailable = onUnavailable;
        }

        @Override
        public <Q, R> ClientCall<Q, R> newCall(MethodDescriptor<Q, R> method, CallOptions options) {
            String address = destination.get();
            return new WatchedCall<>(channelTo(address).newCall(method, options), status -> {
                boolean unavailable = status.getCode() == Status.Code.UNAVAILABLE;
                if (unavailable || status.getCode() == Status.Code.DEADLINE_EXCEEDED) {
                    onUnavailable.accept(address);
                }
                return unavailable ? status.withDescription(address + ": " + reasonOf(status)) : status;
            });
        }

        @Override
        public String authority() {
            return controllers.get(0);
        }
    }

    private static String reasonOf(Status status) {
        Throwable cause = status.getCause();
        return Objects.requireNonNullElse(
                cause == null ? status.getDescription() : cause.getMessage(), "it does not answer");
    }
}
