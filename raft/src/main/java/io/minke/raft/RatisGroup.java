package io.minke.raft;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.ratis.protocol.exceptions.ResourceUnavailableException;
import org.apache.ratis.server.DivisionInfo;
import org.apache.ratis.server.RaftServer.Division;
import org.apache.ratis.server.protocol.TermIndex;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A group on Ratis. Ratis replies while it holds its locks, so callers' futures, changes of leadership and upkeep all
 * move to the group's event thread.
 */
// The futures that are dropped here only pass a result on to one that a caller holds.
@SuppressWarnings("FutureReturnValueIgnored")
final class RatisGroup implements RaftGroup, MachineAdapter.Listener {
    private static final Logger LOG = LoggerFactory.getLogger(RatisGroup.class);
    private static final long NOT_LEADING = -1;

    /** What exists only once Ratis has started the group. */
    private record Running(ReadBarriers barriers, GroupPeers peers, CatchUp catchUp, Membership membership) {}

    private final String name;
    private final Requests requests;
    private final ReplicatedMachine machine;
    private final GroupDirectory files;
    private final Snapshots snapshots;
    private final MachineAdapter adapter;
    private final ScheduledExecutorService events;
    private final AtomicBoolean snapshotRequested = new AtomicBoolean();
    private final AtomicReference<@Nullable String> stopReason = new AtomicReference<>();
    private final Map<Object, CompletableFuture<?>> waiting = new ConcurrentHashMap<>();
    private final CompletableFuture<Void> stopped = new CompletableFuture<>();
    private final Object startLock = new Object();
    private volatile @Nullable Running running;
    private volatile long leadingTerm = NOT_LEADING;

    RatisGroup(String name, Requests requests, ReplicatedMachine machine, GroupDirectory files, long snapshotBytes) {
        this.name = name;
        this.requests = requests;
        this.machine = machine;
        this.files = files;
        this.snapshots = new Snapshots(files);
        this.events = Executors.newSingleThreadScheduledExecutor(Threads.named(name, "events"));
        this.adapter = new MachineAdapter(machine, snapshots, snapshotBytes, this);
    }

    MachineAdapter stateMachine() {
        return adapter;
    }

    /** Before Ratis starts, so that a damaged member never votes. */
    void recover() throws IOException {
        Files.deleteIfExists(files.incoming());
        adapter.restoreSnapshot();
        LogCheck.run(files.log(), adapter.applied().get(), machine);
    }

    /** With no founders, it waits to be added. A stop for an early fault waits until this has ended. */
    void start(List<Member> founders, PeerCalls calls) {
        synchronized (startLock) {
            requests.add(founders).join();
            Division division = division();
            GroupPeers peers = new GroupPeers(name, calls, division, machine, snapshots, this::renewSnapshot);
            running = new Running(
                    new ReadBarriers(
                            division,
                            adapter.applied(),
                            () -> requests.write(Entries.BARRIER),
                            Threads.named(name, "barriers")),
                    peers,
                    new CatchUp(name, division, peers, adapter, snapshots),
                    new Membership(name, division, requests, adapter.applied()));
            adapter.startServing();
            peers.startAnswering();
            new LeaderWatch(name, division, peers).start();
            dispatch(() -> events.scheduleWithFixedDelay(this::upkeep, 1, 1, TimeUnit.SECONDS));
        }
    }

    /** Waits a second at most, and only if there is no other member. */
    void awaitLoneElection() {
        if (running().peers().otherIds().isEmpty()) {
            adapter.firstElection().completeOnTimeout(null, 1, TimeUnit.SECONDS).join();
        }
    }

    @Override
    public CompletableFuture<byte[]> propose(byte[] entry) {
        if (entry.length > MAX_ENTRY_BYTES) {
            return CompletableFuture.failedFuture(new IllegalArgumentException(
                    "an entry of " + entry.length + " bytes is over the limit of " + MAX_ENTRY_BYTES + "; split it"));
        }
        if (!isLeader()) {
            return CompletableFuture.failedFuture(refusal("does not lead", false));
        }
        return deliver(
                bounded(requests.write(Entries.proposal(entry))
                        .thenApply(reply -> reply.getMessage().getContent().toByteArray())),
                true);
    }

