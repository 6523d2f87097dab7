package io.minke.worker;

import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;

/** Runs an actor on a shared executor after it is woken, never twice at once, and never missing a wake-up. */
final class Alarm implements Runnable {
    private final AtomicInteger wakeUps = new AtomicInteger();
    private final Executor executor;
    private final Runnable turn = this::takeTurn;
    private volatile BooleanSupplier actor = () -> false;

    Alarm(Executor executor) {
        this.executor = executor;
    }

    /** {@code work} does a little, and says whether there may be more. Until now, waking did nothing. */
    void set(BooleanSupplier work) {
        actor = work;
        run();
    }

    /** As {@link #set}, for work that must wait for its first wake-up. */
    void setAsleep(BooleanSupplier work) {
        actor = work;
    }

    /** Wakes the actor. Any thread may call this. */
    @Override
    public void run() {
        if (wakeUps.getAndIncrement() == 0) {
            executor.execute(turn);
        }
    }

    private void takeTurn() {
        int answered = wakeUps.get();
        // Back of the queue, so that a busy task does not starve the others.
        if (actor.getAsBoolean() || wakeUps.addAndGet(-answered) != 0) {
            executor.execute(turn);
        }
    }
}
