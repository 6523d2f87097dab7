package io.minke.benchmarks;

import com.google.protobuf.TextFormat;
import io.minke.benchmarks.peers.Trades;
import io.minke.cli.embedded.EmbeddedCluster;
import io.minke.client.ClusterClient;
import io.minke.columnar.Batch;
import io.minke.columnar.Column;
import io.minke.proto.GraphSpec;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "growth",
        description = "Times and weighs the capital flow with ten times the rows, the keys and the graphs.")
final class Growth implements Callable<Integer> {
    private static final int MOST_TIME = 13;
    private static final int MOST_MEMORY = 11;
    private static final int LAPS = 3;

    private record Cost(double millis, double megabytes) {}

    @Option(names = "--rows", description = "Trades in the smaller runs.")
    int rows = 1_000_000;

    private String graphText = "";

    @Override
    public Integer call() throws IOException, InterruptedException {
        try (StandaloneServer server = new StandaloneServer()) {
            CapitalFlow.submit(server.address, 2);
            graphText = TextFormat.printer()
                    .printToString(
                            server.client.describeGraph(CapitalFlow.GRAPH).getSpec());
        }
        Cost manyKeys = measure(10 * rows, 1, 1);
        Cost manyRows = measure(rows, 10, 1);
        Cost few = measure(rows, 1, 1);
        Cost manyGraphs = measure(rows / 10, 1, 100);
        Cost fewGraphs = measure(rows / 10, 1, 10);
        boolean holds = compare("rows", few, manyRows);
        holds &= compare("keys", manyRows, manyKeys);
        holds &= compare("rows and keys", few, manyKeys);
        holds &= compare("graphs", fewGraphs, manyGraphs);
        return holds ? 0 : 1;
    }

    private static boolean compare(String what, Cost small, Cost large) {
        double time = large.millis / small.millis;
        double memory = large.megabytes / small.megabytes;
        System.out.printf(
                "10 times the %s: %.1f times the time (at most %d), %.1f times the memory (at most %d)%n",
                what, time, MOST_TIME, memory, MOST_MEMORY);
        return time <= MOST_TIME && memory <= MOST_MEMORY;
    }

    /** Each graph is fed the same day of trades so many times, which adds rows and no keys. */
    private Cost measure(int dayRows, int passes, int graphs) throws IOException {
        Batch day = new Trades(dayRows, 1).toBatch();
        Cost[] laps = new Cost[1 + LAPS];
        for (int lap = 0; lap < laps.length; lap++) {
            laps[lap] = lap(day, passes, graphs);
        }
        Cost cost = new Cost(
                Benchmarks.median(
                        Arrays.stream(laps).skip(1).mapToDouble(Cost::millis).toArray()),
                Benchmarks.median(
                        Arrays.stream(laps).skip(1).mapToDouble(Cost::megabytes).toArray()));
        System.out.printf(
                "%3d graphs, each of %2d x %,10d trades: %,6.0f ms, %,6.0f MB%n",
                graphs, passes, dayRows, cost.millis, cost.megabytes);
        return cost;
    }

    private Cost lap(Batch day, int passes, int graphs) throws IOException {
        List<String> catalogs =
                IntStream.range(0, graphs).mapToObj(graph -> "desk" + graph).toList();
        try (EmbeddedCluster cluster = EmbeddedCluster.temporary()) {
            ClusterClient client = new ClusterClient(cluster);
            long before = liveBytes();
            for (String catalog : catalogs) {
                client.createCatalog(catalog);
                client.submit(TextFormat.parse(graphText.replace("race.", catalog + "."), GraphSpec.class));
            }
            long started = System.nanoTime();
            for (int pass = 0; pass < passes; pass++) {
                for (int from = 0; from < day.rowCount(); from += CapitalFlow.APPEND_ROWS) {
                    Batch trades = day.slice(from, Math.min(day.rowCount(), from + CapitalFlow.APPEND_ROWS));
                    catalogs.forEach(catalog -> client.append(catalog + ".orca_table.ticks", trades));
                }
            }
            catalogs.forEach(catalog -> client.catchUp(catalog + ".orca_table.flows"));
            Cost cost = new Cost((System.nanoTime() - started) / 1e6, (liveBytes() - before) / 1e6);
            double expected = sumOfRunningTotals(day, passes);
            catalogs.forEach(catalog -> check(client.read(catalog + ".orca_table.flows"), expected));
            return cost;
        }
    }

    private static long liveBytes() {
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }

    private static double sumOfRunningTotals(Batch day, int passes) {
        Map<String, Double> totals = new HashMap<>();
        Column amounts = day.column("TradeAmount");
        double sum = 0;
        for (int pass = 0; pass < passes; pass++) {
            for (int row = 0; row < day.rowCount(); row++) {
                sum += totals.merge(day.column(0).getText(row), amounts.getDouble(row), Double::sum);
            }
        }
        return sum;
    }

    private static void check(List<Batch> results, double expected) {
        double sum = 0;
        for (Batch rows : results) {
            Column totals = rows.column("TotalAmount");
            for (int row = 0; row < totals.size(); row++) {
                sum += totals.getDouble(row);
            }
        }
        if (sum != expected) {
            throw new IllegalStateException("wrong result: the totals add up to " + sum + ", not " + expected);
        }
    }
}
