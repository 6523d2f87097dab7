package io.minke.ddb.wire;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;

/** Gathers bytes, and hands them on a window at a time. */
public final class Output {
    /** Where the bytes go. */
    @FunctionalInterface
    public interface Sink {
        /** May wait for room. {@code last} ends a message. */
        void write(byte[] bytes, int count, boolean last);
    }

    /** Also the size of a compressed block, which is a multiple of every element's. */
    static final int WINDOW_BYTES = 64 << 10;

    private final Sink sink;
    private final ByteBuffer window = ByteBuffer.allocate(WINDOW_BYTES).order(ByteOrder.LITTLE_ENDIAN);

    public Output(Sink sink) {
        this.sink = sink;
    }

    /** The window, with room for at least these few bytes. */
    ByteBuffer room(int count) {
        if (window.remaining() < count) {
            handOn(false);
        }
        return window;
    }

    void unsignedByte(int value) {
        room(1).put((byte) value);
    }

    void integer(int value) {
        room(Integer.BYTES).putInt(value);
    }

    void bytes(byte[] bytes) {
        for (int done = 0; done < bytes.length; ) {
            int count = Math.min(room(1).remaining(), bytes.length - done);
            window.put(bytes, done, count);
            done += count;
        }
    }

    void text(String text, char end) {
        bytes(text.getBytes(StandardCharsets.UTF_8));
        unsignedByte(end);
    }

    void endMessage() {
        handOn(true);
    }

    private void handOn(boolean last) {
        int count = window.position();
        window.clear();
        sink.write(window.array(), count, last);
    }
}
