package io.minke.tablelog.disk;

import io.minke.tablelog.LogEntry;
import io.minke.tablelog.Position;
import io.minke.tablelog.Step;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Appends groups of steps to a log's last segment, one group at a time. */
final class SegmentWriter {
    /** A group that has been written, and is not yet part of the segment. */
    static final class Group {
        private final List<SegmentIndex.Point> points = new ArrayList<>();
        private Segment.End end;

        private Group(Segment.End start) {
            end = start;
        }
    }

    private final Volume volume;
    private final Segment segment;
    private long syncedBytes;

    SegmentWriter(Volume volume, Segment segment) {
        this.volume = volume;
        this.segment = segment;
        this.syncedBytes = segment.headerBytes;
    }

    /** If it fails, the segment is as it was. */
    Group write(List<Step> steps) throws IOException {
        Group group = new Group(segment.end);
        volume.append(segment.path, segment.end.bytes(), sink -> encode(steps, sink, group));
        return group;
    }

    private void encode(List<Step> steps, Volume.Sink sink, Group group) throws IOException {
        RecordWriter records = new RecordWriter(sink, segment.end.bytes(), syncedBytes);
        Position position = segment.end.position();
        for (Step step : steps) {
            if (step.entries().isEmpty()) {
                records.stepEnd(step, null);
            }
            for (LogEntry entry : step.entries()) {
                group.points.add(new SegmentIndex.Point(position, records.position()));
                if (entry.last()) {
                    records.stepEnd(step, entry.rows());
                } else {
                    records.fragment(entry.rows());
                }
                position = position.after(entry.rows().rowCount(), entry.last());
            }
        }
        records.flush();
        group.end = new Segment.End(position, records.position());
    }

    /** Shows a group once it is durable. */
    void commit(Group group) throws IOException {
        syncedBytes = group.end.bytes();
        group.points.forEach(segment.index()::offer);
        segment.end = group.end;
        seal(segment, volume);
    }

    /** Call it when all of the segment is synced. The steps are durable with or without the seal. */
    static void seal(Segment segment, Volume volume) {
        Segment.End end = segment.end;
        if (volume.canTear() && volume.appendUnsynced(segment.path, end.bytes(), RecordWriter.seal(end.bytes()))) {
            segment.end = new Segment.End(end.position(), end.bytes() + RecordHeader.BYTES);
        }
    }

    /** Leaves nothing in the file beyond the segment's end, and nothing that a crash could tear. */
    static void finish(Segment segment, Volume volume) throws IOException {
        volume.append(segment.path, segment.end.bytes(), sink -> {});
    }
}
