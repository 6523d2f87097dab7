package io.minke.session.streaming;

import io.grpc.Status;
import io.minke.client.ClusterException;
import io.minke.columnar.Batch;
import io.minke.columnar.CancellableThread;
import io.minke.columnar.DataException;
import io.minke.columnar.Schema;
import io.minke.language.source.ScriptException;
import io.minke.session.access.SessionUser;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.UnaryOperator;

/** Reads a table in a thread of its own, and hands the rows to a handler. Rows wait in the table, not in a queue. */
final class Subscription {
    /** Takes rows, the last of which has this offset. */
    @FunctionalInterface
    interface Handler {
        void take(Batch rows, long lastOffset);
    }

    /**
     * Where the rows go.
     *
     * @param keepsAppends whether appends that have waited for {@code batchSize} are still handed over one by one
     * @param lane subscriptions that have the same take turns
     */
    record Delivery(
            UnaryOperator<Batch> filter, Handler handler, boolean keepsAppends, Object lane, LongConsumer keepOffset) {}

    record Figures(
            long offset,
            long processed,
            long lastOffset,
            long failed,
            long lastFailedOffset,
            long lastFailedMillis,
            String lastError) {}

    private record Message(Batch rows, long lastOffset) {}

    private static final String STUCK = "its handler was stuck when it was unsubscribed";
    private static final long IDLE_MILLIS = 60_000;
    private static final long RECONNECT_MILLIS = 200;
    /** After these, a failure is reported only when their number doubles. */
    private static final int FAILURES_REPORTED = 8;

    private final SubscriptionSettings settings;
    private final StreamTable table;
    private final Rows.Reader reader;
    private final Delivery delivery;
    private final Consumer<String> failures;
    private final Writes writes = Writes.neverWaiting();
    private final CancellableThread thread;
    final BooleanSupplier isCallers = SessionUser.claim();
    private final List<Message> waiting = new ArrayList<>();
    private long waitingRows;
    private long dueNanos;
    private volatile long wanted;
    private volatile boolean stopping;
    private volatile boolean abandoned;

    // Guarded by this.
    private long done;
    private boolean ended;
    private long processed;
    private long lastOffset = -1;
    private long failed;
    private long failureCount;
    private long lastFailedOffset = -1;
    private long lastFailedMillis;
    private String lastError = "";

    Subscription(
            SubscriptionSettings settings,
            StreamTable table,
            Rows.Reader reader,
            Delivery delivery,
            Consumer<String> failures) {
        this.settings = settings;
        this.table = table;
        this.reader = reader;
        this.delivery = delivery;
        this.failures = failures;
        this.done = reader.offset();
        this.thread = new CancellableThread(SessionUser.carried(() -> writes.bind(this::run)), settings.topic());
        thread.setDaemon(true);
    }

    SubscriptionSettings settings() {
        return settings;
    }

    StreamTable table() {
        return table;
    }

    Writes writes() {
        return writes;
    }

    Object lane() {
        return delivery.lane();
    }

    boolean sharesLaneWith(Subscription other) {
        return lane().equals(other.lane());
    }

    synchronized Figures figures() {
        return new Figures(done, processed, lastOffset, failed, lastFailedOffset, lastFailedMillis, lastError);
    }

    void start() {
        thread.start();
    }

    private void run() {
        dueNanos = System.nanoTime() + settings.throttleNanos();
        try {
            while (!stopping) {
                advanceOrReconnect();
            }
            markDone();
        } catch (CancellationException stopped) {
            // Its handler was stuck, and has been given up.
        } catch (RuntimeException | Error broken) {
            if (!stopping) {
                fail(0, reader.offset(), "it has ended: " + broken.getMessage());
            }
        } finally {
            reader.close();
            synchronized (this) {
                ended = true;
                notifyAll();
            }
        }
    }

    private void markDone() {
        if (waiting.isEmpty() && reader.offset() > figures().offset()) {
            delivery.keepOffset().accept(reader.offset() - 1);
            synchronized (this) {
                done = reader.offset();
                notifyAll();
            }
        }
    }

    private void advance() {
        markDone();
        boolean timed = settings.timeTrigger() || !waiting.isEmpty();
        reader.poll(timed ? Math.max(0, (dueNanos - System.nanoTime() + 999_999) / 1_000_000) : IDLE_MILLIS)
                .ifPresent(this::hold);
        boolean isDue = (settings.timeTrigger() || !waiting.isEmpty()) && System.nanoTime() - dueNanos >= 0;
        boolean isAwaited = !waiting.isEmpty() && waiting.get(0).lastOffset() < wanted && reader.offset() >= wanted;
        if (!stopping && (isDue || isAwaited || waitingRows >= Math.max(1, settings.batchSize()))) {
            deliver();
        }
    }

