package io.minke.client;

import io.grpc.CallOptions;
import io.grpc.Status;
import io.grpc.stub.ClientCalls;
import io.minke.client.wire.Schemas;
import io.minke.client.wire.TableMethods;
import io.minke.columnar.Batch;
import io.minke.proto.CheckpointConfig;
import io.minke.proto.CheckpointConfigRequest;
import io.minke.proto.CheckpointJob;
import io.minke.proto.CheckpointsGrpc;
import io.minke.proto.ControlAction;
import io.minke.proto.ControlReply;
import io.minke.proto.ControllerGrpc;
import io.minke.proto.DrainRequest;
import io.minke.proto.DropGraphRequest;
import io.minke.proto.EngineStatistics;
import io.minke.proto.ExchangeGrpc;
import io.minke.proto.GraphDescription;
import io.minke.proto.GraphInfo;
import io.minke.proto.GraphSpec;
import io.minke.proto.GroupInfo;
import io.minke.proto.ListCatalogsRequest;
import io.minke.proto.ListNodesRequest;
import io.minke.proto.NameRequest;
import io.minke.proto.NodeInfo;
import io.minke.proto.OperatorSpec;
import io.minke.proto.RegionName;
import io.minke.proto.ReplaceRequest;
import io.minke.proto.ResetRequest;
import io.minke.proto.SkipRequest;
import io.minke.proto.SourceSpec;
import io.minke.proto.StatisticsRequest;
import io.minke.proto.StepCount;
import io.minke.proto.TableDescription;
import io.minke.proto.TableInfo;
import io.minke.proto.TableRequest;
import io.minke.proto.TablesGrpc;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/**
 * Blocking calls to a cluster. Names are fully qualified. Every read first waits for what feeds it to catch up. A call
 * that cannot get through is tried again for a few seconds.
 */
public final class ClusterClient {
    /** A listing shows a graph in trouble as it is, instead of waiting long for it. */
    private static final long LISTING_MILLIS = 3_000;

    private final Connector connector;
    private final Routes routes;
    private final Patience patience;
    private final ControllerGrpc.ControllerBlockingStub controller;
    private final Map<String, Appends> appends = new ConcurrentHashMap<>();
    private final AtomicLong appendCount = new AtomicLong();

    public ClusterClient(Connector connector) {
        this(connector, Patience.USUAL);
    }

    ClusterClient(Connector connector, Patience patience) {
        this.connector = ConnectLimit.around(connector);
        this.patience = patience;
        this.controller = ControllerGrpc.newBlockingStub(this.connector.controller());
        this.routes = Routes.askingTheController(this.connector);
    }

    public void createCatalog(String catalog) {
        changing(() -> controller.createCatalog(named(catalog)));
    }

    public void dropCatalog(String catalog) {
        changing(() -> controller.dropCatalog(named(catalog)));
    }

    public List<String> catalogs() {
        return asking(() -> controller.listCatalogs(ListCatalogsRequest.getDefaultInstance()))
                .getNamesList();
    }

    /** Returns the warnings, once the graph is running. */
    public List<String> submit(GraphSpec graph) {
        List<String> warnings = changing(() -> controller.submitGraph(graph)).getWarningsList();
        awaitStart(graph);
        return warnings;
    }

    /** A leader that is lost at this very moment must not move the start past rows that are appended next. */
    private void awaitStart(GraphSpec graph) {
        if (graph.getFromLatest() || graph.getOperatorsList().stream().anyMatch(OperatorSpec::getFromLatest)) {
            checkpoints(graph.getName());
        }
    }

    /** Lets the graph finish what has been appended, so that the tables it leaves are complete, and then drops it. */
    public void dropGraph(String graph, boolean includeTables) {
        if (!includeTables) {
            waiting(patience.graphMillis()).letFinish(listGraphs(graph));
        }
        listGraphs(graph).forEach(databases()::takeInRowsOf);
        changing(() -> controller.dropGraph(DropGraphRequest.newBuilder()
                .setName(graph)
                .setIncludeTables(includeTables)
                .build()));
    }

    /** One graph, or all if the name is empty, as it stands once it has processed what has been appended. */
    public List<GraphInfo> graphs(String graph) {
        waiting(LISTING_MILLIS).letFinish(listGraphs(graph));
        return listGraphs(graph);
    }

    /** The figures of each engine of a graph, in the order of its operators. */
    public List<EngineStatistics> statistics(GraphInfo graph) {
        List<EngineStatistics> engines = new ArrayList<>();
        for (String node : new TreeSet<>(graph.getTaskNodesList())) {
            StatisticsRequest request = StatisticsRequest.newBuilder()
                    .setGraph(graph.getId())
                    .setNode(node)
                    .build();
            engines.addAll(asking(() ->
                            ExchangeGrpc.newBlockingStub(connector.node(node)).readStatistics(request))
                    .getEnginesList());
        }
        engines.sort(Comparator.comparingInt(EngineStatistics::getOperator));
        return engines;
    }

