package io.minke.ddb;

import io.minke.columnar.CancellableThread;
import io.minke.columnar.DataException;
import io.minke.ddb.transport.ClosedException;
import io.minke.ddb.transport.Link;
import io.minke.ddb.wire.Input;
import io.minke.ddb.wire.MalformedException;
import io.minke.ddb.wire.Payload;
import io.minke.ddb.wire.Replies;
import io.minke.ddb.wire.Request;
import io.minke.ddb.wire.RequestDecoder;
import io.minke.ddb.wire.RequestMemory;
import io.minke.language.source.ScriptException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** Serves one client's requests in order. */
final class Connection {
    /** A script may print while it holds a lock that others need, so it waits no longer for a client to read. */
    private static final int PRINT_SECONDS = 5;

    private final DdbServer server;
    private final Link link;
    private final Input input;
    private final Replies replies;
    private final Caller caller;
    private final Commands commands;
    private volatile RunningRequests.@Nullable Running awaited;
    private boolean printing;

    Connection(DdbServer server, Link link, int sessionId) {
        this.server = server;
        this.link = link;
        this.input = new Input(link::read);
        this.replies = new Replies(link::write, sessionId);
        this.caller = new Caller(server, link, sessionId, this::print);
        this.commands = new Commands(caller);
        link.onClose(() -> Optional.ofNullable(awaited).ifPresent(RunningRequests.Running::cancel));
    }

    /** A thread cannot be used again once it is cancelled, so each hands over to a new one. */
    void start() {
        CancellableThread thread = new CancellableThread(this::serve, "minke-ddb-session");
        thread.setDaemon(true);
        thread.start();
    }

    /** The reply is short, so writing it never waits. */
    void turnAway(String cause) {
        drop(cause);
        link.closeSoon();
    }

    private void serve() {
        try {
            while ((input.hasBuffered() || link.awaitBytes()) && serveNext()) {
                if (CancellableThread.isCurrentCancelled()) {
                    start();
                    return;
                }
            }
        } catch (ClosedException gone) {
            // There is nobody to tell.
        } catch (MalformedException malformed) {
            drop(String.valueOf(malformed.getMessage()));
        } catch (RuntimeException | OutOfMemoryError | StackOverflowError fault) {
            // One that left this thread would halt the node.
            drop(describeFault(fault));
        }
        commands.takeSubscriber().ifPresent(Subscriber::close);
        caller.close();
        link.closeSoon();
    }

    private void drop(String cause) {
        server.log(link, "is dropped: " + cause);
        try {
            if (!link.isInsideMessage()) {
                replies.fail(cause + "; the connection is closed");
            }
        } catch (ClosedException gone) {
            // The log has the cause.
        }
    }

    /** What a request has come to: a result, none, or a failure. */
    private record Outcome(
            boolean awaited,
            @Nullable Payload result,
            @Nullable String failure) {}

    /** False if the connection takes no more requests. */
    private boolean serveNext() {
        Outcome outcome = readAndRun();
        if (link.isInsideMessage()) {
            return false; // It was cancelled in the middle of a print.
        } else if (!outcome.awaited()) {
            if (outcome.failure() != null) {
                server.log(link, "has sent an asynchronous request that failed: " + outcome.failure());
            }
        } else if (!link.awaitRoom(Long.MAX_VALUE)) {
            return false;
        } else if (outcome.failure() == null) {
            replies.succeed(outcome.result());
        } else {
            replies.fail(outcome.failure());
        }
        Optional<Subscriber> subscriber = commands.takeSubscriber();
        subscriber.ifPresent(taken -> taken.feed(replies));
        return subscriber.isEmpty();
    }

    private Outcome readAndRun() {
        try (RequestMemory.Share memory = server.memory.share(admit())) {
            Request request = RequestDecoder.read(input, memory);
            // Only the reply to connect is read in any case.
            boolean isAwaited =
                    request.kind() == Request.Kind.CONNECT || !request.options().isAsynchronous();
            try (RunningRequests.Running running = server.running.begin(caller, request)) {
                awaited = isAwaited ? running : null;
                if (isAwaited && link.isClosed()) {
                    throw new ClosedException();
                }
                printing = isAwaited && request.options().takesPrints();
                return run(request, isAwaited);
            } finally {
                printing = false;
                awaited = null;
                admit();
            }
        }
    }

    private boolean admit() {
        boolean mayRun = caller.mayRun();
        if (mayRun) {
            link.admit();
        }
        return mayRun;
    }

    private Outcome run(Request request, boolean isAwaited) {
        String failure;
        try {
            return new Outcome(isAwaited, commands.run(request).orElse(null), null);
        } catch (ClosedException gone) {
            throw gone;
        } catch (CancellationException cancelled) {
            failure = "The job was cancelled.";
        } catch (ScriptException refused) {
            failure = refused.span().map(span -> span + ": ").orElse("") + refused.getMessage();
        } catch (DataException refused) {
            failure = String.valueOf(refused.getMessage());
        } catch (RuntimeException | OutOfMemoryError | StackOverflowError fault) {
            failure = describeFault(fault);
        }
        return new Outcome(isAwaited, null, failure);
    }

    private String describeFault(Throwable fault) {
        StringWriter trace = new StringWriter();
        fault.printStackTrace(new PrintWriter(trace));
        server.log(link, "has met " + trace);
        return "the node could not go on with the request: " + fault;
    }

    private boolean print(String text) {
        printing = printing && link.awaitRoom(PRINT_SECONDS);
        if (printing) {
            replies.print(text);
        }
        return printing;
    }
}
