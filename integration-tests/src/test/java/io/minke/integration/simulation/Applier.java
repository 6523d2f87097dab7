package io.minke.integration.simulation;

import io.minke.raft.ReplicatedMachine;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;

/** Drives one member's machine: it applies what is committed, late on a follower, and writes and reads snapshots. */
final class Applier {
    private static final int ENTRY_OVERHEAD_BYTES = 40;

    private final ModelGroup group;
    private final RaftStorage storage;
    private final ReplicatedMachine machine;
    private final Dice dice;

    /** What comes before the next entry. Each is an event of its own, so that a crash can fall between two. */
    private final Deque<Runnable> steps = new ArrayDeque<>();

    private final NavigableMap<Long, CompletableFuture<Void>> waiting = new TreeMap<>();
    private long snapshotBytes;
    private long appliedIndex;
    private long catchUpIndex;
    private long bytesSinceSnapshot;
    private boolean snapshotDue;
    private boolean scheduled;

    Applier(ModelGroup group, RaftStorage storage, ReplicatedMachine machine) {
        this.group = group;
        this.storage = storage;
        this.machine = machine;
        this.dice = group.process.world.dice();
    }

    void start(long bytesBetweenSnapshots) throws IOException {
        snapshotBytes = bytesBetweenSnapshots;
        if (storage.snapshot().index() > 0) {
            group.note(
                    Happening.RESTART_FROM_SNAPSHOT, "at " + storage.snapshot().index());
            readSnapshot();
        }
    }

    long appliedIndex() {
        return appliedIndex;
    }

    CompletableFuture<Void> reaching(long index) {
        return index <= appliedIndex
                ? CompletableFuture.completedFuture(null)
                : waiting.computeIfAbsent(index, unused -> new CompletableFuture<>());
    }

    /** Writes no snapshot until the machine has reached this index. The work then runs beside the entries. */
    void holdSnapshots(long index, Runnable work) {
        steps.add(() -> {
            catchUpIndex = index;
            group.process.tasks().execute(work);
        });
        wake();
    }

    void wake() {
        if (!scheduled && (!steps.isEmpty() || appliedIndex < group.consensus.commitIndex())) {
            scheduled = true;
            int lag = group.consensus.leadership() == null && dice.mishap(0.02) ? dice.between(1, 2_000) : 0;
            group.process.schedule(lag + dice.hiccup(), this::takeTurn);
        }
    }

    private void takeTurn() {
        if (!steps.isEmpty()) {
            steps.remove().run();
        } else {
            for (int left = dice.between(1, 8);
                    left > 0 && appliedIndex < group.consensus.commitIndex() && group.process.isAlive();
                    left--) {
                applyNext();
            }
            if (snapshotDue && appliedIndex >= catchUpIndex && dice.chance(0.7)) {
                writeSnapshot();
            }
        }
        scheduled = false;
        wake();
    }

    private void applyNext() {
        long index = appliedIndex + 1;
        RaftStorage.Entry entry = storage.get(index);
        group.model.noteApplied(group, index, entry);
        byte[] result = null;
        bytesSinceSnapshot += ENTRY_OVERHEAD_BYTES;
        if (entry.bytes() != null) {
            result = machine.apply(entry.bytes().clone());
            bytesSinceSnapshot += entry.bytes().length;
            snapshotDue |= machine.wantsSnapshot();
        }
        snapshotDue |= bytesSinceSnapshot >= snapshotBytes;
        advanceTo(index);
        if (group.consensus.leadership() != null) {
            group.consensus.leadership().onApplied(index, entry, result);
        }
        if (entry.members() != null) {
            group.announceLeadership();
        }
    }

    private void advanceTo(long index) {
        appliedIndex = index;
        while (!waiting.isEmpty() && waiting.firstKey() <= index) {
            waiting.pollFirstEntry().getValue().complete(null);
        }
    }

    private void writeSnapshot() {
        snapshotDue = false;
        bytesSinceSnapshot = 0;
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            machine.writeSnapshot(bytes);
        } catch (IOException failure) {
            group.note("cannot write a snapshot: " + failure.getMessage());
            return;
        }
        RaftStorage.Snapshot snapshot = new RaftStorage.Snapshot(
                appliedIndex, storage.termAt(appliedIndex), storage.membersAt(appliedIndex), bytes.toByteArray());
        steps.add(() -> storage.compact(snapshot, dice.between(0, 8)));
        steps.add(machine::snapshotIsDurable);
    }

    /** Gives up the log for a leader's snapshot, unless the log has caught up meanwhile. */
    void install(RaftStorage.Snapshot snapshot, Runnable done) {
        steps.add(() -> {
            if (storage.has(snapshot.index(), snapshot.term()) || group.consensus.leadership() != null) {
                done.run();
                return;
            }
            storage.install(snapshot);
            group.consensus.commit(snapshot.index());
            steps.addFirst(() -> {
                group.note(Happening.CATCH_UP_FROM_SNAPSHOT, "at " + snapshot.index());
                try {
                    readSnapshot();
                } catch (IOException failure) {
                    throw new UncheckedIOException(failure);
                }
                done.run();
            });
        });
        wake();
    }

    private void readSnapshot() throws IOException {
        machine.readSnapshot(new ByteArrayInputStream(storage.snapshot().bytes()));
        bytesSinceSnapshot = 0;
        advanceTo(storage.snapshot().index());
    }
}
