package io.minke.datanode;

import static java.util.Objects.requireNonNull;

import io.grpc.Status;
import io.minke.proto.Assignment;
import io.minke.proto.GroupMember;
import io.minke.proto.GroupRecord;
import io.minke.proto.GroupReport;
import io.minke.proto.NodeIdentity;
import io.minke.raft.Member;
import io.minke.raft.RaftGroup;
import io.minke.raft.RaftHost;
import io.minke.raft.files.DirectorySession;
import io.minke.raft.files.ReplicatedDirectory;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** This node's membership of one Raft group. While it leads, it has the group's store open. */
final class Replica {
    private static final long OPENING_RETRY_MILLIS = 10_000;
    private static final long UNATTACHED_LEADER_MILLIS = 10_000;

    /** A session, and the store that was opened in it. */
    private record Serving(GroupVolume volume, DurableStore store) {}

    private final int id;
    private final GroupMember self;
    private final NodeFiles files;
    private final Groups.Links links;
    /** All that is not marked volatile belongs to this one thread. */
    private final Executor events;

    private final AtomicBoolean upkeepQueued = new AtomicBoolean();
    private volatile Assignment assignment;
    private volatile @Nullable Serving serving;
    private volatile @Nullable ReplicatedDirectory directory;
    private volatile boolean closed;
    private long nextOpeningMillis = Long.MIN_VALUE;
    private long leaderSeenMillis;
    private boolean changing;
    private String lastTrouble = "";

    Replica(int id, GroupMember self, Assignment assignment, NodeFiles files, Groups.Links links) {
        this.id = id;
        this.self = self;
        this.assignment = assignment;
        this.files = files;
        this.links = links;
        this.events = files.platform.threads("minke-group-" + id, 1);
    }

    /** Returns once an open store has followed. */
    void reconcile(Assignment latest) {
        synchronized (this) {
            assignment = latest;
            Serving now = serving;
            if (now != null) {
                follow(now.store);
            }
        }
        upkeep();
    }

    private void follow(DurableStore store) {
        store.reconcile(assignment, table -> table.hasRaftGroup() && table.getRaftGroup() == id);
    }

    void upkeep() {
        if (!upkeepQueued.getAndSet(true)) {
            events.execute(() -> {
                upkeepQueued.set(false);
                ReplicatedDirectory open = directory;
                if (open != null) {
                    open.upkeep();
                    steer(open.group());
                    claimFromUnattachedLeader(open);
                } else if (!closed && files.platform.uptimeMillis() >= nextOpeningMillis) {
                    open();
                }
            });
        }
    }

    private GroupRecord record() {
        return assignment.getGroupsList().stream()
                .filter(group -> group.getId() == id)
                .findFirst()
                .orElseThrow();
    }

    private void open() {
        leaderSeenMillis = files.platform.uptimeMillis();
        nextOpeningMillis = leaderSeenMillis + OPENING_RETRY_MILLIS;
        try {
            RaftHost host = links.host().start(self.getId(), files.directory.resolve("raft"));
            ReplicatedDirectory opened = new ReplicatedDirectory(
                    host,
                    "data-" + id,
                    membersOf(record().getFoundersList(), host.member()),
                    files.directory.resolve("groups").resolve(Integer.toString(id)),
                    new ReplicatedDirectory.Owner(
                            events, files.retaining, files.settings.disk()::sync, files::warn, this::serve));
            directory = opened;
            CompletableFuture<Void> unused = opened.group()
                    .stopped()
                    .whenCompleteAsync(
                            (nothing, fault) -> {
                                directory = null;
                                if (fault != null) {
                                    trouble(
                                            fault instanceof CompletionException
                                                    ? requireNonNull(fault.getCause())
                                                    : fault);
                                }
                            },
                            events);
        } catch (IOException | IllegalStateException failure) {
            // The second is a host that has closed meanwhile.
            trouble(failure);
        }
    }

    private void trouble(Throwable cause) {
        String reason = String.valueOf(cause.getMessage());
        if (!closed && !reason.equals(lastTrouble)) {
            lastTrouble = reason;
            files.warn("this node is out of the Raft group " + id + ", and will keep trying: " + reason);
        }
    }

    /** A node that can have no peers has no address of record. */
    private static List<Member> membersOf(List<GroupMember> members, Member local) {
        return members.stream()
                .map(member ->
                        member.getRaftAddress().isEmpty() ? local : new Member(member.getId(), member.getRaftAddress()))
                .toList();
    }

