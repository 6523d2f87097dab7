package io.minke.tablelog;

import io.minke.columnar.DataException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/** Keeps entries on the heap, within a budget that a node's tables share. */
public final class MemoryStorage implements LogStorage {
    private final AtomicLong usedByAll;
    private final long limitBytes;
    private HeapEntries entries = new HeapEntries();
    private final Marks marks = new Marks();
    private volatile Extent extent = new Extent(Position.START, Position.START, 0);

    private MemoryStorage(AtomicLong usedByAll, long limitBytes) {
        this.usedByAll = usedByAll;
        this.limitBytes = limitBytes;
    }

    /** Makes storages that together hold at most this many bytes of rows. */
    public static Supplier<LogStorage> sharing(long limitBytes) {
        AtomicLong usedByAll = new AtomicLong();
        return () -> new MemoryStorage(usedByAll, limitBytes);
    }

    @Override
    public void reserve(long bytes) {
        if (usedByAll.addAndGet(bytes) > limitBytes) {
            release(bytes);
            throw new DataException("the stream tables would take more than their " + (limitBytes >> 20)
                    + " MB of memory; drop a table, or give Minke a larger heap");
        }
    }

    @Override
    public void release(long bytes) {
        usedByAll.addAndGet(-bytes);
    }

    @Override
    public synchronized CompletableFuture<Void> store(List<Step> steps) {
        Position end = extent.end();
        long bytes = extent.bytes();
        for (Step step : steps) {
            for (LogEntry entry : step.entries()) {
                entries.add(entry);
                end = end.after(entry.rows().rowCount(), entry.last());
            }
            bytes += step.bytes();
            marks.advance(step.producer(), step.producerSteps());
        }
        extent = new Extent(Position.START, end, bytes);
        return CompletableFuture.completedFuture(null);
    }

    @Override
    public Extent extent() {
        return extent;
    }

    @Override
    public synchronized long stepsOf(String producer) {
        return marks.stepsOf(producer);
    }

    @Override
    public synchronized long seek(long offset) {
        return entries.seek(offset);
    }

    @Override
    public synchronized List<LogEntry> read(long index) {
        return entries.read(index);
    }

    @Override
    public synchronized long delete() {
        long held = extent.bytes();
        entries = new HeapEntries();
        extent = new Extent(extent.end(), extent.end(), 0);
        release(held);
        return held;
    }
}
