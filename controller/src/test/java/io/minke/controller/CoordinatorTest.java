package io.minke.controller;

import static org.assertj.core.api.Assertions.assertThat;

import io.grpc.Status;
import io.grpc.stub.StreamObserver;
import io.minke.proto.Assignment;
import io.minke.proto.Done;
import io.minke.proto.GraphFailure;
import io.minke.proto.GraphRecord;
import io.minke.proto.GraphSpec;
import io.minke.proto.MetadataChange;
import io.minke.proto.MetadataEntry;
import io.minke.proto.NodeInfo;
import io.minke.proto.NodeReport;
import io.minke.proto.NodeRole;
import io.minke.proto.TaskPlan;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Future;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The controller on a clock that the test moves, with nodes that do as they are told. */
class CoordinatorTest {
    private static final String GRAPH = "c.orca_graph.g";

    private final List<String> events = new ArrayList<>();
    private final MemoryLog log = new MemoryLog();
    private long now;
    private Coordinator coordinator = newLeader();
    private final Node data = new Node("data", NodeRole.NODE_ROLE_DATA, "disk 1").attach();
    private final Node left = new Node("left", NodeRole.NODE_ROLE_COMPUTE, "").attach();

    private final class Node implements StreamObserver<Assignment> {
        private final NodeReport.Builder report = NodeReport.newBuilder();
        private StreamObserver<NodeReport> link;
        private Status ended;
        private boolean stuck;

        Node(String name, NodeRole role, String storage) {
            report.getIdentityBuilder().setName(name).setRole(role).setStorageId(storage);
        }

        Node attach() {
            ended = null;
            link = coordinator.attach(this);
            link.onNext(report.setAppliedVersion(0).build());
            return this;
        }

        void fail(long epoch, boolean recoverable) {
            link.onNext(report.addFailures(GraphFailure.newBuilder()
                            .setGraph(graph().getPlan().getId())
                            .setEpoch(epoch)
                            .setRecoverable(recoverable)
                            .setReason("trouble"))
                    .build());
        }

        @Override
        public void onNext(Assignment assignment) {
            if (assignment.getVersion() > 0 && !stuck) {
                link.onNext(report.setAppliedVersion(assignment.getVersion()).build());
            }
        }

        @Override
        public void onError(Throwable cause) {
            ended = Status.fromThrowable(cause);
        }

        @Override
        public void onCompleted() {}
    }

    private Coordinator newLeader() {
        return new Coordinator(
                log,
                Clock.fixed(Instant.EPOCH, ZoneOffset.UTC),
                () -> now,
                () -> "cluster",
                events::add,
                AdminPassword.UNSET);
    }

    static GraphSpec parallelGraph() {
        GraphSpec.Builder graph = GraphSpec.newBuilder().setName(GRAPH);
        graph.addOperatorsBuilder()
                .getSourceBuilder()
                .setTable("c.orca_table.in")
                .addColumnsBuilder()
                .setName("n")
                .setType("INT");
        graph.addOperatorsBuilder()
                .addInputs(0)
                .getParallelizeBuilder()
                .setColumn("n")
                .setCount(2);
        graph.addOperatorsBuilder()
                .addInputs(1)
                .getEngineBuilder()
                .setKind("map")
                .addArgumentsBuilder()
                .setName("func")
                .setScript("m -> select n from m");
        graph.addOperatorsBuilder().addInputs(2).getSyncBuilder();
        graph.addOperatorsBuilder().addInputs(3).getSinkBuilder().setTable("c.orca_table.out");
        return graph.build();
    }

    @BeforeEach
    void submit() {
        pass(8000, data, left);
        coordinator
                .change(view -> CatalogDecisions.createCatalog(view.state(), "c"))
                .join();
        coordinator
                .submit((view, time) -> GraphDecisions.submit(view, parallelGraph(), time))
                .join();
    }

    private GraphRecord graph() {
        return log.state().graph(GRAPH);
    }

    private String summary() {
        return graph().getStatus().name().substring("GRAPH_STATUS_".length()) + " " + graph().getEpoch() + " "
                + graph().getPlan().getTasksList().stream()
                        .map(TaskPlan::getNode)
                        .toList();
    }

    private void pass(long millis, Node... beating) {
        for (long end = now + millis; now < end; ) {
            now += 250;
            Arrays.stream(beating).forEach(node -> node.link.onNext(node.report.build()));
            coordinator.tick();
        }
    }

