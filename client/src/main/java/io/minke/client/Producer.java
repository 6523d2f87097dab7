package io.minke.client;

import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.Metadata;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.stub.ClientCalls;
import io.minke.client.wire.Schemas;
import io.minke.client.wire.TableMethods;
import io.minke.columnar.Batch;
import io.minke.columnar.DataException;
import io.minke.columnar.Fitting;
import io.minke.columnar.Fragments;
import io.minke.columnar.Schema;
import io.minke.proto.AppendRequest;
import io.minke.proto.Done;
import io.minke.proto.TableInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * One producer of one table. It numbers its steps, sends their fragments without waiting between them, and keeps each
 * step until it is acknowledged. When a stream breaks it sends those steps again from their first fragment, and the
 * table drops what it has. One thread drives it; after it has thrown a {@link ClusterException} it is spent.
 */
public final class Producer implements AutoCloseable {
    /** Bounds what is encoded and waiting in the transport. */
    private static final int MAX_FRAGMENTS_IN_FLIGHT = 8;

    private final TableInfo table;
    private final Schema schema;
    private final Channel channel;
    private final long patienceMillis;
    private final String name = "client " + new UUID(randomLong(), randomLong());
    private final Semaphore events = new Semaphore(0);

    /** The fragments of the steps that are not yet acknowledged whole. */
    private final List<TableMethods.Append> pending = new ArrayList<>();

    private @Nullable Call call;
    private @Nullable Retries retries;
    private long calls;
    private long nextStep;
    private long acknowledgedSteps;
    private long acknowledgedRows;

    Producer(TableInfo table, Routes routes, long patienceMillis) {
        this.table = table;
        this.schema = Schemas.of(table.getColumnsList());
        this.channel = routes.to(table);
        this.patienceMillis = patienceMillis;
    }

    private static long randomLong() {
        return ThreadLocalRandom.current().nextLong();
    }

    public Schema schema() {
        return schema;
    }

    public long acknowledgedRows() {
        return acknowledgedRows;
    }

    public long pendingSteps() {
        return nextStep - acknowledgedSteps;
    }

    /** Queues the rows as one step. If they do not fit the table it throws, and the producer can go on. */
    public void add(Batch rows) {
        List<Batch> fragments;
        try {
            fragments = Fragments.cut(Fitting.fit(rows, schema));
        } catch (DataException unfit) {
            throw new DataException("cannot append to " + table.getName() + ": " + unfit.getMessage());
        }
        for (int index = 0; index < fragments.size(); index++) {
            AppendRequest header = AppendRequest.newBuilder()
                    .setTable(table.getId())
                    .setProducer(name)
                    .setStep(nextStep)
                    .setFragment(index)
                    .setLast(index == fragments.size() - 1)
                    .build();
            pending.add(new TableMethods.Append(header, fragments.get(index)));
        }
        nextStep++;
    }

    /** Appends one step and waits for it, leaving no stream open. Nothing else may be pending. */
    void append(Batch rows) {
        add(rows);
        try {
            if (pending.size() > 1) {
                awaitAtMost(0);
            } else {
                new Retries(patienceMillis)
                        .of(() -> ClientCalls.blockingUnaryCall(
                                channel, TableMethods.APPEND, CallOptions.DEFAULT, pending.get(0)));
                retire(1);
            }
        } finally {
            close();
        }
    }

    /** Sends, and waits until no more than this many steps are pending. */
    public void awaitAtMost(int steps) {
        for (advance(); pendingSteps() > steps; advance()) {
            awaitEvent();
        }
    }

    /** Waits for an acknowledgement, a broken stream or {@link #wake}, unless one has come since the last wait. */
    public void awaitEvent() {
        try {
            events.acquire();
            events.drainPermits();
        } catch (InterruptedException interrupted) {
            throw ClusterException.interrupted();
        }
    }

    /** Any thread may call this. */
    public void wake() {
        events.release();
    }

    /** Takes in acknowledgements and sends what there is room for. It blocks only to mend a broken stream. */
    public void advance() {
        while (!pending.isEmpty()) {
            try {
                if (call == null) {
                    call = new Call();
                }
                call.advance();
                return;
            } catch (StatusRuntimeException broken) {
                call = null;
                if (retries == null) {
                    retries = new Retries(patienceMillis);
                }
                retries.pauseAfter(broken);
            }
        }
    }

    /** Forgets the whole steps among the first {@code acknowledged} fragments, and says how many fragments went. */
    private int retire(int acknowledged) {
        int count = acknowledged;
        while (count > 0 && !pending.get(count - 1).header().getLast()) {
            count--;
        }
        List<TableMethods.Append> done = pending.subList(0, count);
        for (TableMethods.Append fragment : done) {
            acknowledgedRows += fragment.rows().rowCount();
            acknowledgedSteps = fragment.header().getStep() + 1;
            retries = null;
        }
        done.clear();
        return count;
    }

    /** Ends the stream. Steps that are pending may or may not reach the table. */
    @Override
    public void close() {
        if (call != null) {
            if (pending.isEmpty()) {
                call.stream.halfClose();
            } else {
                call.stream.cancel("the writer has given up", null);
            }
            call = null;
        }
    }

    /** One Write stream. Its counts are of fragments, from the first that is pending. */
    private final class Call extends ClientCall.Listener<Done> {
        private final ClientCall<TableMethods.Append, Done> stream =
                channel.newCall(TableMethods.WRITE, CallOptions.DEFAULT);
        private final AtomicInteger acknowledged = new AtomicInteger();
        private final long number = ++calls;
        private volatile @Nullable Status end;
        private int sent;

        Call() {
            stream.start(this, new Metadata());
            stream.request(MAX_FRAGMENTS_IN_FLIGHT);
        }

        void advance() {
            // Read first, so that every acknowledgement that came before the end is counted.
            Status ended = end;
            int retired = retire(acknowledged.get());
            acknowledged.addAndGet(-retired);
            sent -= retired;
            if (ended != null && !pending.isEmpty()) {
                throw (ended.isOk() ? Status.UNAVAILABLE : ended).asRuntimeException();
            }
            while (sent < pending.size() && sent - acknowledged.get() < MAX_FRAGMENTS_IN_FLIGHT && end == null) {
                TableMethods.Append fragment = pending.get(sent++);
                stream.sendMessage(new TableMethods.Append(
                        fragment.header().toBuilder().setEpoch(number).build(), fragment.rows()));
            }
        }

        @Override
        public void onMessage(Done done) {
            acknowledged.incrementAndGet();
            stream.request(1);
            wake();
        }

        @Override
        public void onClose(Status status, Metadata trailers) {
            end = status;
            wake();
        }
    }
}
