package io.minke.integration.simulation;

import io.minke.raft.Member;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** One member's part in elections, with a pre-vote, and its part as a follower. */
final class Consensus {
    static final int TICK_MILLIS = 200;
    private static final int LEAST_TIMEOUT_MILLIS = 1_000;

    /** A trial asks who would vote in the term, and changes nothing. */
    private record Ballot(Member candidate, long term, long lastIndex, long lastTerm, boolean trial) {}

    private final ModelGroup group;
    private final RaftStorage storage;
    private final World world;
    private final Set<Member> votes = new HashSet<>();
    private Ballot ballot;
    private Leadership leadership;
    private Member leader;
    private long commitIndex;
    private long electionMillis;
    private long heardMillis = -LEAST_TIMEOUT_MILLIS;

    Consensus(ModelGroup group, RaftStorage storage) {
        this.group = group;
        this.storage = storage;
        this.world = group.process.world;
        this.commitIndex = storage.snapshot().index();
        postponeElection();
    }

    /** Null unless it has won the latest election that it knows of. */
    Leadership leadership() {
        return leadership;
    }

    /** Null if none is known. */
    Member leader() {
        return leader;
    }

    long commitIndex() {
        return commitIndex;
    }

    /** A change of members counts from when it is logged. */
    List<Member> voters() {
        return storage.membersAt(storage.lastIndex());
    }

    boolean isMajority(Predicate<Member> agrees) {
        List<Member> voters = voters();
        return 2 * voters.stream().filter(agrees).count() > voters.size();
    }

    void tick() {
        if (leadership != null) {
            leadership.tick();
        } else if (world.nowMillis() >= electionMillis) {
            campaign(true);
        }
    }

    private void postponeElection() {
        electionMillis = world.nowMillis() + world.dice().between(LEAST_TIMEOUT_MILLIS, 2_000 - TICK_MILLIS);
    }

    void campaign(boolean trial) {
        postponeElection();
        leader = null;
        if (!voters().contains(group.self)) {
            return;
        }
        long last = storage.lastIndex();
        Ballot asked = new Ballot(group.self, storage.term + 1, last, storage.termAt(last), trial);
        if (!trial) {
            observe(asked.term);
        }
        ballot = asked;
        votes.clear();
        for (Member voter : voters()) {
            if (!voter.equals(group.self)) {
                group.send(voter, other -> other.consensus.onBallot(asked));
            }
        }
        if (!trial) {
            storage.votedFor = group.self.id();
        }
        onVote(asked, group.self);
    }

    private void onBallot(Ballot asked) {
        long lastTerm = storage.termAt(storage.lastIndex());
        boolean granted =
                asked.lastTerm > lastTerm || (asked.lastTerm == lastTerm && asked.lastIndex >= storage.lastIndex());
        if (asked.trial) {
            granted &= asked.term > storage.term
                    && leadership == null
                    && world.nowMillis() - heardMillis >= LEAST_TIMEOUT_MILLIS;
        } else {
            observe(asked.term);
            granted &= asked.term == storage.term && storage.votedFor == null;
            if (granted) {
                storage.votedFor = asked.candidate.id();
                postponeElection();
            }
        }
        if (granted) {
            group.send(asked.candidate, other -> other.consensus.onVote(asked, group.self));
        } else {
            tellTerm(asked.candidate);
        }
    }

    private void onVote(Ballot asked, Member voter) {
        if (!asked.equals(ballot) || !votes.add(voter) || !isMajority(votes::contains)) {
            return;
        }
        ballot = null;
        if (asked.trial) {
            campaign(false);
        } else {
            leader = group.self;
            leadership = new Leadership(group, storage);
            leadership.begin();
        }
    }

    private void tellTerm(Member behind) {
        long term = storage.term;
        group.send(behind, other -> other.consensus.observe(term));
    }

    private void observe(long term) {
        if (term > storage.term) {
            storage.term = term;
            storage.votedFor = null;
            stepDown();
        }
    }

    void stepDown() {
        ballot = null;
        leader = null;
        if (leadership != null) {
            Leadership ended = leadership;
            leadership = null;
            postponeElection();
            ended.end();
        }
    }

    /** Returns whether the sender is the leader of the latest term. */
    private boolean follow(Member sender, long term) {
        if (term < storage.term) {
            tellTerm(sender);
            return false;
        }
        observe(term);
        ballot = null;
        leader = sender;
        heardMillis = world.nowMillis();
        postponeElection();
        return true;
    }

    void onEntries(Leadership.Entries sent) {
        if (!follow(sent.leader(), sent.term())) {
            return;
        }
        if (!storage.has(sent.afterIndex(), sent.afterTerm())) {
            long hint = Math.min(storage.lastIndex(), Math.max(commitIndex, sent.afterIndex() - 8));
            group.tellLeader(leading -> leading.onMismatch(group.self, hint));
            return;
        }
        long index = sent.afterIndex();
        for (RaftStorage.Entry entry : sent.entries()) {
            if (!storage.has(++index, entry.term())) {
                storage.put(index, entry);
            }
        }
        long matched = index;
        commit(Math.min(sent.commitIndex(), matched));
        group.tellLeader(leading -> leading.onMatch(group.self, matched));
    }

    void onSnapshot(Member sender, long term, RaftStorage.Snapshot snapshot) {
        if (!follow(sender, term)) {
            return;
        }
        boolean has = storage.has(snapshot.index(), snapshot.term());
        if (!has) {
            group.catchUp.begin(sender, snapshot);
        }
        group.tellLeader(leading -> leading.onMatch(group.self, has ? snapshot.index() : 0));
    }

    void commit(long index) {
        if (index > commitIndex) {
            commitIndex = index;
            group.applier.wake();
        }
    }
}