    private void advanceOrReconnect() {
        try {
            advance();
        } catch (ClusterException lost) {
            if (lost.code() != Status.Code.UNAVAILABLE || !settings.reconnect()) {
                throw lost;
            }
            LockSupport.parkNanos(RECONNECT_MILLIS * 1_000_000);
        }
    }

    private void hold(Batch step) {
        long last = reader.offset() - 1;
        attempt(step.rowCount(), last, () -> {
            Batch rows = delivery.filter().apply(step);
            if (rows.rowCount() > 0) {
                if (waiting.isEmpty() && !settings.timeTrigger()) {
                    dueNanos = System.nanoTime() + settings.throttleNanos();
                }
                waiting.add(new Message(rows, last));
                waitingRows += rows.rowCount();
            }
        });
    }

    private void deliver() {
        if (waiting.size() != 1 && !delivery.keepsAppends()) {
            Schema schema =
                    waiting.isEmpty() ? table.schema() : waiting.get(0).rows().schema();
            List<Batch> parts = waiting.stream().map(Message::rows).toList();
            waiting.clear();
            waiting.add(new Message(
                    parts.isEmpty() ? Batch.empty(schema) : Batch.concat(schema, parts), reader.offset() - 1));
        }
        for (Message message : waiting) {
            synchronized (delivery.lane()) {
                attempt(
                        message.rows().rowCount(),
                        message.lastOffset(),
                        () -> delivery.handler().take(message.rows(), message.lastOffset()));
            }
            synchronized (this) {
                processed += message.rows().rowCount();
                lastOffset = message.lastOffset();
            }
        }
        waiting.clear();
        waitingRows = 0;
        dueNanos = System.nanoTime() + settings.throttleNanos();
    }

    private void attempt(int rows, long last, Runnable work) {
        try {
            work.run();
        } catch (CancellationException cancelled) {
            fail(rows, last, STUCK);
            throw cancelled;
        } catch (ScriptException failure) {
            fail(rows, last, abandoned ? STUCK : failure.describe());
        } catch (DataException failure) {
            fail(rows, last, String.valueOf(failure.getMessage()));
        }
    }

    private void fail(int rows, long last, String error) {
        long count;
        synchronized (this) {
            failed += rows;
            lastFailedOffset = last;
            lastFailedMillis = System.currentTimeMillis();
            lastError = error;
            count = ++failureCount;
        }
        if (count <= FAILURES_REPORTED || Long.bitCount(count) == 1) {
            failures.accept("the subscription " + settings.topic()
                    + (rows == 0
                            ? " failed"
                            : " lost " + (rows == 1 ? "the row at" : rows + " rows up to") + " offset " + last)
                    + (count > 1 ? " (failure " + count + ")" : "") + ": " + error);
        }
    }

    /** Waits until the rows before an offset have been handled. False if none is for {@code patienceMillis}. */
    boolean await(long end, long patienceMillis) {
        synchronized (this) {
            if (done >= end) {
                return true;
            }
            wanted = Math.max(wanted, end);
        }
        reader.wake();
        synchronized (this) {
            long seen = -1;
            long since = 0;
            while (done < end && !ended) {
                long now = System.nanoTime();
                if (seen != done + processed) {
                    seen = done + processed;
                    since = now;
                }
                long left = patienceMillis - (now - since) / 1_000_000;
                if (left <= 0) {
                    return false;
                }
                pause(Math.min(left, IDLE_MILLIS));
            }
            return true;
        }
    }

    /** Refuses a read that would miss rows, because this has ended by itself. */
    synchronized void requireReached(long end) {
        if (done < end && !stopping) {
            throw new DataException(
                    "the subscription " + settings.topic() + " is behind, because " + lastError + "; unsubscribe it");
        }
    }

    @SuppressWarnings("WaitNotInLoop") // Its callers loop.
    private synchronized void pause(long millis) {
        try {
            wait(millis);
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
    }

    /** Lets a call of the handler end, unless that takes long, and starts no other. */
    void stop() {
        stopping = true;
        reader.wake();
        if (!Thread.currentThread().equals(thread) && !await(Long.MAX_VALUE, Settling.WHILE_MOVING_MILLIS)) {
            abandoned = true;
            thread.cancel();
            // The script may end next, and must first hear of the rows that were lost.
            if (!await(Long.MAX_VALUE, Settling.WHILE_MOVING_MILLIS)) {
                fail(0, reader.offset(), STUCK + ", and has not stopped");
            }
        }
    }
}
