package io.minke.datanode;

import io.minke.client.wire.PlainRowsCodec;
import io.minke.client.wire.TableMethods;
import io.minke.client.wire.TableMethods.Delivery;
import io.minke.columnar.Batch;
import io.minke.columnar.Column;
import io.minke.columnar.DataType;
import io.minke.proto.SubscribeReply;
import io.minke.proto.SubscribeRequest;
import io.minke.tablelog.Extent;
import io.minke.tablelog.LogCursor;
import io.minke.tablelog.LogEntry;
import io.minke.tablelog.LogException;
import io.minke.tablelog.TableLog;
import org.jspecify.annotations.Nullable;

/** The replies to one call of Subscribe. */
final class Subscription implements Feed.Source<Delivery> {
    private static final long FROM_END = -1;
    private static final long FROM_FIRST_RETAINED = -2;

    /** Under gRPC's limit of 4 MB. Plain rows, and long symbols, take more on the wire than in a fragment. */
    private static final int MAX_REPLY_BYTES = 3 << 20;

    /** Of a cell, from memory to the wire: a character may take three bytes, and a wide decimal travels as text. */
    private static final int MOST_GROWTH = 4;

    private final TableLog log;
    private final boolean plain;
    private final long start;
    private @Nullable LogCursor cursor;

    /** The rows before the cursor that did not fit in the last reply. */
    private @Nullable Batch rest;

    private boolean endsStep;

    Subscription(TableLog log, SubscribeRequest request) {
        this.log = log;
        this.plain = request.getPlain();
        long offset = request.getOffset();
        if (offset < FROM_FIRST_RETAINED) {
            throw new LogException(
                    LogException.Kind.INVALID,
                    "the offset is " + offset
                            + "; give one from 0 up, -1 for the end, or -2 for the first retained row");
        }
        Extent extent = log.extent();
        this.start = offset >= 0 ? offset : (offset == FROM_END ? extent.end() : extent.first()).rows();
    }

    @Override
    public @Nullable Delivery next() {
        if (cursor == null) {
            cursor = log.readFrom(start);
            return new Delivery(SubscribeReply.newBuilder().setOffset(start).build(), null);
        }
        Batch rows = rest;
        if (rows == null) {
            LogEntry entry = cursor.next();
            if (entry == null) {
                return null;
            }
            rows = entry.rows();
            endsStep = entry.last();
        }
        long offset = cursor.offset() - rows.rowCount();
        if (!plain && mostEncodedBytes(rows) <= MAX_REPLY_BYTES) {
            rest = null;
            return new Delivery(
                    SubscribeReply.newBuilder()
                            .setOffset(offset)
                            .setContinues(!endsStep)
                            .build(),
                    rows);
        }
        return new Delivery(encodeWhatFits(offset, rows), null);
    }

    /** Known without encoding them, which a subscriber in this process is spared. */
    private static long mostEncodedBytes(Batch rows) {
        long size = rows.byteSize();
        for (int index = 0; index < rows.schema().size(); index++) {
            Column column = rows.column(index);
            for (int row = 0; column.type() == DataType.SYMBOL && row < column.size(); row++) {
                size += column.getText(row).length();
            }
        }
        return MOST_GROWTH * size;
    }

    private SubscribeReply encodeWhatFits(long offset, Batch rows) {
        int count = rows.rowCount();
        SubscribeReply reply = replyOf(offset, rows);
        while (count > 1 && reply.getSerializedSize() > MAX_REPLY_BYTES) {
            count /= 2;
            reply = replyOf(offset, rows.slice(0, count));
        }
        rest = count == rows.rowCount() ? null : rows.slice(count, rows.rowCount());
        return endsStep && rest == null
                ? reply
                : reply.toBuilder().setContinues(true).build();
    }

    private SubscribeReply replyOf(long offset, Batch rows) {
        SubscribeReply.Builder reply = SubscribeReply.newBuilder().setOffset(offset);
        return (plain ? reply.setPlainRows(PlainRowsCodec.encode(rows)) : reply.setRows(TableMethods.encode(rows)))
                .build();
    }

    @Override
    public boolean isFinished() {
        return false;
    }
}
