package io.minke.integration.simulation;

import io.grpc.MethodDescriptor;
import io.grpc.Status;
import io.minke.proto.AwaitRequest;
import io.minke.proto.ControllerGrpc;
import io.minke.proto.Flow;
import io.minke.proto.GraphInfo;
import io.minke.proto.GraphList;
import io.minke.proto.GraphSpec;
import io.minke.proto.GraphStatus;
import io.minke.proto.ListNodesRequest;
import io.minke.proto.NodeList;
import io.minke.proto.NodeRole;
import io.minke.proto.StepCount;
import io.minke.proto.TableInfo;
import io.minke.proto.TableRequest;
import io.minke.proto.TablesGrpc;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;

/** A graph's users: its writers, a subscriber to each of its tables, and its operator. */
final class Clients {
    /** How long the cluster may take over anything, once nothing is wrong with it. */
    static final int PATIENCE_MILLIS = 90_000;

    final Operator operator;
    final Map<String, TableInfo> tables = new TreeMap<>();
    final Map<String, Subscriber> subscribers = new TreeMap<>();
    private final Cluster cluster;
    private final SimulatedProcess writing;
    private final SimulatedProcess reading;
    private final List<Writer> writers = new ArrayList<>();

    Clients(Cluster cluster) {
        this.cluster = cluster;
        writing = cluster.startClient("writers");
        reading = cluster.startClient("subscribers");
        operator = new Operator(cluster, cluster.startClient("operator"));
    }

    List<Host> hosts() {
        return List.of(writing.host, reading.host);
    }

    /** Returns once new tables would be replicated, and no member of a group is about to change. */
    void awaitWholeCluster() {
        await(
                "the cluster to be whole",
                operator.await(
                        ControllerGrpc.getListNodesMethod(), ListNodesRequest.getDefaultInstance(), this::isWhole));
    }

    private boolean isWhole(NodeList list) {
        long workers = list.getNodesList().stream()
                .filter(node -> node.getAttached() && node.getRole() != NodeRole.NODE_ROLE_CONTROLLER)
                .count();
        return workers == cluster.dataNodes().size() + cluster.computeNodes.size()
                && list.getGroupsCount() >= 2
                && list.getGroupsList().stream()
                        .allMatch(group ->
                                !group.getChanging() && !group.getLeader().isEmpty())
                && cluster.raft.areGroupsWhole();
    }

    void submit(GraphSpec spec) {
        List<TableInfo> created = await("the graph to be submitted", operator.submit(spec));
        await("the groups to be listed", operator.listGroups());
        for (TableInfo table : created) {
            tables.put(table.getName(), table);
            subscribers.put(table.getName(), new Subscriber(caller(reading, table)));
        }
        operator.watch();
    }

    private Caller caller(SimulatedProcess process, TableInfo table) {
        return new Caller(process, cluster.connectorFor(process), table, operator::groups);
    }

    Writer newWriter(String table) {
        Writer writer = new Writer(caller(writing, tables.get(table)));
        writers.add(writer);
        return writer;
    }

    /** Returns once all that was written is acknowledged, and has gone through a running graph. */
    void awaitResults() {
        await("every write to be acknowledged", () -> writers.stream().allMatch(Writer::isAcknowledged));
        GraphInfo graph = awaitRunning();
        for (Flow flow : graph.getUpstreamList()) {
            AwaitRequest request = AwaitRequest.newBuilder()
                    .setTable(flow.getOutput().getId())
                    .setProducer(flow.getProducer())
                    .setSteps(extentOf(flow.getInput()).getSteps())
                    .build();
            await(
                    flow.getOutput().getName() + " to catch up",
                    askTable(flow.getOutput(), TablesGrpc.getAwaitStepsMethod(), request));
        }
        awaitRunning();
    }

    private GraphInfo awaitRunning() {
        CompletableFuture<GraphList> running = operator.await(
                ControllerGrpc.getListGraphsMethod(),
                Operator.named(Workload.GRAPH),
                list -> list.getGraphs(0).getStatus() == GraphStatus.GRAPH_STATUS_RUNNING);
        return await("the graph to run", running).getGraphs(0);
    }

    /** The rows of each table, as a new subscriber finds them. */
    Map<String, List<String>> readTables() {
        Map<String, List<String>> contents = new TreeMap<>();
        tables.forEach((name, table) -> contents.put(name, readToEnd(table, new Subscriber(caller(reading, table)))));
        return contents;
    }

    /** The rows of each table, as the subscriber that has been there all along was shown them. */
    Map<String, List<String>> rowsSeen() {
        Map<String, List<String>> contents = new TreeMap<>();
        tables.forEach((name, table) -> contents.put(name, readToEnd(table, subscribers.get(name))));
        return contents;
    }

    private List<String> readToEnd(TableInfo table, Subscriber subscriber) {
        long end = extentOf(table).getEndOffset();
        await("a subscriber to read " + table.getName(), () -> subscriber.rows().size() >= end);
        return List.copyOf(subscriber.rows());
    }

    private StepCount extentOf(TableInfo table) {
        TableRequest request = TableRequest.newBuilder().setTable(table.getId()).build();
        return await("the extent of " + table.getName(), askTable(table, TablesGrpc.getCountStepsMethod(), request));
    }

    private <Q, R> CompletableFuture<R> askTable(TableInfo table, MethodDescriptor<Q, R> method, Q request) {
        CompletableFuture<R> reply = new CompletableFuture<>();
        askTable(caller(reading, table), method, request, reply);
        return reply;
    }

    private <Q, R> void askTable(Caller caller, MethodDescriptor<Q, R> method, Q request, CompletableFuture<R> reply) {
        CompletableFuture<R> unused = Operator.unary(caller.newCall(method), request)
                .whenComplete((value, failure) -> {
                    if (failure == null) {
                        reply.complete(value);
                        return;
                    }
                    Status status = Status.fromThrowable(failure);
                    // A wait ends when the graph fails on a planted row. The operator sees to that, and to any other
                    // failure.
                    boolean graphFailed =
                            request instanceof AwaitRequest && status.getCode() == Status.Code.FAILED_PRECONDITION;
                    caller.retryAfter(
                            method.getBareMethodName(),
                            graphFailed ? Status.UNAVAILABLE : status,
                            () -> askTable(caller, method, request, reply));
                });
    }

    private <T> T await(String what, CompletableFuture<T> result) {
        await(what, result::isDone);
        return result.join();
    }

    private void await(String what, BooleanSupplier condition) {
        if (!cluster.world.scheduler().runUntil(condition, PATIENCE_MILLIS)) {
            GraphInfo graph = operator.graph();
            throw new AssertionError("waited %d s for %s; the graph is %s %s"
                    .formatted(PATIENCE_MILLIS / 1_000, what, graph.getStatus(), graph.getReason()));
        }
    }
}
