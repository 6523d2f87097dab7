package io.minke.raft;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.ratis.protocol.ClientId;
import org.apache.ratis.protocol.GroupManagementRequest;
import org.apache.ratis.protocol.Message;
import org.apache.ratis.protocol.RaftClientReply;
import org.apache.ratis.protocol.RaftClientRequest;
import org.apache.ratis.protocol.RaftGroupId;
import org.apache.ratis.protocol.SnapshotManagementRequest;
import org.apache.ratis.protocol.exceptions.ResourceUnavailableException;
import org.apache.ratis.server.DivisionInfo;
import org.apache.ratis.server.RaftServer.Division;
import org.apache.ratis.statemachine.StateMachine;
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
    private static final long SNAPSHOT_TIMEOUT_MILLIS = 60_000;

    private final String name;
    private final org.apache.ratis.server.RaftServer ratis;
    private final RaftGroupId id;
    private final GroupDirectory files;
    private final MachineAdapter adapter;
    private final ScheduledExecutorService events;
    private final ClientId clientId = ClientId.randomId();
    private final AtomicLong callIds = new AtomicLong();
    private final AtomicBoolean snapshotRequested = new AtomicBoolean();
    private final AtomicReference<@Nullable String> stopReason = new AtomicReference<>();
    private final Map<Long, CompletableFuture<?>> waiting = new ConcurrentHashMap<>();
    private final CompletableFuture<Void> stopped = new CompletableFuture<>();
    private volatile @Nullable ReadBarriers barriers;
    private volatile long leadingTerm = NOT_LEADING;

    RatisGroup(
            String name,
            org.apache.ratis.server.RaftServer ratis,
            RaftGroupId id,
            ReplicatedMachine machine,
            GroupDirectory files,
            long snapshotBytes) {
        this.name = name;
        this.ratis = ratis;
        this.id = id;
        this.files = files;
        this.events = Executors.newSingleThreadScheduledExecutor(threads("events"));
        this.adapter = new MachineAdapter(machine, new Snapshots(files), snapshotBytes, this);
    }

    StateMachine stateMachine() {
        return adapter;
    }

    /** Before Ratis starts, so that a damaged member never votes. */
    void recover() throws IOException {
        adapter.restoreSnapshot();
        LogCheck.run(files.log(), adapter.applied().get());
    }

    /** After Ratis has started. */
    void start() {
        barriers = new ReadBarriers(division(), adapter.applied(), () -> submit(Entries.BARRIER), threads("barriers"));
        dispatch(() -> events.scheduleWithFixedDelay(this::upkeep, 1, 1, TimeUnit.SECONDS));
    }

    /** Waits a second at most. */
    void awaitFirstElection() {
        adapter.firstElection().completeOnTimeout(null, 1, TimeUnit.SECONDS).join();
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
        return deliver(submit(Entries.proposal(entry)).thenApply(RatisGroup::result), true);
    }

    private static byte[] result(RaftClientReply reply) {
        if (!reply.isSuccess()) {
            throw new CompletionException(reply.getException());
        }
        return reply.getMessage().getContent().toByteArray();
    }

    private CompletableFuture<RaftClientReply> submit(Message message) {
        try {
            return ratis.submitClientRequestAsync(RaftClientRequest.newBuilder()
                    .setClientId(clientId)
                    .setServerId(ratis.getId())
                    .setGroupId(id)
                    .setCallId(callIds.incrementAndGet())
                    .setMessage(message)
                    .setType(RaftClientRequest.writeRequestType())
                    .build());
        } catch (IOException e) {
            return CompletableFuture.failedFuture(e);
        }
    }

    @Override
    public CompletableFuture<Void> readBarrier() {
        try {
            return deliver(requireNonNull(barriers).request().copy(), false);
        } catch (RejectedExecutionException e) {
            return CompletableFuture.failedFuture(refusal("has stopped", false));
        }
    }

    /** Bounds the wait, and hands the outcome to the caller on the event thread. */
    private <T> CompletableFuture<T> deliver(CompletableFuture<T> outcome, boolean isWrite) {
        CompletableFuture<T> delivered = new CompletableFuture<>();
        long key = callIds.incrementAndGet();
        waiting.put(key, outcome);
        if (stopReason.get() != null) {
            outcome.cancel(false);
        }
        outcome.orTimeout(TIMEOUT_SECONDS, TimeUnit.SECONDS).whenComplete((value, fault) -> {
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
        Throwable cause = fault instanceof CompletionException ? fault.getCause() : fault;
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
        return "member " + ratis.getId() + " of the Raft group " + name + " " + problem;
    }

    @Override
    public boolean isLeader() {
        return leadingTerm != NOT_LEADING && leadingTerm == readyTerm();
    }

    @Override
    public Optional<String> leader() {
        return Optional.ofNullable(division().getInfo().getLeaderId())
                .filter(leader -> stopReason.get() == null && (!leader.equals(ratis.getId()) || isLeader()))
                .map(Object::toString);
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
            adapter.exclusively(machine -> {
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
        } catch (RuntimeException | Error e) {
            onFault("changing leadership", e);
        }
    }

    @Override
    public void onSnapshotDue() {
        if (snapshotRequested.compareAndSet(false, true)) {
            // If the request fails, the next entry finds the snapshot still due.
            dispatch(() -> ratis.snapshotManagementAsync(SnapshotManagementRequest.newCreate(
                            clientId, ratis.getId(), id, callIds.incrementAndGet(), SNAPSHOT_TIMEOUT_MILLIS, 1))
                    .whenComplete((reply, fault) -> snapshotRequested.set(false)));
        }
    }

    private void upkeep() {
        if (adapter.applied().get() < 0 && leader().isPresent()) {
            // A leader believes that a wiped follower still has its log, until it fails to append a new entry there.
            readBarrier();
        }
        try {
            adapter.removeFailedTransfers();
        } catch (IOException e) {
            onFault("removing a failed snapshot transfer", e);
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

    /** Starts to stop, for a fault or for none. The result completes normally either way. */
    CompletableFuture<?> stop(@Nullable RuntimeException fault) {
        if (stopReason.compareAndSet(
                null, fault == null ? "has stopped" : "has failed (" + Faults.reason(fault) + ")")) {
            if (fault != null) {
                LOG.error("{}", fault.getMessage());
            }
            threads("stop").newThread(() -> shutDown(fault)).start();
        }
        return stopped.exceptionally(ignored -> null);
    }

    private void shutDown(@Nullable RuntimeException fault) {
        try {
            waiting.values().forEach(outcome -> outcome.cancel(false));
            onLeadershipEvent();
            Optional.ofNullable(barriers).ifPresent(ReadBarriers::close);
            Optional.ofNullable(adapter.division()).ifPresent(PromptClose::close);
            if (barriers != null) {
                // Keeps the files. A closed group that stayed in the server would log an error for each heartbeat.
                ratis.groupManagementAsync(
                                GroupManagementRequest.newRemove(clientId, ratis.getId(), 0, id, false, false))
                        .join();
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
        } catch (RejectedExecutionException e) {
            return false;
        }
    }

    private Division division() {
        return requireNonNull(adapter.division());
    }

    private ThreadFactory threads(String role) {
        return task -> {
            Thread thread = new Thread(task, "raft-" + name + "-" + role);
            thread.setDaemon(true);
            return thread;
        };
    }

    @Override
    public List<Member> members() {
        throw new UnsupportedOperationException();
    }

    @Override
    public CompletableFuture<Void> changeMembers(List<Member> wanted) {
        throw new UnsupportedOperationException();
    }

    @Override
    public CompletableFuture<Void> handOver(List<String> memberIds) {
        throw new UnsupportedOperationException();
    }

    @Override
    public CompletableFuture<byte[]> ask(String memberId, byte[] request) {
        throw new UnsupportedOperationException();
    }
}
