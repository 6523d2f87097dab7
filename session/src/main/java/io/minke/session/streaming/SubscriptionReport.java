package io.minke.session.streaming;

import static java.util.Objects.requireNonNull;

import io.minke.client.ClusterException;
import io.minke.columnar.Nulls;
import io.minke.language.value.Arguments;
import io.minke.language.value.Value;
import io.minke.session.Report;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** {@code getStreamingStat}. */
final class SubscriptionReport {
    private record Reader(String table, String subscriber, long offset, String action) {}

    private record Worker(
            int id, SubscriptionSettings settings, Subscription.Figures figures, long end, String filterColumn) {}

    private final Streaming streaming;

    SubscriptionReport(Streaming streaming) {
        this.streaming = streaming;
    }

    Value tables(Arguments call) {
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
        tables.put("subWorkers", workerTable(workers));
        tables.put("pubTables", readerTable(workers));
        if (call.has("stat")) {
            List<String> wanted = call.texts("stat");
            if (wanted.isEmpty() || !tables.keySet().containsAll(wanted)) {
                throw call.wrong("stat", "subWorkers or pubTables");
            }
            return wanted.size() == 1 ? requireNonNull(tables.get(wanted.get(0))) : Report.dictionary(tables);
        }
        return Report.dictionary(tables);
    }

    private static Value workerTable(List<Worker> workers) {
        return new Report<>(workers)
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
                .text("filter", worker -> worker.settings.filtersByColumn() ? worker.filterColumn : "")
                .flag("persistOffset", worker -> worker.settings.persistOffset())
                .flag("timeTrigger", worker -> worker.settings.timeTrigger())
                .flag("handlerNeedMsgId", worker -> worker.settings.needsMessageId())
                .build();
    }

    /** The subscribers in this process, and then those in others. */
    private Value readerTable(List<Worker> workers) {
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
        return new Report<>(readers)
                .text("tableName", Reader::table)
                .text("subscriber", Reader::subscriber)
                .number("msgOffset", Reader::offset)
                .text("actions", Reader::action)
                .build();
    }

    /** Null if the table cannot be asked, which is when the rest of the report is needed most. */
    private static long endOf(Subscription subscription) {
        try {
            return subscription.table().rows().bounds().end();
        } catch (ClusterException away) {
            return Nulls.LONG;
        }
    }
}
