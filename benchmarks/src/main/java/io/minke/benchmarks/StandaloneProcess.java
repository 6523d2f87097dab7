package io.minke.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** A standalone server in a temporary directory, which is removed with it. */
final class StandaloneProcess implements AutoCloseable {
    private static final int POLL_MILLIS = 100;

    private final Path directory = Files.createTempDirectory("minke-standalone");
    private final Path log = directory.resolve("log");
    private final Process process;
    final String address;
    final int ddbPort;

    StandaloneProcess() throws IOException, InterruptedException {
        process = new ProcessBuilder(
                        ProcessCluster.minke(), "standalone", "--data-dir=" + directory.resolve("state"), "--port=0")
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroy));
        while (!Files.readString(log).contains("Z ready")) {
            if (!process.isAlive()) {
                throw new IOException("the server did not start:\n" + Files.readString(log));
            }
            Thread.sleep(POLL_MILLIS);
        }
        address = logged("listens on (\\S+),");
        ddbPort = Integer.parseInt(logged("clients can connect to \\S+:(\\d+)"));
    }

    private String logged(String pattern) throws IOException {
        return Pattern.compile(pattern)
                .matcher(Files.readString(log))
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
    }

    @Override
    public void close() throws IOException {
        process.destroy();
        process.onExit().join();
        Benchmarks.deleteTree(directory);
    }
}
