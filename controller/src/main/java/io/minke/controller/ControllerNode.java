package io.minke.controller;

import io.grpc.Channel;
import io.grpc.ServerInterceptor;
import io.grpc.ServerInterceptors;
import io.grpc.ServerServiceDefinition;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import io.minke.node.Platform;
import io.minke.node.access.Security;
import io.minke.node.access.Tls;
import io.minke.proto.AccessPolicy;
import io.minke.proto.Assignment;
import io.minke.proto.MembershipGrpc;
import io.minke.proto.NodeInfo;
import io.minke.proto.NodeReport;
import io.minke.proto.NodeRole;
import io.minke.raft.RaftHost;
import io.minke.raft.RaftSecurity;
import io.minke.raft.RaftServer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The controller role, as services for a server to mount. */
public final class ControllerNode implements AutoCloseable {
    private static final long TICK_MILLIS = 250;

    private final List<ServerServiceDefinition> services;
    private final Coordinator coordinator;
    private final ServerInterceptor relay;
    private final Supplier<@Nullable AccessPolicy> policy;
    private final BooleanSupplier ready;
    private final CompletableFuture<Void> stopped;
    private final Runnable closing;

    private ControllerNode(
            Coordinator coordinator,
            List<ServerServiceDefinition> services,
            ServerInterceptor relay,
            Supplier<@Nullable AccessPolicy> policy,
            BooleanSupplier ready,
            CompletableFuture<Void> stopped,
            Runnable closing) {
        this.coordinator = coordinator;
        this.services = services;
        this.relay = relay;
        this.policy = policy;
        this.ready = ready;
        this.stopped = stopped;
        this.closing = closing;
    }

    /** Keeps nothing, has no threads and loads no Raft code. */
    public static ControllerNode temporary(Platform platform) {
        MemoryLog log = new MemoryLog();
        Coordinator coordinator = coordinatorOf(log, platform, AdminPassword.UNSET);
        coordinator.watchTheClockWith(work -> platform.after(TICK_MILLIS, work));
        return new ControllerNode(
                coordinator,
                servicesOf(coordinator, List.of(), platform, AdminPassword.UNSET),
                new LeaderRelay(() -> true, Optional::empty),
                () -> log.state().access(),
                () -> true,
                new CompletableFuture<>(),
                () -> {});
    }

    /** One member of a Raft group, on its own files and port. */
    public static ControllerNode durable(
            Platform platform,
            Path directory,
            String bindHost,
            List<ControllerMember> members,
            String selfName,
            Function<String, Channel> channelToAddress,
            Security security,
            AdminPassword adminPassword)
            throws IOException {
        String address = find(members, selfName).raftAddress();
        RaftHost host = RaftServer.start(
                selfName,
                bindHost,
                Integer.parseInt(address.substring(address.lastIndexOf(':') + 1)),
                directory,
                address.endsWith(":0")
                        ? RaftSecurity.SEALED
                        : new RaftSecurity(
                                security.proof(),
                                security.tls().map(Tls::keys).orElse(null),
                                security.tls().map(Tls::trust).orElse(null)));
        return durable(platform, host, members, selfName, channelToAddress, adminPassword);
    }

    private static ControllerMember find(List<ControllerMember> members, String name) {
        return members.stream()
                .filter(member -> member.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(name + " is not one of the controllers"));
    }

    /** One member of a Raft group, which takes the host over. Every member is given the same list, at every start. */
    public static ControllerNode durable(
            Platform platform,
            RaftHost host,
            List<ControllerMember> members,
            String selfName,
            Function<String, Channel> channelToAddress,
            AdminPassword adminPassword)
            throws IOException {
        ControllerMember self = find(members, selfName);
        RaftLog log = new RaftLog(host, members);
        Coordinator coordinator = coordinatorOf(log, platform, adminPassword);
        Runnable stopTicks = platform.every(TICK_MILLIS, coordinator::tick);
        Supplier<Optional<ControllerMember>> otherLeader = () -> log.leader()
                .filter(name -> !name.equals(selfName))
                .flatMap(name -> members.stream()
                        .filter(member -> member.name().equals(name))
                        .findFirst());
        LeaderRelay relay = new LeaderRelay(
                log::isLeader, () -> otherLeader.get().map(member -> channelToAddress.apply(member.address())));
        // Only the leader answers with this list.
        List<NodeInfo> controllers = members.stream()
                .map(member -> NodeInfo.newBuilder()
                        .setName(member.name())
                        .setRole(NodeRole.NODE_ROLE_CONTROLLER)
                        .setAddress(member.address())
                        .setLeader(member.equals(self))
                        .setAttached(member.equals(self))
                        .build())
                .toList();
        return new ControllerNode(
                coordinator,
                servicesOf(coordinator, controllers, platform, adminPassword).stream()
                        .map(service -> ServerInterceptors.intercept(service, relay))
                        .toList(),
                relay,
                () -> policyOf(log, adminPassword),
                () -> log.isLeader() || otherLeader.get().isPresent(),
                log.stopped(),
                () -> {
                    stopTicks.run();
                    log.close();
                });
    }

    /** A member that is behind cannot tell an open cluster from one whose password it has yet to hear of. */
    private static @Nullable AccessPolicy policyOf(MetadataLog log, AdminPassword adminPassword) {
        boolean leads = log.isLeader();
        ClusterState state = log.state();
        boolean known = leads ? !adminPassword.isDue(state) : !state.policy().isOpen();
        return known ? state.access() : null;
    }

    private static Coordinator coordinatorOf(MetadataLog log, Platform platform, AdminPassword adminPassword) {
        return new Coordinator(
                log, platform.clock(), platform::uptimeMillis, platform::newIdentity, platform::log, adminPassword);
    }

    private static List<ServerServiceDefinition> servicesOf(
            Coordinator coordinator, List<NodeInfo> controllers, Platform platform, AdminPassword adminPassword) {
        MembershipGrpc.MembershipImplBase membership = new MembershipGrpc.MembershipImplBase() {
            @Override
            public StreamObserver<NodeReport> attach(StreamObserver<Assignment> link) {
                // With a handler set, an assignment for a node that has gone is dropped, where it would throw.
                ((ServerCallStreamObserver<Assignment>) link).setOnCancelHandler(() -> {});
                return coordinator.attach(link);
            }
        };
        return List.of(
                new ControllerService(coordinator, controllers).bindService(),
                new AccessService(coordinator, platform, adminPassword).bindService(),
                membership.bindService());
    }

    public List<ServerServiceDefinition> services() {
        return services;
    }

    /** The status of each live graph as a word, if this controller leads. */
    public Map<String, String> graphStatuses() {
        return coordinator.graphStatuses();
    }

    /** Passes a call on to the leader, unless this is the leader. The services do that by themselves too. */
    public ServerInterceptor relay() {
        return relay;
    }

    /** Null while it cannot be sure. */
    public @Nullable AccessPolicy policy() {
        return policy.get();
    }

    /** Whether it leads, or knows who does. */
    public boolean isReady() {
        return ready.getAsBoolean();
    }

    /** Fails with the reason if a fault of its disk or log stops the controller. */
    public CompletableFuture<Void> stopped() {
        return stopped;
    }

    @Override
    public void close() {
        closing.run();
    }
}
