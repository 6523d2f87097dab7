package io.minke.controller;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.grpc.Status;
import io.grpc.stub.StreamObserver;
import io.minke.proto.Assignment;
import io.minke.proto.DrainRequest;
import io.minke.proto.GraphSpec;
import io.minke.proto.GroupMember;
import io.minke.proto.GroupRecord;
import io.minke.proto.NodeReport;
import io.minke.proto.NodeRole;
import io.minke.proto.TaskPlan;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The Raft groups of data nodes, which here do just what a test says. */
class GroupsTest {
    private final List<String> events = new ArrayList<>();
    private final MemoryLog log = new MemoryLog();
    private final Coordinator coordinator = new Coordinator(
            log,
            Clock.fixed(Instant.EPOCH, ZoneOffset.UTC),
            () -> 0,
            () -> "cluster",
            events::add,
            AdminPassword.UNSET);
    private final Node a = new Node("a", "disk a");
    private final Node b = new Node("b", "disk b");
    private final Node c = new Node("c", "disk c");

    private final class Node implements StreamObserver<Assignment> {
        private final NodeReport.Builder report = NodeReport.newBuilder();
        private final StreamObserver<NodeReport> link;
        private Status ended;

        Node(String name, String storage) {
            report.getIdentityBuilder()
                    .setName(name)
                    .setRole(NodeRole.NODE_ROLE_DATA)
                    .setStorageId(storage)
                    .setRaftAddress(name + ":1")
                    .setProcess("process " + log.state().entries());
            link = coordinator.attach(this);
            link.onNext(report.build());
        }

        /** Leads every group, and has made the changes of members that were asked for. */
        void serve(long session) {
            report.clearGroups();
            log.state()
                    .groups()
                    .values()
                    .forEach(group -> report.addGroupsBuilder()
                            .setGroup(group.getId())
                            .setSession(session)
                            .addAllMemberIds(group.getMembersList().stream()
                                    .map(GroupMember::getId)
                                    .toList()));
            link.onNext(report.build());
        }

        @Override
        public void onNext(Assignment assignment) {
            link.onNext(report.setAppliedVersion(assignment.getVersion()).build());
        }

        @Override
        public void onError(Throwable cause) {
            ended = Status.fromThrowable(cause);
        }

        @Override
        public void onCompleted() {}
    }

    @BeforeEach
    void submit() {
        a.serve(1);
        coordinator
                .change(view -> CatalogDecisions.createCatalog(view.state(), "c"))
                .join();
        coordinator
                .submit((view, now) -> GraphDecisions.submit(view, CoordinatorTest.parallelGraph(), now))
                .join();
    }

    private String members() {
        GroupRecord group = log.state().groups().get(0);
        return group.getMembersList().stream().map(GroupMember::getNode).toList()
                + (group.getSettled() ? "" : " changing");
    }

    private List<String> taskNodes() {
        return log.state().graph("c.orca_graph.g").getPlan().getTasksList().stream()
                .map(TaskPlan::getNode)
                .distinct()
                .toList();
    }

    @Test
    void tasksFollowANewLeaderAndNotOneThatWasOnlyPaused() {
        assertThat(taskNodes()).containsExactly("a");
        b.serve(3);
        assertThat(taskNodes()).containsExactly("b");
        a.serve(2);
        assertThat(taskNodes()).containsExactly("b");
        assertThat(events).containsSubsequence("the Raft group 0 is served by b", "c.orca_graph.g is deployed on b");
    }

    @Test
    void anEmptiedNodeJoinsOnlyAfterItsOldSelfHasBeenRemoved() {
        c.link.onCompleted();
        Node emptied = new Node("c", "new disk");
        assertThat(members()).isEqualTo("[a, b] changing");
        a.serve(1);
        assertThat(members()).isEqualTo("[a, b, c] changing");
        a.serve(1);
        assertThat(members()).isEqualTo("[a, b, c]");
        emptied.link.onCompleted();
        assertThat(new Node("c", "disk c").ended.getDescription()).contains("has been replaced");
        assertThat(ClusterState.of(log.state().snapshot())).isEqualTo(log.state());
    }

    @Test
    void twoEmptiedNodesCannotOutvoteTheOneThatRemembers() {
        b.link.onCompleted();
        c.link.onCompleted();
        assertThat(new Node("b", "new disk b").ended).isNull();
        assertThat(new Node("c", "new disk c").ended.getDescription()).contains("no majority", "runbook");
        assertThat(members()).isEqualTo("[a, c] changing");
    }

    @Test
    void aReplacementIsTheNodeThatWasNamed() {
        assertThat(List.of(new Node("d", "disk d"), new Node("e", "disk e"))).allMatch(node -> node.ended == null);
        Runnable replace = () -> coordinator
                .change(view -> NodeDecisions.replace(view, "c", "e"))
                .join();
        assertThatThrownBy(replace::run).hasMessageContaining("c is running");
        c.link.onCompleted();
        replace.run();
        a.serve(1);
        assertThat(members()).isEqualTo("[a, b, e] changing");
    }

    @Test
    void aNodeIsDrainedUntilItIsRestarted() {
        coordinator
                .submit((view, now) -> NodeDecisions.drain(
                        view, DrainRequest.newBuilder().setNode("b").build()))
                .join();
        assertThat(log.state().drained()).containsOnlyKeys("b");
        b.link.onCompleted();
        assertThat(new Node("b", "disk b").ended).isNull();
        assertThat(log.state().drained()).isEmpty();
    }

    @Test
    void aRefusedGraphCreatesNoGroup() {
        GraphSpec.Builder graph = CoordinatorTest.parallelGraph().toBuilder().setName("c.orca_graph.h");
        graph.getOperatorsBuilder(0)
                .getSourceBuilder()
                .setTable("c.orca_table.other")
                .setRaftGroup(7);
        graph.getCheckpointsBuilder().setMaxRetained(0);
        assertThatThrownBy(() -> coordinator
                        .submit((view, now) -> GraphDecisions.submit(view, graph.build(), now))
                        .join())
                .hasMessageContaining("maxRetainedCheckpoints is 0");
        assertThat(log.state().groups()).containsOnlyKeys(0, 1);
    }

    @Test
    void aDirectoryIsNotGivenUpWhileItsGroupHasNoLeader() {
        a.link.onCompleted();
        c.link.onCompleted();
        assertThat(new Node("a", "unmounted").ended.getCode()).isEqualTo(Status.Code.UNAVAILABLE);
        assertThat(new Node("a", "disk a").ended).isNull();
    }
}
