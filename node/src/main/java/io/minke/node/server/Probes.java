package io.minke.node.server;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What every node answers over HTTP. */
public final class Probes {
    public static final List<String> PATHS = List.of("/healthz", "/readyz", "/metrics");
    static final String TEXT = "text/plain; charset=utf-8";
    private static final String PROMETHEUS = "text/plain; version=0.0.4; charset=utf-8";

    public record Answer(int status, String type, String text, Map<String, String> headers) {}

    private final NodeServer node;

    Probes(NodeServer node) {
        this.node = node;
    }

    public Answer answer(String path, @Nullable String authorization, String host) {
        return switch (path) {
            case "/healthz" -> new Answer(200, TEXT, "alive\n", Map.of());
            case "/readyz" -> {
                // Lets whoever started a process tell it from another that has the port.
                Map<String, String> process = Map.of(
                        "Minke-Pid", Long.toString(ProcessHandle.current().pid()));
                yield node.checkReady()
                        ? new Answer(200, TEXT, "ready\n", process)
                        : new Answer(503, TEXT, "not ready\n", process);
            }
            case "/metrics" ->
                node.mayScrape(authorization, host)
                        ? new Answer(200, PROMETHEUS, node.scrape(), Map.of())
                        : new Answer(
                                401,
                                TEXT,
                                "give a user's name and password\n",
                                Map.of("WWW-Authenticate", "Basic realm=\"minke\""));
            default -> new Answer(404, TEXT, "this port serves /healthz, /readyz and /metrics\n", Map.of());
        };
    }
}
