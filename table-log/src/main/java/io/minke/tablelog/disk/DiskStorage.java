package io.minke.tablelog.disk;

import io.minke.columnar.Schema;
import io.minke.tablelog.Extent;
import io.minke.tablelog.LogEntry;
import io.minke.tablelog.LogException;
import io.minke.tablelog.LogException.Kind;
import io.minke.tablelog.LogStorage;
import io.minke.tablelog.Marks;
import io.minke.tablelog.Position;
import io.minke.tablelog.Step;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.ToLongFunction;

/** A log as a directory of segments. It has no thread and no open file of its own. */
public final class DiskStorage implements LogStorage {
    /** A segment that takes no more steps, and when it stopped taking them. */
    public record ClosedSegment(Position end, long bytes, long closedMillis) {}

    private final LogDisk shared;
    private final Path directory;
    private final Schema schema;

    /** Changed under both locks. */
    private final Marks marks;

    /** Held through whatever changes the files, so that {@code this} is never held while the disk works. */
    private final Object writing = new Object();

    private SegmentWriter writer;
    private boolean deleted;
    /** Whether a group has been written that is not yet part of its segment. */
    private boolean unsettled;

    /** Whether the next segment's file may exist. After a restart it would hide what was added to this one. */
    private boolean rolling;

    private volatile List<Segment> segments;
    private volatile Extent extent;

    DiskStorage(LogDisk shared, Path directory, Schema schema, List<Segment> segments, Marks marks) {
        this.shared = shared;
        this.directory = directory;
        this.schema = schema;
        this.marks = marks;
        this.segments = List.copyOf(segments);
        this.writer = new SegmentWriter(shared.volume, lastOf(segments));
        this.extent = extentOf(segments);
    }

    private static Segment lastOf(List<Segment> segments) {
        return segments.get(segments.size() - 1);
    }

    private static Extent extentOf(List<Segment> segments) {
        long bytes = 0;
        for (Segment segment : segments) {
            bytes += segment.end.bytes();
        }
        return new Extent(segments.get(0).start, lastOf(segments).end.position(), bytes);
    }

    @Override
    public void reserve(long bytes) {
        shared.reserve(bytes);
    }

    @Override
    public void release(long bytes) {
        shared.release(bytes);
    }

    @Override
    public CompletableFuture<Void> store(List<Step> steps) {
        CompletableFuture<Void> stored = new CompletableFuture<>();
        shared.writers.execute(() -> attempt(stored, () -> {
            SegmentWriter.Group group = write(steps);
            CompletableFuture<Void> unused = shared.volume
                    .settled()
                    .whenComplete((settled, failure) -> attempt(stored, () -> {
                        if (failure == null) {
                            commit(group, steps);
                            stored.complete(null);
                        } else {
                            stored.completeExceptionally(failure);
                        }
                    }));
        }));
        return stored;
    }

    private interface FileWork {
        void run() throws IOException;
    }

    private void attempt(CompletableFuture<Void> stored, FileWork work) {
        try {
            work.run();
        } catch (IOException failure) {
            stored.completeExceptionally(StoredFiles.unwritable(directory, failure));
        } catch (RuntimeException | OutOfMemoryError failure) {
            stored.completeExceptionally(failure);
        }
    }

    private SegmentWriter.Group write(List<Step> steps) throws IOException {
        synchronized (writing) {
            if (deleted) {
                throw new LogException(Kind.DROPPED, "the table was dropped");
            }
            Segment last = lastOf(segments);
            if (last.end.bytes() - last.headerBytes >= shared.limits.segmentBytes() || rolling) {
                roll();
            }
            SegmentWriter.Group group = writer.write(steps);
            unsettled = true;
            return group;
        }
    }

    private void commit(SegmentWriter.Group group, List<Step> steps) throws IOException {
        synchronized (writing) {
            unsettled = false;
            writer.commit(group);
            long index = extent.end().entries();
            for (Step step : steps) {
                for (LogEntry entry : step.entries()) {
                    shared.cache.add(this, index++, entry);
                }
                release(step.bytes());
            }
            synchronized (this) {
                steps.forEach(step -> marks.advance(step.producer(), step.producerSteps()));
                extent = extentOf(segments);
            }
        }
    }

