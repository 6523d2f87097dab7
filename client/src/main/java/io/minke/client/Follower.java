package io.minke.client;

import static java.util.Objects.requireNonNull;

import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.Metadata;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.minke.client.wire.Schemas;
import io.minke.client.wire.TableMethods;
import io.minke.client.wire.TableMethods.Delivery;
import io.minke.columnar.Batch;
import io.minke.columnar.Schema;
import io.minke.proto.SubscribeReply;
import io.minke.proto.SubscribeRequest;
import io.minke.proto.TableInfo;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Reads a table from an offset on, and opens its stream again at the same place when that breaks. One thread reads;
 * any may close it.
 */
public final class Follower implements AutoCloseable {
    /** The end of the table, as it is when the data node hears of the subscription. */
    public static final long LATEST = -1;

    /** The first row that the table retains. */
    public static final long EARLIEST = -2;

    /** The data node sends no more than this and the transport's window, so a slow reader grows no memory. */
    private static final int REPLIES_AHEAD = 4;

    private final TableInfo table;
    private final Channel channel;
    private final Patience patience;
    private volatile @Nullable Call call;
    private volatile boolean closed;
    private @Nullable Retries retries;
    private long offset;
    private boolean insideStep;
    private volatile boolean woken;

    /** Returns once the data node has said where the subscription starts. */
    Follower(TableInfo table, Routes routes, Patience patience, long offset) {
        this.table = table;
        this.channel = routes.to(table);
        this.patience = patience;
        this.offset = offset;
        this.offset = new Retries(patience.callMillis())
                .of(() -> requireNonNull(receive(Long.MAX_VALUE)))
                .header()
                .getOffset();
    }

    public Schema schema() {
        return Schemas.of(table.getColumnsList());
    }

    /** Of the next row. */
    public long offset() {
        return offset;
    }

    /** Whether the append that the last rows were of has more. */
    public boolean isInsideStep() {
        return insideStep;
    }

    /** Makes the {@link #poll} that is waiting, or else the next, return early. */
    public void wake() {
        woken = true;
        Call current = call;
        if (current != null && !current.nudged.getAndSet(true)) {
            current.events.add(true);
        }
    }

    /** The next rows, or none if the time passes or this is closed. After an UNAVAILABLE it may be called again. */
    public Optional<Batch> poll(long timeoutMillis) {
        long startMillis = Patience.nowMillis();
        while (!closed) {
            long leftMillis = timeoutMillis - (Patience.nowMillis() - startMillis);
            try {
                Delivery delivery = receive(leftMillis);
                if (delivery == null) {
                    break;
                }
                SubscribeReply reply = delivery.header();
                retries = null;
                if (reply.getOffset() != offset) {
                    close();
                    throw new ClusterException(
                            Status.Code.DATA_LOSS,
                            table.getName() + " went on at offset " + reply.getOffset() + " instead of " + offset);
                }
                Batch rows = reply.getRows().isEmpty() ? delivery.rows() : TableMethods.decode(reply.getRows());
                if (rows != null && rows.rowCount() > 0) {
                    offset += rows.rowCount();
                    insideStep = reply.getContinues();
                    return Optional.of(rows);
                }
            } catch (StatusRuntimeException broken) {
                if (!closed) {
                    Retries tries = retries == null ? new Retries(patience.streamMillis()) : retries;
                    retries = null;
                    tries.pauseAfter(broken);
                    retries = tries;
                }
                if (leftMillis <= 0) {
                    break;
                }
            }
        }
        return Optional.empty();
    }

    private @Nullable Delivery receive(long timeoutMillis) {
        Call current = call == null ? new Call() : call;
        call = current;
        if (closed) {
            current.stream.cancel("closed", null);
        }
        Object event;
        try {
            event = current.events.poll(woken ? 0 : timeoutMillis, TimeUnit.MILLISECONDS);
            woken = false;
        } catch (InterruptedException interrupted) {
            throw ClusterException.interrupted();
        }
        if (event instanceof Boolean) {
            current.nudged.set(false);
            return null;
        }
        if (event instanceof Status end) {
            call = null;
            throw (end.isOk() ? Status.UNAVAILABLE : end).asRuntimeException();
        }
        if (event != null) {
            current.stream.request(1);
        }
        return (Delivery) event;
    }

    @Override
    public void close() {
        closed = true;
        Call current = call;
        if (current != null) {
            current.stream.cancel("closed", null);
        }
    }

    /** One Subscribe stream: its replies, and then its status, with at most one wake-up among them. */
    private final class Call extends ClientCall.Listener<Delivery> {
        private final BlockingQueue<Object> events = new ArrayBlockingQueue<>(REPLIES_AHEAD + 2);
        private final AtomicBoolean nudged = new AtomicBoolean();
        private final ClientCall<SubscribeRequest, Delivery> stream =
                channel.newCall(TableMethods.SUBSCRIBE, CallOptions.DEFAULT);

        Call() {
            stream.start(this, new Metadata());
            stream.request(REPLIES_AHEAD);
            stream.sendMessage(SubscribeRequest.newBuilder()
                    .setTable(table.getId())
                    .setOffset(offset)
                    .build());
            stream.halfClose();
        }

        @Override
        public void onMessage(Delivery reply) {
            events.add(reply);
        }

        @Override
        public void onClose(Status status, Metadata trailers) {
            events.add(status);
        }
    }
}
