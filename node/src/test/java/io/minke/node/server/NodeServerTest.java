package io.minke.node.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.grpc.Grpc;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.health.v1.HealthCheckRequest;
import io.grpc.health.v1.HealthCheckResponse.ServingStatus;
import io.grpc.health.v1.HealthGrpc;
import io.grpc.reflection.v1.ServerReflectionGrpc;
import io.grpc.reflection.v1.ServerReflectionRequest;
import io.grpc.reflection.v1.ServiceResponse;
import io.minke.node.access.Gate;
import io.minke.node.access.HttpLogins;
import io.minke.node.access.Security;
import io.minke.proto.AccessPolicy;
import io.minke.proto.ControllerGrpc;
import io.minke.proto.ListCatalogsRequest;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class NodeServerTest {
    private final AtomicBoolean ready = new AtomicBoolean();
    private final Map<String, Long> rows = new ConcurrentHashMap<>();
    private NodeServer server;
    private ManagedChannel channel;

    @BeforeEach
    void start() throws IOException {
        server = new NodeServer("127.0.0.1", 0, 0, Security.NONE);
        channel = Grpc.newChannelBuilder("127.0.0.1:" + server.port(), InsecureChannelCredentials.create())
                .build();
    }

    @AfterEach
    void stop() {
        channel.shutdownNow();
        server.close();
    }

    private void serve() {
        Gate gate = new Gate(Security.NONE, AccessPolicy::getDefaultInstance, Clock.systemUTC(), line -> {});
        server.serve(new NodeServer.Role(
                List.of(new ControllerGrpc.ControllerImplBase() {}.bindService()),
                gate,
                new HttpLogins(gate, () -> channel),
                ready::get,
                readings -> rows.forEach((graph, count) -> {
                    readings.counter("minke.rows", "Rows", count.doubleValue(), "graph", graph);
                    readings.timer("minke.work", "Work", count, 500_000_000, "graph", graph);
                })));
    }

    private HttpResponse<String> get(String path) throws IOException, InterruptedException {
        return HttpClient.newHttpClient()
                .send(
                        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + server.httpPort() + path))
                                .build(),
                        HttpResponse.BodyHandlers.ofString());
    }

    private ServingStatus health() {
        return HealthGrpc.newBlockingStub(channel)
                .check(HealthCheckRequest.getDefaultInstance())
                .getStatus();
    }

    @Test
    void aStartingNodeIsAliveAndAsksCallersToTryAgain() throws Exception {
        assertThat(get("/healthz").statusCode()).isEqualTo(200);
        assertThat(get("/readyz").statusCode()).isEqualTo(503);
        assertThat(health()).isEqualTo(ServingStatus.NOT_SERVING);
        assertThatThrownBy(() ->
                        ControllerGrpc.newBlockingStub(channel).listCatalogs(ListCatalogsRequest.getDefaultInstance()))
                .hasMessage("UNAVAILABLE: the node is starting");

        serve();
        ready.set(true);
        assertThat(get("/readyz").statusCode()).isEqualTo(200);
        assertThat(health()).isEqualTo(ServingStatus.SERVING);
    }

    @Test
    void reflectionListsTheRolesServices() throws Exception {
        serve();
        var call = ServerReflectionGrpc.newBlockingV2Stub(channel).serverReflectionInfo();
        call.write(ServerReflectionRequest.newBuilder().setListServices("").build());
        assertThat(call.read().getListServicesResponse().getServiceList())
                .extracting(ServiceResponse::getName)
                .contains("minke.v1.Controller", "grpc.health.v1.Health", "grpc.reflection.v1alpha.ServerReflection");
    }

    @Test
    void aSeriesFollowsItsFigureAndGoesWithIt() throws Exception {
        serve();
        rows.put("a", 1L);
        assertThat(get("/metrics").body()).contains("minke_rows_total{graph=\"a\"} 1.0", "jvm_memory_used_bytes");
        rows.put("a", 2L);
        assertThat(get("/metrics").body())
                .contains("minke_work_seconds_count{graph=\"a\"} 2", "minke_work_seconds_sum{graph=\"a\"} 0.5");
        rows.clear();
        assertThat(get("/metrics").body()).doesNotContain("graph=");
    }

    @Test
    void aBusyPortIsNamedWithItsOption() {
        assertThatThrownBy(() -> new NodeServer("127.0.0.1", server.port(), 0, Security.NONE))
                .hasMessage("cannot listen on 127.0.0.1:" + server.port()
                        + ": Address already in use; choose another --port or --bind");
        assertThatThrownBy(() -> new NodeServer("127.0.0.1", 0, server.httpPort(), Security.NONE))
                .hasMessageContaining(":" + server.httpPort() + ": Address already in use; choose another --http-port");
    }

    @Test
    void aConnectionPastTheLimitIsToldSoAndLetInOnceThereIsRoom() throws Exception {
        stop();
        server = new NodeServer("127.0.0.1", 0, 0, Security.NONE, HttpPort.PROBES_ONLY, new PortLimits(1000, 1));
        ManagedChannel first = Grpc.newChannelBuilder("127.0.0.1:" + server.port(), InsecureChannelCredentials.create())
                .build();
        channel = first;
        assertThat(health()).isEqualTo(ServingStatus.NOT_SERVING);
        assertThatThrownBy(() -> HealthGrpc.newBlockingStub(first)
                        .check(HealthCheckRequest.newBuilder()
                                .setService("x".repeat(2000))
                                .build()))
                .hasMessageContaining("exceeds maximum size 1000");
        channel = Grpc.newChannelBuilder("127.0.0.1:" + server.port(), InsecureChannelCredentials.create())
                .build();
        assertThatThrownBy(this::health)
                .hasMessageContainingAll("RESOURCE_EXHAUSTED", "all the 1 connections", "--max-connections");
        first.shutdownNow();
        // The server hears of the close a moment later.
        while (catchThrowable(this::health) != null) {
            Thread.onSpinWait();
        }
        assertThat(health()).isEqualTo(ServingStatus.NOT_SERVING);
    }
}
