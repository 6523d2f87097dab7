package io.minke.computenode.sessions;

import com.google.protobuf.ByteString;
import io.grpc.Status;
import io.grpc.stub.StreamObserver;
import io.minke.columnar.CancellableThread;
import io.minke.columnar.limits.Limit;
import io.minke.proto.Completion;
import io.minke.proto.Script;
import io.minke.proto.SessionOptions;
import io.minke.proto.SessionRequest;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Takes one client's requests, and has its session serve them in order. */
final class Conversation implements StreamObserver<SessionRequest> {
    private static final int MOST_WAITING = 16;

    private final Outbox outbox;
    private final Function<SessionOptions, Session> opener;
    private final Consumer<Conversation> onEnd;

    /** The first is running. A thread cannot be used again once it is cancelled, so each piece of work has its own. */
    private final Deque<CancellableThread> work = new ArrayDeque<>();

    private @Nullable Session session;
    private boolean ended;

    Conversation(Outbox outbox, Function<SessionOptions, Session> opener, Consumer<Conversation> onEnd) {
        this.outbox = outbox;
        this.opener = opener;
        this.onEnd = onEnd;
    }

    @Override
    public synchronized void onNext(SessionRequest request) {
        if (ended) {
            return;
        }
        switch (request.getRequestCase()) {
            case OPTIONS -> {
                if (session == null) {
                    session = opener.apply(request.getOptions());
                } else {
                    refuse("options may only be the first request");
                }
            }
            case RUN -> {
                Script script = request.getRun();
                if (fits(script.getTextBytes())) {
                    submit(own -> own.run(script));
                }
            }
            case COMPLETE -> {
                Completion entry = request.getComplete();
                if (Integer.toUnsignedLong(entry.getCursor()) > entry.getText().length()) {
                    refuse("the cursor is beyond the text");
                } else if (fits(entry.getTextBytes())) {
                    submit(own -> own.complete(entry));
                }
            }
            case MODULE -> {
                if (fits(request.getModule().getFound().getTextBytes())) {
                    session().onModule(request.getModule());
                }
            }
            case CANCEL -> work.forEach(CancellableThread::cancel);
            case REQUEST_NOT_SET -> refuse("the request is empty, or of a kind that this release does not know");
        }
    }

    private boolean fits(ByteString text) {
        if (text.size() > Limit.SCRIPT_SIZE.value()) {
            refuse("a script takes at most " + (Limit.SCRIPT_SIZE.value() >> 20) + " MB" + Limit.SCRIPT_SIZE.setting());
        }
        return !ended;
    }

    private void refuse(String problem) {
        end(Status.INVALID_ARGUMENT.withDescription(problem));
    }

    private Session session() {
        session = session == null ? opener.apply(SessionOptions.getDefaultInstance()) : session;
        return session;
    }

    private void submit(Consumer<Session> task) {
        if (work.size() > MOST_WAITING) {
            end(Status.RESOURCE_EXHAUSTED.withDescription(
                    "at most " + MOST_WAITING + " requests of a session may wait"));
        } else {
            enqueue(task);
        }
    }

    private void enqueue(Consumer<Session> task) {
        Session own = session();
        CancellableThread thread = new CancellableThread(() -> serve(own, task), "minke-session");
        thread.setDaemon(true);
        work.add(thread);
        if (work.size() == 1) {
            thread.start();
        }
    }

    private void serve(Session own, Consumer<Session> task) {
        try {
            task.accept(own);
        } catch (RuntimeException | OutOfMemoryError | StackOverflowError fault) {
            // One that left this thread would halt the node.
            end(Status.INTERNAL.withDescription("a fault in Minke itself: " + fault));
        } finally {
            startNext();
        }
    }

    private synchronized void startNext() {
        work.remove();
        if (ended) {
            work.clear();
            release();
        } else if (!work.isEmpty()) {
            work.element().start();
        }
    }

    @Override
    public synchronized void onCompleted() {
        if (!ended) {
            enqueue(own -> {
                own.finish();
                end(Status.OK);
            });
        }
    }

    @Override
    public void onError(Throwable cause) {
        end(Status.CANCELLED);
    }

    /** The session counts against the node's limit until its work has really stopped. */
    synchronized void end(Status status) {
        if (!ended) {
            ended = true;
            outbox.close(status);
            work.forEach(CancellableThread::cancel);
            if (work.isEmpty()) {
                release();
            }
        }
    }

    private void release() {
        if (session != null) {
            session.release();
        }
        onEnd.accept(this);
    }
}
