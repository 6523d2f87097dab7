package io.minke.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "authentication",
        description =
                "Times the capital flow across processes with neither logins nor accounting of memory, with both, and with TLS too.")
final class Authentication implements Callable<Integer> {
    private static final double MOST_COST = 0.05;

    private enum Mode {
        BARE,
        GUARDED,
        TLS
    }

    @Mixin
    CapitalFlow flow = new CapitalFlow();

    @Option(names = "--rows", description = "Trades to generate; a multiple of 10000.")
    int rows = 3_000_000;

    @Option(names = "--rounds", description = "New clusters of each kind, of which the fastest counts.")
    int rounds = 3;

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (rounds < 1) {
            throw new IllegalArgumentException("--rounds must be at least 1");
        }
        Map<Mode, Double> best = new EnumMap<>(Mode.class);
        Path keys = Files.createTempDirectory("minke-keys");
        try {
            Files.writeString(keys.resolve("password"), UUID.randomUUID().toString());
            Benchmarks.outputOf(List.of(ProcessCluster.minke(), "cluster", "certificates", "--dir=" + keys));
            int kinds = Mode.values().length;
            for (int turn = 0; turn < rounds * kinds; turn++) {
                // Each round starts with another, so that none always meets the same state of the machine.
                Mode mode = Mode.values()[(turn + turn / kinds) % kinds];
                double millis = millisWith(mode, keys);
                System.out.printf("%-6s %.0f ms%n", mode.name().toLowerCase(Locale.ROOT), millis);
                best.merge(mode, millis, Math::min);
            }
        } finally {
            Benchmarks.deleteTree(keys);
        }
        double bare = best.getOrDefault(Mode.BARE, Double.NaN);
        double guarded = best.getOrDefault(Mode.GUARDED, Double.NaN) / bare - 1;
        double tls = best.getOrDefault(Mode.TLS, Double.NaN) / bare - 1;
        System.out.printf(
                "Bare: %.2f M rows/s. Logins, grants and accounting add %.1f%% to the time (under %.0f%%), and with TLS %.1f%%%n",
                rows / 1000.0 / bare, 100 * guarded, 100 * MOST_COST, 100 * tls);
        return guarded < MOST_COST ? 0 : 1;
    }

    private double millisWith(Mode mode, Path keys) throws IOException, InterruptedException {
        List<String> environment = new ArrayList<>();
        List<String> options = new ArrayList<>();
        Path password = keys.resolve("password");
        if (mode == Mode.BARE) {
            environment.addAll(
                    List.of("MINKE_MAX_QUERY_MEMORY=none", "MINKE_MAX_NODE_STATE=none", "MINKE_MAX_GRAPH_STATE=none"));
        } else {
            environment.add("MINKE_ADMIN_PASSWORD_FILE=" + password);
            options.add("--password-file=" + password);
        }
        if (mode == Mode.TLS) {
            environment.addAll(List.of(
                    "MINKE_TLS_CERT=" + keys.resolve("node.pem"),
                    "MINKE_TLS_KEY=" + keys.resolve("node.key"),
                    "MINKE_TLS_CA=" + keys.resolve("ca.pem")));
            options.add("--tls-ca=" + keys.resolve("ca.pem"));
        }
        try (ProcessCluster cluster = new ProcessCluster(1, 1, 2, environment)) {
            options.add("--server=" + cluster.server());
            if (mode != Mode.BARE) {
                // An administrator's calls would skip the look at the grants.
                user(options, "create", "quant", "--new-password-file=" + password);
                user(options, "grant", "quant", "CATALOG_MANAGE");
                options.add("--user=quant");
            }
            return flow.measure(rows, options.toArray(String[]::new)).millis();
        }
    }

    private static void user(List<String> options, String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(ProcessCluster.minke(), "user"));
        command.addAll(List.of(arguments));
        command.addAll(options);
        Benchmarks.outputOf(command);
    }
}
