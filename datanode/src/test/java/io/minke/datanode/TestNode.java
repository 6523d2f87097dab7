package io.minke.datanode;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import io.grpc.ManagedChannel;
import io.grpc.Server;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.inprocess.InProcessChannelBuilder;
import io.grpc.inprocess.InProcessServerBuilder;
import io.grpc.stub.ClientCallStreamObserver;
import io.grpc.stub.ClientResponseObserver;
import io.grpc.stub.StreamObserver;
import io.minke.client.Routes;
import io.minke.client.wire.TableMethods;
import io.minke.columnar.Batch;
import io.minke.columnar.Column;
import io.minke.columnar.DataType;
import io.minke.node.Platform;
import io.minke.node.SystemPlatform;
import io.minke.proto.AppendRequest;
import io.minke.proto.Assignment;
import io.minke.proto.CheckpointChunk;
import io.minke.proto.CheckpointConfig;
import io.minke.proto.CheckpointPart;
import io.minke.proto.CheckpointsGrpc;
import io.minke.proto.ColumnSpec;
import io.minke.proto.Done;
import io.minke.proto.Flow;
import io.minke.proto.GraphFailure;
import io.minke.proto.GraphPlan;
import io.minke.proto.GraphRecord;
import io.minke.proto.GraphStatus;
import io.minke.proto.NodeLoad;
import io.minke.proto.PartReport;
import io.minke.proto.PartsGrpc;
import io.minke.proto.RegionName;
import io.minke.proto.StepCount;
import io.minke.proto.TableInfo;
import io.minke.proto.TableRequest;
import io.minke.proto.TablesGrpc;
import io.minke.proto.TaskPlan;
import io.minke.tablelog.disk.Disk;
import io.minke.worker.Barrier;
import io.minke.worker.Fragment;
import io.minke.worker.Inlet;
import io.minke.worker.Message;
import io.minke.worker.Resume;
import io.minke.worker.Skip;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/** A durable store behind in-process gRPC, with the test as its controller, clock and tasks. */
final class TestNode implements AutoCloseable {
    static final long TABLE = 1;
    static final long GRAPH = 5;
    static final String PRODUCER = "graph 5 operator 1";
    static final TableInfo NUMBERS = TableInfo.newBuilder()
            .setId(TABLE)
            .setName("numbers")
            .addColumns(ColumnSpec.newBuilder().setName("n").setType("INT"))
            .setRetentionMinutes(60)
            .build();

    final List<String> warnings = new CopyOnWriteArrayList<>();
    final AtomicLong nowMillis = new AtomicLong();
    volatile boolean full;
    int padding;
    DurableStores store;
    /** The id of the checkpoint that was last begun at each number of steps. */
    final Map<Long, Long> checkpointAt = new HashMap<>();

    final List<GraphFailure> failures = new CopyOnWriteArrayList<>();
    private SystemPlatform system;
    ManagedChannel channel;
    TablesGrpc.TablesBlockingStub tables;

    private final Path directory;
    private final DataNodeSettings settings;
    private Server server;

    TestNode(Path directory, long capBytes, CheckpointPace pace) throws IOException {
        this.directory = directory;
        Disk disk = new Disk() {
            @Override
            public void sync(FileChannel file) throws IOException {
                if (full) {
                    throw new IOException("No space left on device");
                }
            }
        };
        settings = DataNodeSettings.durable(directory, 0, capBytes)
                .withPace(pace)
                .withDisk(disk)
                .withWarnings(warnings::add);
        start();
    }

    private void start() throws IOException {
        system = SystemPlatform.withTimer();
        store = new DurableStores(
                "data",
                new NodeFiles(directory, settings, new ManualClock()),
                new DurableStores.Links(Routes.told(null), failures::add, () -> true, () -> {}));
        String name = InProcessServerBuilder.generateName();
        server = InProcessServerBuilder.forName(name)
                .directExecutor()
                .addServices(store.services())
                .build()
                .start();
        channel = InProcessChannelBuilder.forName(name).directExecutor().build();
        tables = TablesGrpc.newBlockingStub(channel);
    }

    void restart() throws IOException {
        close();
        start();
    }

