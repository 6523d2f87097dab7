package io.minke.integration.simulation;

import io.minke.raft.Member;
import io.minke.raft.NotLeaderException;
import io.minke.raft.RaftGroup;
import io.minke.raft.ReplicatedMachine;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** One member of a group of the {@link RaftModel}, as its machine's owner sees it. */
// The futures that are dropped here only pass a result on to one that a caller holds.
@SuppressWarnings("FutureReturnValueIgnored")
final class ModelGroup implements RaftGroup {
    private static final long NOT_LEADING = -1;

    final RaftModel model;
    final SimulatedProcess process;
    final String name;
    final Member self;
    final Consensus consensus;
    final Applier applier;
    final SnapshotCatchUp catchUp;
    private final RaftStorage storage;
    private final ReplicatedMachine machine;
    private final Dice dice;

    /** Completes the callers' futures and tells the machine who leads, some time after the fact. */
    private final Executor events;

    /** Logs proposals, some time after they were made. */
    final SingleThread submissions;

    private long announcedTerm = NOT_LEADING;
    private boolean hasLed;

    ModelGroup(
            RaftModel model,
            SimulatedProcess process,
            String name,
            Member self,
            RaftStorage storage,
            ReplicatedMachine machine) {
        this.model = model;
        this.process = process;
        this.name = name;
        this.self = self;
        this.storage = storage;
        this.machine = machine;
        this.dice = process.world.dice();
        this.events = new SingleThread(process);
        this.submissions = new SingleThread(process);
        this.consensus = new Consensus(this, storage);
        this.applier = new Applier(this, storage, machine);
        this.catchUp = new SnapshotCatchUp(this, machine);
    }

    void start(long snapshotBytes) throws IOException {
        applier.start(snapshotBytes);
        process.every(Consensus.TICK_MILLIS, consensus::tick);
    }

    @Override
    public CompletableFuture<byte[]> propose(byte[] bytes) {
        if (bytes.length > MAX_ENTRY_BYTES) {
            return CompletableFuture.failedFuture(new IllegalArgumentException("the entry is over the limit"));
        }
        if (!isLeader()) {
            return CompletableFuture.failedFuture(refusal("does not lead", false));
        }
        CompletableFuture<byte[]> result = new CompletableFuture<>();
        if (model.wantsComeback(bytes)) {
            Comeback.stage(this);
        }
        submissions.execute(() -> submit(bytes, result));
        return deliver(result, () -> refusal("got no answer in time", true));
    }

    private void submit(byte[] bytes, CompletableFuture<byte[]> result) {
        Leadership leadership = consensus.leadership();
        if (leadership == null || !leadership.isReady() || leadership.isHandingOver()) {
            result.completeExceptionally(refusal("could not reach a majority", true));
        } else if (dice.mishap(0.002)) {
            note(Happening.PROPOSAL_REFUSED, "as too many wait");
            result.completeExceptionally(new RejectedExecutionException("too many writes wait; nothing was written"));
        } else {
            RaftStorage.Entry entry = new RaftStorage.Entry(leadership.term, bytes, null);
            result.exceptionally(failure -> {
                model.noteGivenUp(entry);
                return null;
            });
            leadership.append(entry, result);
            if (dice.mishap(0.002)) {
                result.completeExceptionally(refusal("got no answer", true));
            }
        }
    }

    @Override
    public CompletableFuture<Void> readBarrier() {
        CompletableFuture<Long> index = new CompletableFuture<>();
        if (consensus.leadership() != null && process.isAlive()) {
            index = consensus.leadership().barrier();
        } else if (consensus.leader() == null) {
            index.completeExceptionally(refusal("does not lead", false));
        } else {
            CompletableFuture<Long> told = index;
            tellLeader(leading -> leading.barrierFor(self, told));
        }
        return deliver(index.thenCompose(applier::reaching), () -> refusal("got no answer in time", false));
    }

    @Override
    public boolean isLeader() {
        return announcedTerm != NOT_LEADING && announcedTerm == readyTerm();
    }

    private long readyTerm() {
        Leadership leadership = consensus.leadership();
        return process.isAlive() && leadership != null && leadership.isReady() ? leadership.term : NOT_LEADING;
    }

    void announceLeadership() {
        events.execute(() -> {
            long term = readyTerm();
            if (term != announcedTerm && announcedTerm != NOT_LEADING) {
                announcedTerm = NOT_LEADING;
                note("no longer leads");
                machine.leadershipChanged(false);
            }
            if (term != announcedTerm) {
                announcedTerm = term;
                note("leads term " + term);
                if (hasLed) {
                    note(Happening.LEAD_REGAINED, "");
                }
                hasLed = true;
                submissions.setHeld(false);
                model.noteElection(process.host);
                machine.leadershipChanged(true);
            }
        });
    }

