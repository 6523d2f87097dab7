package io.minke.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.NotFoundResponse;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;

/** The console's own files and its chart library, from the class path. */
final class Pages {
    static final String FILES = "io/minke/console/pages/";
    static final String ECHARTS = "META-INF/resources/webjars/echarts/5.3.1/dist/echarts.min.js";

    private static final Map<String, String> TYPES =
            Map.of("html", "text/html", "js", "text/javascript", "css", "text/css", "svg", "image/svg+xml");

    private Pages() {}

    static void mount(RoutesConfig routes) {
        routes.get("/", request -> send(FILES + "index.html", request));
        routes.get("/libraries/echarts.js", request -> send(ECHARTS, request));

        routes.get("/files/<path>", request -> send(FILES + request.pathParam("path"), request));
    }

    private static void send(String file, Context request) {
        String type = TYPES.get(file.substring(file.lastIndexOf('.') + 1));
        InputStream bytes = type == null || file.contains("..")
                ? null
                : Pages.class.getClassLoader().getResourceAsStream(file);
        if (bytes == null) {
            throw new NotFoundResponse("there is no such file");
        }
        request.contentType(type + "; charset=utf-8").result(bytes);
    }

    static String text(String file) throws IOException {
        try (InputStream bytes = requireNonNull(Pages.class.getClassLoader().getResourceAsStream(file), file)) {
            return new String(bytes.readAllBytes(), UTF_8);
        }
    }
}
