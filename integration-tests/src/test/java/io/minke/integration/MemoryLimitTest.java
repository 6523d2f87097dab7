package io.minke.integration;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MemoryLimitTest {
    @TempDir
    Path folder;

    /** Trades pile up in a join whose quotes never come, beside a graph that counts them. */
    private static String silentQuotes(String settings, int appends) {
        return """
  createCatalog("c"); use catalog c
  g = createStreamGraph("g").setConfigMap(%s)
  out = g.source("trades", `sym`time`price, [SYMBOL, TIMESTAMP, DOUBLE]).parallelize(`sym, 2)
      .asofJoinEngine(g.source("quotes", `sym`time`bid, [SYMBOL, TIMESTAMP, DOUBLE]).parallelize(`sym, 2), <[price - bid as slip]>, `sym, `time)
      .setEngineName("priced").sync().sink("slips")
  g.submit()
  h = createStreamGraph("h")
  out = h.sourceByName("trades").map(m -> select count(*) as n from m).sink("counts")
  h.submit()
  n = 100000
  for (i in 0:%d) { appendOrcaStreamTable("trades", table(take(`A`B`C`D, n) as sym, timestamp(i * n + til(n)) as time, take(1.0, n) as price)) }
  size(select * from orca_table.slips)
  exec sum(n) from orca_table.counts
  exec status from getStreamGraphMeta()
  """.formatted(settings, appends);
    }

    @Test
    void aJoinWithASilentSideFailsItsGraphAlone() {
        Run run = Run.of(
                folder, "run", "--format", "csv", "--keep-going", "-e", silentQuotes("{\"memoryLimit\": 2000000}", 3));

        assertThat(run.err())
                .contains(
                        "c.orca_graph.g has failed",
                        "memoryLimit of 1953 KB",
                        "asofJoinEngine c.orca_engine.priced at ",
                        "gone silent");
        assertThat(run.lines()).containsExactly("300000", "failed", "running");
    }

    @Test
    void withNoLimitOfItsOwnItFailsBeforeTheHeapIsFull() throws IOException {
        Run run = MinkeProcess.run(
                folder,
                "run",
                "--data-dir",
                "state",
                "--format",
                "csv",
                "--keep-going",
                "-e",
                silentQuotes("dict(STRING, ANY)", 20));

        assertThat(run.out()).contains("c.orca_graph.g has failed", "a third of its heap", "c.orca_engine.priced");
        assertThat(run.lines()).endsWith("2000000", "failed", "running");
    }

    @Test
    void aGraphsOwnLimitHoldsWhereTheNodesIsOff() throws IOException {
        try (MinkeProcess process = MinkeProcess.start(
                folder,
                List.of(),
                Map.of("MINKE_MAX_NODE_STATE", "none"),
                "run",
                "--keep-going",
                "-e",
                silentQuotes("{\"memoryLimit\": 2000000}", 3))) {
            assertThat(process.finish().out()).contains("memoryLimit of 1953 KB");
        }
    }

    @Test
    void aGraphWithinItsLimitRuns() {
        assertThat(Run.of(folder, "run", "--format", "csv", "-e", silentQuotes("{\"memoryLimit\": 1e9}", 3))
                        .cleanLines())
                .containsExactly("0", "300000", "running", "running");
    }

    @Test
    void sharedVariablesCount() {
        assertThat(Run.script("""
  g = createStreamGraph("g").setConfigMap({"memoryLimit": 1048576}).sharedTable("kept", 1:0, `x, LONG)
  out = g.source("rows", `x, LONG).udfEngine(def(msg) { orcaObj("kept").append!(msg); return msg }).sink("copy")
  g.submit()
  appendOrcaStreamTable("rows", table(1..200000 as x))
  select count(*) from orca_table.copy
  """).err()).contains("memoryLimit", "udfEngine (operator 1)");
    }
}
