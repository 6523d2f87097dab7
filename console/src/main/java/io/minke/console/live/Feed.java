package io.minke.console.live;

import io.minke.client.ClusterClient;
import io.minke.client.Follower;
import io.minke.columnar.Batch;
import io.minke.columnar.DataException;
import io.minke.proto.StepCount;
import io.minke.proto.TableInfo;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The newest rows of a stream table. It has no thread and no standing subscription: a tail that has seen them all reads
 * more, for everyone. Each read is bounded, and jumps to the end of a table that has outrun it.
 */
final class Feed {
    /** Rows that lie from {@code offset} on. */
    record Piece(long offset, Batch rows) {}

    /** Pieces, oldest first, which may have gaps between them. {@code end} follows the last. */
    record Window(TableInfo table, List<Piece> pieces, long end) {}

    private static final int WINDOW_BYTES = 4 << 20;
    private static final int READ_BYTES = 2 << 20;
    private static final int MAX_PIECES = 5000;
    private static final long PAUSE_MILLIS = 250;
    private static final long LONGEST_PAUSE_MILLIS = 5000;
    /** Feeds of tables that are too fast to follow spend a hundredth of the time reading, in all. */
    private static final int PAUSE_FOR_EACH_READ = 100;
    /** How often a quiet table is checked to be still there. */
    private static final long QUIET_MILLIS = 5000;

    private final ClusterClient client;
    private final String name;
    private final IntSupplier feedCount;
    private final Lock reading = new ReentrantLock();
    private volatile @Nullable Window window;
    private long nextReadNanos = System.nanoTime();

    Feed(ClusterClient client, String name, IntSupplier feedCount) {
        this.client = client;
        this.name = name;
        this.feedCount = feedCount;
    }

    /** A window other than the one that the caller has seen, though it may have no new rows. */
    @SuppressWarnings("ReferenceEquality") // Each read makes a new window.
    Window after(@Nullable Window seen) throws InterruptedException {
        while (true) {
            Window latest = window;
            if (latest != null && latest != seen) {
                return latest;
            }
            // The reader may wait long for a quiet table, and must not hold up a tail that is behind.
            if (reading.tryLock(PAUSE_MILLIS, TimeUnit.MILLISECONDS)) {
                try {
                    if (window == latest) {
                        TimeUnit.NANOSECONDS.sleep(nextReadNanos - System.nanoTime());
                        window = read(latest);
                    }
                } catch (RuntimeException failure) {
                    // The table may have been dropped, and made again.
                    window = Thread.currentThread().isInterrupted() ? latest : null;
                    throw failure;
                } finally {
                    reading.unlock();
                }
            }
        }
    }

    private Window read(@Nullable Window before) {
        TableInfo table = before == null ? streamTable() : before.table;
        StepCount extent = client.extent(table);
        long started = System.nanoTime();
        long rowBytes = Math.max(
                8L * table.getColumnsCount(),
                extent.getBytes() / Math.max(1, extent.getEndOffset() - extent.getFirstOffset()));
        long wanted = Math.max(extent.getFirstOffset(), before == null ? 0 : before.end);
        long from = Math.max(
                wanted, extent.getEndOffset() - Math.max(1, (before == null ? WINDOW_BYTES : READ_BYTES) / rowBytes));
        Deque<Piece> pieces = new ArrayDeque<>(before == null ? List.of() : before.pieces);
        long end = from;
        try (Follower follower = client.follow(table, from)) {
            boolean waits = before != null;
            while ((waits || end < extent.getEndOffset()) && addNext(follower, pieces)) {
                end = follower.offset();
                waits = false;
            }
        }
        long pauseMillis = from == wanted || before == null
                ? 0
                : TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - started)
                        * PAUSE_FOR_EACH_READ
                        * feedCount.getAsInt();
        nextReadNanos = System.nanoTime()
                + TimeUnit.MILLISECONDS.toNanos(Math.max(PAUSE_MILLIS, Math.min(LONGEST_PAUSE_MILLIS, pauseMillis)));
        long bytes = pieces.stream().mapToLong(piece -> piece.rows.byteSize()).sum();
        while (pieces.size() > MAX_PIECES || (pieces.size() > 1 && bytes > WINDOW_BYTES)) {
            bytes -= pieces.removeFirst().rows.byteSize();
        }
        return new Window(table, List.copyOf(pieces), end);
    }

    private static boolean addNext(Follower follower, Deque<Piece> pieces) {
        long offset = follower.offset();
        Optional<Batch> rows = follower.poll(QUIET_MILLIS);
        rows.ifPresent(batch -> pieces.add(new Piece(offset, batch)));
        return rows.isPresent();
    }

    private TableInfo streamTable() {
        TableInfo table = client.describe(name).getTable();
        if (table.hasHistory()) {
            throw new DataException(name + " is a historical table, which has no tail; use a query");
        }
        return table;
    }
}
