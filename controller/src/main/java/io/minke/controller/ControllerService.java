package io.minke.controller;

import io.grpc.stub.StreamObserver;
import io.minke.node.Replies;
import io.minke.node.access.Gate;
import io.minke.proto.CatalogList;
import io.minke.proto.CheckpointConfigRequest;
import io.minke.proto.ControllerGrpc;
import io.minke.proto.CreateHistoryRequest;
import io.minke.proto.DashboardInfo;
import io.minke.proto.DashboardList;
import io.minke.proto.DatabaseInfo;
import io.minke.proto.DatabaseList;
import io.minke.proto.Done;
import io.minke.proto.DrainRequest;
import io.minke.proto.DropGraphRequest;
import io.minke.proto.GraphDescription;
import io.minke.proto.GraphList;
import io.minke.proto.GraphSpec;
import io.minke.proto.ListCatalogsRequest;
import io.minke.proto.ListNodesRequest;
import io.minke.proto.MetadataChange;
import io.minke.proto.NameRequest;
import io.minke.proto.NodeInfo;
import io.minke.proto.NodeList;
import io.minke.proto.ReplaceRequest;
import io.minke.proto.ResetRequest;
import io.minke.proto.SkipRequest;
import io.minke.proto.SourceSpec;
import io.minke.proto.SubmitReply;
import io.minke.proto.TableDescription;
import io.minke.proto.TableList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Function;

/** The Controller service, as the leader serves it. */
final class ControllerService extends ControllerGrpc.ControllerImplBase {
    private final Coordinator coordinator;
    private final List<NodeInfo> controllers;

    ControllerService(Coordinator coordinator, List<NodeInfo> controllers) {
        this.coordinator = coordinator;
        this.controllers = controllers;
    }

    @Override
    public void createCatalog(NameRequest request, StreamObserver<Done> client) {
        change(view -> CatalogDecisions.createCatalog(view.state(), request.getName()), client);
    }

    @Override
    public void dropCatalog(NameRequest request, StreamObserver<Done> client) {
        change(view -> CatalogDecisions.dropCatalog(view.state(), request.getName()), client);
    }

    @Override
    public void listCatalogs(ListCatalogsRequest request, StreamObserver<CatalogList> client) {
        read(Descriptions::catalogs, client);
    }

    @Override
    public void submitGraph(GraphSpec request, StreamObserver<SubmitReply> client) {
        decide((view, now) -> GraphDecisions.submit(view, request, now), client);
    }

    @Override
    public void stopGraph(NameRequest request, StreamObserver<Done> client) {
        change(view -> GraphDecisions.stop(view.state(), request.getName()), client);
    }

    @Override
    public void startGraph(NameRequest request, StreamObserver<Done> client) {
        decideQuietly(view -> GraphDecisions.start(view, request.getName()), client);
    }

    @Override
    public void resubmitGraph(NameRequest request, StreamObserver<SubmitReply> client) {
        // It keeps its owner, whoever asks.
        Replies.when(
                () -> coordinator.submit((view, now) -> Ownership.claimed(
                        GraphDecisions.resubmit(view, request.getName(), now),
                        view.state(),
                        ownerOf(view.state(), request.getName()))),
                Refusals::statusOf,
                client);
    }

    private static String ownerOf(ClusterState state, String graph) {
        String owner = state.policy().ownerOf(graph);
        if (owner.isEmpty()) {
            throw Refusals.because("the owner of " + graph + " has been deleted; submit it anew");
        }
        return owner;
    }

    @Override
    public void skipRow(SkipRequest request, StreamObserver<Done> client) {
        decideQuietly(view -> GraphDecisions.skip(view, request), client);
    }

    @Override
    public void resetGraph(ResetRequest request, StreamObserver<Done> client) {
        change(view -> Resets.requested(view.state(), request), client);
    }

    @Override
    public void setCheckpointConfig(CheckpointConfigRequest request, StreamObserver<Done> client) {
        change(view -> GraphDecisions.configureCheckpoints(view.state(), request), client);
    }

    @Override
    public void dropGraph(DropGraphRequest request, StreamObserver<Done> client) {
        change(view -> GraphDecisions.drop(view.state(), request.getName(), request.getIncludeTables()), client);
    }

