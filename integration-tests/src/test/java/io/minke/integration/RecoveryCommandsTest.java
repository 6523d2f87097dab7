package io.minke.integration;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands that checkpoint, skip and salvage. Each command starts the cluster anew from its directory. */
class RecoveryCommandsTest {
    private static final String GRAPH = "c.orca_graph.parse";

    @TempDir
    Path folder;

    private Run minke(String command) {
        return Run.of(folder, (command + " --data-dir state").split(" ", -1));
    }

    private Run script(String script) {
        return Run.of(folder, "run", "--format", "csv", "--data-dir", "state", "-e", script);
    }

    @BeforeEach
    void submit() {
        script("""
                createCatalog("c"); use catalog c
                g = createStreamGraph("parse")
                out = g.source("texts", `sym`text, [SYMBOL, STRING]).parallelize(`sym, 2)
                    .reactiveStateEngine(metrics=<cumsum(int(text)) as total>, keyColumn=`sym).sync().sink("totals")
                g.submit()
                appendOrcaStreamTable("texts", table(`A`B as sym, ["10", "20"] as text))
                """).cleanLines();
    }

    @Test
    void aBadRowIsShownAndThenSkipped() {
        assertThat(minke("graph skip " + GRAPH).err()).contains("has no row to skip");
        assertThat(script("""
                appendOrcaStreamTable("c.orca_table.texts", table(`A`B`B as sym, ["11", "oops", "22"] as text))
                select * from c.orca_table.totals
                """).err()).contains("offset 3", "minke graph skip " + GRAPH);

        assertThat(minke("graph skip --dry-run " + GRAPH).lines()).containsExactly("sym,text", "B,oops");
        assertThat(minke("graph describe " + GRAPH).out()).contains("failed", "sym B, text oops");
        assertThat(minke("table export c.orca_table.totals").err()).contains("minke graph skip " + GRAPH);

        Run skip = minke("graph skip " + GRAPH);
        assertThat(skip.lines()).containsExactly("sym,text", "B,oops");
        assertThat(skip.err()).contains("skipped this row, at offset 3 of c.orca_table.texts");
        assertThat(minke("table export c.orca_table.totals").cleanLines())
                .containsExactly("sym,total", "A,10", "B,20", "A,21", "B,42");
    }

    @Test
    void salvageReadsPastATornTailAndReportsDamageAndChangesNothing() throws IOException {
        script("appendOrcaStreamTable('c.orca_table.texts', table([`C] as sym, ['third'] as text))");
        String id = script("print((exec id from getOrcaStreamTableMeta('c.orca_table.texts'))[0])")
                .out()
                .strip();
        Path segment = folder.resolve("state/data/tables/" + id + "/000000000000000000.log");
        Files.createSymbolicLink(
                Files.createDirectory(folder.resolve("links")).resolve(segment.getFileName()), segment);
        byte[] torn = Files.readAllBytes(Files.write(segment, new byte[] {1, 2, 3}, StandardOpenOption.APPEND));

        Run whole = Run.of(folder, "table", "salvage", "links");
        assertThat(whole.lines()).containsExactly("sym,text", "A,10", "B,20", "C,third");
        assertThat(whole.status()).isZero();
        assertThat(segment).hasBinaryContent(torn);

        torn[new String(torn, StandardCharsets.ISO_8859_1).indexOf("third")]++;
        Files.write(segment, torn);
        Run damaged = Run.of(folder, "table", "salvage", "links");
        assertThat(damaged.lines()).containsExactly("sym,text", "A,10", "B,20");
        assertThat(damaged.err()).contains("is damaged at byte", "found 2 rows, up to offset 2");
        assertThat(damaged.status()).isEqualTo(1);
        assertThat(Run.of(folder, "table", "salvage", "state").err()).contains("not a table's directory");
    }

    @Test
    void aRequestedCheckpointCoversWhatWasAppendedAndIsListed() {
        assertThat(minke("graph checkpoint --format json " + GRAPH).cleanLines())
                .singleElement()
                .asString()
                .contains("\"offset\":2,");
        assertThat(script("exec last(extra) from getOrcaCheckpointJobInfo() where status == 'SUCCESS'")
                        .out())
                .contains("offset 2, ");
    }
}
