package io.minke.controller;

import io.grpc.StatusRuntimeException;
import io.minke.node.access.Policy;
import io.minke.proto.Flow;
import io.minke.proto.GraphPlan;
import io.minke.proto.GraphRecord;
import io.minke.proto.GraphStatus;
import io.minke.proto.MetadataChange;
import io.minke.proto.MetadataEntry;
import io.minke.proto.OwnerRecord;
import io.minke.proto.Privilege;
import io.minke.proto.TableInfo;
import io.minke.proto.TaskPlan;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Whoever makes an object owns it, and a graph runs with its owner's rights. Pure. */
final class Ownership {
    private static final String REMEDY = "; grant that, and resubmit the graph";

    private Ownership() {}

    /** The decision, with the user as the owner of what it makes. Refuses one that needs a right which is lacking. */
    static Decision claimed(Decision decision, ClusterState state, String user) {
        Policy policy = state.policy();
        if (policy.stored().getAccountsCount() == 0) {
            return decision;
        }
        List<MetadataChange> changes = new ArrayList<>();
        for (MetadataChange change : decision.changes()) {
            requireRightToTable(change, state, user);
            changes.add(change);
            madeBy(change)
                    .filter(object -> !user.equals(Policy.ADMIN))
                    .ifPresent(object -> changes.add(MetadataChange.newBuilder()
                            .setSetOwner(
                                    OwnerRecord.newBuilder().setObject(object).setUser(user))
                            .build()));
        }
        for (MetadataChange change : decision.changes()) {
            if (change.hasCreateGraph() || change.hasRedeploy()) {
                ClusterState after = state.after(MetadataEntry.newBuilder()
                        .addAllChanges(changes)
                        .setAfterEntries(state.entries())
                        .build());
                requireMayRun(
                        after,
                        after.graph(
                                change.hasRedeploy()
                                        ? change.getRedeploy().getGraph()
                                        : change.getCreateGraph().getPlan().getName()));
            }
        }
        return new Decision(changes, decision.warnings(), decision.obstacle());
    }

    /** Submitting or dropping a graph makes or drops the tables that it declares. */
    private static void requireRightToTable(MetadataChange change, ClusterState state, String user) {
        if (change.hasCreateTable() || change.hasDropTable()) {
            TableInfo table = change.hasCreateTable() ? change.getCreateTable() : state.table(change.getDropTable());
            if (table.getPrivateTo() == 0 && !table.hasHistory()) {
                state.policy()
                        .require(
                                user,
                                change.hasCreateTable() ? Privilege.ORCA_TABLE_CREATE : Privilege.ORCA_TABLE_DROP,
                                table.getName());
            }
        }
    }

    private static Optional<String> madeBy(MetadataChange change) {
        if (change.hasCreateCatalog()) {
            return Optional.of(change.getCreateCatalog()).filter(name -> !name.equalsIgnoreCase(Policy.SHARED_CATALOG));
        } else if (change.hasCreateDatabase()) {
            return Optional.of(change.getCreateDatabase().getName());
        } else if (change.hasCreateTable()) {
            return Optional.of(change.getCreateTable().getName());
        }
        return change.hasCreateGraph()
                ? Optional.of(change.getCreateGraph().getPlan().getName())
                : Optional.empty();
    }

    /** The changes that end the graphs whose owners have lost a right that they need. */
    static List<MetadataChange> lapses(ClusterState state, int most) {
        List<MetadataChange> changes = new ArrayList<>();
        for (GraphRecord graph : state.liveGraphs()) {
            // One that has failed for another reason may still have tasks.
            boolean idle = graph.getStatus() == GraphStatus.GRAPH_STATUS_STOPPED
                    || (graph.getStatus() == GraphStatus.GRAPH_STATUS_FAILED
                            && graph.getReason().endsWith(REMEDY)
                            && !graph.hasBadRow());
            try {
                if (!idle && changes.size() < most) {
                    requireMayRun(state, graph);
                }
            } catch (StatusRuntimeException lacking) {
                MetadataChange.Builder change = GraphDecisions.status(
                        graph,
                        GraphStatus.GRAPH_STATUS_FAILED,
                        lacking.getStatus().getDescription() + REMEDY)
                        .toBuilder();
                change.getChangeStatusBuilder().setEndsTasks(true);
                changes.add(change.build());
            }
        }
        return changes;
    }

    private static void requireMayRun(ClusterState state, GraphRecord graph) {
        Policy policy = state.policy();
        GraphPlan plan = graph.getPlan();
        String owner = policy.ownerOf(plan.getName());
        if (policy.isAdmin(owner)) {
            return;
        }
        if (!graph.getSpec().getComputeGroup().isEmpty()) {
            policy.require(owner, Privilege.COMPUTE_GROUP_EXEC, graph.getSpec().getComputeGroup());
        }
        for (TaskPlan task : plan.getTasksList()) {
            if (task.getRegionInput().getPrivateTo() != plan.getId()) {
                policy.require(
                        owner, Privilege.ORCA_TABLE_READ, task.getRegionInput().getName());
            }
        }
        for (Flow flow : plan.getFlowsList()) {
            TableInfo output = flow.getOutput();
            if (output.getPrivateTo() != plan.getId()) {
                policy.require(owner, Privilege.ORCA_TABLE_WRITE, output.getName());
            }
            if (output.getFeedsHistory() != 0) {
                state.tables().values().stream()
                        .filter(table -> table.getId() == output.getFeedsHistory())
                        .forEach(table -> policy.require(owner, Privilege.TABLE_INSERT, table.getName()));
            }
        }
    }
}
