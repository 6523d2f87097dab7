package io.minke.datanode;

import io.minke.columnar.Batch;
import io.minke.columnar.Column;
import io.minke.columnar.DataException;
import io.minke.columnar.DataType;
import io.minke.columnar.Schema;
import io.minke.proto.BadRow;
import io.minke.proto.GraphRecord;
import io.minke.tablelog.FragmentLabel;
import io.minke.tablelog.LogCursor;
import io.minke.tablelog.LogEntry;
import io.minke.tablelog.LogStorage;
import io.minke.tablelog.Marks;
import io.minke.tablelog.TableLog;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;

/**
 * What a region's input alone does not decide, in the order in which it runs. It is a private table beside that input,
 * and so as durable. An entry is written only as the next of its number, so two deployments cannot fork its history.
 */
final class OrderLog {
    static final Schema SCHEMA = row(0, BadRow.getDefaultInstance()).schema();

    private static final String PRODUCER = Marks.LASTING_PREFIX + "order";
    private static final long SKIP_ROW = 1;
    private static final long SKIP_APPEND = 2;

    private final TableLog log;

    OrderLog(LogStorage storage) {
        log = new TableLog("the order log", SCHEMA, List.of(), storage);
    }

    private static Batch row(long kind, BadRow row) {
        return Batch.of(
                List.of("step", "kind", "operator", "offset"),
                LongStream.of(row.getStep(), kind, row.getOperator(), row.getOffset())
                        .mapToObj(value -> Column.ofLongs(DataType.LONG, new long[] {value}))
                        .toList());
    }

    /** Adds what the controller has asked of this deployment, if that is new, and gives the committed entries by step. */
    CompletableFuture<List<BadRow>> committed(GraphRecord graph, int region) {
        List<BadRow> entries = read();
        BadRow asked = graph.getSkip().toBuilder().clearTable().clearRegion().build();
        if (!graph.hasSkip() || graph.getSkip().getRegion() != region || entries.contains(asked)) {
            return CompletableFuture.completedFuture(entries);
        }
        return log.append(
                        new FragmentLabel(PRODUCER, entries.size(), 0, true, false),
                        row(asked.getWholeAppend() ? SKIP_APPEND : SKIP_ROW, asked))
                .thenApply(stored -> read());
    }

    private List<BadRow> read() {
        List<BadRow> entries = new ArrayList<>();
        LogCursor cursor = log.readFrom(0);
        for (LogEntry entry = cursor.next(); entry != null; entry = cursor.next()) {
            Batch row = entry.rows();
            long kind = row.column(1).getLong(0);
            if (kind != SKIP_ROW && kind != SKIP_APPEND) {
                throw new DataException("its order log has an entry from a later release");
            }
            entries.add(BadRow.newBuilder()
                    .setStep(row.column(0).getLong(0))
                    .setWholeAppend(kind == SKIP_APPEND)
                    .setOperator((int) row.column(2).getLong(0))
                    .setOffset(row.column(3).getLong(0))
                    .build());
        }
        // The branches of a fork fail each at its own step, in any order.
        entries.sort(Comparator.comparingLong(BadRow::getStep));
        return entries;
    }

    void drop() {
        log.drop();
    }
}
