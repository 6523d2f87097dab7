package io.minke.ddb.wire;

import io.minke.columnar.ColumnBuilder;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** A window on a stream of bytes. Every read waits for its bytes, and fails if the stream ends first. */
public final class Input {
    /** Where the bytes come from. */
    @FunctionalInterface
    public interface Source {
        /** Waits for at least one byte, and returns how many it has put; -1 at the end. */
        int read(byte[] target, int offset, int most);
    }

    private static final int WINDOW_BYTES = 64 << 10;

    private final Source source;
    private final byte[] bytes;
    private final ByteBuffer window;

    public Input(Source source) {
        this(source, WINDOW_BYTES);
    }

    Input(Source source, int windowBytes) {
        this.source = source;
        this.bytes = new byte[windowBytes];
        this.window = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).limit(0);
    }

    /** Whether some bytes have been taken from the source and not yet read. */
    public boolean hasBuffered() {
        return window.hasRemaining();
    }

    boolean isAtEnd() {
        return !window.hasRemaining() && !fill();
    }

    /** The window, with at least these few bytes in it. */
    ByteBuffer need(int count) {
        while (window.remaining() < count) {
            if (!fill()) {
                throw new MalformedException("the bytes end in the middle of a request");
            }
        }
        return window;
    }

    private boolean fill() {
        int kept = window.compact().position();
        int count = source.read(bytes, kept, bytes.length - kept);
        window.position(0).limit(kept + Math.max(0, count));
        return count >= 0;
    }

    int unsignedByte() {
        return need(1).get() & 0xff;
    }

    int integer() {
        return need(Integer.BYTES).getInt();
    }

    int count(String things) {
        int count = integer();
        if (count < 0 || count > ColumnBuilder.MAX_ROWS) {
            throw new MalformedException("a value claims to have " + count + " " + things);
        }
        return count;
    }

    byte[] bytes(int count, RequestMemory.Share memory) {
        ByteArrayOutputStream all = new ByteArrayOutputStream(Math.min(count, bytes.length));
        while (all.size() < count) {
            moveTo(all, Math.min(need(1).remaining(), count - all.size()), memory);
        }
        return all.toByteArray();
    }

    /** The bytes before the next {@code end}, which is passed too. */
    byte[] bytesUntil(byte end, int most, RequestMemory.Share memory) {
        ByteArrayOutputStream parts = null;
        while (true) {
            int from = need(1).position();
            int to = from;
            while (to < window.limit() && bytes[to] != end) {
                to++;
            }
            if (to - from > most - (parts == null ? 0 : parts.size())) {
                throw new MalformedException("a line or a text has no end within " + most + " bytes");
            }
            if (parts == null && to < window.limit()) {
                memory.take(to - from);
                window.position(to + 1);
                return Arrays.copyOfRange(bytes, from, to);
            }
            parts = parts == null ? new ByteArrayOutputStream() : parts;
            moveTo(parts, to - from, memory);
            if (window.hasRemaining()) {
                window.get();
                return parts.toByteArray();
            }
        }
    }

    private void moveTo(ByteArrayOutputStream target, int count, RequestMemory.Share memory) {
        memory.take(count);
        target.write(bytes, window.position(), count);
        window.position(window.position() + count);
    }
}
