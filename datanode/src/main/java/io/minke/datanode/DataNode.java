package io.minke.datanode;

import io.grpc.ServerServiceDefinition;
import io.minke.client.Connector;
import io.minke.client.Routes;
import io.minke.datanode.history.HistoricalTables;
import io.minke.node.NodeAgent;
import io.minke.node.Platform;
import io.minke.proto.AccessPolicy;
import io.minke.proto.GraphFailure;
import io.minke.proto.NodeIdentity;
import io.minke.tablelog.Extent;
import io.minke.tablelog.TableLog;
import io.minke.worker.TaskFigures;
import io.minke.worker.Worker;
import io.minke.worker.WorkerContext;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tables and a worker, attached to the controller. */
public final class DataNode implements AutoCloseable {
    private static final long UPKEEP_MILLIS = 1000;
    private static final long ABANDONED_STEP_MILLIS = 60_000;

    private final Connector connector;
    private final NodeAgent agent;
    private final Stores stores;
    private final Worker worker;
    private final HistoricalTables history;
    private final List<Runnable> chores = new ArrayList<>();

    /**
     * Reopens the tables in the settings' directory, if they name one.
     *
     * @throws DataException if the directory cannot be used
     */
    public DataNode(NodeIdentity identity, Platform platform, Connector connector, DataNodeSettings settings) {
        this.connector = connector;
        Routes routes = Routes.told(connector);
        Path directory = settings.directory();
        stores = directory == null
                ? new TemporaryStore(settings.memoryBytes(), platform)
                : new DurableStores(
                        identity.getName(),
                        new NodeFiles(directory, settings, platform),
                        new DurableStores.Links(routes, this::reportFailure, this::isAttached, this::report));
        agent = new NodeAgent(stores.identify(identity), platform, stores::groups);
        worker = new Worker(new WorkerContext(
                identity.getName(),
                platform.tasks(),
                connector,
                routes,
                stores,
                agent::reportFailure,
                settings.warnings()));
        history = new HistoricalTables(
                identity.getName(),
                directory == null ? null : directory.resolve("history"),
                platform,
                connector,
                new ServedLogs(stores),
                settings.warnings());
        if (platform.hasTimer()) {
            chores.add(platform.every(UPKEEP_MILLIS, stores::upkeep));
            chores.add(platform.every(ABANDONED_STEP_MILLIS, () -> logs().forEach(TableLog::discardAbandonedSteps)));
        }
    }

    private void reportFailure(GraphFailure failure) {
        agent.reportFailure(failure);
    }

    private void report() {
        agent.reportNow();
    }

    private boolean isAttached() {
        return agent.isAttached();
    }

    private Stream<TableLog> logs() {
        return stores.all().stream()
                .flatMap(store -> store.tables().all().stream())
                .flatMap(table -> table.logIfOpen().stream());
    }

    public List<ServerServiceDefinition> services() {
        List<ServerServiceDefinition> services = new ArrayList<>(stores.services());
        services.add(worker.service());
        services.add(history.service());
        return services;
    }

    /** Call it once the services are being served. Completes when the node can be given work. */
    public CompletableFuture<Void> join() {
        return agent.join(connector.controller(), assignment -> {
            // Tasks stop before their tables go, and start after their tables come.
            worker.stopOutdated(assignment);
            stores.reconcile(assignment);
            history.reconcile(assignment);
            worker.deploy(assignment);
        });
    }

    /** Null until the node has joined. */
    public @Nullable AccessPolicy policy() {
        return agent.policy();
    }

    public boolean isReady() {
        return isAttached();
    }

    /** Completes with the reason if the node can never be part of the cluster as it is. */
    public CompletableFuture<String> refusal() {
        return agent.refusal();
    }

    public List<TaskFigures> tasks() {
        return worker.statistics();
    }

    /** Of the tables that it serves. */
    public List<TableFigures> tables() {
        return logs().map(DataNode::figuresOf).toList();
    }

    private static TableFigures figuresOf(TableLog log) {
        Extent extent = log.extent();
        return new TableFigures(
                log.name(),
                extent.end().steps(),
                extent.first().rows(),
                extent.end().rows(),
                extent.bytes());
    }

    public List<GroupFigures> groups() {
        return stores.memberships();
    }

    public List<CheckpointFigures> checkpoints() {
        return stores.checkpoints();
    }

    @Override
    public void close() {
        chores.forEach(Runnable::run);
        agent.close();
        worker.close();
        history.close();
        stores.close();
    }
}
