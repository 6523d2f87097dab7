package io.minke.integration.faults;

import io.grpc.StatusRuntimeException;
import io.minke.client.ClusterClient;
import io.minke.client.Login;
import io.minke.client.NetworkConnector;
import io.minke.integration.Keys;
import io.minke.integration.Run;
import io.minke.integration.faults.Node.Role;
import io.minke.proto.ControllerGrpc;
import io.minke.proto.GroupInfo;
import io.minke.proto.ListNodesRequest;
import io.minke.proto.NodeInfo;
import io.minke.proto.NodeList;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionTimeoutException;

/** Three controllers, three data nodes and two compute nodes, as processes on loopback, with logins and TLS. */
final class Cluster implements AutoCloseable {
    private static final Duration LIMIT = Duration.ofSeconds(90);
    private static final int PORTS = 3;

    private final Path data;
    private final Path logs;
    private final List<Node> nodes = new CopyOnWriteArrayList<>();
    private final Thread onExit = new Thread(() -> nodes.forEach(Node::kill));
    private final Map<Role, Integer> added = new EnumMap<>(Role.class);
    private final Keys keys;
    private final NetworkConnector network;
    private volatile Login admin;

    /** Below the ports that the system hands out, so that none is taken while its node is down. */
    private int nextPort = ThreadLocalRandom.current().nextInt(10_000, 30_000);

    /** The logs go to integration-tests/target/faults/NAME, and stay. */
    Cluster(Path data, String name) throws IOException {
        this.data = data;
        this.logs = Files.createDirectories(Path.of("target", "faults", name).toAbsolutePath());
        Damage.empty(logs);
        keys = Keys.make(data.resolve("keys"));
        for (Role role : Role.values()) {
            IntStream.range(0, role == Role.COMPUTENODE ? 2 : 3).forEach(count -> add(role));
        }
        network = newNetwork();
        Runtime.getRuntime().addShutdownHook(onExit);
    }

    void start() {
        nodes.forEach(Node::start);
        awaitReady(nodes);
        admin = Login.of(network, "admin", Keys.PASSWORD);
        awaitWhole();
    }

    /** For the caller to close. */
    NetworkConnector newNetwork() {
        return new NetworkConnector(controllers(), keys.transport());
    }

    /** For use once the cluster has started. */
    ClusterClient clientOn(NetworkConnector own) {
        return new ClusterClient(own.asWhoever(() -> admin));
    }

    /** A node that has yet to be started. */
    Node add(Role role) {
        while (!IntStream.range(nextPort, nextPort + PORTS).allMatch(Cluster::isFree)) {
            nextPort += PORTS;
        }
        Node node = new Node(
                role.word() + added.merge(role, 1, Integer::sum),
                role,
                nextPort,
                data,
                logs,
                keys,
                () -> role == Role.CONTROLLER
                        ? "--members=" + members()
                        : "--server=" + String.join(",", controllers()));
        nextPort += PORTS;
        nodes.add(node);
        return node;
    }

    private static boolean isFree(int port) {
        try (ServerSocket probe = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
            return probe.isBound();
        } catch (IOException taken) {
            return false;
        }
    }

    void forget(Node node) {
        node.kill();
        nodes.remove(node);
    }

    List<Node> nodes(Role role) {
        return nodes.stream().filter(node -> node.role == role).toList();
    }

    List<String> controllers() {
        return nodes(Role.CONTROLLER).stream().map(Node::address).toList();
    }

    private String members() {
        return nodes(Role.CONTROLLER).stream()
                .map(node -> node.name + "=" + node.address() + ":" + (node.port + 2))
                .collect(Collectors.joining(","));
    }

    Run minke(String... arguments) {
        return Run.of(
                data,
                Stream.of(List.of(arguments), keys.ofAdmin(), List.of("--server", String.join(",", controllers())))
                        .flatMap(List::stream)
                        .toArray(String[]::new));
    }

    /** What the leading controller says, or nothing while there is none. */
    Optional<NodeList> view() {
        for (Node controller : nodes(Role.CONTROLLER)) {
            try {
                if (controller.isRunning()) {
                    return Optional.of(ControllerGrpc.newBlockingStub(network.at(controller.address()))
                            .withCallCredentials(admin)
                            .withDeadlineAfter(1, TimeUnit.SECONDS)
                            .listNodes(ListNodesRequest.getDefaultInstance()));
                }
            } catch (StatusRuntimeException unanswered) {
                // The next may know better.
            }
        }
        return Optional.empty();
    }

    /** The running node that leads the controllers, or this group of data nodes. */
    Optional<Node> leader(Role role, int group) {
        Stream<String> names = view().stream()
                .flatMap(view -> role == Role.CONTROLLER
                        ? view.getNodesList().stream()
                                .filter(NodeInfo::getLeader)
                                .map(NodeInfo::getName)
                        : view.getGroupsList().stream()
                                .filter(known -> known.getId() == group)
                                .map(GroupInfo::getLeader));
        return names.flatMap(name -> nodes(role).stream().filter(node -> node.name.equals(name) && node.isRunning()))
                .findFirst();
    }

    void awaitReady(List<Node> some) {
        await(some + " to be ready", () -> some.stream().allMatch(Node::isReady));
    }

    /** Until every node is ready, and every group has a leader and all three data nodes. */
    void awaitWhole() {
        awaitReady(nodes);
        Set<String> dataNodes =
                nodes(Role.DATANODE).stream().map(node -> node.name).collect(Collectors.toSet());
        await(
                "the groups to be whole",
                () -> view().filter(view -> view.getGroupsCount() >= 2
                                && view.getGroupsList().stream()
                                        .allMatch(group -> !group.getChanging()
                                                && !group.getLeader().isEmpty()
                                                && Set.copyOf(group.getMembersList())
                                                        .equals(dataNodes)))
                        .isPresent());
    }

    void await(String what, BooleanSupplier condition) {
        try {
            Awaitility.await()
                    .pollInSameThread()
                    .dontCatchUncaughtExceptions()
                    .pollDelay(Duration.ZERO)
                    .pollInterval(Duration.ofMillis(50))
                    .atMost(LIMIT)
                    .until(() -> {
                        nodes.forEach(Node::checkAlive);
                        return condition.getAsBoolean();
                    });
        } catch (ConditionTimeoutException late) {
            throw new AssertionError("waited " + LIMIT.toSeconds() + " s for " + what + "; the logs are in " + logs
                    + "\n" + minke("cluster", "status").out()
                    + minke("graph", "list").out());
        }
    }

    @Override
    public void close() {
        nodes.forEach(Node::kill);
        network.close();
        Runtime.getRuntime().removeShutdownHook(onExit);
    }
}
