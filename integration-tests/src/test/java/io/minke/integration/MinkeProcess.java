package io.minke.integration;

import io.minke.cli.Minke;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The {@code minke} command in a process of its own. Its standard error is merged into its output. */
public final class MinkeProcess implements AutoCloseable {
    /** Which of Maven's test processes this is, from 1; 0 outside Maven. */
    static final int FORK = Integer.parseInt(System.getProperty("minke.fork", "0"));

    private static final Pattern LISTENING = Pattern.compile("listens on (\\S+), with HTTP on (\\S+)");

    private final Process process;
    private final BufferedReader output;
    private final StringBuilder seen = new StringBuilder();

    private MinkeProcess(Process process) {
        this.process = process;
        this.output = process.inputReader(StandardCharsets.UTF_8);
    }

    static MinkeProcess start(Path directory, String... arguments) throws IOException {
        return start(directory, List.of(), Map.of(), arguments);
    }

    static MinkeProcess start(Path directory, List<String> flags, Map<String, String> environment, String... arguments)
            throws IOException {
        List<String> command = new ArrayList<>(flags);
        // The archive pays over a whole suite, and not for one test.
        command.addAll(FORK == 0 ? List.of("-cp", System.getProperty("java.class.path")) : ClassArchive.flags());
        command.add(Minke.class.getName());
        command.addAll(List.of(arguments));
        ProcessBuilder builder = java(directory, command);
        builder.environment().putAll(environment);
        return new MinkeProcess(builder.start());
    }

    /** With a small heap and only the first compiler, so that many can share a machine. */
    public static ProcessBuilder java(Path directory, List<String> arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC"));
        command.addAll(arguments);
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(directory.toFile()).redirectErrorStream(true);
        builder.environment().keySet().removeIf(name -> name.startsWith("MINKE_"));
        return builder;
    }

    static Run run(Path directory, String... arguments) throws IOException {
        try (MinkeProcess process = start(directory, arguments)) {
            return process.finish();
        }
    }

    /** Reads on to a line that ends so. */
    MinkeProcess await(String ending) {
        return Waiting.on(() -> {
            for (String line = output.readLine(); line != null; line = output.readLine()) {
                seen.append(line).append('\n');
                if (line.endsWith(ending)) {
                    return this;
                }
            }
            throw new AssertionError("the process ended without saying '" + ending + "':\n" + seen);
        });
    }

    MinkeProcess awaitReady() {
        return await("Z ready");
    }

    String address() {
        return listening(1);
    }

    String httpAddress() {
        return listening(2);
    }

    int ddbPort() {
        return Integer.parseInt(Pattern.compile("clients can connect to \\S+:(\\d+)")
                .matcher(seen)
                .results()
                .findFirst()
                .orElseThrow()
                .group(1));
    }

    String metrics() {
        return metricsAt(listening(2));
    }

    static String metricsAt(String address) {
        HttpRequest request = HttpRequest.newBuilder(URI.create("http://" + address + "/metrics"))
                .build();
        return Waiting.on(() -> HttpClient.newHttpClient()
                .send(request, HttpResponse.BodyHandlers.ofString())
                .body());
    }

    private String listening(int group) {
        return LISTENING.matcher(seen).results().findFirst().orElseThrow().group(group);
    }

    long pid() {
        return process.pid();
    }

    /** Sends SIGTERM. */
    Run terminate() {
        process.toHandle().destroy();
        return finish();
    }

    Run finish() {
        return Waiting.on(() -> {
            output.lines().forEach(line -> seen.append(line).append('\n'));
            return new Run(process.waitFor(), seen.toString(), "");
        });
    }

    /** Sends SIGKILL. */
    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
