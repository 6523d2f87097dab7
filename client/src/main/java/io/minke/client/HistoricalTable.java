package io.minke.client;

import static java.util.Objects.requireNonNull;

import io.grpc.CallOptions;
import io.grpc.Context;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.stub.ClientCalls;
import io.minke.client.wire.HistoryMethods;
import io.minke.client.wire.TableMethods;
import io.minke.columnar.Batch;
import io.minke.columnar.DataException;
import io.minke.columnar.history.ManifestRows;
import io.minke.columnar.history.PartitionFile;
import io.minke.columnar.history.Partitioning;
import io.minke.proto.AppendRequest;
import io.minke.proto.CommitRequest;
import io.minke.proto.HistoryGrpc;
import io.minke.proto.ScanRequest;
import io.minke.proto.StoreReply;
import io.minke.proto.TableInfo;
import io.minke.proto.VersionReply;
import io.minke.proto.VersionRequest;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One historical table, as long as it is not dropped. Any thread may use it. */
public final class HistoricalTable {
    /**
     * The files of one version, by partition and then oldest first.
     *
     * @param holders the data nodes that should have them. The first has them in {@code directory}.
     */
    public record Version(long number, List<PartitionFile> files, List<String> holders, String directory) {}

    /** Files that are read or written at once. */
    static final int AT_ONCE = Math.min(4, Runtime.getRuntime().availableProcessors() + 1);

    /** The context says which user a node's call is for. */
    static final Executor CALLERS = Context.currentContextExecutor(Executors.newCachedThreadPool(work -> {
        Thread thread = new Thread(work, "minke-history");
        thread.setDaemon(true);
        return thread;
    }));

    private final ClusterClient client;
    private final Connector connector;
    private final Routes routes;
    private final Patience patience;
    private final TableInfo info;
    private final Partitioning partitioning;
    private final ManifestRows manifest;
    private volatile @Nullable Version known;

    HistoricalTable(ClusterClient client, Connector connector, Routes routes, Patience patience, TableInfo info) {
        this.client = client;
        this.connector = connector;
        this.routes = routes;
        this.patience = patience;
        this.info = info;
        partitioning = HistoryMethods.partitioningOf(info.getHistory());
        manifest = new ManifestRows(partitioning);
    }

    public TableInfo info() {
        return info;
    }

    public Partitioning partitioning() {
        return partitioning;
    }

    /** Once the graphs that write it have taken in what has been appended. */
    public Version version() {
        if (client.catchUp(info.getName()).getId() != info.getId()) {
            throw new DataException(
                    info.getName() + " has been dropped and made anew since it was loaded; call loadTable again");
        }
        return versionNow();
    }

    /** Without waiting for any graph. */
    public Version versionNow() {
        Version before = known;
        VersionRequest.Builder request = VersionRequest.newBuilder().setTable(info.getId());
        VersionReply reply = asking(
                () -> leader().readVersion((before == null ? request : request.setKnown(before.number)).build()));
        List<PartitionFile> files = before != null && reply.getVersion() == before.number
                ? before.files
                : manifest.decode(TableMethods.decode(reply.getFiles()), ManifestRows.Change.ADD);
        Version now = new Version(reply.getVersion(), files, reply.getHoldersList(), reply.getDirectory());
        known = now;
        return now;
    }

    /** A batch for each of these files of a version, in order. A few are read ahead, by all the holders. */
    public Iterator<Batch> scan(Version version, List<PartitionFile> files, ScanRequest request) {
        Deque<CompletableFuture<Batch>> ahead = new ArrayDeque<>();
        return new Iterator<>() {
            private int asked;

            @Override
            public boolean hasNext() {
                return asked < files.size() || !ahead.isEmpty();
            }

            @Override
            public Batch next() {
                // The first goes alone, since a query for a few rows needs no more.
                for (int most = asked == 0 ? 1 : AT_ONCE; asked < files.size() && ahead.size() < most; asked++) {
                    int turn = asked;
                    ScanRequest own = request.toBuilder()
                            .setTable(info.getId())
                            .setFile(files.get(turn).name())
                            .build();
                    ahead.add(CompletableFuture.supplyAsync(() -> scan(own, version.holders, turn), CALLERS));
                }
                return await(ahead.remove());
            }
        };
    }

    private Batch scan(ScanRequest request, List<String> holders, int turn) {
        return asking(() -> {
            StatusRuntimeException worst = null;
            for (int next = turn; next < turn + holders.size(); next++) {
                try {
                    return ClientCalls.blockingUnaryCall(
                            connector.node(holders.get(next % holders.size())),
                            HistoryMethods.SCAN,
                            CallOptions.DEFAULT,
                            request);
                } catch (StatusRuntimeException failure) {
                    // A holder that is away may have what the others lack, and is worth another try.
                    worst = worst == null || worst.getStatus().getCode() == Status.Code.NOT_FOUND ? failure : worst;
                }
            }
            throw requireNonNull(worst);
        });
    }

    static <T> T await(CompletableFuture<T> call) {
        try {
            return call.get();
        } catch (InterruptedException interrupted) {
            throw ClusterException.interrupted();
        } catch (ExecutionException failure) {
            if (failure.getCause() instanceof Error error) {
                throw error;
            }
            throw (RuntimeException) requireNonNull(failure.getCause());
        }
    }

    public HistoryWrite write() {
        return new HistoryWrite(this);
    }

    PartitionFile store(Batch rows) {
        TableMethods.Append request = new TableMethods.Append(
                AppendRequest.newBuilder().setTable(info.getId()).build(), rows);
        StoreReply reply = asking(() ->
                ClientCalls.blockingUnaryCall(routes.to(info), HistoryMethods.STORE, CallOptions.DEFAULT, request));
        return manifest.decode(TableMethods.decode(reply.getFile()), ManifestRows.Change.ADD)
                .get(0);
    }

    void commit(List<PartitionFile> added, List<PartitionFile> removed) {
        CommitRequest request = CommitRequest.newBuilder()
                .setTable(info.getId())
                .setId(UUID.randomUUID().getLeastSignificantBits())
                .setAdded(TableMethods.encode(manifest.additions(added)))
                .addAllRemoved(removed.stream().map(PartitionFile::name).toList())
                .build();
        try {
            asking(() -> leader().commit(request));
        } catch (ClusterException failure) {
            throw failure.leavesDoubt()
                    ? failure.adding("the change may or may not be in " + info.getName() + ", but is not there in part")
                    : failure;
        }
    }

    private HistoryGrpc.HistoryBlockingStub leader() {
        return HistoryGrpc.newBlockingStub(routes.to(info));
    }

    private <T> T asking(Supplier<T> call) {
        return new Retries(patience.streamMillis()).of(call);
    }
}
