package io.minke.benchmarks;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The entry point behind the commands in {@code benchmarks/}. */
@Command(
        name = "benchmarks",
        subcommands = {
            Race.class,
            Scaling.class,
            Growth.class,
            Latency.class,
            CheckpointCost.class,
            Windows.class,
            Engines.class,
            Queries.class,
            History.class,
            Joins.class,
            Startup.class,
            AcrossProcesses.class,
            Authentication.class,
            Ingest.class,
            VendorClient.class,
            ConsoleCost.class,
            Failover.class
        },
        mixinStandardHelpOptions = true,
        showDefaultValues = true,
        scope = ScopeType.INHERIT)
public final class Benchmarks {
    private Benchmarks() {}

    public static void main(String[] arguments) {
        Locale.setDefault(Locale.ROOT);
        System.exit(new CommandLine(new Benchmarks())
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    command.getErr().println("benchmarks: " + failure.getMessage());
                    return 1;
                })
                .execute(arguments));
    }

    /** A file of the checkout. */
    static Path file(String path) {
        return Path.of(System.getProperty("minke.root", "."), path);
    }

    /** The texts of some files of benchmarks/scripts, one after another. */
    static String scripts(String... names) throws IOException {
        StringBuilder text = new StringBuilder();
        for (String name : names) {
            text.append(Files.readString(file("benchmarks/scripts/" + name + ".dos")));
        }
        return text.toString();
    }

    static void deleteTree(Path directory) throws IOException {
        try (Stream<Path> files = Files.walk(directory)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }

    /** Runs a command to its end and returns what it printed. */
    static String outputOf(List<String> command) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        process.getOutputStream().close();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (process.waitFor() != 0) {
            throw new IOException(command.get(0) + " exited with status " + process.exitValue() + "\n"
                    + output.substring(Math.max(0, output.length() - 2000)));
        }
        return output;
    }

    static double median(double[] figures) {
        double[] sorted = figures.clone();
        Arrays.sort(sorted);
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }
}
