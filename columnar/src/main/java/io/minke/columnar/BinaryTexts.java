package io.minke.columnar;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Texts in stored formats: a length, then UTF-8. {@code writeUTF} would stop at 64 KB. */
public final class BinaryTexts {
    private static final int TRUSTED_BYTES = 1 << 20;

    private BinaryTexts() {}

    public static void write(DataOutput out, String text) throws IOException {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        out.writeInt(bytes.length);
        out.write(bytes);
    }

    public static String read(DataInput in) throws IOException {
        return new String(readBytes(in), StandardCharsets.UTF_8);
    }

    /** A length, and then that many bytes. Room is made as they come, so a damaged length cannot fill the heap. */
    public static byte[] readBytes(DataInput in) throws IOException {
        int length = in.readInt();
        if (length < 0) {
            throw new IOException("a stored length is negative");
        }
        byte[] bytes = new byte[Math.min(length, TRUSTED_BYTES)];
        in.readFully(bytes);
        while (bytes.length < length) {
            int filled = bytes.length;
            bytes = Arrays.copyOf(bytes, (int) Math.min(length, 4L * filled));
            in.readFully(bytes, filled, bytes.length - filled);
        }
        return bytes;
    }
}
