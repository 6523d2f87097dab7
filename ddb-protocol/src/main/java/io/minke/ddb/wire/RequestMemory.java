package io.minke.ddb.wire;

import io.minke.columnar.limits.Limit;
import java.util.concurrent.atomic.AtomicLong;

/** The heap that all of a node's requests may take together, from their first byte until they have been served. */
public final class RequestMemory {
    /** Each request has this much of its own, so that a small one is served whatever the others do. */
    private static final long OWN_BYTES = 64 << 10;

    private final long limit;
    private final AtomicLong taken = new AtomicLong();

    public RequestMemory(long limit) {
        this.limit = limit;
    }

    /** For one request. Without {@code trusted}, it has just enough to log in. */
    public Share share(boolean trusted) {
        return new Share(trusted);
    }

    /** What one request has taken. */
    public final class Share implements AutoCloseable {
        private final boolean trusted;
        private long used;
        private long borrowed;

        private Share(boolean trusted) {
            this.trusted = trusted;
        }

        /** Comes before the allocation. */
        public void take(long bytes) {
            used += bytes;
            if (used > OWN_BYTES + borrowed) {
                borrow(used - borrowed);
            }
        }

        private void borrow(long bytes) {
            if (!trusted) {
                throw new MalformedException("log in before sending more than " + (OWN_BYTES >> 10) + " KB");
            }
            borrowed += bytes;
            if (taken.addAndGet(bytes) > limit) {
                throw new MalformedException("the node has " + (limit >> 20) + " MB for the requests that it is serving"
                        + Limit.DDB_MEMORY.setting() + ", and this one does not fit; send less at a time");
            }
        }

        @Override
        public void close() {
            taken.addAndGet(-borrowed);
            borrowed = 0;
        }
    }
}
