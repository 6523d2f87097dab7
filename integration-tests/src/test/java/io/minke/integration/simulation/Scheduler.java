package io.minke.integration.simulation;

import java.util.PriorityQueue;
import java.util.function.BooleanSupplier;

/** The virtual clock, and all that is due on it. Events of the same millisecond run in a seeded order. */
final class Scheduler {
    /** Many times what a run takes, so only a tight loop gets there. */
    private static final long MAX_EVENTS = 3_000_000;

    private record Event(long dueMillis, int rank, long number, Runnable work) implements Comparable<Event> {
        @Override
        public int compareTo(Event other) {
            if (dueMillis != other.dueMillis) {
                return Long.compare(dueMillis, other.dueMillis);
            }
            return rank != other.rank ? Integer.compare(rank, other.rank) : Long.compare(number, other.number);
        }
    }

    private final Dice dice;
    private final PriorityQueue<Event> events = new PriorityQueue<>();
    private long nowMillis;
    private long scheduled;
    private AssertionError failure;

    Scheduler(Dice dice) {
        this.dice = dice;
    }

    long nowMillis() {
        return nowMillis;
    }

    long eventCount() {
        return scheduled;
    }

    void after(long millis, Runnable work) {
        events.add(new Event(nowMillis + millis, dice.between(0, 1 << 20), scheduled++, work));
    }

    /** Ends the run after this event. Unlike an exception, it cannot be swallowed by a future or a handler. */
    void fail(String problem, Throwable cause) {
        if (failure == null) {
            failure = new AssertionError(problem, cause);
        }
    }

    void fail(String problem) {
        fail(problem, null);
    }

    /** An event may call this too, to stand for a thread that blocks while the world goes on. */
    void runFor(long millis) {
        runUntil(() -> false, millis);
    }

    /** Returns whether the condition came to hold within the time. */
    boolean runUntil(BooleanSupplier condition, long limitMillis) {
        long endMillis = nowMillis + limitMillis;
        while (failure == null && !condition.getAsBoolean()) {
            if (events.isEmpty() || events.peek().dueMillis > endMillis) {
                nowMillis = Math.max(nowMillis, endMillis);
                return false;
            }
            run(events.remove());
        }
        if (failure != null) {
            throw failure;
        }
        return true;
    }

    private void run(Event event) {
        nowMillis = event.dueMillis;
        try {
            event.work.run();
        } catch (RuntimeException | Error uncaught) {
            fail("uncaught " + uncaught, uncaught);
        }
        if (scheduled > MAX_EVENTS) {
            fail("something runs in a tight loop");
        }
    }
}
