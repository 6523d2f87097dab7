package io.minke.console.api;

import io.grpc.Status;
import io.javalin.config.RoutesConfig;
import io.minke.client.ClusterClient;
import io.minke.client.ClusterException;
import io.minke.proto.GraphDescription;
import io.minke.proto.GroupInfo;
import io.minke.proto.StepCount;
import io.minke.proto.TableDescription;
import io.minke.proto.TableInfo;
import io.minke.proto.TableRequest;
import io.minke.proto.TablesGrpc;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** The routes that describe tables. */
public final class TableRoutes {
    /** Each costs a call to a data node. */
    private static final int MOST_MEASURED = 500;

    record Listing(long millis, List<TableViews.Summary> tables) {}

    private final Logins logins;

    public TableRoutes(Logins logins) {
        this.logins = logins;
    }

    public void mount(RoutesConfig routes) {
        routes.get("/api/tables", request -> request.json(list(logins.visitor(request))));
        // The name of a historical table has slashes, so it cannot be part of the path.
        routes.get(
                "/api/table",
                request -> request.json(describe(logins.visitor(request), Parameters.text(request, "name"))));
    }

    private static Listing list(Visitor visitor) {
        List<GroupInfo> groups = visitor.client().groups();
        Survey survey = new Survey(visitor);
        List<Supplier<TableViews.Summary>> asked = new ArrayList<>();
        for (TableDescription listed : visitor.client().tables("")) {
            Supplier<Optional<StepCount>> log =
                    asked.size() < MOST_MEASURED ? measure(survey, listed.getTable()) : Optional::empty;
            asked.add(() -> TableViews.summary(
                    listed.getTable(), groups, log.get().map(TableViews::size).orElse(null)));
        }
        visitor.client()
                .databases()
                .list("")
                .getTablesList()
                .forEach(table -> asked.add(() -> TableViews.summary(table, groups, null)));
        return new Listing(
                System.currentTimeMillis(), asked.stream().map(Supplier::get).toList());
    }

    private static Supplier<Optional<StepCount>> measure(Survey survey, TableInfo table) {
        return survey.ask(
                table.getNode(),
                (channel, deadline) -> TablesGrpc.newFutureStub(channel)
                        .withDeadline(deadline)
                        .countSteps(TableRequest.newBuilder()
                                .setTable(table.getId())
                                .build()));
    }

    private static TableViews.Whole describe(Visitor visitor, String name) {
        ClusterClient client = visitor.client();
        TableDescription described = client.describe(name);
        TableInfo table = described.getTable();
        Optional<TableViews.Size> size = table.hasHistory()
                ? ifAllowed(() -> TableViews.size(
                        client.databases().open(name).versionNow().files()))
                : measure(new Survey(visitor), table).get().map(TableViews::size);
        List<GraphDescription> users = client.listGraphs("").stream()
                .filter(graph -> described.getGraphsList().contains(graph.getId()))
                .flatMap(graph -> ifAllowed(() -> client.describeGraph(graph.getName())).stream())
                .toList();
        return TableViews.whole(table, TableViews.summary(table, client.groups(), size.orElse(null)), users);
    }

    private static <T> Optional<T> ifAllowed(Supplier<T> call) {
        try {
            return Optional.of(call.get());
        } catch (ClusterException refusal) {
            if (refusal.code() != Status.Code.PERMISSION_DENIED) {
                throw refusal;
            }
            return Optional.empty();
        }
    }
}
