package io.minke.integration.simulation;

import io.grpc.ClientCall;
import io.grpc.Context;
import io.grpc.Contexts;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.ServerMethodDefinition;
import io.grpc.Status;
import io.minke.language.interpreter.Listener;
import java.io.InputStream;

/** The caller's side of a call. It refuses the same misuse as gRPC's own, and is cancelled with its context. */
final class ClientEnd<Q, R> extends ClientCall<Q, R> implements StreamEnd.Receiver {
    private static final int CONNECT_MILLIS = 2_000;

    private final Network network;
    private final SimulatedProcess process;
    private final Host target;
    private final MethodDescriptor<Q, R> method;
    private final StreamEnd stream;
    private final Context context = Context.current();
    private final Context.CancellationListener onContextCancelled =
            cancelled -> abandon(Contexts.statusFromCancelled(cancelled));
    private Listener<R> listener;
    private ServerEnd<?, ?> server;
    private Status cancellation;
    private boolean cancelCalled;
    private boolean halfClosed;

    ClientEnd(Network network, SimulatedProcess process, Host target, MethodDescriptor<Q, R> method) {
        this.network = network;
        this.process = process;
        this.target = target;
        this.method = method;
        this.stream = new StreamEnd(network, process, this);
    }

    @Override
    public void start(Listener<R> responses, Metadata headers) {
        require(listener == null, "Already started");
        require(!cancelCalled, "call was cancelled");
        listener = responses;
        if (!context.isCancelled() && process.isAlive()) {
            connect(headers);
        }
        context.addListener(onContextCancelled, Runnable::run);
    }

    private void connect(Metadata headers) {
        boolean linked = network.passesBothWays(process.host, target) && target.isPowered();
        // A call may also go out on a connection that was made before the link was cut, and then it stalls.
        if (!linked && (!target.isUp() || network.world.dice().chance(0.5))) {
            process.schedule(CONNECT_MILLIS, () -> stream.abort("connection timed out"));
            return;
        }
        if (!target.isUp()) {
            process.schedule(1 + network.delayMillis(), () -> stream.abort("connection refused"));
            return;
        }
        ServerMethodDefinition<?, ?> definition = network.method(target.process(), method.getFullMethodName());
        if (definition == null) {
            network.world
                    .scheduler()
                    .fail(process + " calls " + name() + " of " + target + ", which has no such method");
            return;
        }
        server = new ServerEnd<>(network, target.process(), definition, this);
        network.add(new Connection(network, name(), stream, server.stream));
        Metadata sent = ServerEnd.copyOf(headers);
        stream.signal(() -> {
            network.announce(name(), process.host, target);
            server.start(sent);
        });
        process.schedule(0, this::onReady);
    }

    private String name() {
        return method.getBareMethodName();
    }

    @Override
    public void request(int count) {
        require(listener != null, "Not started");
        stream.request(count);
    }

    @Override
    public void sendMessage(Q message) {
        requireOpen();
        stream.send(method.streamRequest(message));
    }

    @Override
    public void halfClose() {
        requireOpen();
        halfClosed = true;
        stream.finish(() -> server.onHalfClose());
    }

    @Override
    public boolean isReady() {
        return !halfClosed && stream.isReady();
    }

    @Override
    public void cancel(String message, Throwable cause) {
        cancelCalled = true;
        if (listener != null) {
            abandon(Status.CANCELLED.withDescription(message));
        }
    }

    private void abandon(Status reason) {
        if (cancellation == null) {
            cancellation = reason;
            process.schedule(0, () -> stream.abort("cancelled"));
        }
    }

    void onHeaders(Metadata headers) {
        context.run(() -> listener.onHeaders(headers));
    }

    @Override
    public void onMessage(InputStream message) {
        context.run(() -> listener.onMessage(method.parseResponse(message)));
    }

    @Override
    public void onReady() {
        if (!stream.hasEnded() && !method.getType().clientSendsOneMessage()) {
            context.run(listener::onReady);
        }
    }

    @Override
    public void onReset(String reason) {
        onClose(cancellation != null ? cancellation : Status.UNAVAILABLE.withDescription(reason), new Metadata());
    }

    void onClose(Status status, Metadata trailers) {
        stream.end();
        context.removeListener(onContextCancelled);
        if (!status.isOk()) {
            String outcome = status.getCode() + " " + status.getDescription();
            network.world.trace().note(process, name() + " at " + target + ": " + outcome);
        }
        context.run(() -> listener.onClose(status, trailers));
    }

    private void requireOpen() {
        require(listener != null, "Not started");
        require(!cancelCalled, "call was cancelled");
        require(!halfClosed, "call was half-closed");
    }

    static void require(boolean condition, String misuse) {
        if (!condition) {
            throw new IllegalStateException(misuse);
        }
    }
}
