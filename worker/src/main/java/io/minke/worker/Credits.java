package io.minke.worker;

import java.util.concurrent.atomic.AtomicLong;

/** A sender's share of a lane. Progress alone costs a little too, so that the count of messages is bounded as well. */
final class Credits {
    static final int MAX_MESSAGES = 32;
    private static final long WINDOW_BYTES = 4 << 20;
    static final long LEAST_COST = WINDOW_BYTES / MAX_MESSAGES;

    private final AtomicLong available = new AtomicLong(WINDOW_BYTES);
    private final AtomicLong finished = new AtomicLong();
    private final Runnable wake;
    private long sent;

    Credits(Runnable wake) {
        this.wake = wake;
    }

    boolean hasRoom() {
        return available.get() > 0;
    }

    /** Returns what the message has cost. */
    long take(Message message) {
        sent++;
        long cost = Math.max(LEAST_COST, message instanceof Fragment fragment ? fragment.bytes() : 0);
        available.addAndGet(-cost);
        return cost;
    }

    long sent() {
        return sent;
    }

    /** How many messages the receiver has finished with. */
    long finished() {
        return finished.get();
    }

    void giveBack(long cost, int messages) {
        finished.addAndGet(messages);
        if (available.getAndAdd(cost) <= 0) {
            wake.run();
        }
    }
}
