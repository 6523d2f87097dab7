package io.minke.benchmarks;

import io.minke.client.ClusterClient;
import io.minke.client.Follower;
import io.minke.client.Producer;
import io.minke.columnar.Batch;
import io.minke.columnar.Column;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.HdrHistogram.Histogram;

/** Appends trades as they fall due, and times each from then until a subscriber has its result. */
final class PacedFeed {
    static final int ROWS_PER_SECOND = 100_000;
    private static final long PERIOD_NANOS = TimeUnit.SECONDS.toNanos(1) / ROWS_PER_SECOND;
    private static final int PATIENCE_MILLIS = 120_000;
    private static final int FIRST_SUMMED_COLUMN = 3;

    /** {@code sums} are those of the output's amounts and counts, in its order. */
    record Outcome(Histogram nanos, double[] sums) {
        double millis(double percentile) {
            return nanos.getValueAtPercentile(percentile) / 1e6;
        }

        String describe() {
            return "p50 %7.3f ms  p99 %7.3f ms  p99.9 %7.3f ms".formatted(millis(50), millis(99), millis(99.9));
        }
    }

    private final Batch trades;
    private final int unrecordedRows;
    private final long startNanos = System.nanoTime();

    private PacedFeed(Batch trades, int unrecordedRows) {
        this.trades = trades;
        this.unrecordedRows = unrecordedRows;
    }

    /** The graph must have finished with all earlier rows. */
    static Outcome run(ClusterClient client, Batch trades, int unrecordedRows) {
        try (Producer producer = client.producer(EndlessFeed.INPUT);
                Follower follower =
                        client.follow(client.describe(EndlessFeed.OUTPUT).getTable(), Follower.LATEST)) {
            PacedFeed feed = new PacedFeed(trades, unrecordedRows);
            CompletableFuture<Outcome> reading =
                    CompletableFuture.supplyAsync(() -> feed.read(follower), work -> new Thread(work).start());
            feed.write(producer);
            return reading.join();
        }
    }

    private long nanosSinceDue(int row) {
        return System.nanoTime() - startNanos - row * PERIOD_NANOS;
    }

    /** As a feed handler does: one append at a time, of all the rows that have come since the last. */
    private void write(Producer producer) {
        for (int sent = 0; sent < trades.rowCount(); ) {
            long late = nanosSinceDue(sent);
            if (late < 0) {
                LockSupport.parkNanos(-late);
                continue;
            }
            int due = (int) Math.min(trades.rowCount(), sent + 1 + late / PERIOD_NANOS);
            producer.add(trades.slice(sent, due));
            producer.awaitAtMost(0);
            sent = due;
        }
    }

    private Outcome read(Follower follower) {
        Histogram nanos = new Histogram(TimeUnit.MINUTES.toNanos(10), 3);
        double[] sums = new double[follower.schema().size() - FIRST_SUMMED_COLUMN];
        Column prices = trades.column("TradePrice");
        for (int received = 0; received < trades.rowCount(); ) {
            Batch rows = follower.poll(PATIENCE_MILLIS)
                    .orElseThrow(() -> new IllegalStateException("the results have stopped"));
            long since = nanosSinceDue(received);
            Column echoed = rows.column(FIRST_SUMMED_COLUMN - 1);
            for (int row = 0; row < rows.rowCount(); row++, received++) {
                if (received >= unrecordedRows) {
                    nanos.recordValue(since - row * PERIOD_NANOS);
                }
                if (echoed.getDouble(row) != prices.getDouble(received)) {
                    throw new IllegalStateException("wrong result: row " + received + " is not that of its trade");
                }
                for (int sum = 0; sum < sums.length; sum++) {
                    sums[sum] += rows.column(FIRST_SUMMED_COLUMN + sum).getDouble(row);
                }
            }
        }
        return new Outcome(nanos, sums);
    }
}
