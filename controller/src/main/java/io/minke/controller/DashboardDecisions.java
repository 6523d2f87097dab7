package io.minke.controller;

import io.grpc.Status;
import io.minke.columnar.DataException;
import io.minke.node.access.Policy;
import io.minke.planner.QualifiedName;
import io.minke.proto.DashboardInfo;
import io.minke.proto.MetadataChange;
import java.util.List;

/** Turns a request about dashboards into the changes that carry it out, or refuses it. Pure. */
final class DashboardDecisions {
    private static final int MAX_BYTES = 256 << 10;
    private static final int MAX_TOTAL_BYTES = 16 << 20;

    private DashboardDecisions() {}

    /** {@code next} has the revision after the one that its author read. */
    static List<MetadataChange> save(ClusterState state, DashboardInfo next) {
        String key = QualifiedName.key(QualifiedName.checked(next.getName(), "dashboard"));
        DashboardInfo stored = state.dashboards().getOrDefault(key, DashboardInfo.getDefaultInstance());
        if (next.getDefinitionBytes().size() > MAX_BYTES) {
            throw new DataException("a dashboard takes at most " + (MAX_BYTES >> 10) + " KB");
        }
        if (stored.getRevision() > 0) {
            requireAuthor(state, stored, next.getAuthor());
        }
        // A second try finds its own work done.
        if (stored.equals(next)) {
            return List.of();
        }
        if (next.getRevision() != stored.getRevision() + 1) {
            throw Status.ABORTED
                    .withDescription("the dashboard " + next.getName()
                            + (next.getRevision() == 1
                                    ? " exists already"
                                    : " has been changed or dropped since it was read"))
                    .asRuntimeException();
        }
        long bytes = state.dashboards().values().stream()
                .mapToLong(DashboardInfo::getSerializedSize)
                .sum();
        if (bytes - stored.getSerializedSize() + next.getSerializedSize() > MAX_TOTAL_BYTES) {
            throw Refusals.pastLimit("a cluster's dashboards take at most " + (MAX_TOTAL_BYTES >> 20) + " MB in all");
        }
        Refusals.requireRoom(state.dashboards().size() + (stored.getRevision() == 0 ? 1 : 0), "dashboards");
        return List.of(MetadataChange.newBuilder().setPutDashboard(next).build());
    }

    /** Its scripts run for whoever views it, so nobody else may slip one in. */
    private static void requireAuthor(ClusterState state, DashboardInfo stored, String user) {
        if (!stored.getAuthor().equals(user) && !state.policy().isAdmin(user)) {
            throw Policy.denial(
                    "only " + stored.getAuthor() + " or an administrator may change the dashboard " + stored.getName());
        }
    }

    static List<MetadataChange> drop(ClusterState state, String name, String user) {
        requireAuthor(state, state.dashboard(name), user);
        return List.of(MetadataChange.newBuilder()
                .setDropDashboard(state.dashboard(name).getName())
                .build());
    }
}
