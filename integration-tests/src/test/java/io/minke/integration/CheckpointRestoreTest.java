package io.minke.integration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.grpc.Server;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.util.MutableHandlerRegistry;
import io.minke.cli.embedded.EmbeddedCluster;
import io.minke.client.ClusterClient;
import io.minke.client.Connector;
import io.minke.client.NetworkConnector;
import io.minke.columnar.Batch;
import io.minke.computenode.ComputeNode;
import io.minke.controller.AdminPassword;
import io.minke.controller.ControllerNode;
import io.minke.datanode.CheckpointPace;
import io.minke.datanode.DataNode;
import io.minke.datanode.DataNodeSettings;
import io.minke.language.interpreter.Host;
import io.minke.language.interpreter.Interpreter;
import io.minke.language.source.SourceFile;
import io.minke.language.value.Builtin;
import io.minke.language.value.TableValue;
import io.minke.language.value.Value;
import io.minke.node.SystemPlatform;
import io.minke.node.access.Security;
import io.minke.proto.NodeIdentity;
import io.minke.proto.NodeRole;
import io.minke.session.ClusterSession;
import io.minke.session.streaming.Streaming;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The roles talk over loopback, so barriers and state are really encoded, and checkpoints come every few steps. */
class CheckpointRestoreTest {
    private static final String SET_UP = """
            createCatalog("c"); use catalog c
            g = createStreamGraph("g")
            out = g.source("ticks", `sym`time`price`orderNo, [SYMBOL, TIME, DOUBLE, LONG]).parallelize(`sym, 3)
                .reactiveStateEngine([<time>, <cumsum(price) as paid>, <mavg(price, 3, 1) as usual>], `sym`orderNo).sync()
                .timeSeriesEngine(3000, 1000, <[sum(paid) as paid, std(usual) as risk]>, `time, keyColumn=`sym)
                .buffer("bars").reactiveStateEngine([<time>, <cumsum(paid)>, <ewmMean(risk, span=3)>], `sym).sink("signals")
            g.submit()
            setRandomSeed(5)
            n = 20000
            ticks = table(rand(`A`B`C`D`E, n) as sym, 09:30:00.000 + 20 * til(n) as time, 10 + rand(50, n) * 0.01 as price, rand(500, n) as orderNo)
            def feed(rows, first, last) { for (i in first:last) { appendOrcaStreamTable("ticks", rows[(i * 500):((i + 1) * 500)]) } }
            """;

    @TempDir
    Path directory;

    private final Deque<AutoCloseable> running = new ArrayDeque<>();
    private final SystemPlatform platform = SystemPlatform.withTimer();

    /** Returns the address of a server of whatever is later added to the registry. */
    private String listen(MutableHandlerRegistry services) throws IOException {
        Server server = NettyServerBuilder.forAddress(
                        new InetSocketAddress(java.net.InetAddress.getLoopbackAddress(), 0))
                .fallbackHandlerRegistry(services)
                .build()
                .start();
        running.push(server::shutdownNow);
        return "127.0.0.1:" + server.getPort();
    }

    private NetworkConnector connect(String controller) {
        NetworkConnector connector = new NetworkConnector(List.of(controller));
        running.push(connector);
        return connector;
    }

    private NodeIdentity identity(String name, NodeRole role, MutableHandlerRegistry services) throws IOException {
        return NodeIdentity.newBuilder()
                .setName(name)
                .setRole(role)
                .setAddress(listen(services))
                .build();
    }

    @AfterEach
    void stop() throws Exception {
        while (!running.isEmpty()) {
            running.pop().close();
        }
        platform.close();
    }

    @Test
    void aGraphRestoredFromItsCheckpointsGivesTheUndisturbedRows() throws IOException {
        MutableHandlerRegistry atController = new MutableHandlerRegistry();
        ControllerNode node = EmbeddedCluster.loneController(
                platform, directory, "controller", "", Security.NONE, AdminPassword.UNSET);
        running.push(node);
        node.services().forEach(atController::addService);
        String controller = listen(atController);
        MutableHandlerRegistry atData = new MutableHandlerRegistry();
        DataNodeSettings settings = DataNodeSettings.durable(directory.resolve("data"), 1 << 20, 1L << 30)
                .withPace(new CheckpointPace(Long.MAX_VALUE, 3));
        DataNode data = new DataNode(
                identity("data", NodeRole.NODE_ROLE_DATA, atData), platform, connect(controller), settings);
        running.push(data);
        data.services().forEach(atData::addService);
        MutableHandlerRegistry atCompute = new MutableHandlerRegistry();
        ComputeNode compute = new ComputeNode(
                identity("compute", NodeRole.NODE_ROLE_COMPUTE, atCompute),
                platform,
                connect(controller),
                settings.warnings());
        running.push(compute);
        compute.services().forEach(atCompute::addService);
        CompletableFuture.allOf(data.join(), compute.join()).join();

        Interpreter restored = interpreter(connect(controller));
        run(restored, SET_UP + "feed(ticks, 0, 20)");
        await().atMost(Duration.ofSeconds(60))
                .until(() -> data.checkpoints().stream()
                                .filter(region -> region.completed() > 0)
                                .count()
                        == 2);
        run(restored, "stopStreamGraph(`g); feed(ticks, 20, 30); startStreamGraph(`g); feed(ticks, 30, 40)");
        List<String> rows = signals(restored);

        // It has not simply replayed everything.
        assertThat(Long.parseLong(run(restored, "(exec inputRows from getStreamGraphEngineStat(`g))[0]")
                        .display()))
                .isBetween(10_000L, 19_999L);
        try (EmbeddedCluster cluster = EmbeddedCluster.temporary()) {
            Interpreter undisturbed = interpreter(cluster);
            run(undisturbed, SET_UP + "feed(ticks, 0, 40)");
            assertThat(rows).hasSizeGreaterThan(1000).isEqualTo(signals(undisturbed));
        }
    }

    private static Value run(Interpreter interpreter, String script) {
        return interpreter.run(new SourceFile("test", script));
    }

    private static List<String> signals(Interpreter interpreter) {
        Batch rows = ((TableValue) run(interpreter, "select * from orca_table.signals")).toBatch();
        return IntStream.range(0, rows.rowCount())
                .mapToObj(row -> IntStream.range(0, rows.schema().size())
                        .mapToObj(column -> rows.column(column).getText(row))
                        .toList()
                        .toString())
                .toList();
    }

    private static Interpreter interpreter(Connector cluster) {
        ClusterSession session = new ClusterSession(new Streaming(null), () -> new ClusterClient(cluster), warning -> {
            throw new AssertionError(warning);
        });
        return new Interpreter(new Host() {
            @Override
            public void print(int line, String text) {}

            @Override
            public List<Builtin> builtins() {
                return session.builtins();
            }

            @Override
            public void useCatalog(String name) {
                session.useCatalog(name);
            }

            @Override
            public TableValue table(String catalog, String name) {
                return session.table(catalog, name);
            }
        });
    }
}
