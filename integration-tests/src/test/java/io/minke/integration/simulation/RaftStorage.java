package io.minke.integration.simulation;

import io.minke.raft.Member;
import java.util.ArrayList;
import java.util.List;

/** What one member of one group has on its disk. Indexes count from 1. */
final class RaftStorage {
    /** For the machine if it has bytes, a change of members if it has those, and otherwise a barrier. */
    record Entry(long term, byte[] bytes, List<Member> members) {}

    record Snapshot(long index, long term, List<Member> members, byte[] bytes) {}

    long term;
    String votedFor;

    /** Before the first real one, it has the index 0 and only names the founders. */
    private Snapshot snapshot;

    private final List<Entry> entries = new ArrayList<>();
    private long purgedIndex;
    private long purgedTerm;

    RaftStorage(List<Member> founders) {
        snapshot = new Snapshot(0, 0, founders, null);
    }

    Snapshot snapshot() {
        return snapshot;
    }

    long purgedIndex() {
        return purgedIndex;
    }

    long lastIndex() {
        return purgedIndex + entries.size();
    }

    Entry get(long index) {
        return entries.get((int) (index - purgedIndex - 1));
    }

    long termAt(long index) {
        return index == purgedIndex ? purgedTerm : get(index).term;
    }

    /** What has been purged was committed, and so agrees with any leader. */
    boolean has(long index, long entryTerm) {
        return index <= purgedIndex || (index <= lastIndex() && termAt(index) == entryTerm);
    }

    List<Entry> after(long index, int limit) {
        int from = (int) (index - purgedIndex);
        return List.copyOf(entries.subList(from, Math.min(entries.size(), from + limit)));
    }

    List<Member> membersAt(long index) {
        for (long at = index; at > snapshot.index; at--) {
            if (get(at).members != null) {
                return get(at).members;
            }
        }
        return snapshot.members;
    }

    /** Replaces the entries from this index on. */
    void put(long index, Entry entry) {
        entries.subList((int) (index - purgedIndex - 1), entries.size()).clear();
        entries.add(entry);
    }

    /** Keeps a few of the entries that the snapshot covers, for a member that is only just behind. */
    void compact(Snapshot own, int kept) {
        snapshot = own;
        long index = Math.max(purgedIndex, own.index - kept);
        purgedTerm = termAt(index);
        entries.subList(0, (int) (index - purgedIndex)).clear();
        purgedIndex = index;
    }

    void install(Snapshot leaders) {
        snapshot = leaders;
        entries.clear();
        purgedIndex = leaders.index;
        purgedTerm = leaders.term;
    }
}
