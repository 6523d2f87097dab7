package io.minke.session.sources;

import static java.util.Objects.requireNonNull;

import io.minke.columnar.CancellableThread;
import io.minke.language.value.CallContext;
import io.minke.session.access.SessionUser;
import io.minke.session.streaming.Writes;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.BiFunction;
import java.util.function.Consumer;

/** Works on some things at once, a thread for each, and gives the results in order. It runs only so far ahead of its one reader. */
public final class Lookahead<T, R> implements Iterator<R>, AutoCloseable {
    private record Task<R>(CancellableThread thread, Writes writes, CompletableFuture<R> result) {}

    private final Iterator<T> things;
    private final int width;
    private final CallContext context;
    private final Writes writes;
    private final BiFunction<T, CallContext, R> work;
    private final Consumer<R> discard;
    private final Deque<Task<R>> tasks = new ArrayDeque<>();

    /** {@code writes} are the reader's, and come to hold those of the work. {@code discard} takes results that are never read. */
    public Lookahead(
            List<T> things,
            int width,
            CallContext context,
            Writes writes,
            BiFunction<T, CallContext, R> work,
            Consumer<R> discard) {
        this.things = things.iterator();
        this.width = width;
        this.context = context;
        this.writes = writes;
        this.work = work;
        this.discard = discard;
        fill();
    }

    private void fill() {
        while (tasks.size() < width && things.hasNext()) {
            T thing = things.next();
            CallContext own = context.fork(context::print);
            Writes ownWrites = writes.forHelper();
            CompletableFuture<R> result = new CompletableFuture<>();
            CancellableThread thread = new CancellableThread(
                    SessionUser.carried(() -> ownWrites.bind(() -> {
                        try {
                            result.complete(work.apply(thing, own));
                        } catch (RuntimeException | Error failure) {
                            result.completeExceptionally(new CompletionException(failure));
                        }
                    })),
                    "minke-source");
            thread.setDaemon(true);
            thread.start();
            tasks.add(new Task<>(thread, ownWrites, result));
        }
    }

    @Override
    public boolean hasNext() {
        return !tasks.isEmpty();
    }

    @Override
    public R next() {
        Task<R> task = tasks.element();
        CancellableThread.await(task.result());
        tasks.remove();
        writes.adopt(task.writes());
        try {
            R result = task.result().join();
            fill();
            return result;
        } catch (CompletionException failure) {
            if (failure.getCause() instanceof Error error) {
                throw error;
            }
            throw (RuntimeException) requireNonNull(failure.getCause());
        }
    }

    /** Stops the work that is left, and waits for that, so that nothing is written after the reader has failed. */
    @Override
    public void close() {
        tasks.forEach(task -> task.thread().cancelGently());
        for (Task<R> task : tasks) {
            task.result().thenAccept(discard).exceptionally(failure -> null).join();
            writes.adopt(task.writes());
        }
        tasks.clear();
    }
}
