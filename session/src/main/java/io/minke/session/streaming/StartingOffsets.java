package io.minke.session.streaming;

import io.minke.columnar.DataException;

/** Where a subscription starts. */
final class StartingOffsets {
    static final long LATEST = -1;
    static final long PERSISTED = -2;
    static final long EARLIEST = -3;

    private StartingOffsets() {}

    /** The caller has looked up a persisted offset, if it keeps any. {@code subject} starts a refusal. */
    static long resolve(Streaming streaming, StreamTable table, String subject, long offset) {
        if (offset == PERSISTED) {
            throw new DataException(subject
                    + " has no persisted offset for a client; give the offset to go on from, or -3 for its start");
        }
        // "From now on" leaves out what this session's earlier writes will still add.
        streaming.settle(Settling.WHILE_MOVING_MILLIS);
        Rows.Bounds bounds = table.rows() instanceof ClusterRows stored && offset == LATEST
                ? stored.settledBounds()
                : table.rows().bounds();
        if (offset == LATEST || offset == EARLIEST) {
            return offset == LATEST ? bounds.end() : bounds.first();
        } else if (offset < bounds.first() || offset > bounds.end()) {
            throw new DataException(subject + " can be read from the offsets "
                    + bounds.first() + " to " + bounds.end() + ", and not from " + offset
                    + "; -1 is its end, -2 the persisted offset and -3 its start");
        }
        return offset;
    }
}