    @Override
    public Optional<String> leader() {
        return Optional.ofNullable(consensus.leader())
                .filter(leader -> !leader.equals(self) || isLeader())
                .map(Member::id);
    }

    /** A fault of the machine fails the whole run instead. */
    @Override
    public CompletableFuture<Void> stopped() {
        return new CompletableFuture<>();
    }

    @Override
    public List<Member> members() {
        List<Member> members = storage.membersAt(consensus.commitIndex());
        return members.contains(self)
                ? members.stream().sorted(Comparator.comparing(Member::id)).toList()
                : List.of();
    }

    @Override
    public CompletableFuture<Void> changeMembers(List<Member> wanted) {
        if (!isLeader()) {
            return CompletableFuture.failedFuture(refusal("does not lead", false));
        }
        return onEventThread(consensus.leadership().changeMembers(wanted).thenAccept(unused -> {}));
    }

    @Override
    public CompletableFuture<Void> handOver(List<String> memberIds) {
        if (!isLeader()) {
            return CompletableFuture.failedFuture(refusal("does not lead", false));
        }
        if (!consensus.leadership().handOver(memberIds)) {
            return CompletableFuture.failedFuture(new IllegalStateException("the lead cannot be handed over now"));
        }
        CompletableFuture<Void> taken = new CompletableFuture<>();
        Runnable cancel = process.every(100, () -> {
            if (leader().filter(memberIds::contains).isPresent() && taken.complete(null)) {
                note(Happening.LEAD_HANDED_OVER, "to " + leader().orElseThrow());
            }
        });
        taken.whenComplete((unused, failure) -> cancel.run());
        return deliver(taken, () -> new IllegalStateException("no member took the lead"));
    }

    /** The leader of this term wants this member to succeed it. */
    void takeOver(long term) {
        if (storage.term == term) {
            consensus.campaign(false);
        }
    }

    @Override
    public CompletableFuture<byte[]> ask(String memberId, byte[] request) {
        CompletableFuture<byte[]> answered = new CompletableFuture<>();
        Optional<Member> peer = consensus.voters().stream()
                .filter(member -> member.id().equals(memberId))
                .findAny();
        if (peer.isEmpty()) {
            return CompletableFuture.failedFuture(new IOException(memberId + " is not a member"));
        }
        send(peer.get(), other -> {
            try {
                byte[] answer = other.answer(request);
                other.send(self, unused -> answered.complete(answer));
            } catch (IOException failure) {
                other.send(self, unused -> answered.completeExceptionally(failure));
            }
        });
        return deliver(answered, () -> new IOException(memberId + " does not answer"));
    }

    byte[] answer(byte[] request) throws IOException {
        byte[] answer = machine.answer(request.clone());
        if (answer.length > MAX_ENTRY_BYTES) {
            throw new IllegalStateException("an answer of " + answer.length + " bytes is over the limit");
        }
        return answer.clone();
    }

    private <T> CompletableFuture<T> deliver(CompletableFuture<T> outcome, Supplier<Exception> timeout) {
        process.schedule(TIMEOUT_SECONDS * 1_000L, () -> {
            if (!outcome.isDone()) {
                outcome.completeExceptionally(timeout.get());
            }
        });
        return onEventThread(outcome);
    }

    private <T> CompletableFuture<T> onEventThread(CompletableFuture<T> outcome) {
        CompletableFuture<T> delivered = new CompletableFuture<>();
        outcome.whenComplete((value, failure) -> events.execute(() -> {
            if (failure == null) {
                delivered.complete(value);
            } else {
                delivered.completeExceptionally(failure instanceof CompletionException ? failure.getCause() : failure);
            }
        }));
        return delivered;
    }

    NotLeaderException refusal(String problem, boolean mayStillCommit) {
        return new NotLeaderException("member " + self.id() + " of " + name + " " + problem, leader(), mayStillCommit);
    }

    void send(Member to, Consumer<ModelGroup> arrival) {
        model.send(this, to, arrival);
    }

    /** The message is dropped if the leader's term is over when it arrives. */
    void tellLeader(Consumer<Leadership> arrival) {
        long term = storage.term;
        send(consensus.leader(), other -> {
            Leadership leadership = other.consensus.leadership();
            if (leadership != null && leadership.term == term) {
                arrival.accept(leadership);
            }
        });
    }

    void note(String text) {
        process.world.trace().note(process, name + " " + text);
    }

    void note(Happening happening, String detail) {
        process.world.trace().note(process, happening, "in " + name + " " + detail);
    }
}