    @Override
    public CompletableFuture<Void> readBarrier() {
        try {
            return deliver(bounded(running().barriers().request().copy()), false);
        } catch (RejectedExecutionException failure) {
            return CompletableFuture.failedFuture(refusal("has stopped", false));
        }
    }

    @Override
    public List<Member> members() {
        return adapter.members();
    }

    @Override
    public CompletableFuture<Void> changeMembers(List<Member> wanted) {
        return isLeader()
                ? deliver(running().membership().change(wanted), true)
                : CompletableFuture.failedFuture(refusal("does not lead", false));
    }

    @Override
    public CompletableFuture<Void> handOver(List<String> memberIds) {
        return isLeader()
                ? deliver(bounded(running().membership().handOver(memberIds)), false)
                : CompletableFuture.failedFuture(refusal("does not lead", false));
    }

    @Override
    public CompletableFuture<byte[]> ask(String memberId, byte[] request) {
        return running().peers().ask(memberId, Question.MACHINE, request);
    }

    private static <T> CompletableFuture<T> bounded(CompletableFuture<T> outcome) {
        return outcome.orTimeout(TIMEOUT_SECONDS, TimeUnit.SECONDS);
    }

    /** Hands the outcome to the caller on the event thread. */
    private <T> CompletableFuture<T> deliver(CompletableFuture<T> outcome, boolean isWrite) {
        CompletableFuture<T> delivered = new CompletableFuture<>();
        Object key = new Object();
        waiting.put(key, outcome);
        if (stopReason.get() != null) {
            outcome.cancel(false);
        }
        outcome.whenComplete((value, fault) -> {
            waiting.remove(key);
            // A machine that failed answers with nothing, which must not pass for a result.
            boolean succeeded = fault == null && stopReason.get() == null;
            Runnable completion = succeeded
                    ? () -> delivered.complete(value)
                    : () -> delivered.completeExceptionally(explain(fault, isWrite));
            if (!dispatch(completion)) {
                completion.run();
            }
        });
        return delivered;
    }

    private RuntimeException explain(@Nullable Throwable fault, boolean isWrite) {
        Throwable cause = Faults.unwrap(fault);
        if (cause instanceof Membership.Refusal refused) {
            return refused;
        }
        if (cause instanceof ResourceUnavailableException) {
            return new RejectedExecutionException(
                    "too many writes wait in the Raft group " + name + "; nothing was written");
        }
        // Ratis gives the same reply for an entry that it never logged and one that it logged before it was deposed.
        NotLeaderException refusal = refusal(
                cause instanceof TimeoutException
                        ? "got no answer within " + TIMEOUT_SECONDS + " s"
                        : "could not reach a majority",
                isWrite);
        refusal.initCause(cause);
        return refusal;
    }

    private NotLeaderException refusal(String problem, boolean mayStillCommit) {
        return new NotLeaderException(
                describe(Objects.requireNonNullElse(stopReason.get(), problem)), leader(), mayStillCommit);
    }

    private String describe(String problem) {
        return "member " + requests.self() + " of the Raft group " + name + " " + problem;
    }

    @Override
    public boolean isLeader() {
        return leadingTerm != NOT_LEADING && leadingTerm == readyTerm();
    }

    @Override
    public Optional<String> leader() {
        return Optional.ofNullable(division().getInfo().getLeaderId())
                .filter(leader -> stopReason.get() == null && (!leader.equals(requests.self()) || isLeader()))
                .map(Object::toString);
    }

    @Override
    public Map<String, Long> entriesBehind() {
        long committed = division().getRaftLog().getLastCommittedIndex();
        Map<String, Long> behind = new HashMap<>();
        division()
                .getCommitInfos()
                .forEach(member -> behind.put(
                        member.getServer().getId().toStringUtf8(), Math.max(0, committed - member.getCommitIndex())));
        return behind;
    }

