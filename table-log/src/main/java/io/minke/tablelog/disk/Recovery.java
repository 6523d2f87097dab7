package io.minke.tablelog.disk;

import io.minke.tablelog.Marks;
import io.minke.tablelog.Position;
import io.minke.tablelog.disk.SegmentIndex.Point;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Finds where a log ends. Only its last segment can have been cut short by a crash, so only that is read through. */
final class Recovery {
    private static final int SEARCH_BYTES = 1 << 20;

    private Recovery() {}

    /** Returns the segments in order, and brings the marks to the log's end. */
    static List<Segment> open(Path directory, Marks marks, LogDisk shared) throws IOException {
        List<Path> paths = StoredFiles.list(directory).stream()
                .filter(path ->
                        Segment.NAME.matcher(path.getFileName().toString()).matches())
                .toList();
        List<Segment> segments = new ArrayList<>();
        for (Path path : paths) {
            Segment segment = Segment.open(path, segments.size() == paths.size() - 1 ? marks : null);
            if (!segments.isEmpty()) {
                Segment previous = segments.get(segments.size() - 1);
                if (segment.number != previous.number + 1) {
                    throw StoredFiles.damaged(
                            directory, Segment.pathOf(directory, previous.number + 1) + " is missing");
                }
                previous.end = new Segment.End(segment.start, Files.size(previous.path));
            }
            segments.add(segment);
        }
        if (!segments.isEmpty()) {
            recover(segments.get(segments.size() - 1), marks, shared);
        }
        return segments;
    }

    private static void recover(Segment segment, Marks marks, LogDisk shared) throws IOException {
        long size = Files.size(segment.path);
        SegmentIndex index = segment.beginIndex();
        Position position = segment.start;
        boolean sealed = true;
        try (RecordReader reader = new RecordReader(segment.path, segment.headerBytes, size)) {
            for (RecordReader.Stored stored = reader.next(); stored != null; stored = reader.next()) {
                position = Segment.after(position, stored);
                index.offer(new Point(position, reader.position()));
                if (stored.header().kind() != RecordHeader.FRAGMENT) {
                    marks.advance(stored.producer(), stored.producerSteps());
                    segment.end = new Segment.End(position, reader.position());
                    sealed = !stored.endsStep();
                }
            }
            if (shared.volume.canTear()
                    ? wasSynced(segment.path, reader.position(), size)
                    : segment.end.bytes() < size) {
                throw segment.badRecord(reader.position());
            }
        }
        long kept = segment.end.bytes();
        index.cutAt(kept);
        if (shared.volume.canTear() && (kept < size || !sealed)) {
            settleTail(segment, shared.volume);
        }
        if (kept < size) {
            shared.warnings.accept("cut a torn tail of " + (size - kept) + " bytes from " + segment.path
                    + "; the table now ends at offset " + segment.end.position().rows());
        }
    }

    /** A killed process leaves whole steps that were never synced, and they are about to be seen. */
    private static void settleTail(Segment segment, Volume volume) {
        try {
            SegmentWriter.finish(segment, volume);
            SegmentWriter.seal(segment, volume);
        } catch (IOException failure) {
            throw StoredFiles.unwritable(segment.path, failure);
        }
    }

    /** Whether a later record says that this position had been synced, so that no crash can explain a fault there. */
    static boolean wasSynced(Path path, long fault, long size) throws IOException {
        try (FileChannel file = FileChannel.open(path)) {
            for (long from = fault; from + RecordHeader.BYTES <= size; from += SEARCH_BYTES) {
                ByteBuffer window = ByteBuffer.allocate((int) Math.min(SEARCH_BYTES + RecordHeader.BYTES, size - from));
                while (window.hasRemaining()) {
                    if (file.read(window, from + window.position()) < 0) {
                        throw new EOFException("it shrank while it was being read");
                    }
                }
                for (int index = 0; index + RecordHeader.BYTES <= window.capacity(); index++) {
                    RecordHeader header = RecordHeader.read(window, index, from + index);
                    if (header != null && header.syncedBytes() > fault) {
                        return true;
                    }
                }
            }
        }
        return false;
    }
}
