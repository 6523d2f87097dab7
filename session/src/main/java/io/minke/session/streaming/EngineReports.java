package io.minke.session.streaming;

import io.minke.columnar.Nulls;
import io.minke.engines.EngineKind;
import io.minke.engines.joins.Side;
import io.minke.functions.Parameter;
import io.minke.language.value.Value;
import io.minke.session.Report;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** {@code getStreamEngineList} and {@code getStreamEngineStat}. */
final class EngineReports {
    private record EngineRow(EngineDefinition definition, HostedEngine.Status status, long leftRows, long rightRows) {}

    private final Streaming streaming;

    EngineReports(Streaming streaming) {
        this.streaming = streaming;
    }

    Value list() {
        return new Report<>(streaming.engines().allKnown())
                .text("engineType", engine -> titleOf(engine.definition().kind))
                .text("engineName", engine -> engine.definition().name)
                .text("user", engine -> "")
                .build();
    }

    Value statistics() {
        streaming.settle(Settling.WHILE_MOVING_MILLIS);
        List<EngineRow> all = streaming.engines().allKnown().stream()
                .map(engine -> new EngineRow(
                        engine.definition(), engine.status(), rowsOf(engine, Side.LEFT), rowsOf(engine, Side.RIGHT)))
                .toList();
        Map<String, Value> tables = new LinkedHashMap<>();
        for (EngineKind kind : EngineKind.ALL) {
            if (!kind.classic().isEmpty()) {
                tables.put(
                        titleOf(kind),
                        tableOf(
                                kind,
                                all.stream()
                                        .filter(row -> row.definition.kind.equals(kind))
                                        .toList()));
            }
        }
        return Report.dictionary(tables);
    }

    private static Value tableOf(EngineKind kind, List<EngineRow> rows) {
        Report<EngineRow> report = new Report<>(rows)
                .text("name", row -> row.definition.name)
                .text("user", row -> "")
                .text("status", row -> row.status.status())
                .text("lastErrMsg", row -> row.status.lastError());
        for (Parameter parameter : kind.signature().parameters()) {
            String name = parameter.name();
            if (List.of(
                            "windowSize",
                            "step",
                            "sessionGap",
                            "useSystemTime",
                            "triggeringPattern",
                            "triggeringInterval",
                            "delayedTime")
                    .contains(name)) {
                report.text(name.equals("windowSize") ? "windowTime" : name, row -> row.definition.text(name));
            }
        }
        if (kind.isJoin()) {
            report.number("leftTableNumRows", EngineRow::leftRows).number("rightTableNumRows", EngineRow::rightRows);
        }
        return report.number("numGroups", row -> row.status.figures().keys())
                .number("numRows", row -> row.status.rows())
                .number("numMetrics", row -> row.definition.metricCount())
                .number(
                        kind.equals(EngineKind.REACTIVE_STATE) ? "memoryInUsed" : "memoryUsed",
                        row -> row.status.figures().stateBytes())
                .text("snapshotDir", row -> row.definition.snapshotDirectory)
                .number(
                        "snapshotInterval",
                        row -> row.definition.snapshotInterval == 0 ? Nulls.LONG : row.definition.snapshotInterval)
                .number("snapshotMsgId", row -> row.status.snapshotMessage())
                .time("snapshotTimestamp", row -> row.status.snapshotMillis())
                .text("metrics", row -> row.definition.text("metrics"))
                .number("lateRows", row -> row.status.figures().lateRows())
                .build();
    }

    private static long rowsOf(HostedEngine engine, Side side) {
        return engine instanceof LocalJoin join ? join.input(side).status().rows() : Nulls.LONG;
    }

    private static String titleOf(EngineKind kind) {
        String name = kind.signature().name().replace("equalJoin", "equiJoin");
        return kind.equals(EngineKind.REACTIVE_STATE)
                ? "ReactiveStreamEngine"
                : Character.toUpperCase(name.charAt(0)) + name.substring(1);
    }
}
