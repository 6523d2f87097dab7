package io.minke.computenode.sessions;

import io.grpc.Status;
import io.grpc.stub.ServerCallStreamObserver;
import io.minke.proto.SessionReply;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The replies to one client. Nothing is queued: a sender waits until the client has room. Any thread may call it. */
final class Outbox implements Recipient {
    static final Outbox NOBODY = new Outbox(null);

    /** Other sessions may depend on a handler, so one client that does not read cannot hold it for longer. */
    private static final long HANDLER_PATIENCE_MILLIS = 5_000;

    private @Nullable ServerCallStreamObserver<SessionReply> client;
    private boolean stalled;

    private Outbox(@Nullable ServerCallStreamObserver<SessionReply> client) {
        this.client = client;
    }

    static Outbox of(ServerCallStreamObserver<SessionReply> client) {
        Outbox outbox = new Outbox(client);
        client.setOnReadyHandler(outbox::onRoom);
        // With a handler, gRPC drops what is sent after a cancellation instead of throwing.
        client.setOnCancelHandler(() -> {});
        return outbox;
    }

    private synchronized void onRoom() {
        stalled = false;
        notifyAll();
    }

    /** For the session's own work. False if the client has gone. */
    @Override
    public synchronized boolean send(SessionReply.Builder reply) {
        while (client != null && !client.isReady()) {
            pause(HANDLER_PATIENCE_MILLIS);
        }
        return sendNow(reply);
    }

    /** For handlers and timers. False if the client has gone, or does not read. */
    @Override
    public synchronized boolean offer(SessionReply.Builder reply) {
        long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(HANDLER_PATIENCE_MILLIS);
        while (client != null && !client.isReady()) {
            long left = TimeUnit.NANOSECONDS.toMillis(deadline - System.nanoTime());
            if (stalled || left <= 0) {
                stalled = true;
                return false;
            }
            pause(left);
        }
        return sendNow(reply);
    }

    /** For the one short reply that must follow a cancellation. */
    synchronized boolean sendNow(SessionReply.Builder reply) {
        if (client != null) {
            client.onNext(reply.build());
        }
        return client != null;
    }

    @SuppressWarnings("WaitNotInLoop") // Its callers loop.
    private synchronized void pause(long millis) {
        try {
            wait(millis);
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
    }

    synchronized void close(Status status) {
        ServerCallStreamObserver<SessionReply> leaving = client;
        client = null;
        notifyAll();
        if (leaving != null && status.isOk()) {
            leaving.onCompleted();
        } else if (leaving != null) {
            leaving.onError(status.asRuntimeException());
        }
    }
}
