package io.minke.benchmarks;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import io.minke.benchmarks.peers.Trades;
import io.minke.cli.embedded.EmbeddedCluster;
import io.minke.client.ClusterClient;
import io.minke.proto.GraphSpec;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "latency", description = "Times each row of a paced capital flow in Minke, Flink and Jet.")
final class Latency implements Callable<Integer> {
    private static final Pattern PERCENTILES = Pattern.compile("p50 +([\\d.]+) ms +p99 +([\\d.]+) ms");
    /** As in the peers. */
    private static final int UNRECORDED_ROWS = 5 * PacedFeed.ROWS_PER_SECOND;
    /** The peers have two runs of as many. */
    private static final int WARM_UP_ROWS = 1_000_000;
    /** For each of the output's sums, its place among those that the trades give. */
    private static final int[] PLACES = {0, 1, 2, 3, 7, 8, 9, 4, 5, 6, 10, 11, 12};

    @Option(names = "--rows", description = "Trades to feed. The first 500,000 are not recorded.")
    int rows = 1_500_000;

    @Option(names = "--parallel", description = "The graph's parallelism.")
    int parallelism = 2;

    @Override
    public Integer call() throws IOException, InterruptedException {
        Trades trades = new Trades(rows, 1);
        GraphSpec graph;
        try (StandaloneServer server = new StandaloneServer()) {
            CapitalFlow.submit(server.address, parallelism);
            graph = server.client.describeGraph(CapitalFlow.GRAPH).getSpec();
            measure("Minke, durable standalone", server.client, trades);
        }
        try (ProcessCluster cluster = new ProcessCluster(1, 3, 1)) {
            CapitalFlow.submit(cluster.server(), parallelism);
            measure("Minke, replicated cluster", cluster.client, trades);
        }
        PacedFeed.Outcome own;
        try (EmbeddedCluster cluster = EmbeddedCluster.temporary()) {
            ClusterClient client = new ClusterClient(cluster);
            client.createCatalog("race");
            client.submit(graph);
            own = measure("Minke, embedded", client, trades);
        }
        return compare(own);
    }

    private static PacedFeed.Outcome measure(String name, ClusterClient client, Trades trades) {
        GraphSpec graph = client.describeGraph(CapitalFlow.GRAPH).getSpec();
        PacedFeed.Outcome cold = PacedFeed.run(client, new Trades(Math.min(trades.rows, WARM_UP_ROWS), 2).toBatch(), 0);
        System.out.printf("%-46s %s%n", name + ", from its start", cold.describe());
        client.dropGraph(CapitalFlow.GRAPH, true);
        client.submit(graph);
        PacedFeed.Outcome outcome = PacedFeed.run(client, trades.toBatch(), UNRECORDED_ROWS);
        double[] sums = new double[PLACES.length];
        for (int sum = 0; sum < sums.length; sum++) {
            sums[PLACES[sum]] = outcome.sums()[sum];
        }
        ArrayNode found = new ObjectMapper().valueToTree(sums);
        CapitalFlow.check(found.add(outcome.nanos().getTotalCount() + UNRECORDED_ROWS), trades.flowSums(), trades.rows);
        System.out.printf("%-46s %s%n", name, outcome.describe());
        return outcome;
    }

    private int compare(PacedFeed.Outcome own) throws IOException, InterruptedException {
        double median = Double.MAX_VALUE;
        double tail = Double.MAX_VALUE;
        for (String peer : List.of("flink-keyby buffer=1", "flink-keyby buffer=0", "jet")) {
            List<String> command = new ArrayList<>(List.of((peer + " paced rows=" + rows).split(" ", -1)));
            command.add(0, Benchmarks.file("benchmarks/peer").toString());
            String line = Benchmarks.outputOf(command);
            System.out.print(line);
            Matcher figures = PERCENTILES.matcher(line);
            if (!figures.find()) {
                throw new IllegalStateException(peer + " printed no latency");
            }
            median = Math.min(median, Double.parseDouble(figures.group(1)));
            tail = Math.min(tail, Double.parseDouble(figures.group(2)));
        }
        System.out.printf(
                "Embedded, against the best of the peers: p50 %.2f x (at most 2), p99 %.2f x (at most 1)%n",
                own.millis(50) / median, own.millis(99) / tail);
        return own.millis(50) <= 2 * median && own.millis(99) <= tail ? 0 : 1;
    }
}
