package io.minke.computenode;

import io.grpc.ServerServiceDefinition;
import io.minke.client.Connector;
import io.minke.client.Routes;
import io.minke.node.NodeAgent;
import io.minke.node.Platform;
import io.minke.proto.AccessPolicy;
import io.minke.proto.NodeIdentity;
import io.minke.worker.TableReaders;
import io.minke.worker.TaskFigures;
import io.minke.worker.Worker;
import io.minke.worker.WorkerContext;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A worker, attached to the controller. */
public final class ComputeNode implements AutoCloseable {
    private final Connector connector;
    private final NodeAgent agent;
    private final Worker worker;

    public ComputeNode(NodeIdentity identity, Platform platform, Connector connector, Consumer<String> warnings) {
        this.connector = connector;
        agent = new NodeAgent(identity, platform, List::of);
        worker = new Worker(new WorkerContext(
                identity.getName(),
                platform.tasks(),
                connector,
                Routes.told(connector),
                TableReaders.NONE,
                agent::reportFailure,
                warnings));
    }

    public List<ServerServiceDefinition> services() {
        return List.of(worker.service());
    }

    /** Call it once the services are being served. Completes when the node can be given work. */
    public CompletableFuture<Void> join() {
        return agent.join(connector.controller(), assignment -> {
            worker.stopOutdated(assignment);
            worker.deploy(assignment);
        });
    }

    /** Null until the node has joined. */
    public @Nullable AccessPolicy policy() {
        return agent.policy();
    }

    public boolean isReady() {
        return agent.isAttached();
    }

    /** Completes with the reason if the node can never be part of the cluster as it is. */
    public CompletableFuture<String> refusal() {
        return agent.refusal();
    }

    public List<TaskFigures> tasks() {
        return worker.statistics();
    }

    @Override
    public void close() {
        agent.close();
        worker.close();
    }
}
