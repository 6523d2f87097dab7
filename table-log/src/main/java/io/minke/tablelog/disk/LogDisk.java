package io.minke.tablelog.disk;

import io.minke.columnar.Schema;
import io.minke.tablelog.LogException;
import io.minke.tablelog.LogException.Kind;
import io.minke.tablelog.Marks;
import io.minke.tablelog.Position;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** What the logs on one disk share: the threads that write, a cache, and a bound on rows that are not yet written. */
public final class LogDisk {
    /**
     * Sizes, in bytes.
     *
     * @param cacheBytes for the rows that were written last
     * @param unwrittenBytes for the rows of steps that are unfinished or wait for the disk
     * @param segmentBytes a segment of this size takes no further group of steps
     */
    public record Limits(long cacheBytes, long unwrittenBytes, long segmentBytes) {}

    final Volume volume;
    final Executor writers;
    final Clock clock;
    final Consumer<String> warnings;
    final Limits limits;
    final EntryCache cache;
    private final AtomicLong unwritten;

    public LogDisk(Disk disk, Executor writers, Clock clock, Consumer<String> warnings, Limits limits) {
        this.volume = new LocalVolume(disk);
        this.writers = writers;
        this.clock = clock;
        this.warnings = warnings;
        this.limits = limits;
        this.cache = new EntryCache(limits.cacheBytes);
        this.unwritten = new AtomicLong();
    }

    /** For the logs of another volume, within the same cache and bounds. */
    public LogDisk(LogDisk other, Volume volume) {
        this.volume = volume;
        this.writers = other.writers;
        this.clock = other.clock;
        this.warnings = other.warnings;
        this.limits = other.limits;
        this.cache = other.cache;
        this.unwritten = other.unwritten;
    }

    public Volume volume() {
        return volume;
    }

    /** Begins an empty log, in a directory that has none. */
    public DiskStorage create(Path directory, Schema schema) {
        try {

            Segment first = Segment.create(volume, directory, 0, Position.START, clock.millis(), new Marks());
            return new DiskStorage(this, directory, schema, List.of(first), new Marks());
        } catch (IOException failure) {
            throw StoredFiles.unwritable(directory, failure);
        }
    }

    /** Opens the log in a directory, if there is one, and cuts off a torn tail. */
    public Optional<DiskStorage> open(Path directory, Schema schema) {
        try {
            Marks marks = new Marks();
            List<Segment> segments = Recovery.open(directory, marks, this);
            return segments.isEmpty()
                    ? Optional.empty()
                    : Optional.of(new DiskStorage(this, directory, schema, segments, marks));
        } catch (IOException failure) {
            throw StoredFiles.unreadable(directory, failure);
        } catch (LogException failure) {
            throw volume.explain(failure);
        }
    }

    public long cachedBytes() {
        return cache.bytes();
    }

    void reserve(long bytes) {
        if (unwritten.addAndGet(bytes) > limits.unwrittenBytes) {
            release(bytes);
            throw new LogException(
                    Kind.NO_ROOM,
                    "the rows that wait to be written would take more than their " + (limits.unwrittenBytes >> 20)
                            + " MB of memory; append fewer rows at a time, or give the data node a larger heap");
        }
    }

    void release(long bytes) {
        unwritten.addAndGet(-bytes);
    }
}
