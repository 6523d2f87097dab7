package io.minke.cli.cluster;

import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.health.v1.HealthCheckRequest;
import io.grpc.health.v1.HealthGrpc;
import io.minke.cli.CommandException;
import io.minke.cli.Minke;
import io.minke.cli.Terminal;
import io.minke.cli.connect.Addresses;
import io.minke.cli.connect.LoginOptions;
import io.minke.cli.connect.OpenCluster;
import io.minke.cli.output.Format;
import io.minke.cli.output.Printer;
import io.minke.client.NetworkConnector;
import io.minke.columnar.Batch;
import io.minke.columnar.Column;
import io.minke.columnar.DataType;
import io.minke.language.value.TableValue;
import io.minke.proto.ControllerGrpc;
import io.minke.proto.GroupInfo;
import io.minke.proto.ListNodesRequest;
import io.minke.proto.NodeInfo;
import io.minke.proto.NodeList;
import io.minke.proto.NodeRole;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "status", description = "Shows the nodes of a cluster.", sortOptions = false)
final class StatusCommand implements Callable<Integer> {
    private static final List<String> COLUMNS = List.of(
            "name",
            "role",
            "address",
            "state",
            "computeGroup",
            "tasks",
            "cpuPercent",
            "memoryPercent",
            "groups",
            "leads");
    private static final int ANSWER_SECONDS = 3;

    private final Terminal terminal;
    private final PrintWriter err;

    @Option(
            names = "--server",
            required = true,
            paramLabel = Addresses.LABEL,
            converter = Addresses.Parser.class,
            description = "The address of any controller.")
    Addresses server = new Addresses(List.of());

    @Option(names = "--format", paramLabel = "text|csv|json", description = "Default: text.")
    Format format = Format.TEXT;

    @Mixin
    LoginOptions login = new LoginOptions();

    StatusCommand(Terminal terminal, PrintWriter err) {
        this.err = err;
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        NodeList list;
        try (OpenCluster cluster = login.open(server, terminal.directory())) {
            list = ControllerGrpc.newBlockingStub(cluster.connector().controller())
                    .withDeadlineAfter(ANSWER_SECONDS, TimeUnit.SECONDS)
                    .listNodes(ListNodesRequest.getDefaultInstance());
        } catch (StatusRuntimeException lost) {
            if (lost.getStatus().getCode() == Status.Code.UNAUTHENTICATED) {
                throw new CommandException(String.valueOf(lost.getStatus().getDescription()));
            }
            throw OpenCluster.unreachable(
                    server, String.valueOf(lost.getStatus().getDescription()));
        }
        List<NodeInfo> nodes = list.getNodesList();
        Batch rows = Batch.of(
                COLUMNS,
                List.of(
                        texts(nodes, NodeInfo::getName),
                        texts(nodes, StatusCommand::role),
                        texts(nodes, NodeInfo::getAddress),
                        texts(nodes, this::state),
                        texts(nodes, NodeInfo::getComputeGroup),
                        figures(nodes, NodeInfo::getTasks),
                        figures(nodes, node ->
                                (int) Math.round(100 * node.getLoad().getCpu())),
                        figures(nodes, node ->
                                (int) Math.round(100 * node.getLoad().getMemory())),
                        texts(
                                nodes,
                                node -> groups(
                                        list, group -> group.getMembersList().contains(node.getName()))),
                        texts(
                                nodes,
                                node -> groups(list, group -> group.getLeader().equals(node.getName())))));
        new Printer(format, terminal.out()).value(1, new TableValue(rows.schema(), List.of(rows)));
        for (GroupInfo group : list.getGroupsList()) {
            if (group.getLeader().isEmpty() || group.getChanging()) {
                err.println("warning: group " + group.getId()
                        + (group.getLeader().isEmpty() ? " has no leader" : " is changing its members"));
            }
        }
        return Minke.DONE;
    }

    private static String groups(NodeList list, Predicate<GroupInfo> wanted) {
        return list.getGroupsList().stream()
                .filter(wanted)
                .map(group -> Integer.toString(group.getId()))
                .collect(Collectors.joining(" "));
    }

    private static Column texts(List<NodeInfo> nodes, Function<NodeInfo, String> text) {
        return Column.ofTexts(DataType.STRING, nodes.stream().map(text).toList());
    }

    /** Null for a node that reports none. */
    private static Column figures(List<NodeInfo> nodes, ToIntFunction<NodeInfo> figure) {
        return Column.ofInts(
                DataType.INT,
                nodes.stream()
                        .mapToInt(node ->
                                node.getAttached() && !isController(node) ? figure.applyAsInt(node) : Integer.MIN_VALUE)
                        .toArray());
    }

    private static boolean isController(NodeInfo node) {
        return node.getRole() == NodeRole.NODE_ROLE_CONTROLLER;
    }

    private static String role(NodeInfo node) {
        if (isController(node)) {
            return LocalNode.Role.CONTROLLER.word();
        }
        return (node.getRole() == NodeRole.NODE_ROLE_DATA ? LocalNode.Role.DATANODE : LocalNode.Role.COMPUTENODE)
                .word();
    }

    private String state(NodeInfo node) {
        if (isController(node)) {
            return node.getLeader() ? "leader" : answers(node.getAddress()) ? "member" : "away";
        }
        return !node.getAttached() ? "away" : node.getDrained() ? "drained" : "up";
    }

    /** The leader does not say whether the other controllers are up. */
    private boolean answers(String address) {
        try (NetworkConnector network = new NetworkConnector(server.all(), login.transport(terminal.directory()))) {
            HealthGrpc.newBlockingStub(network.at(address))
                    .withDeadlineAfter(ANSWER_SECONDS, TimeUnit.SECONDS)
                    .check(HealthCheckRequest.getDefaultInstance());
            return true;
        } catch (StatusRuntimeException silent) {
            return false;
        }
    }
}
