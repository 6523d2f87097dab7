package io.minke.integration.simulation;

import io.minke.raft.Member;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** One term of one leader: it copies its log to the others, commits, changes the members and hands over. */
final class Leadership {
    private static final int HAND_OVER_MILLIS = 3_000;

    record Entries(
            Member leader,
            long term,
            long afterIndex,
            long afterTerm,
            List<RaftStorage.Entry> entries,
            long commitIndex) {}

    private static final class Follower {
        long sentAfter;
        long matched;
        int silentTicks;
        boolean awaited;
    }

    final long term;
    private final ModelGroup group;
    private final RaftStorage storage;
    private final Consensus consensus;
    private final Dice dice;
    private final long firstIndex;

    /** Counted in ticks, so that a leader that was paused has all of it left when it wakes. */
    private final int patienceTicks;

    private final Map<Member, Follower> followers = new LinkedHashMap<>();
    private final Map<Long, CompletableFuture<byte[]>> pending = new TreeMap<>();
    private List<Member> wanted;
    private CompletableFuture<byte[]> change;
    private Member heir;

    Leadership(ModelGroup group, RaftStorage storage) {
        this.group = group;
        this.storage = storage;
        this.consensus = group.consensus;
        this.dice = group.process.world.dice();
        this.term = storage.term;
        this.firstIndex = storage.lastIndex() + 1;
        this.patienceTicks = dice.between(2_000, 8_000) / Consensus.TICK_MILLIS;
    }

    void begin() {
        consensus.voters().forEach(this::track);
        append(new RaftStorage.Entry(term, null, consensus.voters()), new CompletableFuture<>());
    }

    private void track(Member member) {
        if (!member.equals(group.self) && !followers.containsKey(member)) {
            Follower follower = new Follower();
            follower.sentAfter = storage.lastIndex();
            followers.put(member, follower);
        }
    }

    boolean isReady() {
        return group.applier.appliedIndex() >= firstIndex;
    }

    boolean isHandingOver() {
        return heir != null;
    }

    void append(RaftStorage.Entry entry, CompletableFuture<byte[]> result) {
        storage.put(storage.lastIndex() + 1, entry);
        pending.put(storage.lastIndex(), result);
        followers.forEach((member, follower) -> {
            if (!follower.awaited) {
                replicate(member, follower);
            }
        });
        advanceCommit();
    }

    /** Completes with an index that covers all that was committed before. */
    CompletableFuture<Long> barrier() {
        CompletableFuture<byte[]> applied = new CompletableFuture<>();
        append(new RaftStorage.Entry(term, null, null), applied);
        long index = storage.lastIndex();
        return applied.thenApply(unused -> index);
    }

    void barrierFor(Member follower, CompletableFuture<Long> told) {
        CompletableFuture<Void> unused =
                barrier().thenAccept(index -> group.send(follower, other -> told.complete(index)));
    }

    void tick() {
        followers.forEach((member, follower) -> {
            follower.silentTicks++;
            replicate(member, follower);
        });
        giveUpSilentNewcomer();
        if (!consensus.isMajority(this::isHeard)) {
            consensus.stepDown();
        }
    }

    private boolean isHeard(Member member) {
        return member.equals(group.self) || followers.get(member).silentTicks < patienceTicks;
    }

    private void replicate(Member member, Follower follower) {
        follower.awaited = true;
        long after = follower.sentAfter;
        if (after < storage.purgedIndex()) {
            RaftStorage.Snapshot snapshot = storage.snapshot();
            group.send(member, other -> other.consensus.onSnapshot(group.self, term, snapshot));
            return;
        }
        List<RaftStorage.Entry> some = storage.after(after, dice.between(1, 32));
        Entries entries = new Entries(group.self, term, after, storage.termAt(after), some, consensus.commitIndex());
        group.send(member, other -> other.consensus.onEntries(entries));
    }

    void onMismatch(Member member, long hint) {
        Follower follower = followers.get(member);
        if (follower != null) {
            follower.silentTicks = 0;
            if (hint < follower.sentAfter && hint >= follower.matched) {
                follower.sentAfter = hint;
                replicate(member, follower);
            }
        }
    }

    void onMatch(Member member, long index) {
        Follower follower = followers.get(member);
        if (follower == null) {
            return;
        }
        follower.silentTicks = 0;
        follower.awaited = index < storage.lastIndex();
        if (index > follower.matched) {
            follower.matched = index;
            follower.sentAfter = index;
            if (follower.awaited) {
                replicate(member, follower);
            }
            advanceCommit();
        }
        if (member.equals(heir) && index == storage.lastIndex()) {
            group.send(member, other -> other.takeOver(term));
        }
        logChangeOnceCaughtUp();
    }

    private void advanceCommit() {
        for (long index = storage.lastIndex(); index > consensus.commitIndex() && index >= firstIndex; index--) {
            long wantedIndex = index;
            if (consensus.isMajority(voter -> hasReached(voter, wantedIndex))) {
                consensus.commit(index);
            }
        }
    }

    private boolean hasReached(Member member, long index) {
        return member.equals(group.self) || followers.get(member).matched >= index;
    }

    void onApplied(long index, RaftStorage.Entry entry, byte[] result) {
        CompletableFuture<byte[]> proposal = pending.remove(index);
        if (proposal == null) {
            return;
        }
        proposal.complete(result);
        if (entry.members() != null) {
            followers.keySet().retainAll(entry.members());
        }
    }

    CompletableFuture<byte[]> changeMembers(List<Member> members) {
        List<Member> voters = consensus.voters();
        long differences = Stream.concat(voters.stream(), members.stream())
                .filter(member -> voters.contains(member) != members.contains(member))
                .count();
        if (differences > 1 || !members.contains(group.self) || isChanging()) {
            return CompletableFuture.failedFuture(
                    new IllegalStateException("cannot change from " + voters + " to " + members + " now"));
        }
        CompletableFuture<byte[]> result = new CompletableFuture<>();
        change = result;
        wanted = List.copyOf(members);
        wanted.forEach(this::track);
        logChangeOnceCaughtUp();
        return result;
    }

    private boolean isChanging() {
        return change != null && !change.isDone();
    }

    private void giveUpSilentNewcomer() {
        Predicate<Member> isNew = member -> !consensus.voters().contains(member);
        if (wanted != null && wanted.stream().filter(isNew).anyMatch(member -> !isHeard(member))) {
            wanted = null;
            followers.keySet().removeIf(isNew);
            change.completeExceptionally(new IllegalStateException("the new member is silent"));
        }
    }

    private void logChangeOnceCaughtUp() {
        if (wanted != null
                && wanted.stream()
                        .allMatch(member ->
                                consensus.voters().contains(member) || hasReached(member, consensus.commitIndex()))) {
            RaftStorage.Entry entry = new RaftStorage.Entry(term, null, wanted);
            wanted = null;
            append(entry, change);
        }
    }

    /** Takes no entries for a while, and has the best of these members call an election, if it can. */
    boolean handOver(List<String> memberIds) {
        if (isChanging()) {
            return false;
        }
        heir = consensus.voters().stream()
                .filter(member -> memberIds.contains(member.id()) && followers.containsKey(member))
                .max(Comparator.comparingLong(member -> followers.get(member).matched))
                .orElse(null);
        group.process.schedule(HAND_OVER_MILLIS, () -> heir = null);
        return heir != null;
    }

    void end() {
        pending.values().forEach(result -> result.completeExceptionally(group.refusal("lost the lead", true)));
        if (change != null) {
            change.completeExceptionally(group.refusal("lost the lead", true));
        }
        wanted = null;
        group.announceLeadership();
    }
}
