package io.minke.raft.files;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.CRC32C;

/** A file as the log has made it. Its number is never reused, so its bytes never change: they only grow. */
record FileRecord(long number, long length, int checksum) {
    /** CRC-32C's, with its bits reversed. */
    private static final int POLYNOMIAL = 0x82F63B78;

    private static final int ONE = 1 << 31;
    private static final int BUFFER_BYTES = 1 << 16;

    static FileRecord empty(long number) {
        return new FileRecord(number, 0, 0);
    }

    /** Java's checksum cannot go on from a value, so the old one is shifted past the new bytes, and theirs is added. */
    FileRecord after(ByteBuffer bytes) {
        CRC32C added = new CRC32C();
        added.update(bytes.duplicate());
        int shifted = checksum;
        int power = ONE >>> Byte.SIZE;
        for (int left = bytes.remaining(); left != 0; left >>>= 1) {
            shifted = (left & 1) == 0 ? shifted : multiply(shifted, power);
            power = multiply(power, power);
        }
        return new FileRecord(number, length + bytes.remaining(), shifted ^ (int) added.getValue());
    }

    private static int multiply(int left, int right) {
        int product = 0;
        int term = right;
        for (int bit = ONE; bit != 0; bit >>>= 1) {
            product ^= (left & bit) == 0 ? 0 : term;
            term = (term >>> 1) ^ ((term & 1) == 0 ? 0 : POLYNOMIAL);
        }
        return product;
    }

    /** Whether a file starts with these bytes. One that cannot be read does not. */
    boolean isIn(Path file) {
        CRC32C found = new CRC32C();
        byte[] buffer = new byte[BUFFER_BYTES];
        try (InputStream in = Files.newInputStream(file)) {
            for (long left = length; left > 0; ) {
                int count = in.read(buffer, 0, (int) Math.min(left, buffer.length));
                if (count < 0) {
                    return false;
                }
                found.update(buffer, 0, count);
                left -= count;
            }
        } catch (IOException unreadable) {
            return false;
        }
        return (int) found.getValue() == checksum;
    }
}
