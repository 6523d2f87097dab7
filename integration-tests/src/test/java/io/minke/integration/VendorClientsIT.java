package io.minke.integration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.xxdb.DBConnection;
import com.xxdb.data.BasicInt;
import com.xxdb.data.BasicIntVector;
import com.xxdb.data.BasicString;
import com.xxdb.streaming.client.MessageHandler;
import com.xxdb.streaming.client.ThreadedClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** DolphinDB's own clients against real servers. {@code .ci/vendor-clients} installs the Python and npm packages. */
class VendorClientsIT {
    private static final Path TESTS = Run.ROOT.resolve("integration-tests/src/test/vendor");
    private static final Path TOOLS = Run.ROOT.resolve("target/vendor-clients");
    private static final String PYTHON = TOOLS.resolve("bin/python").toString();
    private static final String OLD_PYTHON = TOOLS.resolve("orca/bin/python").toString();
    private static final String HOST = "127.0.0.1";

    private final List<Process> started = new ArrayList<>();

    @TempDir
    Path folder;

    private Process start(long port, String... command) throws IOException {
        assertThat(Path.of(PYTHON)).as("run .ci/vendor-clients first").exists();
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(TESTS.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("output").toFile());
        Map<String, String> environment = builder.environment();
        environment.put("DDB_PORT", String.valueOf(port));
        environment.put("DDB_PASSWORD", Keys.PASSWORD);
        environment.put(
                "NODE_EXTRA_CA_CERTS",
                new Keys(folder.resolve("keys")).authority().toString());
        environment.put("PYTHONUTF8", "1");
        environment.put("PYTHONPYCACHEPREFIX", TOOLS.resolve("cache").toString());
        Process process = builder.start();
        started.add(process);
        return process;
    }

    @AfterEach
    void endClients() {
        started.forEach(Process::destroyForcibly);
    }

    private void assertPasses(Process client) throws IOException {
        int status = Waiting.on(client::waitFor);
        assertThat(status).as(Files.readString(folder.resolve("output"))).isZero();
    }

    private void assertPasses(long port, String... command) throws IOException {
        assertPasses(start(port, command));
    }

    @Test
    void pythonAndJavaScriptWorkAgainstAStandaloneServer() throws IOException {
        try (MinkeProcess server = MinkeProcess.start(folder, "standalone", "--data-dir=state", "--port=0")
                .awaitReady()) {
            assertPasses(server.ddbPort(), PYTHON, "-m", "unittest");
            assertPasses(server.ddbPort(), OLD_PYTHON, "-m", "unittest", "old_release");
            assertPasses(server.ddbPort(), "node", "client.test.mjs");
            assertThat(server.terminate().out()).doesNotContain("is dropped", "has met");
        }
    }

    @Test
    void theTutorialAndSubscriptionsWorkAgainstAComputeNode() throws IOException {
        try (LocalCluster cluster = new LocalCluster(folder.resolve("cluster"))) {
            cluster.start("--controllers=1", "--datanodes=1", "--computenodes=1");
            long port = cluster.field("ddbPort").get("computenode1");
            assertPasses(
                    port,
                    PYTHON,
                    "-m",
                    "unittest",
                    "-k",
                    "Tutorial",
                    "-k",
                    "two_levels",
                    "-k",
                    "offsets",
                    "-k",
                    "from_a_query");
            assertPasses(port, OLD_PYTHON, "-m", "unittest", "old_release");
        }
    }

    private MinkeProcess startClosed(int port) throws IOException {
        return MinkeProcess.start(
                        folder,
                        List.of(),
                        Map.of("MINKE_ADMIN_PASSWORD", Keys.PASSWORD),
                        "standalone",
                        "--data-dir=state",
                        "--port=0",
                        "--ddb-port=" + port)
                .awaitReady();
    }

    private static String runAsAdmin(int port, String script) throws IOException {
        DBConnection admin = new DBConnection();
        try {
            admin.connect(HOST, port, "admin", Keys.PASSWORD);
            return admin.run(script).getString();
        } finally {
            admin.close();
        }
    }

