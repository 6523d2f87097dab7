package io.minke.integration;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(300)
class LocalClusterTest {
    /** Makes and feeds the graphs of a range of numbers. */
    private static final String GRAPHS = """
            use catalog c
            for (i in %1$d:%2$d) {
                g = createStreamGraph("g" + string(i))
                g.source("in" + string(i), `sym`qty, [SYMBOL, LONG]).parallelize(`sym, 2)
                    .reactiveStateEngine([<cumsum(qty) as total>], `sym).sync().sink("out" + string(i))
                g.submit()
            }
            for (i in %1$d:%2$d) { appendOrcaStreamTable("in" + string(i), table(`A`B`A as sym, long([1, 5, i]) as qty)) }
            """;

    @TempDir
    Path folder;

    private LocalCluster cluster;

    @BeforeEach
    void name() {
        cluster = new LocalCluster(folder.resolve("my cluster"));
    }

    @AfterEach
    void stop() {
        cluster.close();
    }

    private void runGraphs(String server, int from, int to) {
        String reads = IntStream.range(from, to)
                .mapToObj(graph -> "(exec total from orca_table.out" + graph + ")[2]\n")
                .collect(Collectors.joining());
        assertThat(Run.of(folder, "run", "--server", server, "-e", GRAPHS.formatted(from, to) + reads)
                        .cleanLines())
                .isEqualTo(IntStream.range(from, to)
                        .mapToObj(graph -> Integer.toString(graph + 1))
                        .toList());
    }

    @Test
    void aNodeThatJoinsIsUsedAndOnlyADeadOneIsStartedAgain() throws IOException {
        cluster.start();
        cluster.script("createCatalog(\"c\")").cleanLines();
        runGraphs(cluster.server(), 0, 2);
        Map<String, Long> before = cluster.field("pid");

        // The dead node's id now belongs to a process that is no node: this one.
        cluster.kill(List.of("datanode1"));
        Files.writeString(
                cluster.file(),
                Files.readString(cluster.file())
                        .replace(
                                "\"pid\" : " + before.get("datanode1") + ",",
                                "\"pid\" : " + ProcessHandle.current().pid() + ","));
        assertThat(cluster.field("pid")).containsValue(ProcessHandle.current().pid());
        cluster.start("--computenodes", "2");
        assertThat(cluster.field("pid"))
                .containsEntry("controller1", before.get("controller1"))
                .containsEntry("computenode1", before.get("computenode1"))
                .doesNotContainValue(ProcessHandle.current().pid());

        runGraphs(cluster.server(), 2, 4);
        assertThat(cluster.metrics("computenode2")).contains("minke_task_rows_total{graph=\"c.orca_graph.g");
        assertThat(Run.of(folder, "cluster", "status", "--format", "csv", "--server", cluster.server())
                        .cleanLines())
                .extracting(line -> line.replaceFirst(",127[^,]*(,\\w+).*", "$1"))
                .contains("controller1,controller,leader", "datanode1,datanode,up", "computenode2,computenode,up");
        try (MinkeProcess twin = MinkeProcess.start(
                folder, "computenode", "--name=computenode1", "--port=0", "--server", cluster.server())) {
            twin.await("a node named computenode1 is attached already, at 127.0.0.1:"
                    + cluster.field("port").get("computenode1"));
        }
        assertThat(cluster.up("--controllers", "3").out()).contains("has --controllers 1, which cannot be changed");
    }

    @Test
    void theStatusShowsGroupsDrainedNodesAndControllersThatAreAway() throws IOException {
        cluster.start("--controllers", "3", "--datanodes", "3");
        cluster.script("createCatalog(\"c\")").cleanLines();
        runGraphs(cluster.server(), 0, 1);
        String leader = cluster.script("getStreamingLeader(0)").out().strip();
        assertThat(onCluster("cluster drain " + leader).err()).contains(leader + " is drained");
        assertThat(status())
                .anyMatch(line -> line.matches(leader + ",datanode,.*,drained,,0,.*,0 1,"))
                .anyMatch(line -> line.matches("datanode.*,up,.*,0 1,0( 1)?"));
        assertThat(onCluster("table list --format json").out()).contains("\"raftGroup\":0");
        assertThat(onCluster("cluster replace datanode1 datanode2").status()).isEqualTo(1);

        assertThat(onCluster("cluster drain --undo " + leader).status()).isZero();
        String follower = status().stream()
                .filter(line -> line.contains(",member,"))
                .findFirst()
                .orElseThrow()
                .split(",", 2)[0];
        cluster.kill(List.of(follower));
        assertThat(status())
                .anyMatch(line -> line.matches(leader + ",.*,up,.*"))
                .anyMatch(line -> line.matches(follower + ",.*,away,.*"));
    }

    private Run onCluster(String command) {
        return Run.of(folder, (command + " --server " + cluster.server()).split(" ", -1));
    }

    private List<String> status() {
        return onCluster("cluster status --format csv").lines();
    }

    @Test
    void aStartThatFailsSaysWhyAndLeavesNoProcess() throws IOException {
        try (ServerSocket busy = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Run up = cluster.up("--base-port", Integer.toString(busy.getLocalPort()));
            assertThat(up.status()).isEqualTo(1);
            assertThat(up.lines()).singleElement().asString().contains("has ended: cannot listen on 127.0.0.1:");
        }
        assertThat(cluster.file()).doesNotExist();
        String mark = "@"
                + UUID.nameUUIDFromBytes(
                        cluster.directory().toRealPath().toString().getBytes(StandardCharsets.UTF_8));
        assertThat(ProcessHandle.allProcesses())
                .noneMatch(process -> process.info().commandLine().orElse("").contains(mark));
    }

    @Test
    void twoHundredGraphsRunOnOneSmallComputeNode() throws IOException {
        try (MinkeProcess controller = MinkeProcess.start(folder, "controller", "--data-dir=c", "--port=0")) {
            String server = controller.awaitReady().address();
            Map<String, String> joining = Map.of("MINKE_SERVER", server, "MINKE_PORT", "0");
            // Half of its 512 MB is heap.
            List<String> small = List.of("-XX:MaxDirectMemorySize=64m", "-XX:MaxMetaspaceSize=96m");
            try (MinkeProcess data =
                            MinkeProcess.start(folder, List.of(), joining, "datanode", "--name=d", "--data-dir=d");
                    MinkeProcess compute = MinkeProcess.start(folder, small, joining, "computenode", "--name=n")) {
                data.awaitReady();
                compute.awaitReady();
                Run.of(folder, "run", "--server", server, "-e", "createCatalog(\"c\")")
                        .cleanLines();
                runGraphs(server, 0, 200);
                assertThat(compute.metrics().lines().filter(line -> line.startsWith("minke_task_rows_total")))
                        .hasSize(400);

                Run.of(folder, "run", "--server", server, "-e", "dropStreamGraph(\"c.orca_graph.g7\", true)")
                        .cleanLines();
                Waiting.until(() -> !compute.metrics().contains("c.orca_graph.g7\""));
            }
        }
    }
}
