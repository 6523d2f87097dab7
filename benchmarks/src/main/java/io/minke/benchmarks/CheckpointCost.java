package io.minke.benchmarks;

import io.minke.benchmarks.peers.Trades;
import io.minke.client.ClusterClient;
import io.minke.columnar.Batch;
import io.minke.proto.CheckpointConfig;
import java.io.IOException;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "checkpoints",
        description = "Times the capital flow on a durable standalone server, with its checkpoints and with none.")
final class CheckpointCost implements Callable<Integer> {
    private static final double MOST_COST = 0.15;
    private static final double MOST_TAIL_RATIO = 2;

    @Option(names = "--rows", description = "Trades, which are fed over and over. Each brings about one key.")
    int rows = 5_000_000;

    @Option(names = "--seconds", description = "Of each timed run.")
    int seconds = 20;

    @Override
    public Integer call() throws IOException, InterruptedException {
        Trades generated = new Trades(rows, 1);
        Batch trades = generated.toBatch();
        try (StandaloneServer server = new StandaloneServer()) {
            ClusterClient client = server.client;
            CapitalFlow.submit(server.address, 2);
            EndlessFeed feed = new EndlessFeed(client, trades);
            feed.await(2L * rows);
            double rateWithout = rate(client, feed, false);
            double rateWith = rate(client, feed, true);
            double cost = 1 - 2 * rateWith / (rateWithout + rate(client, feed, false));
            feed.endAndCheck();
            double tailWithout = tail(client, trades, false);
            double tailWith = tail(client, trades, true);
            double ratio = 2 * tailWith / (tailWithout + tail(client, trades, false));
            System.out.printf(
                    "Checkpoints of %,d keys cost %.1f%% of the rate (under %.0f%%), and p99 is %.2f x (at most %.0f)%n",
                    generated.orderKeys, 100 * cost, 100 * MOST_COST, ratio, MOST_TAIL_RATIO);
            return cost < MOST_COST && ratio <= MOST_TAIL_RATIO ? 0 : 1;
        }
    }

    /** Each run starts just after a checkpoint, so that none is under way or overdue. */
    private static long begin(ClusterClient client, boolean checkpoints) {
        client.configureCheckpoints(
                CapitalFlow.GRAPH,
                CheckpointConfig.newBuilder().setEnable(checkpoints).build());
        client.checkpoint(CapitalFlow.GRAPH);
        return System.currentTimeMillis();
    }

    private static void report(ClusterClient client, boolean checkpoints, long sinceMillis, String figures) {
        long taken = client.checkpoints(CapitalFlow.GRAPH).stream()
                .filter(job -> job.getCreatedMillis() >= sinceMillis)
                .count();
        System.out.printf("%2d checkpoints: %s%n", taken, figures);
        if (checkpoints && taken == 0) {
            throw new IllegalStateException("no checkpoint fell in the run; raise --seconds");
        }
    }

    private double rate(ClusterClient client, EndlessFeed feed, boolean checkpoints) throws InterruptedException {
        long since = begin(client, checkpoints);
        long before = feed.sent();
        TimeUnit.SECONDS.sleep(seconds);
        double rate = (double) (feed.sent() - before) / seconds;
        report(client, checkpoints, since, "%.2f M rows/s".formatted(rate / 1e6));
        return rate;
    }

    private double tail(ClusterClient client, Batch trades, boolean checkpoints) {
        long since = begin(client, checkpoints);
        PacedFeed.Outcome paced =
                PacedFeed.run(client, trades.slice(0, Math.min(rows, seconds * PacedFeed.ROWS_PER_SECOND)), 0);
        report(client, checkpoints, since, paced.describe());
        return paced.millis(99);
    }
}
