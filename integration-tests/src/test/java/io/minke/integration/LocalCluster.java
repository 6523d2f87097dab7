package io.minke.integration;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A cluster that {@code minke cluster up} runs in a directory. */
record LocalCluster(Path directory) implements AutoCloseable {
    Run up(String... options) throws IOException {
        List<String> command = new ArrayList<>(List.of("cluster", "up", "--dir", directory.toString()));
        command.addAll(List.of(options));
        // Two clusters that start at once would find the same ports free.
        if (MinkeProcess.FORK > 1 && !command.contains("--base-port")) {
            command.add("--base-port=" + (12_000 + 200 * MinkeProcess.FORK));
        }
        return MinkeProcess.run(directory.getParent(), command.toArray(String[]::new));
    }

    void start(String... options) throws IOException {
        Run up = up(options);
        assertThat(up.status()).as(up.out()).isZero();
    }

    Path file() {
        return directory.resolve("cluster.json");
    }

    private JsonNode read() {
        try {
            return new ObjectMapper().readTree(file().toFile());
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    String server() {
        return read().get("server").asText();
    }

    /** One numeric field of each node, by its id. */
    Map<String, Long> field(String name) {
        Map<String, Long> values = new TreeMap<>();
        read().get("nodes")
                .forEach(node ->
                        values.put(node.get("id").asText(), node.path(name).asLong()));
        return values;
    }

    String metrics(String node) {
        return MinkeProcess.metricsAt("127.0.0.1:" + field("httpPort").get(node));
    }

    Run script(String script) {
        return Run.of(directory, "run", "--format", "csv", "--server", server(), "-e", script);
    }

    /** Sends SIGKILL. */
    void kill(Collection<String> nodes) {
        List<Long> pids = nodes.stream().map(field("pid")::get).toList();
        pids.forEach(pid -> ProcessHandle.of(pid).orElseThrow().destroyForcibly());
        Waiting.until(() -> pids.stream().noneMatch(LocalCluster::isRunning));
    }

    /** A process that has ended, and that nobody has collected, has no command. */
    static boolean isRunning(long pid) {
        return ProcessHandle.of(pid)
                .flatMap(process -> process.info().command())
                .isPresent();
    }

    Run down() {
        return Run.of(directory, "cluster", "down", "--dir", ".");
    }

    @Override
    public void close() {
        down();
    }
}
