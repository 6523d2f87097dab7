package io.minke.columnar.limits;

import io.minke.columnar.DataException;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * The time and memory of the statement, or the call from outside, that a thread is running. A short call reads no clock
 * and no counter.
 */
public final class Allowance {
    /** Smaller arrays are not counted one by one. A fragment is smaller, so what a table keeps is not its writer's. */
    public static final int LARGE_BYTES = 4 << 20;

    private static final int CHECKPOINTS_PER_LOOK = 16;
    /** A longer gap between two looks is taken for a pause of the whole process, which must not fail a graph. */
    private static final long LONGEST_GAP_NANOS = 1_000_000_000;

    /** Processor time, since a busy machine must not refuse a sound graph. The first part goes uncounted, to save loading the counter. */
    private static final int TRIAL_SECONDS = 2;

    private static final long UNCOUNTED_TRIAL_NANOS = 250_000_000;
    private static final ThreadLocal<Allowance> OF_THREAD = new ThreadLocal<>() {
        @Override
        protected Allowance initialValue() {
            return new Allowance();
        }
    };

    /** Ends the whole call: like a lack of memory, and unlike a refusal, a script cannot catch it. */
    public static final class Exceeded extends OutOfMemoryError {
        private static final long serialVersionUID = 1L;

        Exceeded(String message) {
            super(message);
        }
    }

    private final HeldMemory memory = new HeldMemory();
    private int calls;
    private int graphCalls;
    private int shields;
    private int untilLook;
    private boolean timing;
    private long lastLookNanos;
    private long spentNanos;
    private boolean isTrial;
    private long trialStartNanos;

    private Allowance() {}

    public static Allowance current() {
        return OF_THREAD.get();
    }

    /** Starts a call, which {@link #end} must follow. One inside another shares its memory. */
    public void begin(boolean inGraph) {
        if (calls++ == 0) {
            untilLook = CHECKPOINTS_PER_LOOK;
        }
        if (inGraph && graphCalls++ == 0) {
            timing = false;
            spentNanos = 0;
            trialStartNanos = 0;
        }
    }

    public void end(boolean inGraph) {
        graphCalls -= inGraph ? 1 : 0;
        if (--calls == 0) {
            memory.forget();
        }
    }

    /** Runs work that must not be left half done. */
    public void shield(Runnable work) {
        shields++;
        try {
            work.run();
        } finally {
            shields--;
        }
    }

    /** Runs work that tries out a graph's functions while others wait, so each has far less time. */
    public <T> T onTrial(Supplier<T> work) {
        boolean before = isTrial;
        isTrial = true;
        try {
            return work.get();
        } finally {
            isTrial = before;
        }
    }

    public boolean isShielded() {
        return shields > 0;
    }

    /** Throws {@link Exceeded} if the call is past a limit, or would be with this many more bytes. */
    public void check(long wantedBytes) {
        if (calls == 0 || shields > 0 || (--untilLook > 0 && wantedBytes == 0)) {
            return;
        }
        untilLook = CHECKPOINTS_PER_LOOK;
        if (graphCalls > 0) {
            checkTime();
        }
        if (Limit.QUERY_MEMORY.value() != Limit.NONE) {
            memory.check(wantedBytes, graphCalls > 0);
        }
    }

    private void checkTime() {
        long now = System.nanoTime();
        spentNanos += timing ? Math.min(now - lastLookNanos, LONGEST_GAP_NANOS) : 0;
        timing = true;
        lastLookNanos = now;
        if (isTrial && spentNanos > UNCOUNTED_TRIAL_NANOS) {
            long used = ThreadCounters.processorNanos();
            trialStartNanos = trialStartNanos == 0 ? used : trialStartNanos;
            if (used - trialStartNanos > TimeUnit.SECONDS.toNanos(TRIAL_SECONDS)) {
                throw new Exceeded("the function has run for more than " + TRIAL_SECONDS
                        + " s in its trial on a few rows; look for an endless loop");
            }
        }
        long seconds = Limit.FUNCTION_SECONDS.value();
        if (spentNanos > TimeUnit.SECONDS.toNanos(seconds)) {
            throw new Exceeded("the function has run for more than " + seconds + " s" + Limit.FUNCTION_SECONDS.setting()
                    + "; look for an endless loop");
        }
    }

    /** Counts a large array that has just been made. It never throws, so it is safe in the middle of a change. */
    public void count(long bytes) {
        if (calls > 0) {
            untilLook = 0;
            if (Limit.QUERY_MEMORY.value() != Limit.NONE) {
                memory.add(bytes);
            }
        }
    }

    /** Refuses one value that is too large by itself. */
    public static void checkValue(long elements) {
        if (elements > Limit.QUERY_MEMORY.value() / Long.BYTES) {
            throw new DataException("a value of " + elements + " elements is past the " + HeldMemory.describeLimit());
        }
    }
}
