package io.minke.session.streaming;

import static java.util.Objects.requireNonNull;

import io.minke.client.ClusterException;
import io.minke.columnar.DataType;
import io.minke.columnar.Nulls;
import io.minke.columnar.Scalar;
import io.minke.engines.EngineKind;
import io.minke.engines.joins.Side;
import io.minke.functions.Parameter;
import io.minke.language.value.Arguments;
import io.minke.language.value.Builtin;
import io.minke.language.value.DictionaryValue;
import io.minke.language.value.FunctionValue;
import io.minke.language.value.ScalarValue;
import io.minke.language.value.Value;
import io.minke.session.Report;
import io.minke.tablelog.TableLog;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The built-ins that report on stream tables, subscriptions and engines. */
final class Monitoring {
    private record Reader(String table, String subscriber, long offset, String action) {}

    private record Worker(
            int id, SubscriptionSettings settings, Subscription.Figures figures, long end, String filterColumn) {}

    private record EngineRow(EngineDefinition definition, HostedEngine.Status status, long leftRows, long rightRows) {}

    private record TableRow(String name, StreamTable table, Rows.Bounds bounds) {}

    private final Streaming streaming;

    private Monitoring(Streaming streaming) {
        this.streaming = streaming;
    }

    static List<Builtin> of(Streaming streaming) {
        Monitoring monitoring = new Monitoring(streaming);
        return List.of(
                Builtin.of(
                        "getStreamingStat([stat])",
                        "A dictionary of the tables subWorkers and pubTables, with a row for each subscription, or just one of them.",
                        monitoring::subscriptions),
                Builtin.of(
                        "getStreamEngineStat()",
                        "A dictionary with a table for each kind of engine: its rows, keys, late rows, bytes and snapshot.",
                        call -> monitoring.engines()),
                Builtin.of(
                        "getAggregatorStat()",
                        "The older name of `getStreamEngineStat`.",
                        call -> monitoring.engines()),
                Builtin.of(
                        "getStreamEngineList()",
                        "The kind and name of each engine.",
                        call -> new Report<>(streaming.engines().allKnown())
                                .text("engineType", engine -> titleOf(engine.definition().kind))
                                .text("engineName", engine -> engine.definition().name)
                                .text("user", engine -> "")
                                .build()),
                Builtin.of(
                        "getStreamTables([option=0])",
                        "A row for each shared stream table, or only the persistent ones (1) or the others (2).",
                        monitoring::tables),
                Builtin.of(
                        "getPersistenceMeta(table)",
                        "A dictionary of a persistent table's sizes and offsets.",
                        monitoring::persistence));
    }

    private Value subscriptions(Arguments call) {
        streaming.settle(Settling.WHILE_MOVING_MILLIS);
        List<Subscription> all = streaming.subscriptions();
        List<Object> lanes = all.stream().map(Subscription::lane).distinct().toList();
        List<Worker> workers = all.stream()
                .map(one -> new Worker(
                        lanes.indexOf(one.lane()),
                        one.settings(),
                        one.figures(),
                        endOf(one),
                        one.table().filterColumn().orElse("")))
                .toList();
        Map<String, Value> tables = new LinkedHashMap<>();
        tables.put(
                "subWorkers",
                new Report<>(workers)
                        .number("workerId", Worker::id)
                        .text("topic", worker -> worker.settings.topic())
                        .text("type", worker -> "local")
                        .number("queueDepthLimit", worker -> SubscriptionSettings.MOST_BATCH_ROWS)
                        .number(
                                "queueDepth",
                                worker -> worker.end == Nulls.LONG
                                        ? Nulls.LONG
                                        : Math.max(0, worker.end - worker.figures.offset()))
                        .number("processedMsgCount", worker -> worker.figures.processed())
                        .number("lastMsgId", worker -> worker.figures.lastOffset())
                        .number("failedMsgCount", worker -> worker.figures.failed())
                        .number("lastFailedMsgId", worker -> worker.figures.lastFailedOffset())
                        .time("lastFailedTimestamp", worker -> worker.figures.lastFailedMillis())
                        .text("lastErrMsg", worker -> worker.figures.lastError())
                        .flag("msgAsTable", worker -> worker.settings.asTable())
                        .number("batchSize", worker -> worker.settings.batchSize())
                        .real("throttle", worker -> worker.settings.throttleSeconds())
                        .number("hash", worker -> worker.settings.hash())
                        .text(
                                "filter",
                                worker -> worker.settings.held().get(1) instanceof ScalarValue
                                                || worker.settings.held().get(1) instanceof FunctionValue
                                        ? ""
                                        : worker.filterColumn)
                        .flag("persistOffset", worker -> worker.settings.persistOffset())
                        .flag("timeTrigger", worker -> worker.settings.timeTrigger())
                        .flag("handlerNeedMsgId", worker -> worker.settings.needsMessageId())
                        .build());
        List<Reader> readers = Stream.concat(
                        workers.stream()
                                .map(worker -> new Reader(
                                        worker.settings.tableName(),
                                        "local",
                                        worker.figures.offset(),
                                        worker.settings.action())),
                        streaming.publications.stream()
                                .map(client -> new Reader(
                                        client.tableName(), client.subscriber(), client.offset(), client.action())))
                .toList();
        tables.put(
                "pubTables",
                new Report<>(readers)
                        .text("tableName", Reader::table)
                        .text("subscriber", Reader::subscriber)
                        .number("msgOffset", Reader::offset)
                        .text("actions", Reader::action)
                        .build());
        if (call.has("stat")) {
            List<String> wanted = call.texts("stat");
            if (wanted.isEmpty() || !tables.keySet().containsAll(wanted)) {
                throw call.wrong("stat", "subWorkers or pubTables");
            }
            return wanted.size() == 1 ? requireNonNull(tables.get(wanted.get(0))) : dictionary(tables);
        }
        return dictionary(tables);
    }

