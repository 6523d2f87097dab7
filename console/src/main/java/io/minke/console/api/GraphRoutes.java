package io.minke.console.api;

import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.minke.client.ClusterClient;
import io.minke.proto.GraphDescription;
import io.minke.proto.GraphInfo;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** The routes under /api/graphs. */
public final class GraphRoutes {
    private static final String ONE = "/api/graphs/{name}";

    record Listing(long millis, List<GraphViews.Summary> graphs) {}

    private final Logins logins;

    public GraphRoutes(Logins logins) {
        this.logins = logins;
    }

    public void mount(RoutesConfig routes) {
        routes.get("/api/graphs", request -> request.json(list(logins.visitor(request))));
        routes.get(ONE, request -> request.json(describe(logins.visitor(request), request.pathParam("name"))));
        routes.get(ONE + "/checkpoints", this::checkpoints);
        routes.post(ONE + "/checkpoints", action(ClusterClient::checkpoint));
        routes.post(ONE + "/stop", action(ClusterClient::stopGraph));
        routes.post(ONE + "/start", action(ClusterClient::startGraph));
        routes.post(ONE + "/resubmit", action(ClusterClient::resubmitGraph));
        routes.post(
                ONE + "/skip",
                request -> action((client, graph) -> client.skipRow(graph, Parameters.number(request, "offset")))
                        .handle(request));
        routes.delete(
                ONE,
                request -> action((client, graph) -> client.dropGraph(graph, Parameters.flag(request, "tables")))
                        .handle(request));
    }

    private Handler action(BiConsumer<ClusterClient, String> change) {
        return request -> {
            change.accept(logins.visitor(request).client(), request.pathParam("name"));
            request.status(204);
        };
    }

    private static Listing list(Visitor visitor) {
        List<GraphInfo> graphs = visitor.client().listGraphs("");
        Survey survey = new Survey(visitor);
        List<Supplier<Progress>> asked =
                graphs.stream().map(graph -> Progress.ask(survey, graph)).toList();
        return new Listing(
                System.currentTimeMillis(),
                IntStream.range(0, graphs.size())
                        .mapToObj(index -> GraphViews.summary(
                                graphs.get(index), asked.get(index).get()))
                        .toList());
    }

    private static GraphViews.Whole describe(Visitor visitor, String name) {
        GraphDescription graph = visitor.client().describeGraph(name);
        return GraphViews.whole(
                graph, Progress.ask(new Survey(visitor), graph.getInfo()).get());
    }

    private void checkpoints(Context request) {
        request.json(Map.of(
                "checkpoints",
                logins.visitor(request).client().checkpoints(request.pathParam("name")).stream()
                        .map(GraphViews::checkpoint)
                        .toList()));
    }
}
