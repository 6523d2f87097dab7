package io.minke.node.server;

import io.grpc.BindableService;
import io.grpc.InsecureServerCredentials;
import io.grpc.Server;
import io.grpc.ServerServiceDefinition;
import io.grpc.health.v1.HealthCheckResponse.ServingStatus;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.protobuf.services.HealthStatusManager;
import io.grpc.protobuf.services.ProtoReflectionServiceV1;
import io.minke.node.GrpcLogs;
import io.minke.node.access.Security;
import io.minke.node.access.Tls;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A node's gRPC port, with reflection and the standard health service. */
final class GrpcPort implements AutoCloseable {

    private static final int PING_SECONDS = 20;
    /** Clients ping every 10 seconds. */
    private static final int LEAST_CLIENT_PING_SECONDS = 5;

    private final HealthStatusManager health = new HealthStatusManager();
    private final LateServices services = new LateServices();
    private final Server server;

    GrpcPort(InetSocketAddress address, Security security, PortLimits limits) throws IOException {
        ConnectionLimit connections = new ConnectionLimit(limits.connections());
        GrpcLogs.quiet();
        setReady(false);
        server = NettyServerBuilder.forAddress(
                        address,
                        security.tls().map(Tls::serverCredentials).orElseGet(InsecureServerCredentials::create))
                // A hop to another thread would cost more than most messages do.
                .directExecutor()
                .maxInboundMessageSize(limits.messageBytes())
                .addTransportFilter(connections)
                .intercept(connections)
                // Frees what a client holds if its machine vanishes.
                .keepAliveTime(PING_SECONDS, TimeUnit.SECONDS)
                .keepAliveTimeout(PING_SECONDS, TimeUnit.SECONDS)
                .permitKeepAliveTime(LEAST_CLIENT_PING_SECONDS, TimeUnit.SECONDS)
                .permitKeepAliveWithoutCalls(true)
                .addService(health.getHealthService())
                .addService(ProtoReflectionServiceV1.newInstance())
                .addService(olderReflection())
                .fallbackHandlerRegistry(services)
                .build()
                .start();
    }

    @SuppressWarnings("deprecation") // Many tools still speak only v1alpha.
    private static BindableService olderReflection() {
        return io.grpc.protobuf.services.ProtoReflectionService.newInstance();
    }

    int port() {
        return server.getPort();
    }

    void serve(List<ServerServiceDefinition> definitions) {
        services.open(definitions);
    }

    void setReady(boolean ready) {
        ServingStatus status = ready ? ServingStatus.SERVING : ServingStatus.NOT_SERVING;
        health.setStatus(HealthStatusManager.SERVICE_NAME_ALL_SERVICES, status);
        for (ServerServiceDefinition service : services.getServices()) {
            health.setStatus(service.getServiceDescriptor().getName(), status);
        }
    }

    /** Streams between nodes never end by themselves, so there is no use in waiting long for calls. */
    @Override
    public void close() {
        health.enterTerminalState();
        try {
            if (!server.shutdown().awaitTermination(200, TimeUnit.MILLISECONDS)) {
                server.shutdownNow().awaitTermination(5, TimeUnit.SECONDS);
            }
        } catch (InterruptedException interrupted) {
            server.shutdownNow();
            Thread.currentThread().interrupt();
        }
    }
}
