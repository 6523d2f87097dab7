package io.minke.worker;

import com.google.protobuf.ByteString;
import io.minke.columnar.keys.FrozenRecords;
import io.minke.engines.Engine;
import io.minke.engines.Snapshots;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** A task's state at a barrier. Frozen records become chunks only as those are sent, so they are never all in memory twice. */
final class FrozenState implements AutoCloseable {
    /** One engine's. */
    private static final class Part {
        final StateChunks written = new StateChunks();

        @Nullable
        FrozenRecords rest;

        void end() {
            if (rest != null) {
                rest.close();
                rest = null;
            }
        }
    }

    private final Queue<Part> parts = new ArrayDeque<>();

    void add(int operator, Engine engine) {
        Part part = new Part();
        parts.add(part);
        try (DataOutputStream out = new DataOutputStream(part.written)) {
            out.writeInt(operator);
            part.rest = Snapshots.freeze(engine, out).orElse(null);
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }

    boolean isEmpty() {
        return parts.isEmpty();
    }

    /** Does a little of the work, and returns the next chunk if that has completed one. */
    @Nullable
    ByteString advance() throws IOException {
        Part part = parts.element();
        ByteString chunk = part.written.poll();
        if (chunk != null || (part.rest != null && part.rest.writeMore(part.written))) {
            return chunk;
        }
        part.end();
        part.written.end();
        chunk = part.written.poll();
        if (chunk == null) {
            parts.remove();
        }
        return chunk;
    }

    @Override
    public void close() {
        parts.forEach(Part::end);
        parts.clear();
    }
}
