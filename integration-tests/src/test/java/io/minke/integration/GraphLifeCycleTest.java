package io.minke.integration;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GraphLifeCycleTest {
    private static final String TOTALS = """
            def submitTotals(name) {
                g = createStreamGraph(name)
                g.source("fills", 100:0, `sym`qty, [SYMBOL, LONG]).reactiveStateEngine(<cumsum(qty) as total>, `sym).sink("totals")
                g.submit()
            }
            def fill(qty) { appendOrcaStreamTable("fills", table(take(`A, size(qty)) as sym, qty as qty)) }
            submitTotals("g")
            """;

    @Test
    void everyQuerySeesEveryEarlierAppend() {
        assertThat(Run.script(TOTALS + """
                missed = 0
                for (i in 1..300) { fill([1]); missed += i - (exec max(total) from orca_table.totals) }
                missed
                """).cleanLines()).containsExactly("0");
    }

    @Test
    void aDroppedGraphLeavesCompleteTablesAndALaterOneWarnsOfDoubling() {
        Run run = Run.script(TOTALS + """
                fill(take(1, 100000))
                dropStreamGraph("g")
                exec count(*) from orca_table.totals
                exec status from getStreamGraphMeta()
                submitTotals("g")
                """);
        assertThat(run.lines()).containsExactly("100000", "destroyed");
        assertThat(run.err()).contains("c.orca_table.totals exists already", "doubled");
        assertThat(run.status()).isZero();
    }

    @Test
    void nothingIsDroppedFromUnderAGraph() {
        Run run = Run.script(TOTALS + """
                reader = createStreamGraph("reader"); copy = reader.sourceByName("totals").sink("copy"); reader.submit()
                dropOrcaStreamTable("fills")
                dropStreamGraph("g", true)
                dropCatalog("c")
                fill([2, 3])
                exec total from orca_table.copy
                """);
        assertThat(run.err())
                .contains(
                        "while the graph c.orca_graph.g uses it",
                        "while the graph c.orca_graph.reader uses it",
                        "still holds");
        assertThat(run.lines()).containsExactly("2", "5");
    }

    @Test
    void catalogsKeepTheSameNamesApart() {
        assertThat(Run.script(TOTALS + """
                fill([1])
                createCatalog("other"); use catalog other
                submitTotals("g"); fill([10, 20])
                exec total from C.orca_table.TOTALS
                exec total from orca_table.totals
                """).cleanLines()).containsExactly("1", "10", "30");
    }

    @Test
    void aRefusedGraphPointsAtItsLineAndLeavesNothing() {
        Run run = Run.script("""
                g = createStreamGraph("g")
                out = g.source("fills", `sym`qty, [SYMBOL, LONG]).reactiveStateEngine(<cumsum(qyt)>, `sym).sink("totals")
                g.submit()
                size(getStreamGraphMeta())
                dropCatalog("c")
                existsCatalog("c")
                """);
        assertThat(run.err())
                .contains("-e:3:79: there is no column 'qyt'; did you mean 'qty'?", "out = g.source(")
                .doesNotContain("\tat ");
        assertThat(run.lines()).containsExactly("0", "false");
    }

    @Test
    void aGraphThatLostACallIsNotSubmittedInPart() {
        Run run = Run.script("""
                g = createStreamGraph("g")
                out = g.source("fills", `sym`qty, [SYMBOL, LONG]).sink("no good")
                g.submit()
                size(getStreamGraphMeta())
                """);
        assertThat(run.err()).contains("'no good' cannot name a table", "start again");
        assertThat(run.lines()).containsExactly("0");
    }

    @Test
    void anAppendThatDoesNotFitIsRefusedWhole() {
        Run run = Run.script(TOTALS + """
                fill(take(1.0, 50000) join 2.5)
                exec count(*) from orca_table.fills
                """);
        assertThat(run.err()).contains("column 'qty' is LONG, but the data for it is DOUBLE", "row 50000");
        assertThat(run.lines()).containsExactly("0");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 4})
    void aBadRowFailsItsGraphAloneAndTheNextQuerySaysWhy(int branches) {
        Run run = Run.script(TOTALS + """
                g = createStreamGraph("parse")
                out = g.source("texts", `sym`text, [SYMBOL, STRING]).parallelize(`sym, %d)
                    .map(msg -> select sym, int(text) as n from msg).sync().sink("numbers")
                g.submit()
                appendOrcaStreamTable("texts", table(`A`B as sym, ["10", "20"] as text))
                appendOrcaStreamTable("texts", table(`A`B`C as sym, ["30", "oops", "50"] as text))
                select * from orca_table.numbers
                exec status from getStreamGraphMeta()
                dropStreamGraph("parse")
                exec n from orca_table.numbers
                """.formatted(branches));
        assertThat(run.err())
                .contains(
                        "the graph c.orca_graph.parse has failed: the row at offset 3 of c.orca_table.texts",
                        "-e:11:29",
                        "oops");
        assertThat(run.lines()).containsExactly("running", "failed", "10", "20");
    }

    @Test
    void lateRowsAreCountedWhereAUserCanSeeThem() {
        Run run = Run.script("""
                g = createStreamGraph("g")
                out = g.source("ticks", `sym`time, [SYMBOL, SECOND]).parallelize(`sym, 3).timeSeriesEngine(10, 10, <count(*)>, `time, keyColumn=`sym).sync().sink("bars")
                g.submit()
                appendOrcaStreamTable("ticks", table(`A`B`A`B as sym, 09:30:00 + [20, 20, 5, 6] as time))
                select inputRows, lateRows, keys from getStreamGraphEngineStat("g")
                """);
        assertThat(run.lines()).containsExactly("inputRows,lateRows,keys", "4,2,2");
        assertThat(run.err()).contains("a row of sym A at 09:30:05 is late");
    }

    @Test
    void aFunctionThatNeverEndsItsTrialIsRefusedAtSubmit() {
        assertThat(Run.script("""
                        g = createStreamGraph("g")
                        s = g.source("rows", `n, INT).udfEngine(def(rows) { do { x = sort(200000..1) } while (true); return rows }).sink("out")
                        g.submit()
                        """).err()).contains("has run for more than 2 s in its trial");
    }
}
