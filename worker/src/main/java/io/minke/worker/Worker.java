package io.minke.worker;

import io.grpc.ServerServiceDefinition;
import io.minke.client.Routes;
import io.minke.proto.Assignment;
import io.minke.proto.GraphRecord;
import io.minke.proto.GraphStatus;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Keeps a node's tasks as the controller says they should be. */
public final class Worker implements AutoCloseable {
    private final WorkerContext context;
    private final StateMemory memory;
    private final Map<Long, Deployment> deployments = new ConcurrentHashMap<>();

    public Worker(WorkerContext context) {
        this.context = context;
        this.memory = new StateMemory(context.node());
    }

    /** The Exchange service, by which other nodes reach these tasks. */
    public ServerServiceDefinition service() {
        return new ExchangeService(graph -> Optional.ofNullable(deployments.get(graph))).bind();
    }

    /** Stops the tasks that should no longer exist. A failed graph's stay, to be looked at, unless they hold too much. */
    public void stopOutdated(Assignment assignment) {
        Map<Long, Long> epochs = new HashMap<>();
        for (GraphRecord graph : assignment.getGraphsList()) {
            Deployment deployment = deployments.get(graph.getPlan().getId());
            if (isActive(graph)
                    || (graph.getStatus() == GraphStatus.GRAPH_STATUS_FAILED
                            && deployment != null
                            && !deployment.memory.isOverdrawn())) {
                epochs.put(graph.getPlan().getId(), graph.getEpoch());
            }
        }
        deployments.forEach((graph, deployment) -> {
            if (!Objects.equals(epochs.get(graph), deployment.epoch()) && deployments.remove(graph, deployment)) {
                deployment.stop();
            }
        });
    }

    /** Makes the tasks of graphs that are building, and starts those of running ones. */
    public void deploy(Assignment assignment) {
        assignment.getNodesList().forEach(node -> context.connector().learn(node.getName(), node.getAddress()));
        context.routes()
                .learn(assignment.getGroupsList().stream().map(Routes::infoOf).toList());
        for (GraphRecord graph : assignment.getGraphsList()) {
            Deployment deployment = deployments.get(graph.getPlan().getId());
            if (deployment == null
                    && isActive(graph)
                    && graph.getPlan().getTasksList().stream()
                            .anyMatch(task -> task.getNode().equals(context.node()))) {
                deployment = new Deployment(graph, context, memory.open(graph.getPlan()));
                deployment.build();
                deployments.put(graph.getPlan().getId(), deployment);
            }
            if (deployment != null && graph.getStatus() == GraphStatus.GRAPH_STATUS_RUNNING) {
                deployment.start();
                deployment.follow(graph);
            }
        }
    }

    private static boolean isActive(GraphRecord graph) {
        return graph.getStatus() == GraphStatus.GRAPH_STATUS_BUILDING
                || graph.getStatus() == GraphStatus.GRAPH_STATUS_RUNNING;
    }

    public List<TaskFigures> statistics() {
        return deployments.values().stream()
                .flatMap(deployment -> deployment.figures().stream())
                .toList();
    }

    @Override
    public void close() {
        stopOutdated(Assignment.getDefaultInstance());
    }
}
