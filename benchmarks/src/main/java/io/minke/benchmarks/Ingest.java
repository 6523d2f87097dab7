package io.minke.benchmarks;

import io.minke.benchmarks.peers.Trades;
import io.minke.client.Producer;
import io.minke.columnar.Batch;
import io.minke.columnar.BatchCodec;
import io.minke.columnar.Fragments;
import io.minke.proto.SourceSpec;
import io.minke.proto.TableInfo;
import java.io.IOException;
import java.util.Arrays;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "ingest", description = "Times appends to a table on three data nodes, beside bare Ratis.")
final class Ingest implements Callable<Integer> {
    static final int IN_FLIGHT = 8;
    private static final String TABLE = "race.orca_table.ticks";

    /** Something that takes one message, and returns once there is room for another. */
    interface Sender {
        void send() throws InterruptedException;
    }

    @Option(names = "--seconds", description = "Of each timed run.")
    int seconds = 10;

    @Option(names = "--runs", description = "Timed runs, after one to warm up.")
    int runs = 3;

    @Override
    public Integer call() throws IOException, InterruptedException {
        Batch rows = new Trades(Fragments.MAX_ROWS, 1).toBatch();
        int bytes = BatchCodec.encode(rows).length;
        double minke = bytes * appendsPerSecond(rows);
        double bare;
        try (BareRatis ratis = new BareRatis(bytes)) {
            bare = bytes * perSecond(ratis);
        }
        System.out.printf(
                "Bare Ratis: %.1f MB/s%nMinke: %.1f MB/s, or %.2f M rows/s: %.2f x (at least 0.6)%n",
                bare / 1e6, minke / 1e6, minke / bytes * rows.rowCount() / 1e6, minke / bare);
        return minke >= 0.6 * bare ? 0 : 1;
    }

    private double appendsPerSecond(Batch rows) throws IOException, InterruptedException {
        try (ProcessCluster cluster = new ProcessCluster(1, 3, 1)) {
            cluster.client.createCatalog("race");
            SourceSpec.Builder table = SourceSpec.newBuilder().setTable(TABLE);
            rows.schema()
                    .fields()
                    .forEach(field -> table.addColumnsBuilder()
                            .setName(field.name())
                            .setType(field.type().name()));
            cluster.client.createTable(table.build());
            TableInfo info = cluster.client.describe(TABLE).getTable();
            try (Producer producer = cluster.client.producer(TABLE)) {
                double rate = perSecond(() -> {
                    producer.add(rows);
                    producer.awaitAtMost(IN_FLIGHT - 1);
                });
                producer.awaitAtMost(0);
                if (!info.hasRaftGroup() || cluster.client.extent(info).getEndOffset() != producer.acknowledgedRows()) {
                    throw new IllegalStateException(
                            "the table is not replicated, or does not have the rows that were sent");
                }
                return rate;
            }
        }
    }

    private double perSecond(Sender sender) throws InterruptedException {
        double[] rates = new double[1 + runs];
        for (int run = 0; run <= runs; run++) {
            long started = System.nanoTime();
            long sent = 0;
            for (; System.nanoTime() - started < TimeUnit.SECONDS.toNanos(seconds); sent++) {
                sender.send();
            }
            rates[run] = 1e9 * sent / (System.nanoTime() - started);
        }
        return Benchmarks.median(Arrays.copyOfRange(rates, 1, rates.length));
    }
}
