package io.minke.integration.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.minke.client.ClusterClient;
import io.minke.client.NetworkConnector;
import io.minke.columnar.Batch;
import io.minke.integration.CapitalFlow;
import io.minke.integration.faults.Fault.Kind;
import io.minke.integration.faults.Fault.Moment;
import io.minke.integration.faults.Node.Role;
import io.minke.planner.Columns;
import io.minke.proto.SourceSpec;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A short selection of faults, on real processes. */
@Timeout(600)
class FaultsIT {
    private static final long SEED = 1;
    private static final String TRADES = "example.orca_table.trades";

    @TempDir
    Path folder;

    @Test
    void noKindOfFaultChangesARow() throws IOException {
        Ordeal.run(
                folder,
                "selection",
                SEED,
                List.of(
                        Fault.of(Kind.KILL, Role.COMPUTENODE, Moment.CHECKPOINT),
                        Fault.of(Kind.KILL, Role.DATANODE, Moment.APPENDS),
                        Fault.of(Kind.KILL, Role.CONTROLLER, Moment.RECOVERY),
                        Fault.of(Kind.SHORT_PAUSE, Role.DATANODE, Moment.APPENDS),
                        Fault.of(Kind.LONG_PAUSE, Role.DATANODE, Moment.CHECKPOINT),
                        Fault.of(Kind.LONG_PAUSE, Role.CONTROLLER, Moment.APPENDS),
                        Fault.of(Kind.LONG_PAUSE, Role.COMPUTENODE, Moment.RECOVERY),
                        Fault.of(Kind.TORN_TAIL, Role.DATANODE, Moment.APPENDS),
                        Fault.of(Kind.WIPE, Role.DATANODE, Moment.CHECKPOINT),
                        Fault.of(Kind.ALL_CONTROLLERS, Role.CONTROLLER, Moment.APPENDS),
                        Fault.of(Kind.REPLACE, Role.DATANODE, Moment.APPENDS),
                        Fault.of(Kind.DRAIN, Role.DATANODE, Moment.APPENDS)),
                CapitalFlow.submit());
    }

    @Test
    void aLargeAppendIsReplicatedAndOneWithoutAMajoritySaysThatItMayStillCommit() throws IOException {
        Trades trades = new Trades(SEED);
        // About 18 MB, where one entry of a Raft log holds 4.
        Batch large = trades.rows(0, 500_000);
        Batch doubtful = trades.rows(large.rowCount(), 10);
        Batch last = trades.rows(large.rowCount() + 10, 10);
        try (Cluster cluster = new Cluster(folder, "majority");
                NetworkConnector network = cluster.newNetwork()) {
            cluster.start();
            ClusterClient client = cluster.clientOn(network);
            client.createCatalog("example");
            client.createTable(SourceSpec.newBuilder()
                    .setTable(TRADES)
                    .addAllColumns(Columns.specsOf(large.schema()))
                    .build());
            client.append(TRADES, large);

            Node leader = cluster.leader(Role.DATANODE, 0).orElseThrow();
            List<Node> followers = cluster.nodes(Role.DATANODE).stream()
                    .filter(node -> !node.equals(leader))
                    .toList();
            followers.forEach(Node::kill);
            assertThat(CompletableFuture.runAsync(() -> client.append(TRADES, doubtful)))
                    .failsWithin(Duration.ofMinutes(1))
                    .withThrowableThat()
                    .withMessageContainingAll("majority", "may or may not be in " + TRADES);

            // The large append must be on the other two, which then go on alone.
            leader.kill();
            followers.forEach(Node::start);
            cluster.await(
                    "another leader", () -> cluster.leader(Role.DATANODE, 0).isPresent());
            client.append(TRADES, last);
            Comparison.assertSame(TRADES, client.read(TRADES), List.of(large, last));
        }
    }
}
