package io.minke.integration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.xxdb.DBConnection;
import com.xxdb.data.BasicInt;
import com.xxdb.data.BasicIntVector;
import com.xxdb.data.BasicString;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** DolphinDB's own clients against real servers. {@code .ci/vendor-clients} installs the Python and npm packages. */
class VendorClientsIT {
    private static final Path TESTS = Run.ROOT.resolve("integration-tests/src/test/vendor");
    private static final String PYTHON =
            Run.ROOT.resolve("target/vendor-clients/bin/python").toString();
    private static final String HOST = "127.0.0.1";

    @TempDir
    Path folder;

    private void assertPasses(long port, String... command) throws IOException {
        assertThat(Path.of(PYTHON)).as("run .ci/vendor-clients first").exists();
        Path output = folder.resolve("output");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(TESTS.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile());
        builder.environment()
                .putAll(Map.of(
                        "DDB_PORT",
                        String.valueOf(port),
                        "DDB_PASSWORD",
                        Keys.PASSWORD,
                        "PYTHONUTF8",
                        "1",
                        "PYTHONPYCACHEPREFIX",
                        Run.ROOT.resolve("target/vendor-clients/cache").toString()));
        Process process = builder.start();
        try {
            assertThat((int) Waiting.on(process::waitFor))
                    .withFailMessage(Files.readString(output))
                    .isZero();
        } finally {
            process.destroyForcibly();
        }
    }

    @Test
    void pythonAndJavaScriptWorkAgainstAStandaloneServer() throws IOException {
        try (MinkeProcess server = MinkeProcess.start(folder, "standalone", "--data-dir=state", "--port=0")
                .awaitReady()) {
            assertPasses(server.ddbPort(), PYTHON, "-m", "unittest");
            assertPasses(server.ddbPort(), "node", "--test", "client.test.mjs");
            assertThat(server.terminate().out()).doesNotContain("is dropped", "has met");
        }
    }

    @Test
    void theTutorialAndSubscriptionsWorkAgainstAComputeNode() throws IOException {
        try (LocalCluster cluster = new LocalCluster(folder.resolve("cluster"))) {
            cluster.start("--controllers=1", "--datanodes=1", "--computenodes=1");
            assertPasses(
                    cluster.field("ddbPort").get("computenode1"),
                    PYTHON,
                    "-m",
                    "unittest",
                    "test_tutorial",
                    "test_streaming.Streaming.test_offsets");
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
            assertThat(new DBConnection().connect(HOST, port)).isFalse();
            server.await("turn on the client's enableSSL, or use wss://");
            assertPasses(port, PYTHON, "-m", "unittest", "secured");

            DBConnection admin = new DBConnection(false, true);
            admin.connect(HOST, port, "admin", Keys.PASSWORD);
            admin.run("""
                    createUser("ann", "her-password"); createCatalog("desk")
                    createOrcaStreamTable("desk.orca_table.fills", [`qty], [INT]); go""");
            DBConnection ann = new DBConnection(false, true);
            ann.connect(HOST, port);
            assertThatThrownBy(() -> ann.run("add", List.of(new BasicInt(1), new BasicInt(2))))
                    .hasMessageContaining("log in");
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