    private void roll() throws IOException {
        Segment last = lastOf(segments);
        SegmentWriter.finish(last, shared.volume);
        rolling = true;
        Segment next = Segment.create(
                shared.volume, directory, last.number + 1, last.end.position(), shared.clock.millis(), marks);
        rolling = false;
        List<Segment> longer = new ArrayList<>(segments);
        longer.add(next);
        writer = new SegmentWriter(shared.volume, next);
        segments = longer;
        extent = extentOf(longer);
    }

    /** Closes the last segment if it has steps and was begun by this time, so that a slow table's rows can expire. */
    public void closeSegmentBegunBy(long millis) {
        synchronized (writing) {
            Segment last = lastOf(segments);
            if (!deleted && !unsettled && last.createdMillis <= millis && last.end.bytes() > last.headerBytes) {
                try {
                    roll();
                } catch (IOException failure) {
                    throw StoredFiles.unwritable(directory, failure);
                }
            }
        }
    }

    /** Oldest first. */
    public List<ClosedSegment> closedSegments() {
        List<Segment> all = segments;
        List<ClosedSegment> closed = new ArrayList<>();
        for (int index = 1; index < all.size(); index++) {
            Segment next = all.get(index);
            closed.add(new ClosedSegment(next.start, all.get(index - 1).end.bytes(), next.createdMillis));
        }
        return closed;
    }

    /** Deletes the oldest segment, which must be closed. */
    public void deleteOldestSegment() {
        synchronized (writing) {
            if (deleted) {
                return;
            }
            List<Segment> before = segments;
            // Readers learn first, so that they take a missing file for expiry and not for damage.
            List<Segment> rest = List.copyOf(before.subList(1, before.size()));
            extent = extentOf(rest);
            segments = rest;
            Path oldest = before.get(0).path;
            try {
                shared.volume.delete(oldest);
            } catch (IOException failure) {
                segments = before;
                extent = extentOf(before);
                throw StoredFiles.unwritable(directory, failure);
            }
        }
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
    public long seek(long offset) {
        Segment segment = segmentAt(Position::rows, offset);
        try {
            return segment.index()
                    .blockAt(Position::rows, offset)
                    .start()
                    .position()
                    .entries();
        } catch (IOException failure) {
            requireExpired(segment, failure);
            return segment.start.entries();
        } catch (LogException failure) {
            throw shared.volume.explain(failure);
        }
    }

    @Override
    public List<LogEntry> read(long index) {
        Segment segment = segmentAt(Position::entries, index);
        if (index < segment.start.entries()) {
            return List.of();
        }
        LogEntry cached = shared.cache.get(this, index);
        if (cached != null) {
            return List.of(cached);
        }
        try {
            return segment.read(index, schema);
        } catch (IOException failure) {
            requireExpired(segment, failure);
            return List.of();
        } catch (LogException failure) {
            throw shared.volume.explain(failure);
        }
    }

    private void requireExpired(Segment segment, IOException failure) {
        synchronized (writing) {
            if (!deleted && segments.contains(segment)) {
                throw shared.volume.explain(StoredFiles.unreadable(segment.path, failure));
            }
        }
    }

    /** The last segment that starts at or before a value of a coordinate, or else the first. */
    private Segment segmentAt(ToLongFunction<Position> coordinate, long value) {
        List<Segment> all = segments;
        int index = all.size() - 1;
        while (index > 0 && coordinate.applyAsLong(all.get(index).start) > value) {
            index--;
        }
        return all.get(index);
    }

    /** Stops using its files. Removing the directory is for whoever chose it. */
    @Override
    public long delete() {
        synchronized (writing) {
            deleted = true;
        }
        shared.cache.removeAll(this);
        return 0;
    }
}
