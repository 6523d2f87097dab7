package io.minke.datanode;

import io.grpc.Status;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import io.minke.node.Replies;
import io.minke.proto.CheckpointJob;
import io.minke.proto.CheckpointJobs;
import io.minke.proto.CheckpointsGrpc;
import io.minke.proto.Done;
import io.minke.proto.Flow;
import io.minke.proto.PartReport;
import io.minke.proto.RegionName;
import io.minke.proto.StepCount;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** The Checkpoints service. A region's lock may be held while a file is written, so it works on the checkpoint threads. */
final class CheckpointsService extends CheckpointsGrpc.CheckpointsImplBase {
    private final DurableStores stores;

    CheckpointsService(DurableStores stores) {
        this.stores = stores;
    }

    @Override
    public void saved(PartReport report, StreamObserver<Done> task) {
        tell(report, Region::saved, task);
    }

    @Override
    public void reject(PartReport report, StreamObserver<Done> task) {
        tell(report, Region::reject, task);
    }

    private void tell(PartReport report, BiConsumer<Region, PartReport> action, StreamObserver<Done> task) {
        RegionName name = report.getPart().getRegion();
        Replies.when(
                () -> CompletableFuture.supplyAsync(
                        () -> {
                            stores.of(name.getTable())
                                    .regions
                                    .find(name)
                                    .ifPresent(region -> action.accept(region, report));
                            return Done.getDefaultInstance();
                        },
                        stores.files.checkpointing),
                Statuses::of,
                task);
    }

    @Override
    public void countWritten(Flow flow, StreamObserver<StepCount> task) {
        long table = flow.getOutput().getId();
        Replies.when(
                () -> CompletableFuture.completedFuture(StepCount.newBuilder()
                        .setSteps(stores.of(table).tables().get(table).log().committedSteps(flow.getProducer()))
                        .build()),
                Statuses::of,
                task);
    }

    @Override
    public void take(RegionName name, StreamObserver<CheckpointJob> client) {
        confirmed(
                name,
                store -> {
                    long end = store.tables()
                            .get(name.getTable())
                            .log()
                            .extent()
                            .end()
                            .rows();
                    return regionOf(name, store).take(end);
                },
                client);
    }

    @Override
    public void list(RegionName name, StreamObserver<CheckpointJobs> client) {
        confirmed(
                name,
                store -> {
                    CheckpointJobs jobs = CheckpointJobs.newBuilder()
                            .addAllJobs(regionOf(name, store).jobs())
                            .build();
                    return store.confirm().thenApply(durable -> jobs);
                },
                client);
    }

    private static Region regionOf(RegionName name, DurableStore store) {
        return store.regions
                .find(name)
                .orElseThrow(() -> Status.UNAVAILABLE
                        .withDescription("this data node has not yet heard of the graph from the controller")
                        .asRuntimeException());
    }

    private <T> void confirmed(
            RegionName name, Function<DurableStore, CompletableFuture<T>> answer, StreamObserver<T> client) {
        // With a handler set, a reply for a client that has gone is dropped, where it would throw.
        ((ServerCallStreamObserver<T>) client).setOnCancelHandler(() -> {});
        Replies.when(
                () -> {
                    DurableStore store = stores.of(name.getTable());
                    return store.confirm().thenComposeAsync(current -> answer.apply(store), stores.files.checkpointing);
                },
                Statuses::of,
                client);
    }
}
