package io.minke.raft;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.ratis.proto.RaftProtos.InstallSnapshotRequestProto;
import org.apache.ratis.proto.RaftProtos.LogEntryProto;
import org.apache.ratis.proto.RaftProtos.RaftConfigurationProto;
import org.apache.ratis.proto.RaftProtos.RoleInfoProto;
import org.apache.ratis.protocol.Message;
import org.apache.ratis.protocol.RaftGroupId;
import org.apache.ratis.protocol.RaftGroupMemberId;
import org.apache.ratis.protocol.RaftPeer;
import org.apache.ratis.protocol.RaftPeerId;
import org.apache.ratis.server.RaftServer.Division;
import org.apache.ratis.server.protocol.TermIndex;
import org.apache.ratis.server.raftlog.RaftLog;
import org.apache.ratis.server.storage.RaftStorage;
import org.apache.ratis.statemachine.StateMachineStorage;
import org.apache.ratis.statemachine.TransactionContext;
import org.apache.ratis.statemachine.impl.BaseStateMachine;
import org.apache.ratis.util.LifeCycle;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Presents a {@link ReplicatedMachine} to Ratis. The machine's lock is never taken by a
 * thread that holds Ratis's own, because a machine may propose while it holds it.
 */
final class MachineAdapter extends BaseStateMachine {
    /** Called on Ratis's threads, some of which hold its locks: these must only hand the work on. */
    interface Listener {
        void onLeadershipEvent();

        void onSnapshotDue();

        /** See {@link CatchUp#onNotice}. */
        @Nullable
        TermIndex onSnapshotNotice(TermIndex leadersSnapshot) throws IOException;

        void onFault(String action, Throwable cause);
    }

    private static final Logger LOG = LoggerFactory.getLogger(MachineAdapter.class);

    /** About what the log adds to an entry, so that small ones count too. */
    private static final int ENTRY_OVERHEAD_BYTES = 40;

    private final ReplicatedMachine machine;
    private final Snapshots snapshots;
    private final long snapshotBytes;
    private final Listener listener;
    private final AppliedIndex applied = new AppliedIndex();
    private final CommittedMembers members = new CommittedMembers();
    private final NoticeGate notices = new NoticeGate();
    private final Object machineLock = new Object();
    private final CompletableFuture<Void> firstElection = new CompletableFuture<>();
    private final Map<RaftPeerId, Long> silentMinutes = new ConcurrentHashMap<>();
    private long bytesSinceSnapshot;
    private long catchUpIndex = RaftLog.INVALID_LOG_INDEX;
    private volatile boolean snapshotDue;
    private volatile boolean serving;
    private volatile boolean broken;
    private volatile @Nullable Division division;
    private volatile @Nullable Throwable installFault;

    MachineAdapter(ReplicatedMachine machine, Snapshots snapshots, long snapshotBytes, Listener listener) {
        this.machine = machine;
        this.snapshots = snapshots;
        this.snapshotBytes = snapshotBytes;
        this.listener = listener;
    }

    AppliedIndex applied() {
        return applied;
    }

    List<Member> members() {
        return members.get();
    }

    /** Whether the group takes messages from other members. */
    boolean isServing() {
        return serving && requireNonNull(division).getInfo().isAlive();
    }

    void startServing() {
        serving = true;
    }

    boolean isSnapshotDue() {
        return snapshotDue;
    }

    void requestSnapshot() {
        snapshotDue = true;
        listener.onSnapshotDue();
    }

    /** Null until Ratis starts the group. */
    @Nullable
    Division division() {
        return division;
    }

    /** Completes when this member first hears of a leader. */
    CompletableFuture<Void> firstElection() {
        return firstElection;
    }

    /** Runs a call to the machine between two entries. */
    void exclusively(Runnable call) {
        synchronized (machineLock) {
            call.run();
        }
    }

    void restoreSnapshot() throws IOException {
        synchronized (machineLock) {
            snapshots.restore(machine).ifPresent(this::markApplied);
            bytesSinceSnapshot = 0;
        }
    }

    /** Has the machine prepare the incoming snapshot. It takes none of its own until it has reached that one. */
    void prepare(TermIndex position, ReplicatedMachine.Peers peers) throws IOException {
        synchronized (machineLock) {
            catchUpIndex = position.getIndex();
        }
        Snapshots.read(snapshots.incoming(), state -> machine.prepare(state, peers));
    }

    private void markApplied(TermIndex position) {
        setLastAppliedTermIndex(position);
        applied.advanceTo(position.getIndex());
    }

    void breakDown(String action, Throwable cause) {
        broken = true;
        listener.onFault(action, cause);
    }

    @Override
    public void initialize(org.apache.ratis.server.RaftServer server, RaftGroupId id, RaftStorage storage)
            throws IOException {
        super.initialize(server, id, storage);
        Division starting = server.getDivision(id);
        members.start(starting);
        division = starting;
        getLifeCycle().transition(LifeCycle.State.STARTING);
        getLifeCycle().transition(LifeCycle.State.RUNNING);
    }

    @Override
    public StateMachineStorage getStateMachineStorage() {
        return snapshots;
    }

