package io.minke.cli;

import io.minke.cli.embedded.EmbeddedCluster;
import io.minke.cli.embedded.StorageLimits;
import io.minke.cli.output.Format;
import io.minke.cli.server.StandaloneRole;
import io.minke.computenode.sessions.SessionService;
import io.minke.node.DataDirectory;
import io.minke.node.access.Security;
import io.minke.node.server.NodeServer;
import io.minke.session.files.ImportDirectory;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;

/**
 * Runs a script in every output format, so that {@code bin/minke} can archive all the classes that this loads. The
 * arguments are {@code script} or {@code server}, and the script. It leaves its files in the current directory.
 */
public final class Training {
    private Training() {}

    public static void main(String[] arguments) throws IOException {
        Thread.setDefaultUncaughtExceptionHandler(new Crashes());
        Terminal terminal = new Terminal(Path.of("").toAbsolutePath(), System.in, System.out, System.err);
        String script = arguments[1];
        int status = Minke.DONE;
        for (Format format : Format.values()) {
            status |= Minke.run(terminal, "run", "--format", format.name(), "--set", "file=training.csv", script);
        }
        System.exit(arguments[0].equals("server") ? status | onServer(terminal, script) : status);
    }

    private static int onServer(Terminal terminal, String script) throws IOException {
        try (NodeServer server = new NodeServer("127.0.0.1", 0, 0, Security.NONE)) {
            String address = "127.0.0.1:" + server.port();
            DataDirectory files = EmbeddedCluster.claim(Path.of("data"), "training");
            try (EmbeddedCluster cluster = EmbeddedCluster.durable(files, address, StorageLimits.defaults());
                    SessionService sessions = new SessionService(
                            cluster.onOtherThreads(),
                            cluster.gate(),
                            ImportDirectory.at(terminal.directory()),
                            1,
                            event -> {})) {
                CompletableFuture<String> unused = sessions.start(null);
                server.serve(StandaloneRole.of(cluster, sessions));
                return Minke.run(terminal, "run", "--server", address, "--set", "file=training.csv", script)
                        | Minke.run(terminal, "run", "--server", address, "--remote", "-e", "table([1] as a)")
                        | Minke.run(terminal, "cluster", "status", "--server", address)
                        | Minke.run(terminal, "--help");
            }
        }
    }
}
