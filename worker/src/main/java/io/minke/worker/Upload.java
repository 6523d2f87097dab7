package io.minke.worker;

import com.google.protobuf.ByteString;
import io.grpc.stub.ClientCallStreamObserver;
import io.grpc.stub.ClientResponseObserver;
import io.minke.proto.CheckpointChunk;
import io.minke.proto.CheckpointPart;
import io.minke.proto.Done;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Sends one task's part of a checkpoint, in short turns between those of the tasks, and then closes its state. */
final class Upload extends Ending<Done> implements ClientResponseObserver<CheckpointChunk, Done> {
    private final FrozenState state;
    private final Alarm alarm;
    private final AtomicLong bytes = new AtomicLong();
    private @Nullable CheckpointPart unsentName;
    private boolean allSent;

    Upload(CheckpointPart name, FrozenState state, Executor executor) {
        super(done -> {});
        this.unsentName = name;
        this.state = state;
        this.alarm = new Alarm(executor);
        CompletableFuture<Void> unused = ended.whenComplete((done, failure) -> alarm.set(() -> {
            state.close();
            return false;
        }));
    }

    long bytes() {
        return bytes.get();
    }

    @Override
    public void beforeStart(ClientCallStreamObserver<CheckpointChunk> call) {
        alarm.setAsleep(() -> takeTurn(call));
        call.setOnReadyHandler(alarm);
    }

    private boolean takeTurn(ClientCallStreamObserver<CheckpointChunk> call) {
        if (allSent || !call.isReady()) {
            return false;
        }
        try {
            sendNext(call);
        } catch (IOException | RuntimeException | OutOfMemoryError failure) {
            onError(failure);
            call.cancel("the state could not be written", failure);
        }
        return true;
    }

    private void sendNext(ClientCallStreamObserver<CheckpointChunk> call) throws IOException {
        if (unsentName != null) {
            call.onNext(CheckpointChunk.newBuilder().setPart(unsentName).build());
            unsentName = null;
        } else if (state.isEmpty()) {
            allSent = true;
            call.onCompleted();
        } else {
            ByteString chunk = state.advance();
            if (chunk != null) {
                bytes.addAndGet(chunk.size());
                call.onNext(CheckpointChunk.newBuilder().setData(chunk).build());
            }
        }
    }
}
