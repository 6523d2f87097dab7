package io.minke.worker;

import com.google.protobuf.ByteString;
import io.grpc.Channel;
import io.grpc.Context;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.stub.ClientCallStreamObserver;
import io.grpc.stub.ClientResponseObserver;
import io.grpc.stub.StreamObserver;
import io.minke.proto.CheckpointChunk;
import io.minke.proto.CheckpointPart;
import io.minke.proto.CheckpointsGrpc;
import io.minke.proto.Done;
import io.minke.proto.PartReport;
import io.minke.proto.PartsGrpc;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Saves and loads one task's part of its region's checkpoints, without blocking.
 *
 * @param region leads to the node that commits the checkpoints, and {@code parts} to the one that keeps the state
 */
record Checkpointer(Channel region, Channel parts, CheckpointPart part, Faults faults) {
    /** A save that fails costs only its checkpoint. */
    void save(long checkpoint, StateChunks state) {
        PartReport.Builder report = reportOf(checkpoint).setBytes(state.bytes());
        CompletableFuture<Void> uploaded =
                state.bytes() == 0 ? CompletableFuture.completedFuture(null) : upload(checkpoint, state);
        CompletableFuture<Void> unused = uploaded.whenComplete(
                (done, failure) -> tell(failure == null ? report : report.setProblem(reasonOf(failure))));
    }

    void decline(long checkpoint, String why) {
        tell(reportOf(checkpoint).setProblem(why).setDeclined(true));
    }

    private void tell(PartReport.Builder report) {
        Ending<Done> told = new Ending<>(done -> {});
        told.after(
                () -> CheckpointsGrpc.newStub(region).saved(report.build(), told),
                failure ->
                        // The region would wait for this part until its timeout.
                        faults.recoverable("the report of a checkpoint was lost: " + reasonOf(failure)));
    }

    private CompletableFuture<Void> upload(long checkpoint, StateChunks state) {
        Upload upload = new Upload(partOf(checkpoint), state);
        upload.after(() -> PartsGrpc.newStub(parts).save(upload), failure -> {});
        return upload.ended;
    }

    /** If it fails, the deployment is reported as broken. */
    CompletableFuture<StateChunks> load(long checkpoint) {
        StateChunks state = new StateChunks();
        Ending<CheckpointChunk> loaded = new Ending<>(chunk -> state.add(chunk.getData()));
        loaded.after(
                () -> PartsGrpc.newStub(parts).load(partOf(checkpoint), loaded),
                failure -> loadFailed(checkpoint, failure));
        return loaded.ended.thenApply(done -> state);
    }

    private void loadFailed(long checkpoint, Throwable failure) {
        Runnable report = () -> faults.recoverable("a checkpoint could not be loaded: " + reasonOf(failure));
        Status.Code code = Status.fromThrowable(failure).getCode();
        if (code == Status.Code.FAILED_PRECONDITION) {
            // A later release wrote it. Going back to an older checkpoint would delete it.
            faults.fatal("its checkpoint cannot be restored: " + reasonOf(failure));
            return;
        }
        if (code != Status.Code.DATA_LOSS) {
            report.run();
            return;
        }
        Ending<Done> rejected = new Ending<>(done -> report.run());
        rejected.after(
                () -> CheckpointsGrpc.newStub(region)
                        .reject(
                                reportOf(checkpoint)
                                        .setProblem(reasonOf(failure))
                                        .build(),
                                rejected),
                lost -> report.run());
    }

    private CheckpointPart partOf(long checkpoint) {
        return part.toBuilder().setCheckpoint(checkpoint).build();
    }

    private PartReport.Builder reportOf(long checkpoint) {
        return PartReport.newBuilder().setPart(partOf(checkpoint)).setEpoch(faults.epoch());
    }

    private static String reasonOf(Throwable failure) {
        Status status = Status.fromThrowable(failure);
        return Objects.requireNonNullElse(
                status.getDescription(), status.getCode().name());
    }

    /** The replies of one call. */
    private static class Ending<R> implements StreamObserver<R> {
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
            } catch (StatusRuntimeException away) {
                onError(away);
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

    private static final class Upload extends Ending<Done> implements ClientResponseObserver<CheckpointChunk, Done> {
        private final StateChunks state;
        private @Nullable CheckpointPart unsentName;
        private boolean allSent;

        Upload(CheckpointPart name, StateChunks state) {
            super(done -> {});
            this.unsentName = name;
            this.state = state;
        }

        @Override
        public void beforeStart(ClientCallStreamObserver<CheckpointChunk> call) {
            call.setOnReadyHandler(() -> sendWhileReady(call));
        }

        private void sendWhileReady(ClientCallStreamObserver<CheckpointChunk> call) {
            CheckpointPart name = unsentName;
            unsentName = null;
            if (name != null) {
                call.onNext(CheckpointChunk.newBuilder().setPart(name).build());
            }
            while (!allSent && call.isReady()) {
                ByteString chunk = state.poll();
                allSent = chunk == null;
                if (chunk == null) {
                    call.onCompleted();
                } else {
                    call.onNext(CheckpointChunk.newBuilder().setData(chunk).build());
                }
            }
        }
    }
}
