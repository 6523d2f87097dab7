package io.minke.tablelog;

import io.minke.columnar.Batch;
import io.minke.columnar.DataException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** What is under way for one writer: its unfinished step, its steps that are not yet stored, and who waits for it. */
final class Producer {
    private record Waiter(long steps, CompletableFuture<Void> reached) {}

    final String name;
    final List<Batch> staged = new ArrayList<>();
    long stagedStep;
    long stagedEpoch;
    long stagedBytes;

    /** Whether it has sent nothing since the last sweep. */
    boolean silent;

    /** Completes when its newest step is stored; null if it is. */
    @Nullable
    CompletableFuture<Void> unstored;

    /** Counts the steps that are not yet stored too. Meaningful only while there are some. */
    long acceptedSteps;

    boolean retired;

    @Nullable
    String failure;

    private final List<Waiter> waiters = new ArrayList<>();

    Producer(String name) {
        this.name = name;
    }

    CompletableFuture<Void> await(long steps) {
        Waiter waiter = new Waiter(steps, new CompletableFuture<>());
        waiters.add(waiter);
        return waiter.reached;
    }

    /** Removes the waits that are over, and adds the actions that end them, to run outside the lock. */
    void settle(LogStorage storage, List<Runnable> endings) {
        if (waiters.isEmpty()) {
            return;
        }
        long committedSteps = storage.stepsOf(name);
        String reason = failure;
        for (Iterator<Waiter> each = waiters.iterator(); each.hasNext(); ) {
            Waiter waiter = each.next();
            if (retired || committedSteps >= waiter.steps || waiter.reached.isDone()) {
                endings.add(() -> waiter.reached.complete(null));
                each.remove();
            } else if (reason != null && unstored == null) {
                endings.add(() -> waiter.reached.completeExceptionally(new DataException(reason)));
                each.remove();
            }
        }
    }

    void failWaits(LogException reason, List<Runnable> endings) {
        waiters.forEach(waiter -> endings.add(() -> waiter.reached.completeExceptionally(reason)));
        waiters.clear();
    }

    /** Whether its mark in the storage says all that there is to know. */
    boolean isIdle() {
        return staged.isEmpty() && unstored == null && waiters.isEmpty() && !retired && failure == null;
    }
}
