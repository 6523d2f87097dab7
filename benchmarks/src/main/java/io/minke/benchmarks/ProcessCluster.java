package io.minke.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.minke.client.ClusterClient;
import io.minke.client.NetworkConnector;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A cluster of processes in a temporary directory, which is removed with it. */
final class ProcessCluster implements AutoCloseable {
    private final Path directory = Files.createTempDirectory("minke-cluster");
    private final List<String> up;
    private final NetworkConnector network;
    private final Thread onExit = new Thread(this::stop);
    final ClusterClient client;

    ProcessCluster(int controllers, int dataNodes, int computeNodes) throws IOException, InterruptedException {
        this(controllers, dataNodes, computeNodes, List.of());
    }

    /** {@code environment} has further settings for the nodes, as NAME=VALUE. {@link #client} has no login and no TLS. */
    ProcessCluster(int controllers, int dataNodes, int computeNodes, List<String> environment)
            throws IOException, InterruptedException {
        // Bounds the disk that ten minutes of full load take.
        up = new ArrayList<>(List.of("env", "MINKE_TABLE_CAP=2GB"));
        up.addAll(environment);
        up.addAll(List.of(
                minke(),
                "cluster",
                "up",
                "--dir=" + directory,
                "--controllers=" + controllers,
                "--datanodes=" + dataNodes,
                "--computenodes=" + computeNodes));
        Runtime.getRuntime().addShutdownHook(onExit);
        startMissing();
        network = new NetworkConnector(List.of(server().split(",")));
        client = new ClusterClient(network);
    }

    static String minke() {
        return Benchmarks.file("bin/minke").toString();
    }

    void startMissing() throws IOException, InterruptedException {
        Benchmarks.outputOf(up);
    }

    private JsonNode description() throws IOException {
        return new ObjectMapper().readTree(directory.resolve("cluster.json").toFile());
    }

    String server() throws IOException {
        return description().get("server").asText();
    }

    String console() throws IOException {
        return "http://127.0.0.1:" + description().at("/nodes/0/httpPort") + "/#/";
    }

    void kill(String name) throws IOException {
        for (JsonNode node : description().get("nodes")) {
            if (node.get("id").asText().equals(name)) {
                ProcessHandle.of(node.get("pid").asLong()).orElseThrow().destroyForcibly();
            }
        }
    }

    private void stop() {
        try {
            Benchmarks.outputOf(List.of(minke(), "cluster", "down", "--dir=" + directory));
            Benchmarks.deleteTree(directory);
        } catch (IOException | InterruptedException failure) {
            System.err.println("benchmarks: cannot remove the cluster in " + directory + ": " + failure.getMessage());
        }
    }

    @Override
    public void close() {
        network.close();
        Runtime.getRuntime().removeShutdownHook(onExit);
        stop();
    }
}
