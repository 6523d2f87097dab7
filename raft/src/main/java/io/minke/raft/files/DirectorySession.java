package io.minke.raft.files;

import static java.util.Objects.requireNonNull;

import io.minke.raft.RaftGroup;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * A leader's right to change the directory. Changes take effect in the order of the calls, each whole, and show in the
 * files once they are committed. After one fails, so do all that follow. Any thread may call it, and none is blocked;
 * its callers bound what waits.
 */
public final class DirectorySession {
    private static final int ENTRY_BYTES = 1 << 20;
    private static final int MAX_IN_FLIGHT = 8;
    /** An entry costs far more than its bytes, so beyond this many small changes wait to share one. */
    private static final int MAX_SMALL_IN_FLIGHT = 2;

    /** {@code pieces} is what has not yet gone into an entry. */
    private record Change(byte kind, String path, long position, Deque<ByteBuffer> pieces) {}

    private record Waiter(long changes, CompletableFuture<Void> committed) {}

    private final long number;
    private final RaftGroup group;
    private final Path root;
    /** One thread, which alone touches the fields below. */
    private final Executor events;

    private final CompletableFuture<String> ended = new CompletableFuture<>();
    private final Deque<Change> queued = new ArrayDeque<>();
    private final Deque<Waiter> waiters = new ArrayDeque<>();
    private final ByteBuffer entry = ByteBuffer.allocate(ENTRY_BYTES + (1 << 16));
    private long queuedBytes;
    private long accepted;
    private long committed;
    private long sequence;
    private int inFlight;

    DirectorySession(long number, RaftGroup group, Path root, Executor events) {
        this.number = number;
        this.group = group;
        this.root = root;
        this.events = events;
    }

    /** Greater than that of any earlier session of the group, on any member. */
    public long number() {
        return number;
    }

    /** Where the files can be read, while the session lasts. */
    public Path root() {
        return root;
    }

    /** The position must be the file's length. The buffers are taken over. */
    public void append(Path file, long position, List<ByteBuffer> bytes) {
        submit(Changes.APPEND, file, position, bytes);
    }

    public void replace(Path file, List<ByteBuffer> bytes) {
        submit(Changes.REPLACE, file, 0, bytes);
    }

    public void delete(Path fileOrDirectory) {
        submit(Changes.DELETE, fileOrDirectory, 0, List.of());
    }

    private void submit(byte kind, Path file, long position, List<ByteBuffer> bytes) {
        Change change = new Change(kind, root.relativize(file).toString(), position, new ArrayDeque<>(bytes));
        events.execute(() -> {
            accepted++;
            if (!ended.isDone()) {
                queued.add(change);
                bytes.forEach(piece -> queuedBytes += piece.remaining());
                propose();
            }
        });
    }

    /** Completes once every earlier change is committed. If it fails they may or may not be, as its message says. */
    public CompletableFuture<Void> committed() {
        CompletableFuture<Void> future = new CompletableFuture<>();
        events.execute(() -> {
            waiters.add(new Waiter(accepted, future));
            settle();
        });
        return future;
    }

    /** Completes once no other member can have committed anything before the call. */
    public CompletableFuture<Void> confirm() {
        // A change of no file: it is void unless this is still the group's session.
        submit(Changes.HOLD, root, 0, List.of());
        return committed();
    }

    /** Completes with the reason. */
    public CompletableFuture<String> ended() {
        return ended;
    }

    private void propose() {
        while (!queued.isEmpty() && inFlight < (queuedBytes >= ENTRY_BYTES ? MAX_IN_FLIGHT : MAX_SMALL_IN_FLIGHT)) {
            entry.clear().put(Changes.VERSION).putLong(number).putLong(sequence++);
            while (!queued.isEmpty() && entry.position() < ENTRY_BYTES) {
                encodeFirst();
            }
            long reached = accepted - queued.size();
            inFlight++;
            byte[] bytes = new byte[entry.flip().remaining()];
            entry.get(bytes);
            CompletableFuture<byte[]> unused = group.propose(bytes)
                    .whenCompleteAsync((result, failure) -> answered(reached, result, failure), events);
        }
    }

    /** As much of the first change as fits. */
    private void encodeFirst() {
        Change change = queued.getFirst();
        int start = entry.position();
        entry.position(start + 1 + Integer.BYTES);
        while (!change.pieces.isEmpty() && entry.position() < ENTRY_BYTES) {
            ByteBuffer piece = change.pieces.getFirst();
            int count = Math.min(piece.remaining(), ENTRY_BYTES - entry.position());
            entry.put(piece.slice(piece.position(), count));
            queuedBytes -= count;
            if (!piece.position(piece.position() + count).hasRemaining()) {
                change.pieces.removeFirst();
            }
        }
        boolean whole = change.pieces.isEmpty();
        entry.put(start, whole ? change.kind : Changes.HOLD)
                .putInt(start + 1, entry.position() - start - 1 - Integer.BYTES);
        if (whole) {
            queued.removeFirst();
            if (change.kind != Changes.HOLD) {
                byte[] path = change.path.getBytes(StandardCharsets.UTF_8);
                entry.putInt(path.length).put(path).putLong(change.position);
            }
        }
    }

    private void answered(long reached, byte @Nullable [] result, @Nullable Throwable failure) {
        inFlight--;
        if (result == null) {
            Throwable cause = failure instanceof CompletionException ? failure.getCause() : failure;
            // Without its verdict on this one entry, which says nothing of those before it.
            end(String.valueOf(requireNonNull(cause).getMessage()).split("; ", 2)[0]);
        } else if (Changes.sessionOf(result) != number) {
            end("this member's session has been superseded");
        } else {
            committed = Math.max(committed, reached);
            settle();
            propose();
        }
    }

    /** On the event thread. */
    void end(String reason) {
        queued.clear();
        ended.complete(reason);
        settle();
    }

    private void settle() {
        while (!waiters.isEmpty() && (ended.isDone() || waiters.getFirst().changes <= committed)) {
            Waiter waiter = waiters.removeFirst();
            if (waiter.changes <= committed) {
                waiter.committed.complete(null);
            } else {
                waiter.committed.completeExceptionally(new IOException(ended.join()));
            }
        }
    }
}
