package io.minke.cli.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.minke.cli.Terminal;
import io.minke.cli.embedded.Resources;
import io.minke.cli.output.Format;
import io.minke.cli.output.Printer;
import io.minke.client.ClusterClient;
import io.minke.client.NetworkConnector;
import io.minke.node.server.NodeServer;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "demo",
        description =
                "Runs the capital flow on generated trades, and prints the address of its dashboard. It keeps nothing.")
public final class DemoCommand implements Callable<Integer> {
    private static final String DASHBOARD = "capitalFlow";

    @Option(
            names = "--http-port",
            paramLabel = "N",
            converter = OptionValues.Port.class,
            description = "The console's port. Default: a free one.")
    int httpPort;

    private final Terminal terminal;
    private final PrintWriter err;

    public DemoCommand(Terminal terminal, PrintWriter err) {
        this.terminal = terminal;
        this.err = err;
    }

    @Override
    public Integer call() {
        Server server = new Server();
        new CommandLine(server).parseArgs("--bind=127.0.0.1", "--port=0", "--ddb-port=0", "--http-port=" + httpPort);
        return server.call();
    }

    private static String example(String name) {
        try (InputStream bytes = requireNonNull(DemoCommand.class.getResourceAsStream("/examples/" + name), name)) {
            return new String(bytes.readAllBytes(), UTF_8);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** A standalone server in a directory that goes when it stops. */
    private final class Server extends StandaloneCommand {
        private boolean announced;

        Server() {
            super(terminal, err);
        }

        /** Those of another server would be wrong for this one. */
        @Override
        Map<String, String> environment() {
            return Map.of();
        }

        @Override
        Started start(Resources resources) throws IOException {
            Path directory = Files.createTempDirectory("minke-demo-");
            resources.onClose(() -> delete(directory));
            storage.directory = directory.resolve("data");
            hosting.startup = Files.writeString(
                    directory.resolve("demo.dos"),
                    example("capital-flow.dos") + example("live/bars.dos") + example("live/feed.dos"));
            return super.start(resources);
        }

        private void delete(Path directory) {
            try (Stream<Path> files = Files.walk(directory)) {
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(file);
                }
            } catch (IOException failure) {
                log("cannot delete " + directory + ": " + failure);
            }
        }

        @Override
        void onReady(NodeServer server) {
            if (!announced) {
                announced = true;
                try (NetworkConnector own = new NetworkConnector(List.of(listening.bound(server.port())))) {
                    new ClusterClient(own).dashboards().save(DASHBOARD, example("live/capital-flow.json"), 0);
                }
                new Printer(Format.TEXT, terminal.out())
                        .text(0, ConsoleOptions.address(this, server.httpPort()) + "#/dashboards/" + DASHBOARD);
                log("open that address in a browser; Ctrl-C ends the demo");
            }
        }
    }
}
