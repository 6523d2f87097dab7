package io.minke.benchmarks;

import io.minke.client.ClusterClient;
import io.minke.client.NetworkConnector;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A {@code minke standalone} in a temporary directory, which is removed with it. */
final class StandaloneServer implements AutoCloseable {
    private static final Pattern READY = Pattern.compile("listens on ([^,]+),.*ready", Pattern.DOTALL);

    private final Path directory = Files.createTempDirectory("minke-standalone");
    private final Process process;
    private final NetworkConnector network;
    final String address;
    final ClusterClient client;

    StandaloneServer() throws IOException, InterruptedException {
        Path log = directory.resolve("log");
        process = new ProcessBuilder(
                        ProcessCluster.minke(),
                        "standalone",
                        "--data-dir=" + directory.resolve("data"),
                        "--table-cap=4GB",
                        "--port=0",
                        "--http-port=0",
                        "--ddb-port=0")
                .redirectError(log.toFile())
                .start();
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroy));
        Matcher ready = READY.matcher("");
        while (!ready.reset(Files.readString(log)).find()) {
            if (!process.isAlive()) {
                throw new IOException("the server has ended: " + Files.readString(log));
            }
            Thread.sleep(100);
        }
        address = ready.group(1);
        network = new NetworkConnector(List.of(address));
        client = new ClusterClient(network);
    }

    @Override
    public void close() throws IOException {
        network.close();
        process.destroy();
        process.onExit().join();
        Benchmarks.deleteTree(directory);
    }
}