    private long readyTerm() {
        if (stopReason.get() != null) {
            return NOT_LEADING;
        }
        DivisionInfo info = division().getInfo();
        long term = info.getCurrentTerm();
        return info.isLeaderReady() ? term : NOT_LEADING;
    }

    @Override
    public void onLeadershipEvent() {
        dispatch(this::announceLeadership);
    }

    /** Goes by the term, so that a machine hears of a lost lead even if it was won again at once. */
    private void announceLeadership() {
        try {
            adapter.exclusively(() -> {
                long term = readyTerm();
                if (term != leadingTerm && leadingTerm != NOT_LEADING) {
                    leadingTerm = NOT_LEADING;
                    machine.leadershipChanged(false);
                }
                if (term != leadingTerm) {
                    leadingTerm = term;
                    machine.leadershipChanged(true);
                }
            });
        } catch (RuntimeException | Error failure) {
            onFault("changing leadership", failure);
        }
    }

    @Override
    public void onSnapshotDue() {
        if (snapshotRequested.compareAndSet(false, true)) {
            // If the request fails, upkeep finds the snapshot still due.
            dispatch(() -> requests.takeSnapshot().whenComplete((reply, fault) -> snapshotRequested.set(false)));
        }
    }

    /** Ratis takes no second snapshot at the same index. */
    private void renewSnapshot() {
        requests.write(Entries.BARRIER).thenRun(adapter::requestSnapshot);
    }

    @Override
    public @Nullable TermIndex onSnapshotNotice(TermIndex leadersSnapshot) throws IOException {
        Running parts = running;
        return parts == null ? null : parts.catchUp().onNotice(leadersSnapshot);
    }

    private void upkeep() {
        if (adapter.applied().get() < 0 && leader().isPresent() && !members().isEmpty()) {
            // A leader believes that a wiped follower still has its log, until it fails to append a new entry there.
            readBarrier();
        }
        if (adapter.isSnapshotDue()) {
            onSnapshotDue();
        }
    }

    @Override
    public void onFault(String action, Throwable cause) {
        stop(new IllegalStateException(describe("stopped while " + action + ": " + Faults.reason(cause)), cause));
    }

    @Override
    public CompletableFuture<Void> stopped() {
        return stopped.copy();
    }

    boolean isStopping() {
        return stopReason.get() != null;
    }

    /** Starts to stop, for a fault or for none. The result completes normally either way. */
    CompletableFuture<?> stop(@Nullable RuntimeException fault) {
        if (stopReason.compareAndSet(
                null, fault == null ? "has stopped" : "has failed (" + Faults.reason(fault) + ")")) {
            if (fault != null) {
                LOG.error("{}", fault.getMessage());
            }
            Threads.named(name, "stop").newThread(() -> shutDown(fault)).start();
        }
        return stopped.exceptionally(ignored -> null);
    }

    private void shutDown(@Nullable RuntimeException fault) {
        try {
            waiting.values().forEach(outcome -> outcome.cancel(false));
            onLeadershipEvent();
            Running parts;
            synchronized (startLock) {
                parts = running;
            }
            Optional.ofNullable(parts).map(Running::peers).ifPresent(GroupPeers::stopAnswering);
            Optional.ofNullable(adapter.division()).ifPresent(PromptClose::close);
            if (parts != null) {
                parts.barriers().close();
                parts.catchUp().stop();
                // A closed group that stayed in the server would log an error for each heartbeat.
                requests.remove().join();
            }
        } finally {
            dispatch(() -> {
                events.shutdown();
                if (fault == null) {
                    stopped.complete(null);
                } else {
                    stopped.completeExceptionally(fault);
                }
            });
        }
    }

    /** False if the group has stopped, and the event will not run. */
    private boolean dispatch(Runnable event) {
        try {
            events.execute(event);
            return true;
        } catch (RejectedExecutionException failure) {
            return false;
        }
    }

    private Division division() {
        return requireNonNull(adapter.division());
    }

    private Running running() {
        return requireNonNull(running);
    }
}
