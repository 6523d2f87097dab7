package io.minke.session.streaming;

import io.minke.language.value.Builtin;
import java.util.List;

/** The built-ins that report on stream tables, subscriptions and engines. */
final class Monitoring {
    private Monitoring() {}

    static List<Builtin> of(Streaming streaming) {
        EngineReports engines = new EngineReports(streaming);
        TableReports tables = new TableReports(streaming);
        return List.of(
                Builtin.of(
                        "getStreamingStat([stat])",
                        "A dictionary of the tables subWorkers and pubTables, with a row for each subscription, or just one of them.",
                        new SubscriptionReport(streaming)::tables),
                Builtin.of(
                        "getStreamEngineStat()",
                        "A dictionary with a table for each kind of engine: its rows, keys, late rows, bytes and snapshot.",
                        call -> engines.statistics()),
                Builtin.of(
                        "getAggregatorStat()",
                        "The older name of `getStreamEngineStat`.",
                        call -> engines.statistics()),
                Builtin.of("getStreamEngineList()", "The kind and name of each engine.", call -> engines.list()),
                Builtin.of(
                        "getStreamTables([option=0])",
                        "A row for each shared stream table, or only the persistent ones (1) or the others (2).",
                        tables::list),
                Builtin.of(
                        "getPersistenceMeta(table)",
                        "A dictionary of a persistent table's sizes and offsets.",
                        tables::persistence));
    }
}
