package io.minke.integration.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.minke.client.ClusterClient;
import io.minke.client.ClusterException;
import io.minke.client.Follower;
import io.minke.client.NetworkConnector;
import io.minke.client.Producer;
import io.minke.columnar.Batch;
import io.minke.proto.CheckpointJob;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/** A graph on a cluster, with a thread each that appends, subscribes and asks for checkpoints. */
final class Traffic implements AutoCloseable {
    private static final long APPEND_MILLIS = 25;
    private static final long CHECKPOINT_MILLIS = 1000;
    private static final int APPENDS_IN_FLIGHT = 3;

    private final Cluster cluster;
    private final Trades trades;
    private final NetworkConnector network;
    private final ClusterClient client;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<CompletableFuture<Void>> work = new ArrayList<>();
    private final List<Batch> seen = Collections.synchronizedList(new ArrayList<>());
    private final AtomicLong seenRows = new AtomicLong();
    private final AtomicInteger appends = new AtomicInteger();
    private final AtomicInteger checkpoints = new AtomicInteger();
    private Subject subject;
    private long resultsPerAppend;
    private volatile boolean writing = true;
    private volatile boolean reading = true;

    Traffic(Cluster cluster, long seed) {
        this.cluster = cluster;
        this.trades = new Trades(seed);
        this.network = cluster.newNetwork();
        this.client = cluster.clientOn(network);
    }

    void start(String script) {
        cluster.minke("run", "-e", script).cleanLines();
        subject = new Subject(
                client.describeGraph(client.listGraphs("").get(0).getName()).getSpec());
        resultsPerAppend = subject.undisturbed(List.of(append(0))).get(0).stream()
                .mapToLong(Batch::rowCount)
                .sum();
        for (Runnable job : List.<Runnable>of(this::write, this::subscribe, this::keepCheckpointing)) {
            work.add(CompletableFuture.runAsync(job, threads));
        }
        awaitOutput();
    }

    private Batch append(int number) {
        return subject.fit(trades.append(number));
    }

    private void write() {
        try (Producer producer = client.producer(subject.input())) {
            while (writing) {
                producer.add(append(appends.getAndIncrement()));
                producer.awaitAtMost(APPENDS_IN_FLIGHT);
                pass(APPEND_MILLIS);
            }
            producer.awaitAtMost(0);
        }
    }

    private void subscribe() {
        try (Follower follower =
                client.follow(client.describe(subject.outputs().get(0)).getTable(), 0)) {
            while (reading) {
                follower.poll(100).ifPresent(rows -> {
                    seen.add(rows);
                    seenRows.addAndGet(rows.rowCount());
                });
            }
        }
    }

    private void keepCheckpointing() {
        while (writing) {
            checkpoint();
            pass(CHECKPOINT_MILLIS);
        }
    }

    private void checkpoint() {
        try {
            client.checkpoint(subject.graph());
            checkpoints.incrementAndGet();
        } catch (ClusterException cutShort) {
            // A fault may end any one of them. The end of the run shows that they still work.
        }
    }

    /** Asks for a checkpoint, and returns without waiting for it. */
    Future<?> beginCheckpoint() {
        return threads.submit(this::checkpoint);
    }

    /** Lets time pass, as the pace of a feed or the length of a fault. No assertion depends on it. */
    static void pass(long millis) {
        after(millis).join();
    }

    static CompletableFuture<Void> after(long millis) {
        return new CompletableFuture<Void>().completeOnTimeout(null, millis, TimeUnit.MILLISECONDS);
    }

    /** Until the subscriber has the results of an append that has yet to be made. */
    void awaitOutput() {
        awaitResultsOf(appends.get() + 1);
    }

    private void awaitResultsOf(long count) {
        cluster.await("the results of " + count + " appends", () -> {
            work.stream().filter(CompletableFuture::isCompletedExceptionally).forEach(CompletableFuture::join);
            return seenRows.get() >= count * resultsPerAppend;
        });
    }

    /** Ends the traffic, compares all that it has led to with an undisturbed run, and says how much that was. */
    String compare() {
        writing = false;
        work.get(0).join();
        awaitResultsOf(appends.get());
        List<Batch> written =
                IntStream.range(0, appends.get()).mapToObj(this::append).toList();
        List<List<Batch>> expected = subject.undisturbed(written);
        long tradeRows = Comparison.assertSame(subject.input(), client.read(subject.input()), written);
        List<Long> results = new ArrayList<>();
        for (String output : subject.outputs()) {
            results.add(Comparison.assertSame(output, client.read(output), expected.get(results.size())));
        }
        reading = false;
        work.get(1).join();
        Comparison.assertSame("what the subscriber saw", seen, expected.get(0));
        assertThat(client.checkpoint(subject.graph()))
                .extracting(CheckpointJob::getOffset)
                .startsWith(tradeRows);
        return "%d trades in %d appends, and %s results in the output tables, the first also at a subscriber, equal an undisturbed run; %d checkpoints, %d deployments"
                .formatted(
                        tradeRows,
                        written.size(),
                        results,
                        checkpoints.get(),
                        client.listGraphs(subject.graph()).get(0).getEpoch());
    }

    @Override
    public void close() {
        writing = false;
        reading = false;
        threads.shutdownNow();
        network.close();
    }
}
