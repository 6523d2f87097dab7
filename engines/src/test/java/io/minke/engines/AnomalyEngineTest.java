package io.minke.engines;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.minke.columnar.Batch;
import io.minke.columnar.Column;
import io.minke.columnar.DataType;
import io.minke.columnar.Nulls;
import io.minke.columnar.Scalar;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AnomalyEngineTest {
    private static final String ROWS =
            "table(take(`A, 6) as sym, 09:00:00 + 0 5 10 12 11 45 as time, 4 8 7 1 90 5 as qty)";

    private static EngineHarness anomalies(String metrics) {
        return EngineHarness.of("anomalyDetectionEngine")
                .with("metrics", metrics)
                .with("timeColumn", "`time")
                .with("keyColumn", "`sym");
    }

    private static EngineHarness inWindows(String metrics) {
        return anomalies(metrics).with("windowSize", "10").with("step", "10");
    }

    @Test
    void aRowIsComparedWithTheLastWindowThatHadRows() {
        EngineHarness harness = inWindows("<[qty > avg(qty), sum(qty) > 10, qty < 2]>");

        assertThat(harness.run(ROWS))
                .containsExactly(
                        "09:00:10,A,1,sum(qty) > 10",
                        "09:00:10,A,0,qty > avg(qty)",
                        "09:00:12,A,2,qty < 2",
                        "09:00:45,A,0,qty > avg(qty)");
        assertThat(harness.figures().lateRows()).isEqualTo(1);
        assertThat(harness.warnings()).singleElement().asString().contains("09:00:11 is late");
    }

    @Test
    void withoutWindowsNoRowIsLate() {
        assertThat(anomalies("<deltas(qty) > 10>")
                        .with("anomalyDescription", "['a jump']")
                        .run(ROWS))
                .containsExactly("09:00:11,A,0,a jump");
    }

    @Test
    void takesAggregatesThatTheInterpreterComputes() {
        assertThat(inWindows(
                                "defg least(x) { return sort(x)[0] }\n<[least(qty) == 1, max(qty, least(qty)) == 5, qty > sum(deltas(qty)) + 10]>")
                        .with("anomalyDescription", "`low`five`up")
                        .run(ROWS))
                .containsExactly("09:00:20,A,0,low", "09:00:45,A,1,five", "09:00:45,A,2,up");
    }

    @Test
    void aWindowThatFailsCanBeSkipped() {
        EngineHarness harness = inWindows(
                        "defg total(x) { if (size(x) == 2) { throw 'two rows' }\n return sum(x) }\n<[total(qty) > 0, qty > 80]>")
                .with("anomalyDescription", "`some`large");
        Batch rows = EngineHarness.table("table(take(`A, 4) as sym, 09:00:00 + 0 5 10 20 as time, 4 8 90 1 as qty)");

        assertThatThrownBy(() -> new EngineRunner(harness.create(rows.schema())).step(rows, 0))
                .isInstanceOfSatisfying(BadRowException.class, bad -> {
                    assertThat(bad.label()).isEqualTo(2);
                    assertThat(bad.isInResult()).isTrue();
                });

        Engine skipping = harness.create(rows.schema());
        skipping.leaveOutFailedResults(true);
        assertThat(EngineHarness.texts(new EngineRunner(skipping).step(rows, 0)))
                .containsExactly("09:00:10,A,1,large", "09:00:20,A,0,some");
        assertThat(skipping.figures().lateRows()).isEqualTo(1);
        assertThat(skipping.takeWarnings()).singleElement().asString().contains("a window is skipped", "two rows");
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2})
    void equalsWindowsKeptRowByRow(long seed) {
        Batch trades = RandomTrades.of(seed, 2500);
        NaiveAnomalies expected = new NaiveAnomalies(trades);
        IntStream.range(0, trades.rowCount()).forEach(expected::take);

        Batch found = anomalies("<[count(*) > 6, qty > max(qty), qty > prev(qty) + 700]>")
                .with("windowSize", "2000")
                .with("step", "1000")
                .with("anomalyDescription", "['', '', '']")
                .run(trades);

        assertThat(EngineHarness.texts(found)).hasSizeGreaterThan(300).isEqualTo(expected.found);
    }

    @Test
    void branchesAlignTheirWindowsByTheFirstRowOfAllAndCloseThemInOrder() {
        assertThat(anomalies("<count(*) > 0>")
                        .with("windowSize", "7")
                        .with("step", "7")
                        .with("anomalyDescription", "`any")
                        .closingWindows()
                        .run("table(`D`C`B`A as sym, 09:00:00 + 1 15 22 23 as time)"))
                .containsExactly("09:00:07,D,0,any", "09:00:21,C,0,any", "09:00:28,A,0,any", "09:00:28,B,0,any");
    }

    @Test
    void refusesWhatItCannotTest() {
        assertThatThrownBy(() -> anomalies("<sum(qty) > 1>").run(ROWS))
                .hasMessageContaining("needs windowSize and step");
        assertThatThrownBy(() -> inWindows("<sum(qty)>").run(ROWS)).hasMessageContaining("true or false");
        assertThatThrownBy(() -> inWindows("<qty > prev(sum(qty))>").run(ROWS)).hasMessageContaining("prev takes rows");
        assertThatThrownBy(() -> inWindows("<qty > avg(qtty)>").run(ROWS)).hasMessageContaining("qtty");
        assertThatThrownBy(() -> inWindows("<qty > 1>")
                        .with("anomalyDescription", "`a`b")
                        .run(ROWS))
                .hasMessageContaining("anomalyDescription");
    }

    /** Windows of two seconds, every second. */
    private static final class NaiveAnomalies {
        final List<String> found = new ArrayList<>();
        private final Batch trades;
        private final Map<String, List<Integer>> taken = new HashMap<>();
        private final Map<String, Long> largest = new HashMap<>();

        NaiveAnomalies(Batch trades) {
            this.trades = trades;
        }

        void take(int row) {
            Column times = trades.column("time");
            Column quantities = trades.column("qty");
            String symbol = trades.column("sym").getText(row);
            List<Integer> rows = taken.computeIfAbsent(symbol, unused -> new ArrayList<>());
            int previous = rows.isEmpty() ? row : rows.get(rows.size() - 1);
            long time = times.getLong(row);
            if (time < times.getLong(previous)) {
                return;
            }
            for (long next = times.getLong(previous) / 1000 * 1000 + 1000; next <= time; next += 1000) {
                long end = next;
                LongSummaryStatistics window = rows.stream()
                        .filter(kept -> times.getLong(kept) >= end - 2000)
                        .mapToLong(quantities::getLong)
                        .summaryStatistics();
                if (window.getCount() > 0) {
                    largest.put(symbol, window.getMax());
                }
                report(window.getCount() > 6, end, symbol, 0);
            }
            // Null is the least value.
            long quantity = quantities.getLong(row);
            long bound =
                    rows.isEmpty() || quantities.isNull(previous) ? Nulls.LONG : quantities.getLong(previous) + 700;
            report(largest.containsKey(symbol) && quantity > largest.get(symbol), time, symbol, 1);
            report(quantity > bound, time, symbol, 2);
            rows.add(row);
        }

        private void report(boolean holds, long time, String symbol, int condition) {
            if (holds) {
                found.add(Scalar.ofInteger(DataType.TIMESTAMP, time).asText() + "," + symbol + "," + condition + ",");
            }
        }
    }
}
