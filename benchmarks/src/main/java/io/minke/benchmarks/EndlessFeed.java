package io.minke.benchmarks;

import static java.util.Objects.requireNonNull;

import io.minke.client.ClusterClient;
import io.minke.client.Follower;
import io.minke.client.Producer;
import io.minke.columnar.Batch;
import io.minke.columnar.Column;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/** Appends the same trades over and over, on a thread of its own, and follows their results on another. */
final class EndlessFeed {
    static final String INPUT = "race.orca_table.ticks";
    static final String OUTPUT = "race.orca_table.flows";
    private static final int FULL_LOAD = 0;
    private static final int APPENDS_PER_SECOND = 20;
    private static final int MOST_AHEAD_ROWS = 200_000;
    private static final int PATIENCE_SECONDS = 120;

    private final Batch trades;
    private final Producer producer;
    private final Follower follower;
    private final Map<String, Double> lastTotals = new HashMap<>();
    private final CompletableFuture<Void> writing;
    private final CompletableFuture<Void> reading;
    private volatile int rowsPerSecond = FULL_LOAD;
    private final AtomicLong sent = new AtomicLong();
    private volatile long received;
    private volatile boolean ending;

    EndlessFeed(ClusterClient client, Batch trades) {
        this.trades = trades;
        producer = client.producer(INPUT);
        follower = client.follow(client.describe(OUTPUT).getTable(), 0);
        Executor threads = work -> new Thread(work).start();
        writing = CompletableFuture.runAsync(this::write, threads);
        reading = CompletableFuture.runAsync(this::read, threads);
    }

    void steady(int rate) {
        rowsPerSecond = rate;
    }

    void fullLoad() {
        rowsPerSecond = FULL_LOAD;
    }

    long sent() {
        return sent.get();
    }

    private void write() {
        long dueNanos = System.nanoTime();
        while (!ending) {
            int rate = rowsPerSecond;
            if (rate == FULL_LOAD ? sent() - received > MOST_AHEAD_ROWS : System.nanoTime() < dueNanos) {
                producer.advance();
                LockSupport.parkNanos(2_000_000);
                continue;
            }
            // A steady feed makes up for the time that it was held back, as a market's would.
            dueNanos =
                    rate == FULL_LOAD ? System.nanoTime() : dueNanos + TimeUnit.SECONDS.toNanos(1) / APPENDS_PER_SECOND;
            int from = (int) (sent() % trades.rowCount());
            Batch rows = trades.slice(
                    from,
                    Math.min(
                            trades.rowCount(),
                            from + (rate == FULL_LOAD ? CapitalFlow.APPEND_ROWS : rate / APPENDS_PER_SECOND)));
            sent.addAndGet(rows.rowCount());
            producer.add(rows);
            producer.awaitAtMost(Ingest.IN_FLIGHT);
        }
        producer.awaitAtMost(0);
    }

    private void read() {
        while (!writing.isDone() || (received < sent() && !writing.isCompletedExceptionally())) {
            follower.poll(100).ifPresent(rows -> {
                Column totals = rows.column(rows.schema().indexOf("TotalAmount"));

                for (int row = 0; ending && row < rows.rowCount(); row++) {
                    lastTotals.put(rows.column(0).getText(row), totals.getDouble(row));
                }
            });
            received = follower.offset();
        }
    }

    /** Waits until there are this many results. */
    void await(long results) throws InterruptedException {
        for (long started = System.nanoTime(); received < results; Thread.sleep(5)) {
            writing.getNow(null);
            reading.getNow(null);
            if (System.nanoTime() - started > TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS)) {
                throw new IllegalStateException(
                        "the results have been stuck at " + received + " for " + PATIENCE_SECONDS + " s");
            }
        }
    }

    /** Checks the results that were still to come: each symbol's last total covers every trade of it that was sent. */
    void endAndCheck() throws InterruptedException {
        fullLoad();
        for (long before = sent(); sent() == before; ) {
            Thread.sleep(1);
        }
        ending = true;
        writing.join();
        await(sent());
        reading.join();
        Map<String, Double> totals = new HashMap<>();
        Column amounts = trades.column(trades.schema().indexOf("TradeAmount"));
        for (long row = 0; row < sent(); row++) {
            int trade = (int) (row % trades.rowCount());
            totals.merge(trades.column(0).getText(trade), amounts.getDouble(trade), Double::sum);
        }
        boolean right = lastTotals.entrySet().stream()
                .allMatch(total -> Math.abs(total.getValue() / requireNonNull(totals.get(total.getKey())) - 1) < 1e-10);
        if (received != sent() || lastTotals.isEmpty() || !right) {
            throw new IllegalStateException("wrong result: " + received + " rows for " + sent() + " trades, with "
                    + (right ? "right" : "wrong") + " totals");
        }
        System.out.printf("%,d results; the last totals of %d symbols are right%n", received, lastTotals.size());
    }
}