    @Test
    void subscribersLogInAgainAfterACrashAndLastAsLongAsTheirGrant() throws IOException {
        String totals = "desk.orca_table.totals";
        String append = "appendOrcaStreamTable('desk.orca_table.fills', table(take(`甲, %d) as sym, %s as qty))";
        List<String> seen = new CopyOnWriteArrayList<>();
        MessageHandler handler = message -> seen.add(message.getEntity(1).getString());
        ThreadedClient java = new ThreadedClient(0);
        int port;
        Process python;
        try (MinkeProcess server = startClosed(0)) {
            port = server.ddbPort();
            runAsAdmin(port, """
                    createCatalog("desk"); use catalog desk
                    graph = createStreamGraph("totals")
                    graph.source("fills", `sym`qty, [SYMBOL, LONG]).reactiveStateEngine(metrics=[<cumsum(qty) as total>], keyColumn=`sym).sink("totals")
                    graph.submit()
                    createUser("ann", "%s"); grant("ann", SCRIPT_EXEC); grant("ann", ORCA_TABLE_READ, "desk")
                    """.formatted(Keys.PASSWORD) + append.formatted(2, "1 2"));
            python = start(port, PYTHON, "-m", "unittest", "restarted");
            java.subscribe(HOST, port, totals, "java", handler, 0, true, null, false, "ann", Keys.PASSWORD);
            Waiting.until(() -> seen.size() == 2
                    && runAsAdmin(port, "exec count(*) from getStreamingStat().pubTables where msgOffset = 2")
                            .equals("2"));
        }
        try (MinkeProcess server = startClosed(port)) {
            runAsAdmin(port, append.formatted(2, "3 4"));
            assertPasses(python);
            Waiting.until(() -> seen.size() >= 4);
            // This client would go on trying for ever.
            java.unsubscribe(HOST, port, totals, "java");
            assertThat(seen).containsExactly("1", "3", "6", "10");

            java.subscribe(HOST, port, totals, "revoked", handler, 3, false, null, false, "ann", Keys.PASSWORD);
            Waiting.until(() -> seen.size() >= 5);
            runAsAdmin(port, "revoke('ann', ORCA_TABLE_READ, 'desk'); " + append.formatted(1, "[5]"));
            server.await("lacks ORCA_TABLE_READ on " + totals);
            assertThat(seen).containsExactly("1", "3", "6", "10", "10");
        } finally {
            java.close();
        }
    }

    @Test
    void aSecuredServerDemandsTlsALoginAndGrants() throws IOException {
        Keys keys = Keys.make(folder.resolve("keys"));
        String[] command = Stream.concat(
                        Stream.of("standalone", "--data-dir=state", "--port=0", keys.ofController()),
                        keys.ofNode().stream())
                .toArray(String[]::new);
        try (MinkeProcess server = MinkeProcess.start(folder, command).awaitReady()) {
            int port = server.ddbPort();
            assertThatThrownBy(() -> new DBConnection().connect(HOST, port)).isInstanceOf(IOException.class);
            server.await("turn on the client's enableSSL, or use wss://");
            assertPasses(port, PYTHON, "-m", "unittest", "secured");

            DBConnection admin = new DBConnection(false, true);
            admin.connect(HOST, port, "admin", Keys.PASSWORD);
            admin.run("""
                    createUser("ann", "her-password"); createCatalog("desk")
                    createOrcaStreamTable("desk.orca_table.fills", [`qty], [INT])
                    appendOrcaStreamTable("desk.orca_table.fills", table([7] as qty))""");
            assertPasses(port, "node", "secured.test.mjs");
            DBConnection ann = new DBConnection(false, true);
            ann.connect(HOST, port);
            assertThatThrownBy(() -> ann.run("add", List.of(new BasicInt(1), new BasicInt(2))))
                    .hasMessageContaining("needs a login");
            assertThatThrownBy(() -> ann.login("ann", "123456", true)).hasMessageContaining("password");
            ann.run("login('ann', 'her-password')");
            assertThatThrownBy(() -> ann.run("1 + 1")).hasMessageContaining("SCRIPT_EXEC");
            admin.run("grant('ann', SCRIPT_EXEC)");
            assertThat(ann.run("exec userID from getConsoleJobs()").getString()).isEqualTo("[ann]");
            assertThatThrownBy(() -> ann.run("select * from desk.orca_table.fills"))
                    .hasMessageContaining("READ");
            assertThatThrownBy(() -> ann.run(
                            "publishTable",
                            List.of(
                                    new BasicString(HOST),
                                    new BasicInt(0),
                                    new BasicString("desk.orca_table.fills"),
                                    new BasicString("spy"))))
                    .hasMessageContaining("READ");

            DBConnection stranger = new DBConnection(false, true);
            stranger.connect(HOST, port);
            assertThatThrownBy(() -> stranger.upload(Map.of("large", new BasicIntVector(100_000))))
                    .hasMessageContaining("log in before sending more than 64 KB");
            List.of(admin, ann, stranger).forEach(DBConnection::close);
            assertThat(server.terminate().out()).doesNotContain(Keys.PASSWORD, "her-password");
        }
    }
}
