package io.minke.worker;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnsafeByteOperations;
import io.minke.columnar.DataException;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collections;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** A task's state in memory, in pieces that each fit a message. */
final class StateChunks extends OutputStream {

    private static final int CHUNK_BYTES = 1 << 20;

    private final Queue<ByteString> chunks = new ArrayDeque<>();

    static StateChunks of(Pipeline pipeline) {
        StateChunks state = new StateChunks();
        try (DataOutputStream out = new DataOutputStream(new BufferedOutputStream(state, 1 << 16))) {
            pipeline.writeState(out);
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return state;
    }

    @Override
    public void write(int value) {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        for (int from = offset; from < offset + length; from += CHUNK_BYTES) {
            add(UnsafeByteOperations.unsafeWrap(
                    Arrays.copyOfRange(bytes, from, Math.min(offset + length, from + CHUNK_BYTES))));
        }
    }

    void add(ByteString chunk) {
        chunks.add(chunk);
    }

    long bytes() {
        return chunks.stream().mapToLong(ByteString::size).sum();
    }

    /** Removes what fits one message, so that memory is freed as it is sent. */
    @Nullable
    ByteString poll() {
        ByteString first = chunks.poll();
        while (first != null
                && !chunks.isEmpty()
                && first.size() + chunks.element().size() <= CHUNK_BYTES) {
            first = first.concat(chunks.remove());
        }
        return first;
    }

    void restore(Pipeline pipeline) {
        InputStream whole = new SequenceInputStream(Collections.enumeration(
                chunks.stream().map(ByteString::newInput).toList()));
        try (DataInputStream in = new DataInputStream(new BufferedInputStream(whole, 1 << 16))) {
            pipeline.readState(in);
        } catch (IOException unfit) {
            throw new DataException("its checkpoint cannot be restored: " + unfit.getMessage());
        }
    }
}
