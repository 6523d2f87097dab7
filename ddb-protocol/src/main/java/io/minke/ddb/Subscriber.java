package io.minke.ddb;

import io.minke.columnar.Batch;
import io.minke.columnar.CancellableThread;
import io.minke.columnar.DataException;
import io.minke.columnar.Fitting;
import io.minke.ddb.wire.Replies;
import io.minke.ddb.wire.ValueEncoder;
import io.minke.language.source.ScriptException;
import io.minke.language.value.Value;
import io.minke.session.streaming.Publication;
import java.util.concurrent.CancellationException;

/** A connection that has become a subscription. Its thread sends rows as fast as the client reads them. */
final class Subscriber implements AutoCloseable {
    final Subscribers.Name name;
    final String user;
    final String topic;

    private final Caller caller;
    private final Publication rows;
    private final CancellableThread thread = (CancellableThread) Thread.currentThread();
    private volatile boolean stopped;

    Subscriber(Caller caller, Subscribers.Name name, String topic, Publication rows) {
        this.caller = caller;
        this.name = name;
        this.user = caller.user();
        this.topic = topic;
        this.rows = rows;
    }

    boolean isGone() {
        return stopped || caller.link.isClosed();
    }

    /** Returns when the subscription has ended. */
    void feed(Replies replies) {
        caller.link.onClose(thread::cancel);
        try {
            replies.publish(
                    topic, rows.offset() - 1, new ValueEncoder(false).encode(Value.of(Batch.empty(rows.schema()))));
            while (!stopped && caller.link.awaitRoom(Long.MAX_VALUE)) {
                CancellableThread.checkpoint();
                caller.inSession(session -> rows.poll()).ifPresent(message -> send(message, replies));
            }
        } catch (CancellationException ended) {
            // It has been unsubscribed, or the client has gone.
        } catch (DataException | ScriptException failure) {
            if (!isGone()) {
                fail(String.valueOf(failure.getMessage()), replies);
            }
        } finally {
            close();
        }
    }

    private void send(Publication.Message message, Replies replies) {
        // Clients take the columns for those of the table, by position.
        Batch batch = Fitting.fit(message.rows(), rows.schema());
        replies.publish(topic, message.lastOffset(), new ValueEncoder(false).columnsOf(batch));
    }

    /** Only the npm package has a way to hear why. The others see the connection close. */
    private void fail(String cause, Replies replies) {
        caller.server.log(
                caller.link, "has lost its subscription " + topic + " at the offset " + rows.offset() + ": " + cause);
        if (caller.link.isWebSocket()) {
            replies.publish(topic, rows.offset() - 1, new ValueEncoder(false).encode(Value.of("error: " + cause)));
        }
    }

    /** For another thread. The table has one subscriber fewer when it returns. */
    void stop() {
        stopped = true;
        thread.cancel();
        close();
    }

    @Override
    public void close() {
        rows.close();
        caller.server.subscribers.remove(this);
    }
}
