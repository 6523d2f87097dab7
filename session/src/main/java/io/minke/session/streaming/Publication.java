package io.minke.session.streaming;

import io.grpc.Status;
import io.minke.client.ClusterException;
import io.minke.columnar.Batch;
import io.minke.columnar.CancellableThread;
import io.minke.columnar.Schema;
import io.minke.functions.Signature;
import io.minke.language.value.Arguments;
import io.minke.language.value.CallContext;
import io.minke.language.value.Invocation;
import io.minke.language.value.Value;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** A subscriber in another process, and its place in a table. Rows wait in the table until one thread asks for them. */
public final class Publication implements AutoCloseable {
    /** {@code lastOffset} is that of the last row that was looked at, whether or not the filter kept it. */
    public record Message(Batch rows, long lastOffset) {}

    private static final Signature START =
            Signature.of("publishTable(tableName, actionName, [offset=-1], [filter])", "");
    /** DolphinDB's clients are made for messages of this size. */
    private static final int MAX_MESSAGE_ROWS = 1024;

    private static final long IDLE_MILLIS = 5_000;
    private static final long RECONNECT_NANOS = 200_000_000;

    private final Streaming streaming;
    private final String subscriber;
    private final String tableName;
    private final String action;
    private final StreamTable table;
    private final UnaryOperator<Batch> filter;
    private final Rows.Reader reader;
    private Batch rest;
    private volatile long offset;

    private Publication(Streaming streaming, String subscriber, Arguments call) {
        this.streaming = streaming;
        this.subscriber = subscriber;
        this.tableName = call.text("tableName");
        this.action = SubscriptionSettings.actionOf(call);
        this.table = streaming.namedTable(tableName);
        this.filter = Filters.of(call, table, call.context().fork());
        this.offset =
                StartingOffsets.resolve(streaming, table, "publishTable: " + tableName, call.longInteger("offset"));
        this.rest = Batch.empty(table.schema());
        this.reader = table.rows().readFrom(offset);
    }

    /** The arguments are the table's name, the action, the offset and the filter, as {@code subscribeTable} takes them. */
    public static Publication open(Streaming streaming, String subscriber, List<Value> arguments, CallContext context) {
        Publication publication =
                new Publication(streaming, subscriber, new Arguments(START, Invocation.of(arguments), context));
        streaming.publications.add(publication);
        return publication;
    }

    public Schema schema() {
        return table.schema();
    }

    StreamTable table() {
        return table;
    }

    String tableName() {
        return tableName;
    }

    String action() {
        return action;
    }

    String subscriber() {
        return subscriber;
    }

    /** Of the next row. */
    public long offset() {
        return offset;
    }

    /** The next rows. Empty if none have come for a few seconds, or the filter has kept none. */
    public Optional<Message> poll() {
        if (rest.rowCount() == 0) {
            try {
                reader.poll(IDLE_MILLIS).ifPresent(step -> rest = step);
            } catch (ClusterException lost) {
                if (lost.code() != Status.Code.UNAVAILABLE) {
                    throw lost;
                }
                CancellableThread.pause(RECONNECT_NANOS);
            }
        }
        int count = Math.min(rest.rowCount(), MAX_MESSAGE_ROWS);
        if (count == 0) {
            return Optional.empty();
        }
        Batch rows = filter.apply(rest.slice(0, count));
        rest = count == rest.rowCount() ? Batch.empty(schema()) : rest.slice(count, rest.rowCount());
        offset = reader.offset() - rest.rowCount();
        return rows.rowCount() == 0 ? Optional.empty() : Optional.of(new Message(rows, offset - 1));
    }

    /** Any thread may call it, and more than once. */
    @Override
    public void close() {
        if (streaming.publications.remove(this)) {
            reader.close();
        }
    }
}
