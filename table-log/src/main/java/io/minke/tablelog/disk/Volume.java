package io.minke.tablelog.disk;

import io.minke.tablelog.LogException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;

/**
 * Where stored files are changed: on one disk, or through a Raft group. They are read as ordinary files. Changes take
 * effect in the order of the calls, and each wholly or not at all.
 */
public interface Volume {
    /** Takes a file's bytes, and may keep the buffers. */
    @FunctionalInterface
    interface Sink {
        void write(ByteBuffer bytes) throws IOException;
    }

    /** Bytes that are made as they are written. */
    @FunctionalInterface
    interface Contents {
        void writeTo(Sink sink) throws IOException;
    }

    /** Makes a file and its directories, in place of any that has its path. */
    void replace(Path file, ByteBuffer contents) throws IOException;

    /** The position is where the file's last successful change ended. */
    void append(Path file, long position, Contents contents) throws IOException;

    /** A file, or a directory with all that it holds. */
    void delete(Path path) throws IOException;

    /** Completes once the changes so far are durable and can be read. It fails with a {@link LogException}. */
    CompletableFuture<Void> settled();

    /** Whether a crash can leave part of an append. If not, anything amiss at the end of a file is damage. */
    boolean canTear();

    /** Adds bytes that need not be durable, to a volume that can tear. Returns whether they were written. */
    boolean appendUnsynced(Path file, long position, ByteBuffer bytes);

    /** What to throw for a failure to read. A volume that can mend the file begins to, and says to try again. */
    LogException explain(LogException failure);
}
