package io.minke.integration;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.xxdb.DBConnection;
import com.xxdb.data.BasicLongVector;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** Each mistake fails by itself, with its cause, on a small server where the capital flow runs beside it. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class RunawayTest {
    private static final int APPEND_ROWS = 500;
    private static final String QUERY_MEMORY = "64 MB of memory that one statement may take (--max-query-memory";

    private Path folder;
    private MinkeProcess server;
    private CompletableFuture<Run> feeding;
    private int fed;

    @BeforeAll
    void start(@TempDir Path directory) throws IOException {
        folder = directory;
        Files.createDirectory(folder.resolve("imports"));
        server = MinkeProcess.start(
                folder,
                List.of(
                        "-Xmx512m",
                        "-XX:-UseSerialGC",
                        "-XX:+UseG1GC",
                        "-XX:G1HeapRegionSize=4m",
                        "-XX:MaxNewSize=128m",
                        "-XX:+ExplicitGCInvokesConcurrent"),
                Map.of("MINKE_MAX_COLUMNS", "50"),
                "standalone",
                "--data-dir=state",
                "--port=0",
                "--import-dir=imports",
                "--max-query-memory=64MB",
                "--max-function-seconds=1",
                "--max-parallelism=8",
                "--max-ddb-connections=1",
                "--max-ddb-memory=1MB",
                "--max-http-connections=8",
                "--max-console-panels=2",
                "--max-console-tables=1",
                "--max-script-size=1MB");
        server.awaitReady();
        run(CapitalFlow.submit()).cleanLines();
        remote("createCatalog('c')").cleanLines();
    }

    @BeforeEach
    void feedMeanwhile() throws IOException {
        String script = CapitalFlow.feed(fed, fed += 2 * APPEND_ROWS);
        feeding = CompletableFuture.supplyAsync(() -> run(script));
    }

    @AfterEach
    void theFeedWasTaken() {
        feeding.join().cleanLines();
    }

    @AfterAll
    void theCapitalFlowIsUndisturbed() throws IOException {
        try (MinkeProcess stopping = server) {
            assertThat(run(CapitalFlow.feed(fed, CapitalFlow.TRADES) + CapitalFlow.READ)
                            .cleanLines())
                    .isEqualTo(CapitalFlow.undisturbed());
            assertThat(stopping.terminate().status()).isZero();
        }
    }

    private Run run(String script) {
        return Run.of(folder, "run", "--format=csv", "--server", server.address(), "-e", script);
    }

    private Run remote(String script) {
        return Run.of(folder, "run", "--format=csv", "--remote", "--server", server.address(), "-e", script);
    }

    private String failureOf(String script) {
        Run run = remote("use catalog c\n" + script);
        assertThat(run.status()).as(run.err()).isEqualTo(1);
        return run.err();
    }

    @Test
    void aHugeVector() {
        assertThat(failureOf("take(1.0, 2000000000)")).contains("2000000000 elements", QUERY_MEMORY);
    }

    @Test
    void aCrossJoinOfMillions() {
        assertThat(failureOf("cj(table(1..1000000 as a), table(1..1000000 as b))"))
                .contains("1000000000000 elements", QUERY_MEMORY);
    }

    @Test
    void endlessRecursion() {
        assertThat(failureOf("def f(n): f(n + 1); f(0)")).contains("256 deep in f (--max-call-depth");
    }

    @Test
    void aHundredThousandBrackets() {
        assertThat(failureOf("(".repeat(100_000) + "1" + ")".repeat(100_000)))
                .contains("nests too deeply", "(--max-nesting");
    }

    @Test
    void aGraphWithEverMoreKeysWhateverLimitItAsksFor() {
        assertThat(failureOf("""
                g = createStreamGraph("keys").setConfigMap({"memoryLimit": 1e12})
                s = g.source("orders", `id, LONG).reactiveStateEngine(<msum(id, 40) as total>, `id, filter=<id < 0>).sink("totals")
                g.submit()
                for (i in 0:1000) { appendOrcaStreamTable("orders", table(50000l * i + til(50000) as id)); n = size(select * from orca_table.totals) }
                """))
                .contains("c.orca_graph.keys has failed", "170 MB (--max-node-state", "reactiveStateEngine");
    }

    @Test
    void aFunctionThatLoopsForEver() {
        assertThat(failureOf("""
                def spin(rows) { do { try { x = sort(200000..1) } catch (error) {} } while (max(rows.n) > 100) }
                g = createStreamGraph("spins")
                s = g.source("ticks", `n, INT).udfEngine(def(rows) { spin(rows); return rows }).sink("spun")
                g.submit()
                appendOrcaStreamTable("ticks", table(101..120 as n))
                select * from orca_table.spun
                """))
                .contains("c.orca_graph.spins has failed", "has run for more than 1 s (--max-function-seconds");
    }

    @Test
    void manyVectorsThatEachWouldFit() {
        assertThat(
                        failureOf(
                                "all = array(ANY); do { try { all.append!(take(1.0, 2000000)) } catch (error) {} } while (true)"))
                .contains(QUERY_MEMORY);
    }

    @Test
    void manySmallValues() {
        assertThat(failureOf("all = array(ANY); do { all.append!(take(1.0, 10000)) } while (true)"))
                .contains("would fill the node's heap of 512 MB");
    }

    @Test
    void aTupleThatDoublesInEachStatement() {
        assertThat(failureOf("x = (1, `a); for (i in 0:60) { x = (x, x) }"))
                .contains("would fill the node's heap of 512 MB");
    }

    @Test
    void memoryThatHasBeenLetGoDoesNotCount() {
        assertThat(remote("n = 0; for (i in 0:15) { n += size(take(1.0, 4000000)) }; n")
                        .cleanLines())
                .containsExactly("60000000");
    }

    @Test
    void tooMuchOfAnythingElseIsRefusedAndLeavesNothing() {
        assertThat(failureOf("1" + " ".repeat(1 << 20))).contains("1 MB (--max-script-size");
        assertThat(
                        failureOf(
                                "g = createStreamGraph('wide'); g.source('wide', 'c' + string(0..50), take(INT, 51)).sink('w'); g.submit()"))
                .contains("at most 50 columns (--max-columns or MINKE_MAX_COLUMNS)");
        assertThat(
                        failureOf(
                                "g = createStreamGraph('wide'); g.source('wide', `a, INT).parallelize(`a, 9).map(m -> m).sync().sink('w'); g.submit()"))
                .contains("from 1 to 8, not 9 (--max-parallelism");
        assertThat(failureOf("select * from orca_table.wide")).contains("there is no stream table");
    }

    @Test
    void dolphinDbsClientsAreToldWhichLimitTheyMeet() throws IOException {
        DBConnection first = new DBConnection();
        try (Socket second = new Socket()) {
            assertThat(first.connect("127.0.0.1", server.ddbPort())).isTrue();
            second.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), server.ddbPort()));
            second.getOutputStream().write("API 0 8\nconnect\n".getBytes(UTF_8));
            assertThat(new String(second.getInputStream().readAllBytes(), UTF_8))
                    .contains("all the 1 connections", "--max-ddb-connections");
            assertThatThrownBy(() -> first.upload(Map.of("x", new BasicLongVector(new long[200_000]))))
                    .hasMessageContainingAll("1 MB", "--max-ddb-memory");
        } finally {
            first.close();
        }
    }

    @Test
    void soAreTheConsolesUsers() throws IOException {
        remote("for (name in `one`two) { createOrcaStreamTable('c.orca_table.' + name, [`a], [INT]) }")
                .cleanLines();
        ConsoleClient console = new ConsoleClient(server.httpAddress(), "none=none");
        try (ConsoleClient.Link live = console.open("/api/live");
                ConsoleClient.Link more = console.open("/api/live")) {
            live.send(Map.of("type", "tail", "id", 1, "table", "c.orca_table.one"));
            assertThat(live.next().has("error")).isFalse();
            live.send(Map.of("type", "tail", "id", 2, "table", "c.orca_table.two"));
            assertThat(live.next().path("error").asText()).contains("at most 1 tables", "--max-console-tables");
            more.send(Map.of("type", "query", "id", 1, "query", "1"));
            assertThat(more.next().path("error").asText()).contains("at most 2 panels", "--max-console-panels");
        }
        List<Socket> idle = new ArrayList<>();
        try {
            while (idle.size() < 9) {
                idle.add(new Socket(
                        InetAddress.getLoopbackAddress(),
                        URI.create("http://" + server.httpAddress()).getPort()));
            }
            Awaitility.await()
                    .untilAsserted(() -> assertThat(
                                    console.send("GET", "/api/graphs", "").body())
                            .contains("all the 8 connections", "--max-http-connections"));
            assertThat(console.send("GET", "/healthz", "").statusCode()).isEqualTo(200);
        } finally {
            for (Socket socket : idle) {
                socket.close();
            }
        }
    }

    @Test
    void noNameLeadsOutOfTheDataDirectory() throws IOException {
        assertThat(failureOf("createCatalog('../../out')")).contains("../../out");
        assertThat(failureOf("g = createStreamGraph('up'); g.source('../../out', `a, INT).sink('w'); g.submit()"))
                .contains("../../out");
        assertThat(failureOf("database('dfs://../../out', VALUE, 1 2)")).contains("../../out");
        assertThat(
                        failureOf(
                                "createReactiveStateEngine('../out', <cumsum(a)>, table(1:0, [`a], [INT]), table(1:0, [`b], [LONG]), snapshotDir='.', snapshotIntervalInMsgCount=1)"))
                .contains("../out");
        assertThat(remote("""
                t = table(['../../../../out', '..'] as k)
                stored = database('dfs://named', VALUE, [`a]).createPartitionedTable(t, `t, `k).append!(t)
                exec count(*) from loadTable('dfs://named', `t)
                """).cleanLines()).containsExactly("2");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("imports", "state");
    }

    @Test
    void settingsThatAreUnsafeOrOutOfRangeAreRefused(@TempDir Path other) {
        assertThat(Run.of(other, "standalone", "--data-dir=state", "--import-dir=.")
                        .err())
                .contains("must lie apart");
        Run wrong = Run.of(other, "standalone", "--data-dir=state", "--max-query-memory=1MB");
        assertThat(wrong.status()).isEqualTo(2);
        assertThat(wrong.err()).contains("--max-query-memory", "'1MB' is not a size of 16MB or more");
    }
}
