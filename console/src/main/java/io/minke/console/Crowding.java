package io.minke.console;

import io.javalin.config.JavalinConfig;
import io.javalin.http.Context;
import io.javalin.http.ServiceUnavailableResponse;
import io.minke.columnar.limits.Limit;
import io.minke.node.server.Probes;
import org.eclipse.jetty.server.NetworkConnectionLimit;
import org.jspecify.annotations.Nullable;

/** Bounds the connections. A few more are accepted, so that probes are answered and others are told why they are not. */
final class Crowding {
    private static final int MOST_TURNED_AWAY = 64;

    private final int most = (int) Limit.HTTP_CONNECTIONS.value();
    private volatile @Nullable NetworkConnectionLimit connections;

    void mount(JavalinConfig config) {
        config.jetty.modifyServer(jetty -> {
            connections = new NetworkConnectionLimit(most + MOST_TURNED_AWAY, jetty);
            jetty.addBean(connections);
        });
        config.routes.before(this::check);
        config.routes.wsBeforeUpgrade(this::check);
    }

    private void check(Context request) {
        NetworkConnectionLimit counted = connections;
        if (counted != null && counted.getNetworkConnectionCount() > most) {
            request.header("Connection", "close");
            if (!Probes.PATHS.contains(request.path())) {
                throw new ServiceUnavailableResponse("the console has all the " + most + " connections that it takes"
                        + Limit.HTTP_CONNECTIONS.setting());
            }
        }
    }
}
