package io.minke.worker;

import io.grpc.Channel;
import io.grpc.Status;
import io.minke.proto.CheckpointChunk;
import io.minke.proto.CheckpointPart;
import io.minke.proto.CheckpointsGrpc;
import io.minke.proto.Done;
import io.minke.proto.PartReport;
import io.minke.proto.PartsGrpc;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/**
 * Saves and loads one task's part of its region's checkpoints, without blocking.
 *
 * @param region leads to the node that commits the checkpoints, and {@code parts} to the one that keeps the state
 */
record Checkpointer(Channel region, Channel parts, CheckpointPart part, Executor executor, Faults faults) {
    /** A save that fails costs only its checkpoint. */
    void save(long checkpoint, FrozenState state) {
        if (state.isEmpty()) {
            tell(reportOf(checkpoint));
            return;
        }
        Upload upload = new Upload(partOf(checkpoint), state, executor);
        upload.after(() -> PartsGrpc.newStub(parts).save(upload), failure -> {});
        CompletableFuture<Void> unused = upload.ended.whenComplete((done, failure) -> {
            if (failure instanceof OutOfMemoryError) {
                decline(checkpoint);
            } else {
                PartReport.Builder report = reportOf(checkpoint).setBytes(upload.bytes());
                tell(failure == null ? report : report.setProblem(reasonOf(failure)));
            }
        });
    }

    /** A checkpoint only bounds the replay, so the graph can go on without it. */
    void decline(long checkpoint) {
        tell(reportOf(checkpoint)
                .setProblem("the heap has no room for a copy of its state; give its node a larger heap")
                .setDeclined(true));
    }

    private void tell(PartReport.Builder report) {
        Ending<Done> told = new Ending<>(done -> {});
        told.after(
                () -> CheckpointsGrpc.newStub(region).saved(report.build(), told),
                failure ->
                        // The region would wait for this part until its timeout.
                        faults.recoverable("the report of a checkpoint was lost: " + reasonOf(failure)));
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
}
