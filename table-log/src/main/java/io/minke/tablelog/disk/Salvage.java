package io.minke.tablelog.disk;

import io.minke.columnar.Batch;
import io.minke.tablelog.LogException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** Reads the whole steps that are left in a log's directory, past any damage, and changes nothing. */
public final class Salvage {
    private final Consumer<Batch> rows;
    private final Consumer<String> losses;

    /** The offset after the last row that was given out, or -1 before the first segment. */
    private long offset = -1;

    private Salvage(Consumer<Batch> rows, Consumer<String> losses) {
        this.rows = rows;
        this.losses = losses;
    }

    /** Gives out the rows in order, and says what is lost. Returns the offset at which they end. */
    public static long read(Path directory, Consumer<Batch> rows, Consumer<String> losses) throws IOException {
        List<Path> paths = StoredFiles.list(directory).stream()
                .filter(path ->
                        Segment.NAME.matcher(path.getFileName().toString()).matches())
                .toList();
        if (paths.isEmpty()) {
            throw new IOException(
                    "it is not a table's directory, which has files such as " + Segment.pathOf(Path.of(""), 0));
        }
        Salvage salvage = new Salvage(rows, losses);
        for (Path path : paths) {
            try {
                salvage.read(Segment.open(path, null));
            } catch (LogException damaged) {
                losses.accept(String.valueOf(damaged.getMessage()));
            } catch (IOException failure) {
                losses.accept("cannot read " + path + ": " + StoredFiles.reasonOf(failure));
            }
        }
        return Math.max(0, salvage.offset);
    }

    private void read(Segment segment) throws IOException {
        if (offset >= 0 && offset != segment.start.rows()) {
            losses.accept("the rows end at offset " + offset + " and go on at offset " + segment.start.rows());
        }
        offset = segment.start.rows();
        long end = endOfWholeSteps(segment);
        try (RecordReader reader = new RecordReader(segment.path, segment.headerBytes, end)) {
            for (RecordReader.Stored stored = reader.next(); stored != null; stored = reader.next()) {
                if (stored.header().rowCount() > 0) {
                    rows.accept(segment.decode(stored));
                    offset += stored.header().rowCount();
                }
            }
        }
    }

    /** A pass of its own, so that no step has to fit in memory. A torn tail was never acknowledged, and is no loss. */
    private long endOfWholeSteps(Segment segment) throws IOException {
        long size = Files.size(segment.path);
        long end = segment.headerBytes;
        try (RecordReader reader = new RecordReader(segment.path, end, size)) {
            for (RecordReader.Stored stored = reader.next(); stored != null; stored = reader.next()) {
                if (stored.endsStep()) {
                    end = reader.position();
                }
            }
            if (Recovery.wasSynced(segment.path, reader.position(), size)) {
                losses.accept(
                        segment.path + " is damaged at byte " + reader.position() + ", and the rest of it is left out");
            }
        }
        return end;
    }
}