    /** Null if the table cannot be asked, which is when the rest of the report is needed most. */
    private static long endOf(Subscription subscription) {
        try {
            return subscription.table().rows().bounds().end();
        } catch (ClusterException away) {
            return Nulls.LONG;
        }
    }

    private static Value dictionary(Map<String, Value> entries) {
        DictionaryValue dictionary = new DictionaryValue(DataType.STRING, null);
        entries.forEach((key, value) -> dictionary.put(Scalar.of(key), value));
        return dictionary;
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

    private Value engines() {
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
                        engines(
                                kind,
                                all.stream()
                                        .filter(row -> row.definition.kind.equals(kind))
                                        .toList()));
            }
        }
        return dictionary(tables);
    }

    private static Value engines(EngineKind kind, List<EngineRow> rows) {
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

    private Value tables(Arguments call) {
        int option = call.integer("option", 0, 2);
        streaming.settle(Settling.WHILE_MOVING_MILLIS);
        Set<String> names = streaming.names();
        if (streaming.surroundings.hasCluster()) {
            streaming.stored().names().stream()
                    .filter(name -> !Offsets.isKeeper(name))
                    .forEach(names::add);
        }
        List<TableRow> rows = names.stream()
                .flatMap(name -> streaming
                        .sharedTable(name)
                        .filter(table -> option == 0 || table.isInCluster() == (option == 1))
                        .map(table -> new TableRow(name, table, table.rows().bounds()))
                        .stream())
                .toList();
        return new Report<>(rows)
                .text("name", TableRow::name)
                .flag("shared", row -> true)
                .flag("persisted", row -> row.table.isInCluster())
                .flag("cachePurgeEnabled", row -> cacheSize(row.table) > 0)
                .flag("loaded", row -> true)
                .number("columns", row -> row.table.schema().size())
                .number("rowsInMemory", row -> row.bounds.end() - firstSeen(row.table, row.bounds))
                .number("totalRows", row -> row.bounds.end())
                .number("memoryUsed", row -> row.table.isInCluster() ? 0 : row.bounds.bytes())
                .build();
    }

    private static long cacheSize(StreamTable table) {
        return table.rows() instanceof ClusterRows stored ? stored.info().getCacheSize() : 0;
    }

    private static long firstSeen(StreamTable table, Rows.Bounds bounds) {
        return Math.max(bounds.first(), TableLog.firstCached(bounds.end(), cacheSize(table)));
    }

    private Value persistence(Arguments call) {
        StreamTable table = StreamTableFunctions.tableIn(call, "table");
        if (!(table.rows() instanceof ClusterRows stored)) {
            throw call.wrong("table", "a persistent stream table");
        }
        streaming.settle(Settling.WHILE_MOVING_MILLIS);
        Rows.Bounds bounds = stored.bounds();
        long firstSeen = firstSeen(table, bounds);
        Map<String, Value> facts = new LinkedHashMap<>();
        facts.put("sizeInMemory", Value.of(bounds.end() - firstSeen));
        facts.put("totalSize", Value.of(bounds.end()));
        facts.put("memoryOffset", Value.of(firstSeen));
        facts.put("sizeOnDisk", Value.of(bounds.end() - bounds.first()));
        facts.put("diskOffset", Value.of(bounds.first()));
        facts.put("retentionMinutes", Value.of(stored.info().getRetentionMinutes()));
        return dictionary(facts);
    }
}
