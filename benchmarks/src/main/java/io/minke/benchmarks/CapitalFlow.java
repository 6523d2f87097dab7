package io.minke.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.minke.benchmarks.peers.Trades;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import picocli.CommandLine.Option;

/** Runs the capital-flow graph on generated trades, and checks the sum of every output column. */
final class CapitalFlow {
    static final String GRAPH = "race.orca_graph.flow";
    static final int APPEND_ROWS = 10_000;
    private static final int TABLES_PER_LAP = 3;
    private static final int AMOUNT_COLUMNS = 7;

    /** The time is that from the first append until a query sees the last result. */
    record Measurement(double millis, long stateBytes, long orderKeys) {}

    @Option(names = "--runs", description = "Timed runs, after one to warm up.")
    int runs = 3;

    @Option(names = "--parallel", description = "The graph's parallelism.")
    int parallelism = 2;

    /** What comes before the command, to confine it. */
    List<String> wrapper = List.of();

    /** Makes the graph on a running cluster, and feeds it nothing. */
    static void submit(String server, int parallelism) throws IOException, InterruptedException {
        Benchmarks.outputOf(List.of(
                ProcessCluster.minke(),
                "run",
                "--server=" + server,
                "--set=parallelism=" + parallelism,
                "-e",
                Benchmarks.scripts("catalog", "flow")));
    }

    /** {@code options} are further ones for {@code minke run}. */
    Measurement measure(int rows, String... options) throws IOException, InterruptedException {
        if (rows <= 0 || rows % APPEND_ROWS != 0 || runs <= 0) {
            throw new IllegalArgumentException(
                    "--rows must be a multiple of " + APPEND_ROWS + ", and --runs at least 1");
        }
        Trades trades = new Trades(rows, 1);
        double[] expected = trades.flowSums();
        List<JsonNode> tables = firstRowOfEachTable(run(trades, options));
        if (tables.size() != TABLES_PER_LAP * (1 + runs)) {
            throw new IllegalStateException(
                    "expected " + TABLES_PER_LAP * (1 + runs) + " tables, but got " + tables.size());
        }
        double[] millis = new double[1 + runs];
        for (int lap = 0; lap <= runs; lap++) {
            millis[lap] = Math.max(1, tables.get(TABLES_PER_LAP * lap).get(0).asDouble());
            check(tables.get(TABLES_PER_LAP * lap + 1), expected, rows);
        }
        return new Measurement(
                Benchmarks.median(Arrays.copyOfRange(millis, 1, millis.length)),
                tables.get(tables.size() - 1).get(0).asLong(),
                trades.orderKeys);
    }

    private String run(Trades trades, String... options) throws IOException, InterruptedException {
        Path csv = Files.createTempFile("minke-trades", ".csv");
        Path script = Files.createTempFile("minke-flow", ".dos");
        try {
            trades.writeCsv(csv);
            Files.writeString(
                    script,
                    Benchmarks.scripts("catalog", "load")
                            + Benchmarks.scripts("flow", "lap").repeat(1 + runs));
            List<String> command = new ArrayList<>(List.of(
                    Benchmarks.file("bin/minke").toString(),
                    "run",
                    "--format=json",
                    "--set=tradesFile=" + csv,
                    "--set=parallelism=" + parallelism,
                    "--set=appends=" + trades.rows / APPEND_ROWS,
                    "--set=appendRows=" + APPEND_ROWS,
                    script.toString()));
            command.addAll(List.of(options));
            command.addAll(0, wrapper);
            return Benchmarks.outputOf(command);
        } finally {
            Files.delete(csv);
            Files.delete(script);
        }
    }

    private static List<JsonNode> firstRowOfEachTable(String output) throws IOException {
        ObjectMapper json = new ObjectMapper();
        List<JsonNode> rows = new ArrayList<>();
        for (String line : output.lines().toList()) {
            JsonNode printed = json.readTree(line);
            if (printed.path("form").asText().equals("table")) {
                rows.add(printed.get("rows").get(0));
            }
        }
        return rows;
    }

    /** Amounts are added up in another order than the loop's, so their last digits may differ. Counts may not. */
    static void check(JsonNode sums, double[] expected, int rows) {
        for (int column = 0; column <= expected.length; column++) {
            double wanted = column < expected.length ? expected[column] : rows;
            double tolerance = column < AMOUNT_COLUMNS ? 1e-8 * Math.abs(wanted) : 0;
            JsonNode got = sums.path(column);
            if (!got.isNumber() || Math.abs(got.asDouble() - wanted) > tolerance) {
                throw new IllegalStateException(
                        "wrong result: sum " + (column + 1) + " in lap.dos is " + got + ", not " + wanted);
            }
        }
    }
}
