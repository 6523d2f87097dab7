package io.minke.datanode;

import com.google.protobuf.UnsafeByteOperations;
import io.grpc.Status;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import io.minke.node.Replies;
import io.minke.proto.CheckpointChunk;
import io.minke.proto.CheckpointPart;
import io.minke.proto.Done;
import io.minke.proto.PartsGrpc;
import io.minke.proto.PruneRequest;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The Parts service. Files are read and written on the node's checkpoint threads, a chunk at a time. */
final class PartsService extends PartsGrpc.PartsImplBase {
    /** How many chunks of one part may be on their way to being durable. */
    private static final int CHUNKS_AHEAD = 4;

    private final DurableStores stores;
    private final Executor threads;

    PartsService(DurableStores stores) {
        this.stores = stores;
        this.threads = stores.files.checkpointing;
    }

    @Override
    public StreamObserver<CheckpointChunk> save(StreamObserver<Done> observer) {
        ServerCallStreamObserver<Done> task = (ServerCallStreamObserver<Done>) observer;
        task.disableAutoRequest();
        task.setOnCancelHandler(() -> {});
        task.request(CHUNKS_AHEAD);
        return new Upload(task);
    }

    @Override
    public void load(CheckpointPart part, StreamObserver<CheckpointChunk> task) {
        CompletableFuture<Void> unused = Feed.whenReady(task, threads, () -> {
                    DurableStore store = stores.parts(part.getReplicated());
                    // To a leader that has been deposed, a newer part would seem to be lost.
                    return store.confirm().thenApply(current -> new Download(store.parts.read(part)));
                })
                .start();
    }

    @Override
    public void prune(PruneRequest request, StreamObserver<Done> region) {
        Replies.when(
                () -> CompletableFuture.supplyAsync(
                        () -> {
                            stores.parts(request.getUpTo().getReplicated())
                                    .parts
                                    .prune(request);
                            return Done.getDefaultInstance();
                        },
                        threads),
                Statuses::of,
                region);
    }

    private static final class Download implements Feed.Source<CheckpointChunk> {
        private final Supplier<byte[]> chunks;
        private boolean finished;

        Download(Supplier<byte[]> chunks) {
            this.chunks = chunks;
        }

        @Override
        public @Nullable CheckpointChunk next() {
            byte[] chunk = chunks.get();
            finished = chunk.length == 0;
            return finished
                    ? null
                    : CheckpointChunk.newBuilder()
                            .setData(UnsafeByteOperations.unsafeWrap(chunk))
                            .build();
        }

        @Override
        public boolean isFinished() {
            return finished;
        }
    }

    private final class Upload implements StreamObserver<CheckpointChunk> {
        private final ServerCallStreamObserver<Done> task;
        /** Each piece of work follows the last, and alone touches the fields after this. */
        private CompletableFuture<Void> work = CompletableFuture.completedFuture(null);

        private PartFiles.@Nullable Writer writer;
        private boolean ended;

        Upload(ServerCallStreamObserver<Done> task) {
            this.task = task;
        }

        @Override
        public void onNext(CheckpointChunk chunk) {
            then(() -> {
                if (writer == null) {
                    writer = stores.parts(chunk.getPart().getReplicated()).parts.write(chunk.getPart());
                }
                after(
                        chunk.getData().isEmpty()
                                ? CompletableFuture.completedFuture(null)
                                : writer.add(chunk.getData().toByteArray()),
                        () -> task.request(1));
            });
        }

        @Override
        public void onCompleted() {
            then(() -> {
                if (writer == null) {
                    throw Status.INVALID_ARGUMENT
                            .withDescription("no chunk has named the part")
                            .asRuntimeException();
                }
                after(writer.add(new byte[0]), () -> {
                    ended = true;
                    task.onNext(Done.getDefaultInstance());
                    task.onCompleted();
                });
            });
        }

        @Override
        public void onError(Throwable cause) {
            then(this::discard);
        }

        private void after(CompletableFuture<Void> durable, Runnable next) {
            CompletableFuture<Void> unused = durable.whenComplete((done, failure) -> then(() -> {
                durable.join();
                next.run();
            }));
        }

        private synchronized void then(Runnable next) {
            work = work.thenRunAsync(
                    () -> {
                        try {
                            if (!ended) {
                                next.run();
                            }
                        } catch (RuntimeException refusal) {
                            discard();
                            task.onError(Statuses.of(refusal));
                        }
                    },
                    threads);
        }

        private void discard() {
            ended = true;
            if (writer != null) {
                writer.discard();
            }
        }
    }
}
