package io.minke.datanode;

import io.grpc.Status;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Sends a stream of replies no faster than the reader takes them. A reply is made only when it can be sent. */
final class Feed<T> {
    /** Then the thread is given up, for the sake of the others that share it. */
    private static final int REPLIES_PER_TURN = 16;

    /** Called by one thread at a time. What it throws ends the stream with a status. */
    interface Source<T> {
        /** Null if there is none yet. */
        @Nullable
        T next();

        boolean isFinished();
    }

    private final ServerCallStreamObserver<T> reader;
    private final Source<T> source;
    private final @Nullable Executor executor;
    private final AtomicInteger wakes = new AtomicInteger();
    private final CompletableFuture<Void> ended = new CompletableFuture<>();

    /** With no executor it works on gRPC's thread, which suits only a source that never blocks. */
    Feed(StreamObserver<T> reader, Source<T> source, @Nullable Executor executor) {
        this.reader = (ServerCallStreamObserver<T>) reader;
        this.source = source;
        this.executor = executor;
    }

    /** For a source that is not there yet. If it cannot be made, that ends the stream. */
    static <T> Feed<T> whenReady(
            StreamObserver<T> reader, @Nullable Executor executor, Supplier<CompletableFuture<Source<T>>> making) {
        CompletableFuture<Source<T>> made =
                CompletableFuture.completedFuture(making).thenCompose(Supplier::get);
        Source<T> deferred = new Source<>() {
            @Override
            public @Nullable T next() {
                return made.isDone() && !isFinished() ? made.join().next() : null;
            }

            @Override
            public boolean isFinished() {
                return made.isDone() && made.join().isFinished();
            }
        };
        Feed<T> feed = new Feed<>(reader, deferred, executor);
        if (!made.isDone()) {
            CompletableFuture<?> unused = made.whenComplete((source, failure) -> feed.wake());
        }
        return feed;
    }

    /** Call it from the method's handler. The future completes when the stream ends, in any way. */
    CompletableFuture<Void> start() {
        reader.setOnCancelHandler(() -> ended.complete(null));
        reader.setOnReadyHandler(this::wake);
        return ended;
    }

    /** Says that the source may have more. It does not block if there is an executor. */
    void wake() {
        if (wakes.getAndIncrement() > 0) {
            return;
        }
        if (executor == null) {
            boolean more;
            do {
                more = takeTurn();
            } while (more);
        } else {
            schedule(executor);
        }
    }

    private void schedule(Executor threads) {
        try {
            threads.execute(() -> {
                if (takeTurn()) {
                    schedule(threads);
                }
            });
        } catch (RejectedExecutionException closing) {
            fail(Status.UNAVAILABLE
                    .withDescription("the data node is shutting down")
                    .asRuntimeException());
        }
    }

    /** Returns whether another is due. */
    private boolean takeTurn() {
        int seen = wakes.get();
        try {
            for (int sent = 0; sent < REPLIES_PER_TURN; sent++) {
                if (!sendOne()) {
                    return wakes.addAndGet(-seen) > 0;
                }
            }
            return true;
        } catch (RuntimeException failure) {
            fail(failure);
            return false;
        }
    }

    private boolean sendOne() {
        if (ended.isDone()) {
            return false;
        }
        if (source.isFinished()) {
            ended.complete(null);
            reader.onCompleted();
            return false;
        }
        if (!reader.isReady()) {
            return false;
        }
        T reply = source.next();
        if (reply != null) {
            reader.onNext(reply);
        }
        return reply != null || source.isFinished();
    }

    private void fail(Throwable failure) {
        if (ended.complete(null)) {
            reader.onError(Statuses.of(failure));
        }
    }
}
