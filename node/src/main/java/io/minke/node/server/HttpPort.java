package io.minke.node.server;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import io.minke.node.access.Security;
import io.minke.node.access.Tls;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A node's HTTP port: {@code /healthz}, {@code /readyz} and {@code /metrics}. */
final class HttpPort implements AutoCloseable {
    private static final int THREADS = 4;
    private static final int MAX_WAITING_REQUESTS = 64;
    private static final String TEXT = "text/plain; charset=utf-8";
    private static final String PROMETHEUS = "text/plain; version=0.0.4; charset=utf-8";

    private final BooleanSupplier ready;
    private final Predicate<@Nullable String> admits;
    private final Supplier<String> metrics;
    private final HttpServer server;
    private final ThreadPoolExecutor threads = new ThreadPoolExecutor(
            THREADS,
            THREADS,
            1,
            TimeUnit.MINUTES,
            new ArrayBlockingQueue<>(MAX_WAITING_REQUESTS),
            work -> new Thread(work, "minke-http"));

    HttpPort(
            InetSocketAddress address,
            Security security,
            BooleanSupplier ready,
            Predicate<@Nullable String> admits,
            Supplier<String> metrics)
            throws IOException {
        this.admits = admits;
        this.ready = ready;
        this.metrics = metrics;
        // In seconds. Without them, a client that stalls keeps a thread for ever.
        System.getProperties().putIfAbsent("sun.net.httpserver.maxReqTime", "10");
        System.getProperties().putIfAbsent("sun.net.httpserver.maxRspTime", "30");
        threads.allowCoreThreadTimeOut(true);
        server = security.tls().isPresent() ? withTls(address, security.tls().get()) : HttpServer.create(address, 0);
        server.setExecutor(threads);
        server.createContext("/", this::answer);
        server.start();
    }

    private static HttpServer withTls(InetSocketAddress address, Tls tls) throws IOException {
        HttpsServer server = HttpsServer.create(address, 0);
        server.setHttpsConfigurator(new HttpsConfigurator(tls.context()));
        return server;
    }

    int port() {
        return server.getAddress().getPort();
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            if (!List.of("GET", "HEAD").contains(exchange.getRequestMethod())) {
                exchange.getResponseHeaders().set("Allow", "GET, HEAD");
                send(exchange, 405, TEXT, "use GET\n");
                return;
            }
            switch (exchange.getRequestURI().getPath()) {
                case "/healthz" -> send(exchange, 200, TEXT, "alive\n");
                case "/readyz" -> {
                    boolean isReady = ready.getAsBoolean();
                    // Lets whoever started a process tell it from another that has the port.
                    exchange.getResponseHeaders()
                            .set(
                                    "Minke-Pid",
                                    Long.toString(ProcessHandle.current().pid()));
                    send(exchange, isReady ? 200 : 503, TEXT, isReady ? "ready\n" : "not ready\n");
                }
                case "/metrics" -> {
                    if (admits.test(exchange.getRequestHeaders().getFirst("Authorization"))) {
                        send(exchange, 200, PROMETHEUS, metrics.get());
                    } else {
                        exchange.getResponseHeaders().set("WWW-Authenticate", "Basic realm=\"minke\"");
                        send(exchange, 401, TEXT, "give a user's name and password\n");
                    }
                }
                default -> send(exchange, 404, TEXT, "this port serves /healthz, /readyz and /metrics\n");
            }
        }
    }

    private static void send(HttpExchange exchange, int status, String type, String text) throws IOException {
        exchange.getResponseHeaders().set("Content-Type", type);
        if (exchange.getRequestMethod().equals("HEAD")) {
            exchange.sendResponseHeaders(status, -1);
            return;
        }
        byte[] body = text.getBytes(StandardCharsets.UTF_8);
        exchange.sendResponseHeaders(status, body.length);
        exchange.getResponseBody().write(body);
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}
