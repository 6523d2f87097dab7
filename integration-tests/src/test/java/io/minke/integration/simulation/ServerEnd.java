package io.minke.integration.simulation;

import io.grpc.Context;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.ServerCall;
import io.grpc.ServerMethodDefinition;
import io.grpc.Status;
import io.minke.language.interpreter.Listener;
import java.io.InputStream;

/** The server's side of a call. Its handler runs in a context that is cancelled when the call ends, as in gRPC. */
final class ServerEnd<Q, R> extends ServerCall<Q, R> implements StreamEnd.Receiver {
    final StreamEnd stream;
    private final ServerMethodDefinition<Q, R> definition;
    private final ClientEnd<?, ?> client;
    private final Context.CancellableContext context = Context.ROOT.withCancellation();
    private Listener<Q> listener;
    private boolean headersSent;
    private boolean closed;
    private boolean cancelled;

    ServerEnd(
            Network network,
            SimulatedProcess process,
            ServerMethodDefinition<Q, R> definition,
            ClientEnd<?, ?> client) {
        this.stream = new StreamEnd(network, process, this);
        this.definition = definition;
        this.client = client;
    }

    static Metadata copyOf(Metadata original) {
        Metadata copy = new Metadata();
        copy.merge(original);
        return copy;
    }

    void start(Metadata headers) {
        context.run(() -> listener = definition.getServerCallHandler().startCall(this, headers));
        onReady();
    }

    @Override
    public void request(int count) {
        stream.request(count);
    }

    @Override
    public void sendHeaders(Metadata headers) {
        ClientEnd.require(!headersSent, "sendHeaders has already been called");
        ClientEnd.require(!closed, "call is closed");
        headersSent = true;
        Metadata sent = copyOf(headers);
        stream.signal(() -> client.onHeaders(sent));
    }

    @Override
    public void sendMessage(R message) {
        ClientEnd.require(headersSent, "sendHeaders has not been called");
        ClientEnd.require(!closed, "call is closed");
        stream.send(getMethodDescriptor().streamResponse(message));
    }

    @Override
    public void close(Status status, Metadata trailers) {
        ClientEnd.require(!closed, "call already closed");
        closed = true;
        if (stream.hasEnded()) {
            return;
        }
        if (status.getCode() == Status.Code.INTERNAL
                || (status.getCode() == Status.Code.UNKNOWN && status.getDescription() == null)) {
            String call = getMethodDescriptor().getBareMethodName() + " at " + stream.process;
            stream.process.world.scheduler().fail(call + " ends with " + status.getDescription(), status.getCause());
        }
        Metadata sent = copyOf(trailers);
        stream.finish(() -> client.onClose(status.withCause(null), sent));
        stream.end();
        stream.process.schedule(0, () -> {
            context.run(listener::onComplete);
            context.cancel(null);
        });
    }

    @Override
    public boolean isReady() {
        return stream.isReady();
    }

    @Override
    public boolean isCancelled() {
        return cancelled;
    }

    @Override
    public MethodDescriptor<Q, R> getMethodDescriptor() {
        return definition.getMethodDescriptor();
    }

    @Override
    public void onMessage(InputStream message) {
        context.run(() -> listener.onMessage(getMethodDescriptor().parseRequest(message)));
    }

    void onHalfClose() {
        context.run(listener::onHalfClose);
    }

    @Override
    public void onReady() {
        if (!stream.hasEnded()) {
            context.run(listener::onReady);
        }
    }

    @Override
    public void onReset(String reason) {
        cancelled = true;
        context.cancel(null);
        if (listener != null) {
            context.run(listener::onCancel);
        }
    }
}
