package io.minke.benchmarks;

import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "cluster",
        description = "Times the capital flow across processes, beside a raw gRPC stream of the same bytes.")
final class AcrossProcesses implements Callable<Integer> {
    /** For each trade: to the data node, on to a branch with its cause, and the result back with its cause. */
    private static final int APPENDED_BYTES = 52;

    private static final int CROSSING_BYTES = APPENDED_BYTES + (48 + 8) + (100 + 8);

    @Mixin
    CapitalFlow flow = new CapitalFlow();

    @Option(names = "--rows", description = "Trades to generate; a multiple of 10000.")
    int rows = 5_000_000;

    @Override
    public Integer call() throws IOException, InterruptedException {
        double minke = rows / 1000.0 / millisOnACluster();
        double bytesPerSecond = RawStream.bytesPerSecond(
                (long) rows * CROSSING_BYTES, CapitalFlow.APPEND_ROWS * APPENDED_BYTES, flow.runs);
        double ratio = minke * 1e6 * CROSSING_BYTES / bytesPerSecond;
        System.out.printf("A raw gRPC stream: %.0f MB/s%n", bytesPerSecond / 1e6);
        System.out.printf(
                "Minke %.2f M rows/s: %.2f x the stream for the %d bytes a row that pass between processes (at least 0.5), %.2f x for the %d appended%n",
                minke, ratio, CROSSING_BYTES, ratio * APPENDED_BYTES / CROSSING_BYTES, APPENDED_BYTES);
        return ratio >= 0.5 ? 0 : 1;
    }

    private double millisOnACluster() throws IOException, InterruptedException {
        try (ProcessCluster cluster = new ProcessCluster(1, 1, 2)) {
            return flow.measure(rows, "--server=" + cluster.server()).millis();
        }
    }
}