    /** Never fails, because Ratis would apply the next entry regardless. After a fault the group discards all replies. */
    @Override
    public CompletableFuture<Message> applyTransaction(TransactionContext transaction) {
        LogEntryProto entry = transaction.getLogEntry();
        Message result = Message.EMPTY;
        synchronized (machineLock) {
            if (!broken) {
                try {
                    result = apply(entry);
                } catch (RuntimeException | Error failure) {
                    breakDown("applying entry " + entry.getIndex(), failure);
                }
            }
        }
        return CompletableFuture.completedFuture(result);
    }

    private Message apply(LogEntryProto entry) {
        Optional<byte[]> payload =
                Entries.payload(entry.getStateMachineLogEntry().getLogData());
        Message result = payload.isEmpty() ? Message.EMPTY : Entries.wrap(machine.apply(payload.get()));
        markApplied(TermIndex.valueOf(entry));
        bytesSinceSnapshot += entry.getStateMachineLogEntry().getLogData().size() + ENTRY_OVERHEAD_BYTES;
        // Waiting longer for a large state keeps the cost of snapshots in proportion to the writes.
        if (bytesSinceSnapshot >= Math.max(snapshotBytes, snapshots.latestBytes()) || machine.wantsSnapshot()) {
            requestSnapshot();
        }
        return result;
    }

    @Override
    public void notifyTermIndexUpdated(long term, long index) {
        if (!broken) {
            markApplied(TermIndex.valueOf(term, index));
        }
    }

    @Override
    public void notifyConfigurationChanged(long term, long index, RaftConfigurationProto configuration) {
        members.onChange(requireNonNull(division), index, configuration);
    }

    @Override
    public long takeSnapshot() {
        synchronized (machineLock) {
            TermIndex position = getLastAppliedTermIndex();
            if (broken || position.getIndex() < catchUpIndex) {
                return RaftLog.INVALID_LOG_INDEX;
            }
            bytesSinceSnapshot = 0;
            snapshotDue = false;
            try {
                snapshots.write(machine, position);
            } catch (IOException | RuntimeException failure) {
                LOG.warn(
                        "cannot write a snapshot in {}, so the log is kept: {}",
                        snapshots.directory(),
                        Faults.reason(failure));
                return RaftLog.INVALID_LOG_INDEX;
            }
            try {
                machine.snapshotIsDurable();
            } catch (RuntimeException | Error failure) {
                breakDown("finishing a snapshot", failure);
            }
            return position.getIndex();
        }
    }

    void passNotice(InstallSnapshotRequestProto notice, Consumer<InstallSnapshotRequestProto> ratis) {
        notices.pass(requireNonNull(division), notice, ratis);
    }

    @Override
    public CompletableFuture<@Nullable TermIndex> notifyInstallSnapshotFromLeader(RoleInfoProto role, TermIndex next) {
        TermIndex installed = null;
        if (!broken && notices.isAdmitted()) {
            try {
                installed = listener.onSnapshotNotice(TermIndex.valueOf(next.getTerm(), next.getIndex() - 1));
            } catch (IOException | RuntimeException failure) {
                breakDown("installing the leader's snapshot", failure);
            }
        }
        return CompletableFuture.completedFuture(installed);
    }

    /** The leader's snapshot has been installed, and the apply thread is about to be told. */
    @Override
    public void pause() {
        if (getLifeCycle().compareAndTransition(LifeCycle.State.RUNNING, LifeCycle.State.PAUSING)) {
            getLifeCycle().transition(LifeCycle.State.PAUSED);
        }
    }

    @Override
    public void reinitialize() throws IOException {
        try {
            restoreSnapshot();
        } catch (IOException | RuntimeException | Error failure) {
            // Ratis closes the group itself; a close from another thread would wait for this one for ever.
            broken = true;
            installFault = failure;
            throw failure;
        }
        getLifeCycle().transition(LifeCycle.State.STARTING);
        getLifeCycle().transition(LifeCycle.State.RUNNING);
    }

    @Override
    public void notifyLeaderChanged(RaftGroupMemberId member, RaftPeerId leader) {
        firstElection.complete(null);
    }

    /** Called at each try, once a follower has been silent for a minute. */
    @Override
    public void notifyFollowerSlowness(RoleInfoProto leader, RaftPeer follower) {
        long minute = TimeUnit.NANOSECONDS.toMinutes(System.nanoTime());
        if (!Objects.equals(silentMinutes.put(follower.getId(), minute), minute)) {
            LOG.warn(
                    "the Raft member {} at {} has not answered for over a minute",
                    follower.getId(),
                    follower.getAddress());
        }
    }

    @Override
    public void notifyLeaderReady() {
        listener.onLeadershipEvent();
    }

    @Override
    public void notifyNotLeader(Collection<TransactionContext> pending) {
        listener.onLeadershipEvent();
    }

    @Override
    public void notifyLogFailed(Throwable cause, LogEntryProto entry) {
        breakDown("writing the log", cause);
    }

    /** A fault, unless the group is already stopping. */
    @Override
    public void close() {
        Throwable fault = installFault;
        if (fault != null) {
            listener.onFault("reading the leader's snapshot", fault);
        } else {
            listener.onFault(
                    "replicating",
                    new IllegalStateException("it is no longer a member, or else Ratis's warnings say why"));
        }
    }
}
