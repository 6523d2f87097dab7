package io.minke.tablelog.disk;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * What precedes each record's body in a segment. Its own checksum covers its position too, so that it can be told from
 * other bytes even where the records before it are unreadable.
 *
 * @param syncedBytes how much of the file was known to be on disk when this was written
 */
record RecordHeader(byte kind, int rowCount, int bodyBytes, int bodyChecksum, long syncedBytes) {
    static final int BYTES = 25;

    /** Rows of a step that goes on. */
    static final byte FRAGMENT = 1;

    /** A producer's mark, and the step's last rows if it has any. */
    static final byte STEP_END = 2;

    /** No body. Written after each sync, it proves that damage before it is not a torn write. */
    static final byte SEAL = 3;

    void writeTo(ByteBuffer out, long position) {
        out.put(fields(position), Long.BYTES, BYTES - Integer.BYTES).putInt(checksum(position));
    }

    /** The header at an index of a buffer, or null if the bytes there are not one for this position in a file. */
    static @Nullable RecordHeader read(ByteBuffer in, int index, long position) {
        byte kind = in.get(index);
        if (kind < FRAGMENT || kind > SEAL) {
            return null;
        }
        RecordHeader header = new RecordHeader(
                kind, in.getInt(index + 1), in.getInt(index + 5), in.getInt(index + 9), in.getLong(index + 13));
        return header.rowCount >= 0 && header.bodyBytes >= 0 && header.checksum(position) == in.getInt(index + 21)
                ? header
                : null;
    }

    private int checksum(long position) {
        byte[] fields = fields(position);
        return StoredFiles.checksum(fields, fields.length);
    }

    private byte[] fields(long position) {
        return ByteBuffer.allocate(Long.BYTES + BYTES - Integer.BYTES)
                .putLong(position)
                .put(kind)
                .putInt(rowCount)
                .putInt(bodyBytes)
                .putInt(bodyChecksum)
                .putLong(syncedBytes)
                .array();
    }
}
