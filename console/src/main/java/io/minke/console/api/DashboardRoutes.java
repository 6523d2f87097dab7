package io.minke.console.api;

import com.fasterxml.jackson.databind.JsonNode;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.minke.client.Dashboards;
import io.minke.proto.DashboardInfo;
import java.util.Map;

/** The routes under /api/dashboards. */
public final class DashboardRoutes {
    private static final String ONE = "/api/dashboards/{name}";

    record Summary(String name, long revision, String author) {}

    record Whole(String name, long revision, String author, JsonNode definition) {}

    private final Logins logins;

    public DashboardRoutes(Logins logins) {
        this.logins = logins;
    }

    public void mount(RoutesConfig routes) {
        routes.get(
                "/api/dashboards",
                request -> request.json(Map.of(
                        "dashboards",
                        stored(request).list("").stream()
                                .map(one -> new Summary(one.getName(), one.getRevision(), one.getAuthor()))
                                .toList())));
        routes.get(
                ONE,
                request -> request.json(
                        whole(stored(request).list(request.pathParam("name")).get(0))));
        routes.put(ONE, this::save);
        routes.delete(ONE, request -> {
            stored(request).drop(request.pathParam("name"));
            request.status(204);
        });
    }

    private Dashboards stored(Context request) {
        return logins.visitor(request).client().dashboards();
    }

    private void save(Context request) {
        JsonNode definition = Json.read(request.bodyAsBytes());
        DashboardFormat.check(request.pathParam("name"), definition);
        long revision = request.queryParam("revision") == null ? 0 : Parameters.number(request, "revision");
        request.json(whole(stored(request).save(request.pathParam("name"), definition.toString(), revision)));
    }

    /** It is checked again, since any gRPC client can store one. */
    private static Whole whole(DashboardInfo dashboard) {
        JsonNode definition = Json.read(dashboard.getDefinition());
        DashboardFormat.check(dashboard.getName(), definition);
        return new Whole(dashboard.getName(), dashboard.getRevision(), dashboard.getAuthor(), definition);
    }
}
