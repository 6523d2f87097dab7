package io.minke.console;

import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.config.JavalinConfig;
import io.javalin.http.Context;
import io.javalin.util.JavalinException;
import io.minke.client.Connector;
import io.minke.console.api.ClusterRoutes;
import io.minke.console.api.DashboardRoutes;
import io.minke.console.api.GraphRoutes;
import io.minke.console.api.Logins;
import io.minke.console.api.Refusals;
import io.minke.console.api.TableRoutes;
import io.minke.console.live.Sockets;
import io.minke.node.access.Security;
import io.minke.node.server.HttpPort;
import io.minke.node.server.Probes;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.SecureRequestCustomizer;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/** The HTTP port of a controller or a standalone server: the probes that every node has, and the console. */
public final class Console implements HttpPort {
    private static final int MAX_THREADS = 64;
    private static final int MAX_REQUEST_BYTES = 1 << 20;
    /** A script of 4 MB, with room for JSON's escapes. */
    private static final int MAX_MESSAGE_BYTES = 8 << 20;

    private final Logins logins;
    private final Sockets sockets;
    private final Javalin server;

    /** {@code hosts} are the names that a browser may reach it by, beside those of loopback. */
    public Console(InetSocketAddress address, Security security, Probes probes, Set<String> hosts) throws IOException {
        logins = new Logins(security);
        sockets = new Sockets(logins);
        OriginGuard guard = new OriginGuard(hosts);
        server = Javalin.create(config -> {
            listen(config, address, security);
            for (String path : Probes.PATHS) {
                config.routes.get(path, request -> answer(probes, path, request));
                config.routes.head(path, request -> answer(probes, path, request));
            }
            config.routes.before(guard::check);
            config.routes.wsBeforeUpgrade(guard::check);
            Refusals.mount(config.routes);
            logins.mount(config.routes);
            new GraphRoutes(logins).mount(config.routes);
            new TableRoutes(logins).mount(config.routes);
            new ClusterRoutes(logins).mount(config.routes);
            new DashboardRoutes(logins).mount(config.routes);
            sockets.mount(config.routes);
            Pages.mount(config.routes);
        });
        try {
            server.start();
        } catch (JavalinException failure) {
            throw new IOException(failure);
        }
    }

    private static void listen(JavalinConfig config, InetSocketAddress address, Security security) {
        config.startup.showJavalinBanner = false;
        config.startup.showOldJavalinVersionWarning = false;
        config.startup.startupWatcherEnabled = false;
        config.http.maxRequestSize = MAX_REQUEST_BYTES;
        config.http.prefer405over404 = true;
        config.http.compressionStrategy = CompressionStrategy.NONE;
        QueuedThreadPool threads = new QueuedThreadPool(MAX_THREADS, 2);
        threads.setName("minke-http");
        config.jetty.threadPool = threads;
        new Crowding().mount(config);
        config.jetty.modifyWebSocketServletFactory(factory -> factory.setMaxTextMessageSize(MAX_MESSAGE_BYTES));
        config.jetty.addConnector((jetty, http) -> {
            ServerConnector port = connector(jetty, http, security);
            port.setHost(address.getAddress().getHostAddress());
            port.setPort(address.getPort());
            return port;
        });
    }

    private static ServerConnector connector(Server jetty, HttpConfiguration http, Security security) {
        if (security.tls().isEmpty()) {
            return new ServerConnector(jetty, new HttpConnectionFactory(http));
        }
        SslContextFactory.Server tls = new SslContextFactory.Server();
        tls.setSslContext(security.tls().get().context());
        // Probes come by address. OriginGuard checks the host of everything else.
        http.addCustomizer(new SecureRequestCustomizer(false));
        return new ServerConnector(jetty, tls, new HttpConnectionFactory(http));
    }

    private static void answer(Probes probes, String path, Context request) {
        Probes.Answer answer = probes.answer(path, request.header("Authorization"), request.ip());
        answer.headers().forEach(request::header);
        request.status(answer.status()).contentType(answer.type()).result(answer.text());
    }

    /** Until this, the API says that the server is starting. A call through {@code cluster} must have no rights of its own. */
    public void reach(Connector cluster) {
        logins.reach(cluster);
    }

    /** Every route, such as {@code GET /api/graphs}. A WebSocket's method is WS. */
    public List<String> routes() {
        return Stream.concat(
                        server.unsafe.internalRouter.allHttpHandlers().stream()
                                .map(route -> route.endpoint)
                                .filter(route -> route.method.isHttpMethod())
                                .map(route -> route.method.name() + " " + route.path),
                        server.unsafe.internalRouter.allWsHandlers().stream().map(route -> "WS " + route.getPath()))
                .sorted()
                .toList();
    }

    @Override
    public int port() {
        return server.port();
    }

    @Override
    public void close() {
        server.stop();
        sockets.close();
    }
}
