package io.minke.datanode;

import static java.util.Objects.requireNonNull;

import io.grpc.ServerMethodDefinition;
import io.grpc.ServerServiceDefinition;
import io.grpc.ServiceDescriptor;
import io.grpc.StatusRuntimeException;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.ServerCalls;
import io.grpc.stub.StreamObserver;
import io.minke.client.wire.TableMethods;
import io.minke.client.wire.TableMethods.Delivery;
import io.minke.columnar.Batch;
import io.minke.columnar.DataException;
import io.minke.node.Replies;
import io.minke.proto.AwaitRequest;
import io.minke.proto.Done;
import io.minke.proto.StepCount;
import io.minke.proto.SubscribeRequest;
import io.minke.proto.TableRequest;
import io.minke.proto.TablesGrpc;
import io.minke.tablelog.LogCursor;
import io.minke.tablelog.TableLog;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The Tables service. Its handlers do not block, so they may run on the transport's threads. */
final class TablesService {
    private final Stores stores;
    private final Executor readers;
    private final boolean onDisk;

    TablesService(Stores stores, Executor readers, boolean onDisk) {
        this.stores = stores;
        this.readers = readers;
        this.onDisk = onDisk;
    }

    ServerServiceDefinition bind() {
        List<ServerMethodDefinition<?, ?>> methods = List.of(
                ServerMethodDefinition.create(
                        Appends.undecoded(TablesGrpc.getAppendMethod()),
                        ServerCalls.asyncUnaryCall((request, client) -> reply(() -> append(request), client))),
                ServerMethodDefinition.create(
                        Appends.undecoded(TablesGrpc.getWriteMethod()),
                        ServerCalls.asyncBidiStreamingCall(writer ->
                                new WriteStream(new Appends(stores), (ServerCallStreamObserver<Done>) writer).start())),
                ServerMethodDefinition.create(TableMethods.READ, ServerCalls.asyncServerStreamingCall(this::read)),
                ServerMethodDefinition.create(
                        TableMethods.SUBSCRIBE, ServerCalls.asyncServerStreamingCall(this::subscribe)),
                ServerMethodDefinition.create(
                        TablesGrpc.getCountStepsMethod(),
                        ServerCalls.asyncUnaryCall((request, client) -> reply(() -> countSteps(request), client))),
                ServerMethodDefinition.create(
                        TablesGrpc.getAwaitStepsMethod(),
                        ServerCalls.asyncUnaryCall(
                                (request, client) -> reply(() -> awaitSteps(request, client), client))));
        // Server reflection lists only a service that has its schema.
        ServiceDescriptor.Builder descriptor = ServiceDescriptor.newBuilder(TablesGrpc.SERVICE_NAME)
                .setSchemaDescriptor(TablesGrpc.getServiceDescriptor().getSchemaDescriptor());
        methods.forEach(method -> descriptor.addMethod(method.getMethodDescriptor()));
        ServerServiceDefinition.Builder service = ServerServiceDefinition.builder(descriptor.build());
        methods.forEach(service::addMethod);
        return service.build();
    }

    private static <T> void reply(Supplier<CompletableFuture<T>> answer, StreamObserver<T> client) {
        Replies.when(answer, Statuses::of, client);
    }

    private CompletableFuture<Done> append(TableMethods.Append request) {
        return new Appends(stores).take(request).done().thenApply(stored -> Done.getDefaultInstance());
    }

    private void read(TableRequest request, StreamObserver<Batch> reader) {
        CompletableFuture<Void> unused = Feed.whenReady(
                        reader,
                        onDisk ? readers : null,
                        () -> current(request.getTable()).thenApply(Snapshot::new))
                .start();
    }

    /** The table, once it is certain that no other node has acknowledged more. */
    private CompletableFuture<HostedTable> current(long id) {
        Store store = stores.of(id);
        HostedTable table = store.tables().get(id);
        return store.confirm().thenApply(confirmed -> table);
    }

    /** The rows that a table had at one moment. */
    private static final class Snapshot implements Feed.Source<Batch> {
        private final TableLog log;
        private final long start;
        private final long end;
        private @Nullable LogCursor cursor;

        Snapshot(HostedTable table) {
            this.log = table.log();
            this.end = log.extent().end().rows();
            this.start = log.firstCached(end);
        }

        private LogCursor cursor() {
            if (cursor == null) {
                cursor = log.readFrom(Math.max(start, log.extent().first().rows()));
            }
            return cursor;
        }

        @Override
        public Batch next() {
            return requireNonNull(cursor().next()).rows();
        }

        @Override
        public boolean isFinished() {
            return cursor().offset() >= end;
        }
    }

    private void subscribe(SubscribeRequest request, StreamObserver<Delivery> subscriber) {
        try {
            Store store = stores.of(request.getTable());
            TableLog log = store.tables().get(request.getTable()).log();
            Feed<Delivery> feed = Feed.whenReady(
                    subscriber, readers, () -> store.confirm().thenApply(current -> new Subscription(log, request)));
            ServerCallStreamObserver<Delivery> call = (ServerCallStreamObserver<Delivery>) subscriber;
            // A stalled subscriber is woken by becoming ready, and costs a writer only this question.
            Runnable listener = () -> {
                if (call.isReady()) {
                    feed.wake();
                }
            };
            log.addListener(listener);
            CompletableFuture<Void> unused = feed.start().thenRun(() -> log.removeListener(listener));
        } catch (DataException | StatusRuntimeException refusal) {
            subscriber.onError(Statuses.of(refusal));
        }
    }

    private CompletableFuture<StepCount> countSteps(TableRequest request) {
        return current(request.getTable())
                .thenApply(table -> table.log().extent())
                .thenApply(extent -> StepCount.newBuilder()
                        .setSteps(extent.end().steps())
                        .setFirstOffset(extent.first().rows())
                        .setEndOffset(extent.end().rows())
                        .setBytes(extent.bytes())
                        .build());
    }

    private CompletableFuture<Done> awaitSteps(AwaitRequest request, StreamObserver<Done> client) {
        HostedTables tables = stores.of(request.getTable()).tables();
        CompletableFuture<Void> reached =
                tables.get(request.getTable()).log().await(request.getProducer(), request.getSteps());
        // Asked second: an assignment that comes later finds the wait, and ends it.
        if (tables.producers().isGone(request.getTable(), request.getProducer())) {
            reached.complete(null);
        }
        ((ServerCallStreamObserver<Done>) client).setOnCancelHandler(() -> reached.complete(null));
        return reached.thenApply(unused -> Done.getDefaultInstance());
    }
}
