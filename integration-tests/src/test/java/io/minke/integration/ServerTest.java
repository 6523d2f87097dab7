package io.minke.integration;

import static org.assertj.core.api.Assertions.assertThat;

import io.minke.cli.Minke;
import io.minke.cli.Terminal;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** One standalone server, and what others are told who meet it. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ServerTest {
    private Path folder;
    private MinkeProcess server;

    /** The flag prevails over the environment, and that over the file. */
    @BeforeAll
    void start(@TempDir Path directory) throws IOException {
        folder = directory;
        Files.writeString(folder.resolve("minke.properties"), "data-dir = from-file\nport = 0\nbind = nonsense\n");
        server = MinkeProcess.start(
                folder,
                List.of(),
                Map.of("MINKE_CONFIG", "minke.properties", "MINKE_DATA_DIR", "state", "MINKE_BIND", "nonsense"),
                "standalone",
                "--bind",
                "127.0.0.1");
        server.awaitReady();
    }

    @AfterAll
    void sigtermStopsItCleanlyAndItsLogIsShort() {
        try (MinkeProcess stopping = server) {
            Run end = stopping.terminate();
            assertThat(end.status()).isZero();
            assertThat(end.lines())
                    .extracting(line -> line.split(" ", -1)[1])
                    .containsExactly("DolphinDB's", "its", "the", "ready", "stopping", "stopped");
        }
    }

    @Test
    void aScriptGivesTheSameOutputAndItsFiguresAreScraped() throws IOException {
        String script = Files.readString(CapitalFlow.EXAMPLE) + "\ngetStreamGraphEngineStat(\"capitalFlow\")";
        assertThat(Run.of(folder, "run", "--server", server.address(), "-e", script)
                        .cleanLines())
                .isEqualTo(Run.of(folder, "run", "-e", script).cleanLines());
        assertThat(server.metrics())
                .contains(
                        "minke_task_rows_total{graph=\"example.orca_graph.capitalFlow\",task=\"0\"} 20000.0",
                        "minke_task_lag_rows{",
                        "minke_task_latency_seconds_sum{",
                        "minke_task_state_bytes{",
                        "minke_task_late_rows_total{",
                        "minke_table_rows{table=\"example.orca_table.trades\"} 20000.0",
                        "minke_checkpoints_total",
                        "jvm_memory_used_bytes{");
    }

    @Test
    void aSecondProcessOnTheDirectoryIsToldWhoHasIt() throws IOException {
        Run refused = new Run(
                1,
                "",
                "minke: the directory " + folder.toRealPath().resolve("state") + " is in use by process " + server.pid()
                        + " (minke standalone); stop that, or choose another directory\n");
        assertThat(Run.of(folder, "run", "--data-dir", "state", "-e", "1")).isEqualTo(refused);
        assertThat(Run.of(folder, "controller", "--data-dir", "state")).isEqualTo(refused);
    }

    @Test
    void aBusyPortIsOneLine() throws IOException {
        String port = server.address().split(":", -1)[1];
        Run second = MinkeProcess.run(folder, "standalone", "--data-dir", "other", "--port", port);
        assertThat(second.status()).isEqualTo(1);
        assertThat(second.lines())
                .containsExactly("minke: cannot listen on " + server.address()
                        + ": Address already in use; choose another --port or --bind");
    }

    @Test
    void aDirectoryThatCannotBeMadeIsOneLine() {
        Run refused = Run.of(folder, "standalone", "--data-dir", "minke.properties/state");
        assertThat(refused.status()).isEqualTo(1);
        assertThat(refused.err())
                .startsWith("minke: cannot write to the directory ")
                .hasLineCount(1);
    }

    @Test
    void anUnreachableClusterEndsTheScriptAndIsNamed() throws IOException {
        try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            String closed;
            try (ServerSocket gone = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
                closed = "127.0.0.1:" + gone.getLocalPort();
            }
            String both = closed + ",127.0.0.1:" + silent.getLocalPort();
            assertThat(Run.of(folder, "run", "--keep-going", "--server", both, "-e", "1"))
                    .isEqualTo(new Run(
                            3,
                            "",
                            "minke: cannot reach the cluster at " + both
                                    + ": Connection refused; no answer in 5 seconds\n"));
            assertThat(Run.of(folder, "cluster", "status", "--server", closed).status())
                    .isEqualTo(3);
            assertThat(Run.of(folder, "run", "--server", both + "," + server.address(), "-e", "existsCatalog(\"x\")")
                            .cleanLines())
                    .containsExactly("false");
        }
    }

    @Test
    void aClusterThatIsLostHalfWayEndsTheScriptToo() throws IOException {
        try (MinkeProcess lost = MinkeProcess.start(folder, "controller", "--data-dir", "lost", "--port", "0")) {
            String address = lost.awaitReady().address();
            ByteArrayOutputStream out = new ByteArrayOutputStream() {
                @Override
                public void flush() {
                    lost.close();
                }
            };
            ByteArrayOutputStream err = new ByteArrayOutputStream();
            Terminal terminal = new Terminal(folder, InputStream.nullInputStream(), out, err);
            assertThat(Minke.run(
                            terminal, "run", "--keep-going", "--server", address, "-e", "1\ncreateCatalog(\"a\")\n2"))
                    .isEqualTo(3);
            assertThat(out.toString(StandardCharsets.UTF_8)).isEqualTo("1\n");
            assertThat(err.toString(StandardCharsets.UTF_8))
                    .contains("-e:2:1: ", "cannot reach the cluster at " + address);
        }
    }

    @Test
    void aTemporaryClusterLoadsNoNetworkRaftOrMetricsCode() throws IOException {
        List<String> verbose = List.of("-Xlog:class+load:file=classes.log");
        try (MinkeProcess run = MinkeProcess.start(folder, verbose, Map.of(), "run", CapitalFlow.EXAMPLE.toString())) {
            assertThat(run.finish().status()).isZero();
        }
        List<String> classes = Files.readAllLines(folder.resolve("classes.log")).stream()
                .map(line -> line.replaceFirst(".*] (\\S+) source.*", "$1"))
                .toList();
        assertThat(classes).contains("io.minke.datanode.DataNode");
        assertThat(classes.stream()
                        .filter(name -> name.matches(
                                ".*(io\\.netty|ratis|micrometer|prometheus|io\\.minke\\.(cli|node)\\.server).*")))
                .isEmpty();
    }
}