    @Override
    public void listGraphs(NameRequest request, StreamObserver<GraphList> client) {
        read(cluster -> cluster.graphs(request.getName()), client);
    }

    @Override
    public void describeGraph(NameRequest request, StreamObserver<GraphDescription> client) {
        read(cluster -> cluster.graph(request.getName()), client);
    }

    @Override
    public void createTable(SourceSpec request, StreamObserver<SubmitReply> client) {
        decide((view, now) -> CatalogDecisions.createTable(view, request), client);
    }

    @Override
    public void listTables(NameRequest request, StreamObserver<TableList> client) {
        read(cluster -> cluster.tables(request.getName()), client);
    }

    @Override
    public void describeTable(NameRequest request, StreamObserver<TableDescription> client) {
        read(cluster -> cluster.table(request.getName()), client);
    }

    @Override
    public void dropTable(NameRequest request, StreamObserver<Done> client) {
        change(view -> CatalogDecisions.dropTable(view.state(), request.getName()), client);
    }

    @Override
    public void createDatabase(DatabaseInfo request, StreamObserver<Done> client) {
        change(view -> DatabaseDecisions.create(view.state(), request), client);
    }

    @Override
    public void dropDatabase(NameRequest request, StreamObserver<Done> client) {
        change(view -> DatabaseDecisions.drop(view.state(), request.getName()), client);
    }

    @Override
    public void listDatabases(NameRequest request, StreamObserver<DatabaseList> client) {
        read(cluster -> cluster.databases(request.getName()), client);
    }

    @Override
    public void createHistoricalTable(CreateHistoryRequest request, StreamObserver<SubmitReply> client) {
        decide((view, now) -> DatabaseDecisions.createTable(view, request), client);
    }

    @Override
    public void saveDashboard(DashboardInfo request, StreamObserver<DashboardInfo> client) {
        DashboardInfo next = request.toBuilder()
                .setRevision(request.getRevision() + 1)
                .setAuthor(Gate.caller().user())
                .build();
        Replies.when(
                () -> coordinator
                        .change(view -> DashboardDecisions.save(view.state(), next))
                        .thenApply(done -> next),
                Refusals::statusOf,
                client);
    }

    @Override
    public void dropDashboard(NameRequest request, StreamObserver<Done> client) {
        String user = Gate.caller().user();
        change(view -> DashboardDecisions.drop(view.state(), request.getName(), user), client);
    }

    @Override
    public void listDashboards(NameRequest request, StreamObserver<DashboardList> client) {
        read(cluster -> cluster.dashboards(request.getName()), client);
    }

    @Override
    public void listNodes(ListNodesRequest request, StreamObserver<NodeList> client) {
        read(cluster -> cluster.nodes(controllers), client);
    }

    @Override
    public void drainNode(DrainRequest request, StreamObserver<SubmitReply> client) {
        decide((view, now) -> NodeDecisions.drain(view, request), client);
    }

    @Override
    public void replaceNode(ReplaceRequest request, StreamObserver<Done> client) {
        change(view -> NodeDecisions.replace(view, request.getLost(), request.getReplacement()), client);
    }

    private void decide(BiFunction<View, Long, Decision> decision, StreamObserver<SubmitReply> client) {
        Replies.when(() -> submit(decision), Refusals::statusOf, client);
    }

    private CompletableFuture<SubmitReply> submit(BiFunction<View, Long, Decision> decision) {
        String user = Gate.caller().user();
        return coordinator.submit((view, now) -> Ownership.claimed(decision.apply(view, now), view.state(), user));
    }

    /** For a request that has no warnings. */
    private void decideQuietly(Function<View, Decision> decision, StreamObserver<Done> client) {
        Replies.when(
                () -> submit((view, now) -> decision.apply(view)).thenApply(reply -> Done.getDefaultInstance()),
                Refusals::statusOf,
                client);
    }

    private void change(Function<View, List<MetadataChange>> decision, StreamObserver<Done> client) {
        decideQuietly(view -> Decision.of(decision.apply(view)), client);
    }

    private <T> void read(Function<Descriptions, T> answer, StreamObserver<T> client) {
        Replies.when(
                () -> coordinator.view().thenApply(Descriptions::new).thenApply(answer), Refusals::statusOf, client);
    }
}
