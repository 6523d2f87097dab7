package io.minke.worker;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnsafeByteOperations;
import io.minke.columnar.DataException;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * A task's state in memory, in pieces that each fit a message. It buffers for itself: state is written and read a few
 * bytes at a time, and Java's buffered streams take a lock for each.
 */
final class StateChunks extends OutputStream {
    private static final int FIRST_CHUNK_BYTES = 4 << 10;
    private static final int CHUNK_BYTES = 1 << 20;

    private final Queue<ByteString> chunks = new ArrayDeque<>();
    private ByteBuffer last = ByteBuffer.allocate(0);

    @Override
    public void write(int value) {
        room().put((byte) value);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        for (int written = 0; written < length; ) {
            int count = Math.min(length - written, room().remaining());
            last.put(bytes, offset + written, count);
            written += count;
        }
    }

    private ByteBuffer room() {
        if (!last.hasRemaining()) {
            endChunk(Math.min(CHUNK_BYTES, Math.max(FIRST_CHUNK_BYTES, 16 * last.capacity())));
        }
        return last;
    }

    private void endChunk(int nextBytes) {
        if (last.position() > 0) {
            add(UnsafeByteOperations.unsafeWrap(last.array(), 0, last.position()));
        }
        last = ByteBuffer.allocate(nextBytes);
    }

    void add(ByteString chunk) {
        chunks.add(chunk);
    }

    /** Makes a chunk of what has been written since the last. */
    void end() {
        endChunk(0);
    }

    /** Removes the first chunk, so that memory is freed as it is used. */
    @Nullable
    ByteString poll() {
        return chunks.poll();
    }

    void restore(Pipeline pipeline) {
        try (DataInputStream in = new DataInputStream(new Reader())) {
            pipeline.readState(in);
        } catch (IOException unfit) {
            throw new DataException("its checkpoint cannot be restored: " + unfit.getMessage());
        }
    }

    private final class Reader extends InputStream {
        private ByteBuffer chunk = ByteBuffer.allocate(0);

        private boolean hasMore() {
            while (!chunk.hasRemaining() && !chunks.isEmpty()) {
                chunk = chunks.remove().asReadOnlyByteBuffer();
            }
            return chunk.hasRemaining();
        }

        @Override
        public int read() {
            return hasMore() ? Byte.toUnsignedInt(chunk.get()) : -1;
        }

        @Override
        public int read(byte[] target, int offset, int length) {
            if (length > 0 && !hasMore()) {
                return -1;
            }
            int count = Math.min(length, chunk.remaining());
            chunk.get(target, offset, count);
            return count;
        }
    }
}
