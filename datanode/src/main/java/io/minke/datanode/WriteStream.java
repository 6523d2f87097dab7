package io.minke.datanode;

import io.grpc.SynchronizationContext;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import io.minke.client.wire.TableMethods;
import io.minke.proto.Done;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** One call of Write. It takes more appends only while few await their acknowledgement, and the writer reads those. */
final class WriteStream implements StreamObserver<TableMethods.Append> {
    private static final int MAX_UNACKNOWLEDGED = 1024;
    private static final long MAX_UNACKNOWLEDGED_BYTES = 16 << 20;

    /** How many appends may be on their way beyond those limits, since their size is not known until they come. */
    private static final int READ_AHEAD = 2;

    private final Appends appends;
    private final ServerCallStreamObserver<Done> writer;
    private final SynchronizationContext serial = new SynchronizationContext((thread, fault) -> fail(fault));
    private final Deque<Appends.Taken> unacknowledged = new ArrayDeque<>();
    private long unacknowledgedBytes;
    private int requested;

    /** False after a refusal, which waits its turn behind the earlier acknowledgements. */
    private boolean taking = true;

    private boolean allSent;
    private boolean ended;

    WriteStream(Appends appends, ServerCallStreamObserver<Done> writer) {
        this.appends = appends;
        this.writer = writer;
    }

    WriteStream start() {
        writer.disableAutoRequest();
        writer.setOnCancelHandler(() -> serial.execute(() -> ended = true));
        writer.setOnReadyHandler(() -> serial.execute(this::advance));
        return this;
    }

    @Override
    public void onNext(TableMethods.Append request) {
        serial.execute(() -> {
            requested--;
            if (taking && !ended) {
                take(request);
                advance();
            }
        });
    }

    private void take(TableMethods.Append request) {
        Appends.Taken taken;
        try {
            taken = appends.take(request);
        } catch (RuntimeException refusal) {
            taken = new Appends.Taken(CompletableFuture.failedFuture(refusal), 0, true);
        }
        taking = !taken.refused();
        unacknowledged.add(taken);
        unacknowledgedBytes += taken.bytes();
        if (!taken.done().isDone()) {
            CompletableFuture<Void> unused =
                    taken.done().whenComplete((done, failure) -> serial.execute(this::advance));
        }
    }

    private void advance() {
        while (!ended
                && !unacknowledged.isEmpty()
                && unacknowledged.getFirst().done().isDone()) {
            Appends.Taken oldest = unacknowledged.removeFirst();
            unacknowledgedBytes -= oldest.bytes();
            try {
                oldest.done().join();
                writer.onNext(Done.getDefaultInstance());
            } catch (CompletionException refusal) {
                fail(refusal);
            }
        }
        if (ended) {
            return;
        }
        if (allSent && unacknowledged.isEmpty()) {
            ended = true;
            writer.onCompleted();
        } else if (taking
                && requested < READ_AHEAD
                && unacknowledged.size() < MAX_UNACKNOWLEDGED
                && unacknowledgedBytes < MAX_UNACKNOWLEDGED_BYTES
                && writer.isReady()) {
            int more = READ_AHEAD - requested;
            requested = READ_AHEAD;
            writer.request(more);
        }
    }

    private void fail(Throwable reason) {
        if (!ended) {
            ended = true;
            writer.onError(Statuses.of(reason));
        }
    }

    @Override
    public void onError(Throwable cause) {
        serial.execute(() -> ended = true);
    }

    @Override
    public void onCompleted() {
        serial.execute(() -> {
            allSent = true;
            advance();
        });
    }
}
