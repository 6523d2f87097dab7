package io.minke.computenode.sessions;

import io.grpc.Status;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import io.minke.client.ClusterClient;
import io.minke.client.Connector;
import io.minke.columnar.CancellableThread;
import io.minke.columnar.DataException;
import io.minke.language.interpreter.Interpreter;
import io.minke.language.source.ScriptException;
import io.minke.language.source.SourceFile;
import io.minke.language.value.Builtin;
import io.minke.node.Receiver;
import io.minke.node.access.Gate;
import io.minke.proto.SessionOptions;
import io.minke.proto.SessionReply;
import io.minke.proto.SessionRequest;
import io.minke.proto.SessionsGrpc;
import io.minke.session.access.SessionUser;
import io.minke.session.files.ImportDirectory;
import io.minke.session.hosting.HostedSession;
import io.minke.session.hosting.SessionSource;
import io.minke.session.streaming.Streaming;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The sessions of a node, and what they have in common: shared variables, subscriptions and engines. */
public final class SessionService extends SessionsGrpc.SessionsImplBase implements SessionSource, AutoCloseable {
    private final NodeSurroundings surroundings;
    private final Gate gate;
    private final NodeDoorway doorway;
    private final Streaming streaming;
    private final int mostSessions;
    private final Set<Conversation> open = new HashSet<>();
    private final Set<DirectSession> direct = new HashSet<>();
    private final CountDownLatch started = new CountDownLatch(1);
    private volatile boolean ready;
    private @Nullable CancellableThread startup;
    private boolean closed;

    /** Threads that call {@code connector} may be interrupted. No session runs anything before {@link #start}. */
    public SessionService(
            Connector connector, Gate gate, ImportDirectory files, int mostSessions, Consumer<String> log) {
        this.gate = gate;
        this.doorway = new NodeDoorway(connector, gate);
        this.surroundings = new NodeSurroundings(new ClusterClient(doorway.signing()), files, log);
        this.streaming = new Streaming(surroundings);
        this.mostSessions = mostSessions;
    }

    /** Runs the script, if there is one, and then lets sessions run. Completes with the reason if the script fails. */
    public synchronized CompletableFuture<String> start(@Nullable SourceFile script) {
        CompletableFuture<String> failure = new CompletableFuture<>();
        if (script == null) {
            admit();
        } else if (!closed) {
            startup = new CancellableThread(() -> runStartup(script, failure), "minke-startup");
            startup.setDaemon(true);
            startup.start();
        }
        return failure;
    }

    private void runStartup(SourceFile script, CompletableFuture<String> failure) {
        SessionHost host = new SessionHost(
                surroundings,
                streaming,
                SessionOptions.getDefaultInstance(),
                Outbox.NOBODY,
                doorway.userFor(Gate.caller()));
        try {
            host.bind(() -> new Interpreter(host).run(script));
            surroundings.log("the start-up script " + script.name() + " has run");
            admit();
        } catch (RuntimeException | OutOfMemoryError | StackOverflowError failed) {
            failure.complete("its start-up script failed: "
                    + (failed instanceof ScriptException placed ? placed.describe() : failed.toString()));
        }
    }

    private void admit() {
        ready = true;
        started.countDown();
    }

    @Override
    public SessionUser newUser(String host) {
        return doorway.stranger(host);
    }

    @Override
    public boolean isOpen() {
        return gate.isOpen();
    }

    @Override
    public boolean isReady() {
        return ready;
    }

    public synchronized int sessionCount() {
        return open.size() + direct.size();
    }

    private Status refusal() {
        if (closed) {
            return Status.UNAVAILABLE.withDescription("the node is stopping");
        }
        return sessionCount() < mostSessions
                ? Status.OK
                : Status.RESOURCE_EXHAUSTED.withDescription(
                        "the node has " + sessionCount() + " sessions, and its --max-sessions is " + mostSessions);
    }

    @Override
    public HostedSession host(SessionUser user, Predicate<String> printer, List<Builtin> builtins) {
        try {
            started.await();
        } catch (InterruptedException interrupted) {
            throw new CancellationException();
        }
        SessionHost host = new SessionHost(
                surroundings, streaming, SessionOptions.getDefaultInstance(), new DirectSession.Printer(printer), user);
        host.addBuiltins(builtins);
        DirectSession session = new DirectSession(host, streaming, this::forget);
        synchronized (this) {
            if (!refusal().isOk()) {
                throw new DataException(String.valueOf(refusal().getDescription()));
            }
            direct.add(session);
        }
        return session;
    }

    private synchronized void forget(DirectSession session) {
        direct.remove(session);
    }

    @Override
    public synchronized StreamObserver<SessionRequest> open(StreamObserver<SessionReply> replies) {
        if (!refusal().isOk()) {
            replies.onError(refusal().asRuntimeException());
            return new Receiver<>(request -> {}, () -> {});
        }
        Outbox outbox = Outbox.of((ServerCallStreamObserver<SessionReply>) replies);
        SessionUser user = doorway.userFor(Gate.caller());
        Conversation conversation = new Conversation(
                outbox,
                options ->
                        new Session(new SessionHost(surroundings, streaming, options, outbox, user), outbox, started),
                this::forget);
        open.add(conversation);
        return conversation;
    }

    private synchronized void forget(Conversation conversation) {
        open.remove(conversation);
    }

    @Override
    public void close() {
        List<Conversation> ending;
        synchronized (this) {
            closed = true;
            ending = List.copyOf(open);
            if (startup != null) {
                startup.cancel();
            }
        }
        ending.forEach(conversation -> conversation.end(Status.UNAVAILABLE.withDescription("the node is stopping")));
        streaming.close();
    }
}