    /** Two tasks in one region, which reads the table and, for the sake of waits, also writes it. */
    static GraphRecord graph(GraphStatus status, long epoch) {
        TaskPlan task = TaskPlan.newBuilder().setRegionInput(NUMBERS).build();
        return GraphRecord.newBuilder()
                .setCheckpoints(CheckpointConfig.newBuilder()
                        .setEnable(true)
                        .setIntervalMillis(Long.MAX_VALUE)
                        .setTimeoutMillis(60_000)
                        .setConsecutiveFailures(3)
                        .setMaxRetained(2))
                .setStatus(status)
                .setEpoch(epoch)
                .setPlan(GraphPlan.newBuilder()
                        .setId(GRAPH)
                        .setName("bars")
                        .addTasks(task)
                        .addTasks(task.toBuilder().setLanes(1))
                        .addFlows(Flow.newBuilder().setOutput(NUMBERS).setProducer(PRODUCER)))
                .build();
    }

    static Assignment.Builder assignment(long nextId) {
        return Assignment.newBuilder().setClusterId("ours").setNextId(nextId);
    }

    void assign(GraphRecord... graphs) {
        store.reconcile(assignment(10)
                .addTables(NUMBERS)
                .addAllGraphs(List.of(graphs))
                .addAllLiveGraphs(graphs.length == 0 ? List.of() : List.of(GRAPH))
                .build());
        settle();
    }

    Inlet deploy(GraphRecord graph) {
        assign(graph);
        return store.open(graph, 0, () -> {});
    }

    /** Waits for the retention that has been asked for. */
    void settle() {
        CompletableFuture.runAsync(() -> {}, store.files.checkpointing).join();
        CompletableFuture.runAsync(() -> {}, store.files.retaining).join();
    }

    void passMinutes(long minutes) {
        nowMillis.addAndGet(TimeUnit.MINUTES.toMillis(minutes));
        store.all().forEach(DurableStore::requestRetention);
        store.upkeep();
        settle();
    }

    static AppendRequest.Builder request(int... values) {
        return AppendRequest.newBuilder()
                .setTable(TABLE)
                .setRows(TableMethods.encode(Batch.of(List.of("n"), List.of(Column.ofInts(DataType.INT, values)))));
    }

    static AppendRequest step(long step, int... values) {
        return request(values).setProducer("client").setStep(step).setLast(true).build();
    }

    void append(int... values) {
        assertThat(tables.append(request(values).build())).isNotNull();
    }

    StepCount count() {
        return tables.countSteps(TableRequest.newBuilder().setTable(TABLE).build());
    }

    List<Long> read() {
        List<Long> values = new ArrayList<>();
        tables.read(TableRequest.newBuilder().setTable(TABLE).build()).forEachRemaining(reply -> {
            Column column = TableMethods.decode(reply.getRows()).column(0);
            IntStream.range(0, column.size()).forEach(row -> values.add(column.getLong(row)));
        });
        return values;
    }

    static final RegionName REGION =
            RegionName.newBuilder().setGraph(GRAPH).setTable(TABLE).build();

    CheckpointPart part(long steps, int task) {
        return CheckpointPart.newBuilder()
                .setRegion(REGION)
                .setCheckpoint(checkpointAt.get(steps))
                .setTask(task)
                .build();
    }

    Status save(long steps, int task) {
        return save(part(steps, task), "task " + task + " after " + steps);
    }

    /** As a task does: the part, and then the report. */
    Status save(CheckpointPart part, String state) {
        Replies<CheckpointChunk, Done> replies = new Replies<>(1);
        StreamObserver<CheckpointChunk> upload = PartsGrpc.newStub(channel).save(replies);
        upload.onNext(CheckpointChunk.newBuilder().setPart(part).build());
        for (String text : List.of(state, " ".repeat(padding))) {
            upload.onNext(CheckpointChunk.newBuilder()
                    .setData(ByteString.copyFromUtf8(text))
                    .build());
        }
        upload.onCompleted();
        Status status = replies.ended.join();
        assertThat(checkpoints()
                        .saved(PartReport.newBuilder()
                                .setPart(part)
                                .setBytes(state.length() + padding)
                                .setProblem(status.isOk() ? "" : status.getDescription())
                                .build()))
                .isNotNull();
        return status;
    }

