package io.minke.benchmarks;

import io.minke.benchmarks.peers.Trades;
import io.minke.client.ClusterClient;
import io.minke.proto.GroupInfo;
import io.minke.proto.NodeInfo;
import io.minke.proto.NodeRole;
import java.io.IOException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "failover",
        description = "Times the pause in results when each role is killed, in a young graph and an aged one.")
final class Failover implements Callable<Integer> {
    private static final String GRAPH = "race.orca_graph.flow";
    private static final double MOST_SECONDS = 5;
    /** Between the medians of the young and the aged. Single pauses vary by this much. */
    private static final double NOISE_SECONDS = 1;
    /** For a restarted node to catch up, and to come at any point between two checkpoints. */
    private static final int REST_MILLIS = 8000;

    @Option(names = "--rows", description = "Trades that are fed over and over. Each makes about one order key.")
    int rows = 1_000_000;

    @Option(names = "--rate", description = "Rows a second while nodes are killed.")
    int rate = 20_000;

    @Option(names = "--minutes", description = "Of undisturbed full load between the two rounds of kills.")
    double minutes = 10;

    private final Random random = new Random(1);

    @Override
    public Integer call() throws IOException, InterruptedException {
        Trades trades = new Trades(rows, 1);
        try (ProcessCluster cluster = new ProcessCluster(3, 3, 2)) {
            CapitalFlow.submit(cluster.server(), 2);
            EndlessFeed feed = new EndlessFeed(cluster.client, trades.toBatch());
            feed.await(rows);
            System.out.printf("%,d order keys%n", trades.orderKeys);
            double[] young = killEachRole(cluster, feed);
            boolean undisturbed = age(cluster.client, feed);
            double[] aged = killEachRole(cluster, feed);
            feed.endAndCheck();
            double worst = DoubleStream.concat(Arrays.stream(young), Arrays.stream(aged))
                    .max()
                    .orElseThrow();
            System.out.printf(
                    "The longest pause: %.1f s (at most %.0f). The median: %.1f s young, %.1f s aged%n",
                    worst, MOST_SECONDS, Benchmarks.median(young), Benchmarks.median(aged));
            return undisturbed
                            && worst <= MOST_SECONDS
                            && Benchmarks.median(aged) <= Benchmarks.median(young) + NOISE_SECONDS
                    ? 0
                    : 1;
        }
    }

    private double[] killEachRole(ProcessCluster cluster, EndlessFeed feed) throws IOException, InterruptedException {
        ClusterClient client = cluster.client;
        Map<String, Supplier<String>> victims = new LinkedHashMap<>();
        victims.put("the tables' leader", () -> client.groups().get(0).getLeader());
        victims.put(
                "a compute node",
                () -> first(client, node -> node.getRole() == NodeRole.NODE_ROLE_COMPUTE && node.getTasks() > 0));
        victims.put("the checkpoints' leader", () -> client.groups().get(1).getLeader());
        victims.put("the leading controller", () -> first(client, NodeInfo::getLeader));
        victims.put(
                "a follower",
                () -> first(client, node -> node.getRole() == NodeRole.NODE_ROLE_DATA && node.getTasks() == 0));
        victims.put("the tables' next leader", () -> client.groups().get(0).getLeader());
        feed.steady(rate);
        DoubleStream.Builder pauses = DoubleStream.builder();
        for (Map.Entry<String, Supplier<String>> victim : victims.entrySet()) {
            Thread.sleep(REST_MILLIS + random.nextInt(REST_MILLIS));
            String node = victim.getValue().get();
            long age = feed.sent();
            long started = System.nanoTime();
            cluster.kill(node);
            // So that the append that is waited for cannot have slipped through before the process died.
            Thread.sleep(100);
            feed.await(feed.sent() + 1);
            double seconds = (System.nanoTime() - started) / 1e9;
            System.out.printf("After %,11d rows, %-23s (%s): %.1f s%n", age, victim.getKey(), node, seconds);
            pauses.add(seconds);
            cluster.startMissing();
        }
        return pauses.build().toArray();
    }

    private static String first(ClusterClient client, Predicate<NodeInfo> wanted) {
        return client.nodes().stream().filter(wanted).findFirst().orElseThrow().getName();
    }

    /** Returns whether nothing failed over. */
    private boolean age(ClusterClient client, EndlessFeed feed) throws InterruptedException {
        Thread.sleep(REST_MILLIS);
        Set<List<Object>> seen = new LinkedHashSet<>();
        long rowsBefore = feed.sent();
        long started = System.nanoTime();
        feed.fullLoad();
        do {
            seen.add(List.of(
                    client.listGraphs(GRAPH).get(0).getEpoch(),
                    client.groups().stream().map(GroupInfo::getLeader).toList(),
                    first(client, NodeInfo::getLeader)));
            Thread.sleep(2000);
        } while (System.nanoTime() - started < minutes * 60e9);
        System.out.printf(
                "%.0f minutes at full load, %.2f M rows/s: %s%n",
                minutes,
                1e3 * (feed.sent() - rowsBefore) / (System.nanoTime() - started),
                seen.size() == 1 ? "no failover" : "the graph's epoch and the leaders were " + seen);
        return seen.size() == 1;
    }
}
