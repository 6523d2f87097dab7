package io.minke.client;

import io.grpc.ClientCall;
import io.grpc.ForwardingClientCall.SimpleForwardingClientCall;
import io.grpc.ForwardingClientCallListener.SimpleForwardingClientCallListener;
import io.grpc.Metadata;
import io.grpc.Status;
import java.util.function.UnaryOperator;

/** A call whose final status is seen, and may be reworded, before its caller gets it. */
public final class WatchedCall<Q, R> extends SimpleForwardingClientCall<Q, R> {
    private final UnaryOperator<Status> watcher;

    public WatchedCall(ClientCall<Q, R> call, UnaryOperator<Status> watcher) {
        super(call);
        this.watcher = watcher;
    }

    @Override
    public void start(Listener<R> listener, Metadata headers) {
        super.start(
                new SimpleForwardingClientCallListener<>(listener) {
                    @Override
                    public void onClose(Status status, Metadata trailers) {
                        super.onClose(watcher.apply(status), trailers);
                    }
                },
                headers);
    }
}
