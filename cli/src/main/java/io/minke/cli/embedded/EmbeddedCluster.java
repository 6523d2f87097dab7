package io.minke.cli.embedded;

import static java.util.Objects.requireNonNull;

import io.grpc.Channel;
import io.grpc.ManagedChannel;
import io.grpc.Server;
import io.grpc.ServerServiceDefinition;
import io.grpc.inprocess.InProcessChannelBuilder;
import io.grpc.inprocess.InProcessServerBuilder;
import io.minke.client.Connector;
import io.minke.computenode.ComputeNode;
import io.minke.controller.AdminPassword;
import io.minke.controller.ControllerMember;
import io.minke.controller.ControllerNode;
import io.minke.datanode.DataNode;
import io.minke.datanode.DataNodeSettings;
import io.minke.node.DataDirectory;
import io.minke.node.Platform;
import io.minke.node.SystemPlatform;
import io.minke.node.access.Gate;
import io.minke.node.access.Security;
import io.minke.proto.ControllerGrpc;
import io.minke.proto.NameRequest;
import io.minke.proto.NodeIdentity;
import io.minke.proto.NodeRole;
import io.minke.worker.TaskFigures;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One node of each role, which talk over in-process gRPC. A temporary one loads no network or Raft code. */
public final class EmbeddedCluster implements Connector, AutoCloseable {
    /** Where a controller keeps its files in a data directory, whether it runs alone or with the other roles. */
    public static final String CONTROLLER_FILES = "controller";

    private static final String CONTROLLER = "controller";
    public static final String DATA_NODE = "data";
    private static final String COMPUTE_NODE = "compute";
    public static final Set<String> NODES = Set.of(DATA_NODE, COMPUTE_NODE);

    private static final String ASIDE = "aside-";
    private static final int REDEPLOY_SECONDS = 10;
    private static final AtomicInteger CLUSTERS = new AtomicInteger();

    /** In-process servers share one namespace in a JVM. */
    private final String prefix = "minke-" + CLUSTERS.incrementAndGet() + "-";

    private final Map<String, ManagedChannel> channels = new ConcurrentHashMap<>();
    private final Map<String, List<ServerServiceDefinition>> servicesOfNode = new HashMap<>();
    private final List<Server> servers = new ArrayList<>();
    private final Resources resources;
    private final ControllerNode controller;
    private final DataNode data;
    private final ComputeNode compute;
    private final Gate gate;
    private @Nullable Connector aside;

    private EmbeddedCluster(
            Resources resources,
            ControllerNode controller,
            String address,
            Platform platform,
            DataNodeSettings settings,
            Security security,
            Consumer<String> audit)
            throws IOException {
        this.resources = resources;
        this.controller = controller;

        resources.onClose(() -> {
            channels.values().forEach(ManagedChannel::shutdownNow);
            servers.forEach(Server::shutdownNow);
        });
        data = new DataNode(identity(DATA_NODE, NodeRole.NODE_ROLE_DATA, address), platform, this, settings);
        resources.onClose(data::close);
        compute = new ComputeNode(
                identity(COMPUTE_NODE, NodeRole.NODE_ROLE_COMPUTE, address), platform, this, settings.warnings());
        resources.onClose(compute::close);
        // The data node's policy has the names of all tables, and the controller answers no change before it is there.
        gate = new Gate(security, data::policy, platform.clock(), audit);
        servers.add(serve(CONTROLLER, controller.services()));
        servers.add(serve(DATA_NODE, data.services()));
        servers.add(serve(COMPUTE_NODE, compute.services()));
        try {
            CompletableFuture.anyOf(CompletableFuture.allOf(data.join(), compute.join()), controller.stopped())
                    .join();
        } catch (CompletionException refused) {
            throw new IOException(requireNonNull(refused.getCause()).getMessage(), refused);
        }
    }

    public static EmbeddedCluster temporary() {
        return temporary(temporarySettings());
    }

    public static DataNodeSettings temporarySettings() {
        // The rest of the heap is for engine state and the script's own values.
        return DataNodeSettings.temporary(Runtime.getRuntime().maxMemory() / 10 * 6);
    }