    @Test
    void theTasksOfASilentNodeMoveToOneThatHasJoined() {
        Node right = new Node("right", NodeRole.NODE_ROLE_COMPUTE, "").attach();
        pass(5500, data, right);
        assertThat(summary()).isEqualTo("RUNNING 1 [data, left, left, data]");
        pass(2000, data, right);
        assertThat(summary()).isEqualTo("RUNNING 2 [data, right, right, data]");
    }

    @Test
    void aGraphWaitsInErrorForItsDataNode() {
        data.link.onCompleted();
        pass(60_000, left);
        assertThat(summary()).startsWith("ERROR 1");
        assertThat(graph().getReason()).isEqualTo("the node data is away");
        assertThat(events).endsWith("the status of c.orca_graph.g is error: the node data is away");
        data.attach();
        assertThat(summary()).startsWith("RUNNING 2");
    }

    @Test
    void aNewLeaderLeavesRunningGraphsAlone() {
        coordinator = newLeader();
        pass(2000);
        data.attach();
        left.attach();
        pass(20_000, data, left);
        assertThat(summary()).startsWith("RUNNING 1");
    }

    @Test
    void aReportAboutAnEarlierDeploymentIsVoid() {
        left.fail(1, true);
        data.fail(1, false);
        assertThat(summary()).startsWith("RUNNING 2");
        data.fail(2, false);
        pass(20_000, data, left);
        assertThat(summary()).startsWith("FAILED 2");
    }

    @Test
    void aFaultThatKeepsComingIsTriedEverMoreSlowly() {
        for (int tick = 0; tick < 240; tick++) {
            left.fail(graph().getEpoch(), true);
            pass(250, data, left);
        }
        assertThat(graph().getEpoch()).isBetween(8L, 14L);
    }

    @Test
    void anEmptyDirectoryCannotPassForADataNodeThatHoldsTables() {
        data.link.onCompleted();
        Status refusal = new Node("data", NodeRole.NODE_ROLE_DATA, "disk 2").attach().ended;
        assertThat(refusal.getCode()).isEqualTo(Status.Code.FAILED_PRECONDITION);
        assertThat(refusal.getDescription()).contains("holds c.orca_table.in");
        assertThat(new Node("renamed", NodeRole.NODE_ROLE_DATA, "disk 1")
                        .attach()
                        .ended
                        .getDescription())
                .contains("another name");
    }

    @Test
    void aNodeOfAnotherClusterOrWithATakenNameIsRefused() {
        Node stranger = new Node("stranger", NodeRole.NODE_ROLE_DATA, "disk 9");
        stranger.report.getIdentityBuilder().setClusterId("elsewhere");
        assertThat(stranger.attach().ended.getDescription()).contains("another cluster");
        assertThat(new Node("left", NodeRole.NODE_ROLE_COMPUTE, "")
                        .attach()
                        .ended
                        .getDescription())
                .contains("attached already");
        assertThat(left.ended).isNull();
    }

    @Test
    void aSnapshotRebuildsTheStateAndNeverReusesAnId() {
        coordinator
                .change(view -> GraphDecisions.drop(view.state(), GRAPH, true))
                .join();
        assertThat(ClusterState.of(log.state().snapshot())).isEqualTo(log.state());
    }

    @Test
    void anEntryDecidedAgainstAnOlderStateChangesNothing() {
        MetadataEntry stale = MetadataEntry.newBuilder()
                .setAfterEntries(log.state().entries() - 1)
                .addChanges(MetadataChange.newBuilder().setDropCatalog("c"))
                .build();
        assertThat(log.state().after(stale)).isEqualTo(log.state());
    }

    @Test
    void aNodeThatBeatsAndFollowsNoAssignmentHoldsUpNothingForLong() {
        Node right = new Node("right", NodeRole.NODE_ROLE_COMPUTE, "").attach();
        left.stuck = true;
        Future<Done> change = coordinator.change(view -> CatalogDecisions.createCatalog(view.state(), "d"));
        pass(35_000, data, left, right);
        assertThat(change).isDone();
        assertThat(summary()).isEqualTo("RUNNING 2 [data, right, right, data]");
    }

    @Test
    void aNodeWhoseLinkBreaksIsShownAsAwayOnlyIfItDoesNotReturn() {
        data.link.onCompleted();
        assertThat(new Descriptions(coordinator.view().join()).nodes(List.of()).getNodesList())
                .hasSize(2)
                .allMatch(NodeInfo::getAttached);
        pass(2000, left);
        assertThat(new Descriptions(coordinator.view().join()).nodes(List.of()).getNodesList())
                .filteredOn(NodeInfo::getAttached)
                .map(NodeInfo::getName)
                .containsExactly("left");
    }
}