    /** Lets the graph finish what has been appended, and then stops it. */
    public void stopGraph(String graph) {
        waiting(patience.graphMillis()).letFinish(listGraphs(graph));
        changing(() -> controller.stopGraph(named(graph)));
    }

    public void startGraph(String graph) {
        changing(() -> controller.startGraph(named(graph)));
    }

    /** Returns the warnings. */
    public List<String> resubmitGraph(String graph) {
        List<String> warnings =
                changing(() -> controller.resubmitGraph(named(graph))).getWarningsList();
        awaitStart(describeGraph(graph).getSpec());
        return warnings;
    }

    /** The offset is that of the graph's bad row. */
    public void skipRow(String graph, long offset) {
        changing(() -> controller.skipRow(
                SkipRequest.newBuilder().setGraph(graph).setOffset(offset).build()));
    }

    /** Closes a graph's open windows and clears its state, after what has been appended. Returns once those windows are written. */
    public void resetGraph(String graph) {
        waiting(patience.graphMillis()).letFinish(listGraphs(graph));
        GraphDescription description = describeGraph(graph);
        long before = description.getInfo().getResets();
        changing(() -> controller.resetGraph(
                ResetRequest.newBuilder().setGraph(graph).setAfterResets(before).build()));
        for (int task = 0; task < description.getTasksCount(); task++) {
            if (!description.getTasks(task).getReads().isEmpty()) {
                act(graph, task, ControlAction.newBuilder().setReset(before + 1).build());
            }
        }
    }

    /** Has one engine of a running graph warm up or obey a command, after what has been appended. */
    public void control(String graph, ControlAction.Builder action) {
        GraphDescription description = describeGraph(graph);
        int region = Controls.regionOf(description, action.getOperator());
        catchUp(description.getTasks(region).getReads());
        act(
                graph,
                region,
                action.setId(UUID.randomUUID().getLeastSignificantBits()).build());
    }

    private void act(String graph, int region, ControlAction action) {
        ControlReply reply = new Controls(this, connector, patience).run(graph, region, action);
        CatchUp waiting = waiting(patience.graphMillis());
        reply.getFlowsList().forEach(flow -> waiting.awaitSteps(flow, reply.getSteps()));
    }

    public void configureCheckpoints(String graph, CheckpointConfig changes) {
        changing(() -> controller.setCheckpointConfig(CheckpointConfigRequest.newBuilder()
                .setGraph(graph)
                .setChanges(changes)
                .build()));
    }

    /** Returns once each region of a running graph has a checkpoint that covers what has been appended. */
    public List<CheckpointJob> checkpoint(String graph) {
        return regions(graph, CheckpointsGrpc.CheckpointsBlockingStub::take);
    }

    /** The checkpoints that a graph has and its recent tries, by region and then oldest first. */
    public List<CheckpointJob> checkpoints(String graph) {
        return regions(graph, CheckpointsGrpc.CheckpointsBlockingStub::list).stream()
                .flatMap(jobs -> jobs.getJobsList().stream())
                .toList();
    }

    private <T> List<T> regions(String graph, BiFunction<CheckpointsGrpc.CheckpointsBlockingStub, RegionName, T> call) {
        GraphDescription description = describeGraph(graph);
        List<T> replies = new ArrayList<>();
        for (int task = 0; task < description.getTasksCount(); task++) {
            String input = description.getTasks(task).getReads();
            if (!input.isEmpty()) {
                TableInfo table = describe(input).getTable();
                RegionName region = RegionName.newBuilder()
                        .setGraph(description.getInfo().getId())
                        .setRegion(task)
                        .setTable(table.getId())
                        .build();
                replies.add(asking(() -> call.apply(CheckpointsGrpc.newBlockingStub(routes.to(table)), region)));
            }
        }
        return replies;
    }

    public GraphDescription describeGraph(String graph) {
        return asking(() -> controller.describeGraph(named(graph)));
    }

    /** Leaves out those that the user may not see. */
    public List<GraphDescription> describeGraphs(List<GraphInfo> graphs) {
        List<GraphDescription> descriptions = new ArrayList<>();
        for (GraphInfo graph : graphs) {
            try {
                descriptions.add(describeGraph(graph.getName()));
            } catch (ClusterException refused) {
                if (refused.code() != Status.Code.PERMISSION_DENIED) {
                    throw refused;
                }
            }
        }
        return descriptions;
    }

    /** Returns the warnings. */
    public List<String> createTable(SourceSpec table) {
        return changing(() -> controller.createTable(table)).getWarningsList();
    }