    private void serve(DirectorySession session) {
        GroupVolume volume = new GroupVolume(id, requireNonNull(directory), session);
        DurableStore store =
                new DurableStore(new StoreFiles(files, session.root(), volume), volume::confirm, links.stores());
        synchronized (this) {
            follow(store);
            serving = new Serving(volume, store);
        }
        files.platform.log("serving the Raft group " + id);
        CompletableFuture<Void> unused = session.ended().thenAccept(this::stopServing);
        links.onChange().run();
    }

    private void stopServing(String why) {
        Serving last;
        synchronized (this) {
            last = serving;
            serving = null;
        }
        if (last != null) {
            files.platform.log("no longer serving the Raft group " + id + ": " + why);
            last.store.close(why);
            links.onChange().run();
        }
    }

    /** Does what the controller asks of a leader, a step at a time. */
    private void steer(RaftGroup group) {
        // A node that is out of touch might undo what its successor was asked to do.
        if (changing || !group.isLeader() || !links.attached().getAsBoolean()) {
            return;
        }
        GroupRecord record = record();
        Set<String> attached =
                assignment.getNodesList().stream().map(NodeIdentity::getName).collect(Collectors.toSet());
        List<String> heirs = record.getMembersList().stream()
                .filter(member -> attached.contains(member.getNode())
                        && !assignment.getDrainedList().contains(member.getNode()))
                .map(GroupMember::getId)
                .toList();
        Optional<List<Member>> next =
                record.getSettled() ? Optional.empty() : nextMembers(group.members(), record.getMembersList());
        if (next.isPresent()) {
            await(group.changeMembers(next.get()));
        } else if (assignment.getDrainedList().contains(self.getNode()) && !heirs.isEmpty()) {
            await(group.handOver(heirs));
        }
    }

    /** No graph can be deployed beside a leader that the controller cannot reach. */
    private void claimFromUnattachedLeader(ReplicatedDirectory open) {
        Optional<String> leader = open.group().leader();
        boolean unattached = links.attached().getAsBoolean()
                && record().getMembersList().stream()
                        .anyMatch(member -> leader.equals(Optional.of(member.getId()))
                                && assignment.getNodesList().stream()
                                        .noneMatch(node -> node.getName().equals(member.getNode())));
        long now = files.platform.uptimeMillis();
        if (unattached && now - leaderSeenMillis < UNATTACHED_LEADER_MILLIS) {
            return;
        }
        leaderSeenMillis = now;
        if (unattached) {
            open.requestLead();
        }
    }

    GroupFigures figures() {
        return new GroupFigures(id, directory != null, serving != null);
    }

    /** Removal comes first, as a new member may have the address of an old one. */
    private static Optional<List<Member>> nextMembers(List<Member> present, List<GroupMember> wanted) {
        for (Member member : present) {
            if (wanted.stream().noneMatch(other -> other.getId().equals(member.id()))) {
                return Optional.of(
                        present.stream().filter(other -> !other.equals(member)).toList());
            }
        }
        return wanted.stream()
                .filter(member -> present.stream().noneMatch(other -> other.id().equals(member.getId())))
                .findFirst()
                .map(added -> Stream.concat(
                                present.stream(), Stream.of(new Member(added.getId(), added.getRaftAddress())))
                        .toList());
    }

    /** One that fails is tried again at the next upkeep. */
    private void await(CompletableFuture<Void> change) {
        changing = true;
        CompletableFuture<Void> unused = change.whenCompleteAsync(
                (done, failure) -> {
                    changing = false;
                    links.onChange().run();
                },
                events);
    }

    Optional<DurableStore> storeIfLeading() {
        return Optional.ofNullable(serving).map(Serving::store);
    }

    DurableStore store() {
        return storeIfLeading().orElseThrow(() -> {
            boolean led = Optional.ofNullable(directory)
                    .flatMap(open -> open.group().leader())
                    .isPresent();
            return Status.UNAVAILABLE
                    .withDescription(
                            led
                                    ? "this node does not serve the Raft group " + id
                                    : "the Raft group " + id
                                            + " has no leader in reach, and needs a majority of its members")
                    .asRuntimeException();
        });
    }

    Optional<GroupReport> report() {
        return Optional.ofNullable(serving)
                .map(now -> GroupReport.newBuilder()
                        .setGroup(id)
                        .setSession(now.volume.session().number())
                        .putAllEntriesBehind(now.volume.directory().group().entriesBehind())
                        .addAllMemberIds(now.volume.directory().group().members().stream()
                                .map(Member::id)
                                .toList())
                        .build());
    }

    void close() {
        closed = true;
        stopServing("its data node is shutting down");
    }
}
