package io.minke.worker;

import io.grpc.Context;
import io.grpc.stub.StreamObserver;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** The replies of one call. */
class Ending<R> implements StreamObserver<R> {
    final CompletableFuture<Void> ended = new CompletableFuture<>();
    private final Consumer<R> onReply;

    Ending(Consumer<R> onReply) {
        this.onReply = onReply;
    }

    /** Starts the call outside the context of any other, which may be cancelled as soon as it has been answered. */
    final void after(Runnable start, Consumer<Throwable> onFailure) {
        CompletableFuture<Void> unused = ended.exceptionally(failure -> {
            onFailure.accept(failure);
            return null;
        });
        try {
            Context.ROOT.run(start);
        } catch (RuntimeException | OutOfMemoryError unstarted) {
            onError(unstarted);
        }
    }

    @Override
    public final void onNext(R reply) {
        onReply.accept(reply);
    }

    @Override
    public final void onError(Throwable cause) {
        ended.completeExceptionally(cause);
    }

    @Override
    public final void onCompleted() {
        ended.complete(null);
    }
}