    /** One table, or all if the name is empty. */
    public List<TableDescription> tables(String table) {
        return asking(() -> controller.listTables(named(table))).getTablesList();
    }

    public void dropTable(String table) {
        changing(() -> controller.dropTable(named(table)));
    }

    public Dashboards dashboards() {
        return new Dashboards(this, controller);
    }

    public Databases databases() {
        return new Databases(this, connector, routes, patience);
    }

    public Accounts accounts() {
        return new Accounts(this, connector);
    }

    public List<NodeInfo> nodes() {
        return asking(() -> controller.listNodes(ListNodesRequest.getDefaultInstance()))
                .getNodesList();
    }

    public List<GroupInfo> groups() {
        return asking(() -> controller.listNodes(ListNodesRequest.getDefaultInstance()))
                .getGroupsList();
    }

    /** Returns the warnings, without waiting for the work to move. */
    public List<String> drain(String node, boolean undo) {
        return changing(() -> controller.drainNode(
                        DrainRequest.newBuilder().setNode(node).setUndo(undo).build()))
                .getWarningsList();
    }

    /** Returns without waiting for the copies to be made. */
    public void replace(String lost, String replacement) {
        changing(() -> controller.replaceNode(ReplaceRequest.newBuilder()
                .setLost(lost)
                .setReplacement(replacement)
                .build()));
    }

    /** Appends the rows as one step, or refuses them all. Columns are matched by position. A join sees the appends to its two inputs in the order of these calls. */
    public void append(String table, Batch rows) {
        appends.computeIfAbsent(
                        table,
                        name -> new Appends(
                                name,
                                appendCount,
                                () -> new Producer(describe(name).getTable(), routes, patience.callMillis())))
                .append(
                        rows,
                        () -> waiting(patience.graphMillis())
                                .letFlow(describe(table).getBeforeAppendList()));
    }

    /** A pipelined writer, once the table's node has answered. */
    public Producer producer(String table) {
        TableInfo info = describe(table).getTable();
        extent(info);
        return new Producer(info, routes, patience.streamMillis());
    }

    /** The offset may also be {@link Follower#LATEST} or {@link Follower#EARLIEST}. */
    public Follower follow(TableInfo table, long offset) {
        return new Follower(table, routes, patience, offset);
    }

    /** What the table holds now, without waiting for any graph. */
    public StepCount extent(TableInfo table) {
        return asking(() -> TablesGrpc.newBlockingStub(routes.to(table)).countSteps(request(table)));
    }

    /** Waits for the graphs that feed a table to take in what has been appended. Fails if one of them cannot. */
    public TableInfo catchUp(String table) {
        TableDescription description = describe(table);
        description.getUpstreamList().forEach(waiting(patience.graphMillis())::await);
        return description.getTable();
    }

    /** A table's rows, in order, as at least one batch. Fails if a graph that feeds it has failed before catching up. */
    public List<Batch> read(String table) {
        TableInfo info = catchUp(table);
        List<Batch> batches = asking(() -> {
            List<Batch> received = new ArrayList<>();
            ClientCalls.blockingServerStreamingCall(
                            routes.to(info), TableMethods.READ, CallOptions.DEFAULT, request(info))
                    .forEachRemaining(received::add);
            return received;
        });
        return batches.isEmpty() ? List.of(Batch.empty(Schemas.of(info.getColumnsList()))) : batches;
    }

    /** One graph, or all if the name is empty, without waiting for any. */
    public List<GraphInfo> listGraphs(String graph) {
        return asking(() -> controller.listGraphs(named(graph))).getGraphsList();
    }

    public TableDescription describe(String table) {
        return asking(() -> controller.describeTable(named(table)));
    }

    private CatchUp waiting(long limitMillis) {
        return new CatchUp(routes, patience, this::listGraphs, limitMillis);
    }

    <T> T asking(Supplier<T> call) {
        return new Retries(patience.callMillis()).of(call);
    }

    /** A change that was made, but whose reply was lost, is refused when it is tried again. */
    <T> T changing(Supplier<T> call) {
        Retries retries = new Retries(patience.callMillis());
        try {
            return retries.of(call);
        } catch (ClusterException refused) {
            boolean asIfDone = refused.code() == Status.Code.ALREADY_EXISTS || refused.code() == Status.Code.NOT_FOUND;
            throw asIfDone && retries.any() && refused.place().isEmpty()
                    ? refused.adding("an earlier try was cut off, and may have made this change")
                    : refused;
        }
    }

    private static TableRequest request(TableInfo table) {
        return TableRequest.newBuilder().setTable(table.getId()).build();
    }

    private static NameRequest named(String name) {
        return NameRequest.newBuilder().setName(name).build();
    }
}
