package io.minke.cli.server;

import io.grpc.ServerServiceDefinition;
import io.grpc.Status;
import io.grpc.stub.StreamObserver;
import io.minke.cli.embedded.EmbeddedCluster;
import io.minke.computenode.sessions.SessionService;
import io.minke.node.access.HttpLogins;
import io.minke.node.server.NodeServer;
import io.minke.proto.AccessGrpc;
import io.minke.proto.CheckpointJob;
import io.minke.proto.CheckpointJobs;
import io.minke.proto.CheckpointsGrpc;
import io.minke.proto.ControlReply;
import io.minke.proto.ControlRequest;
import io.minke.proto.ControllerGrpc;
import io.minke.proto.ExchangeGrpc;
import io.minke.proto.HistoryGrpc;
import io.minke.proto.RegionName;
import io.minke.proto.Statistics;
import io.minke.proto.StatisticsRequest;
import io.minke.proto.TablesGrpc;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A whole cluster behind one port, for clients. No other node can join, as the two here would need a port each. */
public final class StandaloneRole {
    private StandaloneRole() {}

    public static NodeServer.Role of(EmbeddedCluster cluster, SessionService sessions) {
        Set<String> forClients = Set.of(
                AccessGrpc.SERVICE_NAME,
                ControllerGrpc.SERVICE_NAME,
                TablesGrpc.SERVICE_NAME,
                HistoryGrpc.SERVICE_NAME);
        List<ServerServiceDefinition> services = Stream.concat(
                        cluster.controllerNode().services().stream(), cluster.dataNode().services().stream())
                .filter(service ->
                        forClients.contains(service.getServiceDescriptor().getName()))
                .collect(Collectors.toCollection(ArrayList::new));
        services.add(new ExchangeRelay(cluster).bindService());
        services.add(new CheckpointRelay(cluster).bindService());
        services.add(sessions.bindService());
        return new NodeServer.Role(
                services,
                cluster.gate(),
                new HttpLogins(cluster.gate(), cluster.forClients()::controller),
                () -> cluster.isReady() && sessions.isReady(),
                readings -> {
                    Figures.ofSessions(sessions, readings);
                    Figures.ofGraphs(cluster.controllerNode(), readings);
                    Figures.ofData(cluster.dataNode(), readings);
                    Figures.ofTasks(cluster.computeNode().tasks(), readings);
                });
    }

    /** Clients may ask for checkpoints and list them, but only tasks may save and load their parts. */
    private static final class CheckpointRelay extends CheckpointsGrpc.CheckpointsImplBase {
        private final CheckpointsGrpc.CheckpointsStub dataNode;

        CheckpointRelay(EmbeddedCluster cluster) {
            dataNode = CheckpointsGrpc.newStub(cluster.node(EmbeddedCluster.DATA_NODE));
        }

        @Override
        public void take(RegionName region, StreamObserver<CheckpointJob> client) {
            dataNode.take(region, client);
        }

        @Override
        public void list(RegionName region, StreamObserver<CheckpointJobs> client) {
            dataNode.list(region, client);
        }
    }

    /** Both nodes have the same address, so a request goes to the one that it names. */
    private static final class ExchangeRelay extends ExchangeGrpc.ExchangeImplBase {
        private final EmbeddedCluster cluster;

        ExchangeRelay(EmbeddedCluster cluster) {
            this.cluster = cluster;
        }

        /** A region's first task is beside its table. */
        @Override
        public void control(ControlRequest request, StreamObserver<ControlReply> client) {
            ExchangeGrpc.newStub(cluster.node(EmbeddedCluster.DATA_NODE)).control(request, client);
        }

        @Override
        public void readStatistics(StatisticsRequest request, StreamObserver<Statistics> client) {
            if (EmbeddedCluster.NODES.contains(request.getNode())) {
                ExchangeGrpc.newStub(cluster.node(request.getNode())).readStatistics(request, client);
            } else {
                client.onError(Status.NOT_FOUND
                        .withDescription("there is no node '" + request.getNode() + "' here")
                        .asRuntimeException());
            }
        }
    }
}
