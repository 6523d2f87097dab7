package io.minke.columnar.keys;

import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A key table's records as they were at one moment, which another thread writes while the table goes on. They share its
 * pages and buffers, and the table copies each of those before it first changes it.
 */
public final class FrozenRecords implements AutoCloseable {
    /** About as much work as a task's turn at full load, so that neither starves the other. */
    private static final int PIECE_BYTES = 256 << 10;

    /** Null once they are closed or given up. */
    private volatile @Nullable Records shared;

    private @Nullable OutOfMemoryError exhaustion;
    private int slot;
    private int left;

    FrozenRecords(Records live) {
        shared = live.share();
        left = live.size();
    }

    /** Called by the table's thread before it changes these records. Returns whether there is still a need to. */
    boolean protect(Records live, int[] slots, int count) {
        Records frozen = shared;
        try {
            if (frozen != null) {
                live.unshare(frozen, slots, count);
            }
        } catch (OutOfMemoryError noRoom) {
            giveUp(noRoom);
        }
        return frozen != null;
    }

    private synchronized void giveUp(OutOfMemoryError noRoom) {
        exhaustion = noRoom;
        shared = null;
    }

    /**
     * Writes the next few records, and says whether there are more.
     *
     * @throws OutOfMemoryError if the table had no room for its copies, and went on without them
     */
    public synchronized boolean writeMore(OutputStream target) throws IOException {
        if (exhaustion != null) {
            throw exhaustion;
        }
        Records frozen = Objects.requireNonNull(shared, "they are closed");
        RecordCodec codec = RecordCodec.of(frozen);
        DataOutputStream out = new DataOutputStream(target);
        for (; left > 0 && out.size() < PIECE_BYTES; left--, slot = frozen.slotAfter(slot)) {
            codec.write(slot, out);
        }
        return left > 0;
    }

    @Override
    public synchronized void close() {
        shared = null;
    }
}