    public static EmbeddedCluster temporary(DataNodeSettings settings) {
        try {
            Resources resources = new Resources();
            SystemPlatform platform = SystemPlatform.temporary();
            resources.onClose(platform::close);
            return new EmbeddedCluster(
                    resources, ControllerNode.temporary(platform), "", platform, settings, Security.NONE, event -> {});
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** Locks a directory for {@link #durable}. */
    public static DataDirectory claim(Path directory, String command) throws IOException {
        return DataDirectory.claim(directory, "a standalone cluster", command);
    }

    /**
     * Recovers the cluster in a directory, which it closes when it is closed or fails to start.
     *
     * @param address where clients reach it, or empty if they cannot
     * @throws IOException with a message for the user
     */
    public static EmbeddedCluster durable(DataDirectory files, String address, StorageLimits limits)
            throws IOException {
        return durable(files, address, limits.in(files));
    }

    public static EmbeddedCluster durable(DataDirectory files, String address, DataNodeSettings settings)
            throws IOException {
        return durable(files, address, settings, Security.NONE, AdminPassword.UNSET, event -> {});
    }

    /** For a server, whose {@code audit} takes the lines of its audit log. */
    public static EmbeddedCluster durable(
            DataDirectory files,
            String address,
            DataNodeSettings settings,
            Security security,
            AdminPassword adminPassword,
            Consumer<String> audit)
            throws IOException {
        Resources resources = new Resources();
        resources.onClose(files::close);
        try {
            Platform platform = resources.newPlatform(event -> {});
            ControllerNode controller =
                    loneController(platform, files.path(), CONTROLLER, address, security, adminPassword);
            resources.onClose(controller::close);
            EmbeddedCluster cluster =
                    new EmbeddedCluster(resources, controller, address, platform, settings, security, audit);
            // So that a script finds its graphs as it left them. One that takes longer says why in its status.
            Polling.until(REDEPLOY_SECONDS, cluster::hasRedeployed);
            return cluster;
        } catch (IOException | RuntimeException failure) {
            resources.close();
            throw failure;
        }
    }

    /** Just after a start, the catalog may call a graph running that has no tasks yet. */
    private boolean hasRedeployed() {
        Set<String> deployed = data.tasks().stream().map(TaskFigures::graph).collect(Collectors.toSet());
        return ControllerGrpc.newBlockingStub(controller())
                .listGraphs(NameRequest.getDefaultInstance())
                .getGraphsList()
                .stream()
                .allMatch(graph -> switch (graph.getStatus()) {
                    case GRAPH_STATUS_RUNNING -> deployed.contains(graph.getName());
                    case GRAPH_STATUS_BUILDING, GRAPH_STATUS_ERROR -> false;
                    case GRAPH_STATUS_STOPPED,
                            GRAPH_STATUS_FAILED,
                            GRAPH_STATUS_DESTROYED,
                            GRAPH_STATUS_UNSPECIFIED,
                            UNRECOGNIZED -> true;
                });
    }

    /** It has no peers, so nothing need reach its Raft port and it passes no call on. */
    public static ControllerNode loneController(
            Platform platform,
            Path directory,
            String name,
            String address,
            Security security,
            AdminPassword adminPassword)
            throws IOException {
        return ControllerNode.durable(
                platform,
                directory.resolve(CONTROLLER_FILES),
                "127.0.0.1",
                List.of(new ControllerMember(name, address, "127.0.0.1:0")),
                name,
                peer -> {
                    throw new IllegalStateException("a lone controller has no peer at " + peer);
                },
                security,
                adminPassword);
    }

    private static NodeIdentity identity(String name, NodeRole role, String address) {
        return NodeIdentity.newBuilder()
                .setName(name)
                .setRole(role)
                .setAddress(address)
                .build();
    }

    private Server serve(String node, List<ServerServiceDefinition> services) throws IOException {
        servicesOfNode.put(node, services);
        return InProcessServerBuilder.forName(prefix + node)
                .directExecutor()
                .addServices(services)
                .intercept(gate.inProcess())
                .build()
                .start();
    }

    /**
     * A way in whose calls are served on gRPC's threads. The others are served on the caller's, and an interrupt there
     * would close the file that a node is using. */
    public synchronized Connector onOtherThreads() {
        aside = aside == null ? serveAside() : aside;
        return aside;
    }

    /** For users: a call that has no login is a stranger's, where through the other connectors it is the cluster's own. */
    public Connector forClients() {
        return onOtherThreads().as(gate.security().onBehalfOf(""));
    }

    public Gate gate() {
        return gate;
    }

    private Connector serveAside() {
        try {
            for (Map.Entry<String, List<ServerServiceDefinition>> node : servicesOfNode.entrySet()) {
                servers.add(InProcessServerBuilder.forName(prefix + ASIDE + node.getKey())
                        .addServices(node.getValue())
                        .intercept(gate.inProcess())
                        .build()
                        .start());
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        return new Connector() {
            @Override
            public Channel controller() {
                return node(CONTROLLER);
            }

            @Override
            public Channel node(String node) {
                return EmbeddedCluster.this.node(ASIDE + node);
            }
        };
    }

    public ControllerNode controllerNode() {
        return controller;
    }

    public DataNode dataNode() {
        return data;
    }

    public ComputeNode computeNode() {
        return compute;
    }

    public boolean isReady() {
        return controller.isReady() && data.isReady() && compute.isReady();
    }

    @Override
    public Channel controller() {
        return node(CONTROLLER);
    }

    @Override
    public Channel node(String node) {
        return channels.computeIfAbsent(
                node,
                unused -> InProcessChannelBuilder.forName(prefix + node)
                        .directExecutor()
                        .disableRetry()
                        .build());
    }

    @Override
    public void close() {
        resources.close();
    }
}
