package io.minke.raft.files;

import java.nio.ByteBuffer;

/**
 * The entries of the log. One is a version byte alone, which begins a session, or that, the session's number, its place
 * in the session, and changes. A change is a byte for its kind, a 32-bit length and that many bytes, and for all but
 * {@link #HOLD} a path and a position.
 */
final class Changes {
    static final byte VERSION = 1;

    /** Bytes for the next change of another kind, which comes in a later entry. */
    static final byte HOLD = 1;

    static final byte APPEND = 2;
    /** Makes a file, in place of any that has its path. */
    static final byte REPLACE = 3;
    /** A file, or all under a directory. */
    static final byte DELETE = 4;

    /** The result of an entry that was not the next of the current session, and changed nothing. */
    static final long VOID = -1;

    private Changes() {}

    static byte[] result(long session) {
        return ByteBuffer.allocate(Long.BYTES).putLong(session).array();
    }

    static long sessionOf(byte[] result) {
        return ByteBuffer.wrap(result).getLong();
    }

    /** The next run of bytes, after its length. */
    static ByteBuffer take(ByteBuffer entry) {
        int length = entry.getInt();
        ByteBuffer bytes = entry.slice(entry.position(), length);
        entry.position(entry.position() + length);
        return bytes;
    }
}
