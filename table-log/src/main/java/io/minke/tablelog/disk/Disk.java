package io.minke.tablelog.disk;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/** The operations by which bytes reach a disk, so that a test can make them fail. */
public interface Disk {
    Disk REAL = new Disk() {};

    /** Writes all that remains in the buffer. */
    default void write(FileChannel file, ByteBuffer bytes, long position) throws IOException {
        for (long next = position; bytes.hasRemaining(); ) {
            next += file.write(bytes, next);
        }
    }

    default void sync(FileChannel file) throws IOException {
        file.force(false);
    }

    /** Makes the names in a directory durable. */
    default void syncDirectory(Path directory) throws IOException {
        try (FileChannel names = FileChannel.open(directory)) {
            sync(names);
        }
    }
}
