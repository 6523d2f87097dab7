package io.minke.tablelog.disk;

import io.minke.columnar.Batch;
import io.minke.columnar.BatchCodec;
import io.minke.columnar.DataException;
import io.minke.columnar.Schema;
import io.minke.tablelog.LogEntry;
import io.minke.tablelog.LogException;
import io.minke.tablelog.Marks;
import io.minke.tablelog.Position;
import io.minke.tablelog.disk.SegmentIndex.Block;
import io.minke.tablelog.disk.SegmentIndex.Point;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One file of a log: where it starts and the marks at that place, then whole steps. */
final class Segment {
    static final Pattern NAME = Pattern.compile("\\d{18}\\.log");
    private static final String MAGIC = "MNKL";
    private static final int MAX_POSITION_BITS = 62;

    /** How much of the file is committed, and where in the log that is. */
    record End(Position position, long bytes) {}

    final Path path;
    final long number;
    final Position start;
    final long createdMillis;
    final long headerBytes;
    volatile End end;

    /** A segment that was closed before the log was opened is indexed when it is first read. */
    private @Nullable SegmentIndex index;

    private Segment(Path path, long number, Position start, long createdMillis, int headerLength) {
        this.path = path;
        this.number = number;
        this.start = start;
        this.createdMillis = createdMillis;
        this.headerBytes = StoredFiles.BLOCK_OVERHEAD + (long) headerLength;
        this.end = new End(start, headerBytes);
    }

    static Path pathOf(Path directory, long number) {
        String digits = Long.toString(number);
        return directory.resolve("0".repeat(18 - digits.length()) + digits + ".log");
    }

    static Segment create(Volume volume, Path directory, long number, Position start, long nowMillis, Marks marks)
            throws IOException {
        ByteArrayOutputStream header = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(header);
        for (long field : new long[] {number, start.entries(), start.steps(), start.rows(), nowMillis}) {
            out.writeLong(field);
        }
        marks.writeTo(out);
        Segment segment = new Segment(pathOf(directory, number), number, start, nowMillis, header.size());
        volume.replace(segment.path, StoredFiles.block(MAGIC, header.toByteArray()));
        segment.beginIndex();
        return segment;
    }

    /** Reads only the header. The caller sets {@link #end}. */
    static Segment open(Path path, @Nullable Marks marks) throws IOException {
        byte[] header = StoredFiles.read(path, MAGIC);
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(header));
        long number = in.readLong();
        Position start = new Position(in.readLong(), in.readLong(), in.readLong());
        if ((number | start.entries() | start.steps() | start.rows()) >>> MAX_POSITION_BITS != 0) {
            throw StoredFiles.damaged(path, "its header gives a position that no log can reach");
        }
        Segment segment = new Segment(path, number, start, in.readLong(), header.length);
        if (marks != null) {
            marks.readFrom(in);
        }
        return segment;
    }

    /** For a caller that will offer it every entry. */
    synchronized SegmentIndex beginIndex() {
        index = new SegmentIndex(new Point(start, headerBytes));
        return index;
    }

    synchronized SegmentIndex index() throws IOException {
        if (index == null) {
            SegmentIndex built = new SegmentIndex(new Point(start, headerBytes));
            Position position = start;
            try (RecordReader reader = new RecordReader(path, headerBytes, end.bytes)) {
                while (reader.position() < end.bytes) {
                    built.offer(new Point(position, reader.position()));
                    position = after(position, next(reader));
                }
            }
            if (!position.equals(end.position)) {
                throw StoredFiles.damaged(
                        path,
                        "it ends at offset " + position.rows() + ", and the next segment starts at "
                                + end.position.rows());
            }
            index = built;
        }
        return index;
    }

    static Position after(Position position, RecordReader.Stored stored) {
        int rowCount = stored.header().rowCount();
        return rowCount == 0 ? position : position.after(rowCount, stored.endsStep());
    }

    /** An entry of this segment, and the rest of its block. */
    List<LogEntry> read(long wanted, Schema schema) throws IOException {
        long committedBytes = end.bytes;
        Block block = index().blockAt(Position::entries, wanted);
        long fileEnd = Math.min(block.fileEnd(), committedBytes);
        List<LogEntry> entries = new ArrayList<>();
        Position position = block.start().position();
        try (RecordReader reader = new RecordReader(path, block.start().filePosition(), fileEnd)) {
            while (reader.position() < fileEnd) {
                RecordReader.Stored stored = next(reader);
                if (stored.header().rowCount() > 0 && position.entries() >= wanted) {
                    entries.add(
                            new LogEntry(position.steps(), stored.endsStep(), position.rows(), decode(stored, schema)));
                }
                position = after(position, stored);
            }
        }
        return entries;
    }

    Batch decode(RecordReader.Stored stored) {
        Batch rows;
        try {
            rows = BatchCodec.decode(stored.rows());
        } catch (DataException malformed) {
            throw StoredFiles.damaged(path, "a record is " + malformed.getMessage());
        }
        if (rows.rowCount() != stored.header().rowCount()) {
            throw StoredFiles.damaged(path, "a record does not have as many rows as its header says");
        }
        return rows;
    }

    private Batch decode(RecordReader.Stored stored, Schema schema) {
        Batch rows = decode(stored);
        if (!rows.schema().equals(schema)) {
            throw StoredFiles.damaged(path, "its columns are not those of the table");
        }
        return Batch.generate(schema, rows::column);
    }

    private RecordReader.Stored next(RecordReader reader) throws IOException {
        RecordReader.Stored stored = reader.next();
        if (stored == null) {
            throw badRecord(reader.position());
        }
        return stored;
    }

    LogException badRecord(long filePosition) {
        return StoredFiles.damaged(
                path,
                "the record at byte " + filePosition
                        + " fails its checksum; restore the file from a backup, or drop the table");
    }
}
