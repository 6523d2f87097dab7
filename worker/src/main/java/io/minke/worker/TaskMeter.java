package io.minke.worker;

import io.minke.proto.CheckpointPart;
import io.minke.proto.EngineStatistics;
import io.minke.proto.TaskStatistics;
import java.util.List;
import java.util.function.Supplier;

/** What a task has done. The task writes it, and any thread may read it without waiting for the task's work. */
final class TaskMeter {
    private static final long SIZING_NANOS = 250_000_000;

    private final Supplier<List<EngineStatistics>> engines;
    private final TaskStatistics.Builder totals = TaskStatistics.newBuilder();
    private volatile boolean asked;
    private boolean blocked;

    private long blockedSinceNanos;
    private long sizedNanos = System.nanoTime() - SIZING_NANOS;

    TaskMeter(CheckpointPart place, long epoch, Supplier<List<EngineStatistics>> engines) {
        this.engines = engines;
        totals.setTask(place.getTask())
                .setRegion(place.getRegion().getRegion())
                .setTable(place.getRegion().getTable())
                .setEpoch(epoch);
    }

    void took(Fragment fragment, long startedNanos) {
        long now = System.nanoTime();
        synchronized (this) {
            totals.setRows(totals.getRows() + fragment.rowCount())
                    .setFragments(totals.getFragments() + 1)
                    .setBusyNanos(totals.getBusyNanos() + now - startedNanos)
                    .setOffset(fragment.firstOffset());
        }
        if (now - sizedNanos >= SIZING_NANOS) {
            sizeEngines();
        }
    }

    void setBlocked(boolean hasNoRoom) {
        if (hasNoRoom != blocked) {
            synchronized (this) {
                long now = System.nanoTime();
                totals.setBlockedNanos(blockedNanos(now));
                blocked = hasNoRoom;
                blockedSinceNanos = now;
            }
        }
    }

    private long blockedNanos(long now) {
        return totals.getBlockedNanos() + (blocked ? now - blockedSinceNanos : 0);
    }

    /** Engines may be looked at only between fragments, so a reader leaves a request for the next one. */
    void answerReaders() {
        if (asked) {
            sizeEngines();
        }
    }

    private void sizeEngines() {
        asked = false;
        sizedNanos = System.nanoTime();
        List<EngineStatistics> sizes = engines.get();
        synchronized (this) {
            totals.clearEngines().addAllEngines(sizes);
        }
    }

    synchronized TaskStatistics.Builder read() {
        asked = true;
        return totals.clone().setBlockedNanos(blockedNanos(System.nanoTime()));
    }
}
