package io.minke.datanode;

import io.grpc.Status;
import io.minke.proto.Assignment;
import io.minke.proto.GroupRecord;
import io.minke.proto.GroupReport;
import io.minke.raft.RaftHost;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The Raft groups that a durable node belongs to. One thread at a time reconciles; any may ask. */
final class Groups {
    /**
     * What a replica needs of its node.
     *
     * @param host gives the same one to all
     * @param onChange has the node report to the controller
     */
    record Links(RaftHost.Starter host, DurableStore.Links stores, BooleanSupplier attached, Runnable onChange) {}

    private final String node;
    private final NodeFiles files;
    private final Links links;
    private final Map<Integer, Replica> replicas = new ConcurrentSkipListMap<>();
    private @Nullable RaftHost host;
    private boolean closed;

    Groups(String node, NodeFiles files, DurableStore.Links stores, BooleanSupplier attached, Runnable onChange) {
        this.node = node;
        this.files = files;
        this.links = new Links(this::host, stores, attached, onChange);
    }

    private synchronized RaftHost host(String memberId, Path directory) throws IOException {
        if (closed) {
            throw new IOException("the node is shutting down");
        }
        if (host == null) {
            host = files.settings.raft().start(memberId, directory);
        }
        return host;
    }

    /** A node leaves a group only when its directory is retired, so no replica is ever removed here. */
    void reconcile(Assignment assignment) {
        for (GroupRecord group : assignment.getGroupsList()) {
            group.getMembersList().stream()
                    .filter(member -> member.getNode().equals(node))
                    .findFirst()
                    .ifPresent(self -> replicas.computeIfAbsent(
                                    group.getId(), id -> new Replica(id, self, assignment, files, links))
                            .reconcile(assignment));
        }
    }

    DurableStore store(int group) {
        Replica replica = replicas.get(group);
        if (replica == null) {
            throw Status.UNAVAILABLE
                    .withDescription("this node is not yet in the Raft group " + group)
                    .asRuntimeException();
        }
        return replica.store();
    }

    List<DurableStore> stores() {
        return replicas.values().stream()
                .flatMap(replica -> replica.storeIfLeading().stream())
                .toList();
    }

    List<GroupReport> reports() {
        return replicas.values().stream()
                .flatMap(replica -> replica.report().stream())
                .toList();
    }

    List<GroupFigures> figures() {
        return replicas.values().stream().map(Replica::figures).toList();
    }

    void upkeep() {
        replicas.values().forEach(Replica::upkeep);
    }

    void close() {
        replicas.values().forEach(Replica::close);
        RaftHost open;
        synchronized (this) {
            closed = true;
            open = host;
        }
        if (open != null) {
            open.close();
        }
    }
}
