package io.minke.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.xxdb.DBConnection;
import io.minke.ddb.DdbServer;
import io.minke.session.files.ImportDirectory;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Callable;
import org.awaitility.Awaitility;

/** A standalone server in this process, with a port for DolphinDB's clients. */
final class DdbFixture implements AutoCloseable {
    static final String HOST = "127.0.0.1";

    final SessionServer node;
    private final DdbServer server;

    DdbFixture(Path state, int mostSessions) throws IOException {
        node = new SessionServer(state, ImportDirectory.NONE, mostSessions);
        server = new DdbServer(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
                null,
                new DdbServer.Site("node1", HOST),
                node.sessions,
                node.log::add);
    }

    int port() {
        return server.port();
    }

    DBConnection connect() throws IOException {
        return connect(new DBConnection());
    }

    DBConnection connect(DBConnection connection) throws IOException {
        assertThat(connection.connect(HOST, port(), "admin", "123456")).isTrue();
        return connection;
    }

    static void until(Callable<Boolean> condition) {
        Awaitility.await()
                .pollInterval(Duration.ofMillis(10))
                .atMost(Duration.ofSeconds(60))
                .until(condition);
    }

    @Override
    public void close() {
        server.close();
        node.close();
    }
}
