package io.minke.cli;

import io.minke.cli.embedded.EmbeddedCluster;
import io.minke.cli.embedded.StorageLimits;
import io.minke.cli.server.StandaloneRole;
import io.minke.computenode.sessions.SessionService;
import io.minke.controller.AdminPassword;
import io.minke.node.DataDirectory;
import io.minke.node.access.Security;
import io.minke.node.server.NodeServer;
import io.minke.session.files.ImportDirectory;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** A standalone server in this process, on loopback. */
final class SessionServer implements AutoCloseable {
    final List<String> log = new CopyOnWriteArrayList<>();
    final SessionService sessions;
    private final NodeServer server = new NodeServer("127.0.0.1", 0, 0, Security.NONE);
    private final EmbeddedCluster cluster;

    SessionServer(Path state, ImportDirectory files, int mostSessions) throws IOException {
        DataDirectory claimed = EmbeddedCluster.claim(state, "test");
        cluster = EmbeddedCluster.durable(
                claimed, address(), StorageLimits.defaults().in(claimed), Security.NONE, AdminPassword.UNSET, log::add);
        sessions = new SessionService(cluster.onOtherThreads(), cluster.gate(), files, mostSessions, log::add);
        CompletableFuture<String> unused = sessions.start(null);
        server.serve(StandaloneRole.of(cluster, sessions));
    }

    String address() {
        return "127.0.0.1:" + server.port();
    }

    Outcome run(Path directory, String script, String... options) {
        return Outcome.of(
                directory,
                Stream.concat(Stream.of("run", "--server", address(), "--remote", "-e", script), Stream.of(options))
                        .toArray(String[]::new));
    }

    @Override
    public void close() {
        sessions.close();
        server.close();
        cluster.close();
    }
}
