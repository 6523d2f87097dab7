package io.minke.tablelog;

import io.minke.columnar.Batch;
import java.util.AbstractList;

/**
 * Consecutive steps of one fragment each, in one batch. By itself a small step is mostly the objects around its columns,
 * which the collector would have to trace for as long as the table lives.
 */
final class PackedSteps extends AbstractList<LogEntry> {
    private final long firstStep;
    private final long firstOffset;
    private final Batch rows;
    private final int[] ends;

    /** {@code ends} has, for each step, how many of the rows are its own or come before it. */
    PackedSteps(LogEntry first, Batch rows, int[] ends) {
        this.firstStep = first.step();
        this.firstOffset = first.firstOffset();
        this.rows = rows;
        this.ends = ends;
    }

    @Override
    public LogEntry get(int index) {
        int start = index == 0 ? 0 : ends[index - 1];
        return new LogEntry(firstStep + index, true, firstOffset + start, rows.slice(start, ends[index]));
    }

    @Override
    public int size() {
        return ends.length;
    }
}