    CheckpointsGrpc.CheckpointsBlockingStub checkpoints() {
        return CheckpointsGrpc.newBlockingStub(channel);
    }

    void saveAll(long steps) {
        assertThat(List.of(save(steps, 0), save(steps, 1))).allMatch(Status::isOk);
        settle();
    }

    /** As a task does: if the part is damaged, it tells the region, and there is no state. */
    String load(long epoch, long steps, int task) {
        StringBuilder state = new StringBuilder();
        Status status = statusOf(() -> PartsGrpc.newBlockingStub(channel)
                .load(part(steps, task))
                .forEachRemaining(chunk -> state.append(chunk.getData().toStringUtf8())));
        if (status.getCode() == Status.Code.DATA_LOSS) {
            assertThat(checkpoints()
                            .reject(PartReport.newBuilder()
                                    .setPart(part(steps, task))
                                    .setEpoch(epoch)
                                    .setProblem(status.getDescription())
                                    .build()))
                    .isNotNull();
            return null;
        }
        return state.toString();
    }

    /** Everything that the inlet has now, with a fragment as the number of its step, and the rest in words. */
    List<Object> drain(Inlet inlet) {
        List<Object> messages = new ArrayList<>();
        for (Message message = inlet.poll(); message != null; message = inlet.poll()) {
            if (message instanceof Barrier barrier) {
                long steps = checkpoints().list(REGION).getJobsList().stream()
                        .filter(job -> job.getId() == barrier.checkpoint())
                        .findFirst()
                        .orElseThrow()
                        .getSteps();
                checkpointAt.put(steps, barrier.checkpoint());
                messages.add("barrier " + steps);
            } else if (message instanceof Resume resume) {
                messages.add((resume.checkpoint() == Resume.NO_CHECKPOINT ? "start " : "restore ") + resume.steps());
            } else if (message instanceof Skip skip) {
                messages.add("skip " + skip.row().getOffset());
            } else {
                messages.add(((Fragment) message).step());
            }
        }
        return messages;
    }

    static Status statusOf(Runnable call) {
        try {
            call.run();
            return Status.OK;
        } catch (StatusRuntimeException refusal) {
            return refusal.getStatus();
        }
    }

    @Override
    public void close() {
        channel.shutdownNow();
        server.shutdownNow();
        store.close();
        system.close();
    }

    /** Each pool is one thread, so that a test can wait for it to be idle. */
    private final class ManualClock implements Platform {
        @Override
        public Executor tasks() {
            return Runnable::run;
        }

        @Override
        public Executor threads(String name, int count) {
            return system.threads(name, 1);
        }

        @Override
        public boolean hasTimer() {
            return false;
        }

        @Override
        public Runnable after(long millis, Runnable work) {
            throw new AssertionError();
        }

        @Override
        public Runnable every(long millis, Runnable work) {
            throw new AssertionError();
        }

        @Override
        public Clock clock() {
            InstantSource manual = () -> Instant.ofEpochMilli(nowMillis.get());
            return manual.withZone(ZoneOffset.UTC);
        }

        @Override
        public long uptimeMillis() {
            return nowMillis.get();
        }

        @Override
        public String newIdentity() {
            return system.newIdentity();
        }

        @Override
        public NodeLoad load() {
            return system.load();
        }
    }

    /** A caller that takes only so many replies until it asks for more. */
    static final class Replies<S, R> implements ClientResponseObserver<S, R> {
        final BlockingQueue<R> received = new LinkedBlockingQueue<>();
        final CompletableFuture<Status> ended = new CompletableFuture<>();
        ClientCallStreamObserver<S> call;
        private final int credit;

        Replies(int credit) {
            this.credit = credit;
        }

        @Override
        public void beforeStart(ClientCallStreamObserver<S> started) {
            call = started;
            started.disableAutoRequestWithInitial(credit);
        }

        @Override
        public void onNext(R reply) {
            received.add(reply);
        }

        @Override
        public void onError(Throwable cause) {
            ended.complete(Status.fromThrowable(cause));
        }

        @Override
        public void onCompleted() {
            ended.complete(Status.OK);
        }
    }
}
