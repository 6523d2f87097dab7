package io.minke.tablelog;

import io.minke.columnar.BatchCollector;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** The entries of a log in memory: large ones by reference, and runs of small steps packed together. Its owner locks it. */
final class HeapEntries {
    private static final int SMALL_ROWS = 64;
    private static final int PACKED_STEPS = 64;

    private record Run(long firstIndex, long firstOffset, List<LogEntry> entries) {}

    private final List<Run> runs = new ArrayList<>();
    /** The last run, while it is of small steps and has room for more. */
    private @Nullable List<LogEntry> open;

    private @Nullable BatchCollector packer;
    private boolean betweenSteps = true;
    private long count;

    void add(LogEntry entry) {
        boolean small = betweenSteps && entry.last() && entry.rows().rowCount() <= SMALL_ROWS;
        betweenSteps = entry.last();
        if (!small) {
            open = null;
            runs.add(new Run(count, entry.firstOffset(), List.of(entry)));
        } else if (open == null) {
            open = new ArrayList<>(List.of(entry));
            runs.add(new Run(count, entry.firstOffset(), open));
        } else {
            open.add(entry);
        }
        count++;
        if (open != null && open.size() == PACKED_STEPS) {
            try {
                runs.set(
                        runs.size() - 1,
                        new Run(count - PACKED_STEPS, open.get(0).firstOffset(), pack(open)));
            } catch (OutOfMemoryError noRoom) {
                // The steps can stay as they are. The packer may hold some of their rows.
                packer = null;
            }
            open = null;
        }
    }

    private PackedSteps pack(List<LogEntry> steps) {
        LogEntry first = steps.get(0);
        if (packer == null) {
            packer = new BatchCollector(first.rows().schema(), false);
        }
        int[] ends = new int[steps.size()];
        for (int step = 0, rows = 0; step < ends.length; step++) {
            packer.add(steps.get(step).rows());
            rows += steps.get(step).rows().rowCount();
            ends[step] = rows;
        }
        return new PackedSteps(first, packer.take(), ends);
    }

    /** The index of an entry at or a little before the one that holds a row. */
    long seek(long offset) {
        return runs.isEmpty() ? 0 : runAt(Run::firstOffset, offset).firstIndex;
    }

    /** Empty if there is no such entry. */
    List<LogEntry> read(long index) {
        if (index >= count) {
            return List.of();
        }
        Run run = runAt(Run::firstIndex, index);
        return List.of(run.entries.get((int) (index - run.firstIndex)));
    }

    /** The last run that starts at or before a value. */
    private Run runAt(ToLongFunction<Run> coordinate, long value) {
        int high = runs.size();
        // Most readers keep up.
        int low = coordinate.applyAsLong(runs.get(high - 1)) <= value ? high - 1 : 0;
        while (high - low > 1) {
            int middle = (low + high) >>> 1;
            if (coordinate.applyAsLong(runs.get(middle)) <= value) {
                low = middle;
            } else {
                high = middle;
            }
        }
        return runs.get(low);
    }
}
