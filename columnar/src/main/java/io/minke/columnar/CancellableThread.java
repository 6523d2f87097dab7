package io.minke.columnar;

import io.minke.columnar.limits.Allowance;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;

/** A thread whose work may be given up. Long loops call {@link #checkpoint}, which on any thread also keeps a script to its {@link Allowance}. */
public final class CancellableThread extends Thread {
    private volatile boolean cancelled;

    public CancellableThread(Runnable work, String name) {
        super(work, name);
    }

    /**
     * To be called only where a refusal could be thrown too, so that no value is left half changed.
     *
     * @throws CancellationException which, unlike a refusal, a script cannot catch
     */
    public static void checkpoint() {
        checkpoint(0);
    }

    private static void checkpoint(long wantedBytes) {
        Allowance allowance = Allowance.current();
        if (isCurrentCancelled() && !allowance.isShielded()) {
            throw new CancellationException();
        }
        allowance.check(wantedBytes);
    }

    /** A {@link #checkpoint} before work that needs this much memory, if that is a lot. */
    public static void beforeTaking(long bytes) {
        if (bytes >= Allowance.LARGE_BYTES) {
            checkpoint(bytes);
        }
    }

    public static boolean isCurrentCancelled() {
        return Thread.currentThread() instanceof CancellableThread thread && thread.cancelled;
    }

    /** Ends the thread's wait, if it is in one, and its work at the next checkpoint. */
    public void cancel() {
        cancelled = true;
        interrupt();
    }

    /** As {@link #cancel}, but ends only the waits of this class: an interrupt would also cut off a write to a file or a node. */
    public void cancelGently() {
        cancelled = true;
        LockSupport.unpark(this);
    }

    /** Runs work that must not be left half done, past any checkpoint. */
    public static void shielded(Runnable work) {
        Allowance.current().shield(work);
    }

    /** Waits for this long, or throws a {@link CancellationException}. */
    public static void pause(long nanos) {
        long start = System.nanoTime();
        for (long left = nanos; left > 0; left = nanos - (System.nanoTime() - start)) {
            park(left);
        }
    }

    /** Waits until a future is done, or throws a {@link CancellationException}. */
    public static void await(CompletableFuture<?> future) {
        Thread waiter = Thread.currentThread();
        var unused = future.whenComplete((result, failure) -> LockSupport.unpark(waiter));
        while (!future.isDone()) {
            park(Long.MAX_VALUE);
        }
    }

    private static void park(long nanos) {
        checkpoint();
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException();
        }
        LockSupport.parkNanos(nanos);
    }
}
