package io.minke.tablelog;

import io.minke.columnar.DataException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A refusal whose kind tells a caller what it can do next. */
public final class LogException extends DataException {
    /** Why the log refused. */
    public enum Kind {
        /** The append is wrong in itself. */
        INVALID,
        /** Earlier steps or fragments are missing. */
        GAP,
        /** The disk or the memory for unwritten rows did not take it. The same append may succeed later. */
        NO_ROOM,
        /** The rows are not, or no longer, in the log. */
        OUT_OF_RANGE,
        DAMAGED,
        /** A later release wrote the file. It is sound, so nothing may mend or replace it. */
        NEWER_FORMAT,
        DROPPED,
        /** This node no longer serves it. An append that was under way may or may not commit. */
        CLOSED
    }

    private final Kind kind;
    private final transient @Nullable Path file;

    public LogException(Kind kind, String message) {
        super(message);
        this.kind = kind;
        this.file = null;
    }

    /** A file is damaged, or cannot be read. */
    public LogException(Path file, String message) {
        super(message);
        this.kind = Kind.DAMAGED;
        this.file = file;
    }

    public Optional<Path> damagedFile() {
        return Optional.ofNullable(file);
    }

    public Kind kind() {
        return kind;
    }
}
