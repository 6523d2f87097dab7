package io.minke.datanode;

import io.grpc.Context;
import io.grpc.ServerServiceDefinition;
import io.grpc.StatusRuntimeException;
import io.minke.client.Routes;
import io.minke.node.Receiver;
import io.minke.proto.Assignment;
import io.minke.proto.GraphFailure;
import io.minke.proto.GroupReport;
import io.minke.proto.NodeIdentity;
import io.minke.proto.PartsGrpc;
import io.minke.proto.PruneRequest;
import io.minke.proto.TableInfo;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The stores of a node that has a directory. */
final class DurableStores implements Stores {
    private static final int UPKEEPS_PER_RETENTION = 10;

    /** Tests wait on its threads. */
    final NodeFiles files;

    private final DurableStore own;
    private final Groups groups;
    private volatile Map<Long, Integer> groupOfTable = Map.of();
    private long upkeeps;

    /** What a node lends its stores. {@code onChange} has it report to the controller. */
    record Links(Routes routes, Consumer<GraphFailure> failures, BooleanSupplier attached, Runnable onChange) {}

    DurableStores(String node, NodeFiles files, Links links) {
        this.files = files;
        own = new DurableStore(
                new StoreFiles(files, files.directory, files.logs.volume()),
                () -> CompletableFuture.completedFuture(null),
                new DurableStore.Links(
                        request -> files.checkpointing.execute(
                                () -> parts(false).parts.prune(request)),
                        links.failures));
        groups = new Groups(
                node,
                files,
                new DurableStore.Links(request -> pruneInGroup(links.routes, request), links.failures),
                links.attached,
                links.onChange);
    }

    /** If it is lost, the next checkpoint's does its work. */
    private static void pruneInGroup(Routes routes, PruneRequest request) {
        try {
            Context.ROOT.run(() -> PartsGrpc.newStub(routes.toGroup(Routes.SNAPSHOT_GROUP))
                    .prune(request, new Receiver<>(done -> {}, () -> {})));
        } catch (StatusRuntimeException away) {
            // As above.
        }
    }

    @Override
    public NodeIdentity identify(NodeIdentity node) {
        return files.identify(node);
    }

    @Override
    public void reconcile(Assignment assignment) {
        files.requireCluster(assignment.getClusterId());
        groups.reconcile(assignment);

        groupOfTable = assignment.getTablesList().stream()
                .filter(TableInfo::hasRaftGroup)
                .collect(Collectors.toMap(TableInfo::getId, TableInfo::getRaftGroup));
        own.reconcile(assignment, table -> !table.hasRaftGroup());
    }

    @Override
    public DurableStore of(long table) {
        Integer group = groupOfTable.get(table);
        return group == null ? own : groups.store(group);
    }

    /** The store that keeps the parts of checkpoints. */
    DurableStore parts(boolean replicated) {
        return replicated ? groups.store(Routes.SNAPSHOT_GROUP) : own;
    }

    @Override
    public List<DurableStore> all() {
        return Stream.concat(Stream.of(own), groups.stores().stream()).toList();
    }

    @Override
    public void upkeep() {
        groups.upkeep();
        boolean retain = ++upkeeps % UPKEEPS_PER_RETENTION == 0;
        for (DurableStore store : all()) {
            files.checkpointing.execute(store.regions::upkeep);
            if (retain) {
                store.requestRetention();
            }
        }
    }

    @Override
    public List<GroupReport> groups() {
        return groups.reports();
    }

    @Override
    public List<ServerServiceDefinition> services() {
        return List.of(
                new TablesService(this, files.platform.tasks(), true).bind(),
                new CheckpointsService(this).bindService(),
                new PartsService(this).bindService());
    }

    @Override
    public List<CheckpointFigures> checkpoints() {
        return all().stream().flatMap(store -> store.regions.figures().stream()).toList();
    }

    @Override
    public List<GroupFigures> memberships() {
        return groups.figures();
    }

    @Override
    public void close() {
        own.close("its data node is shutting down");
        groups.close();
    }
}
