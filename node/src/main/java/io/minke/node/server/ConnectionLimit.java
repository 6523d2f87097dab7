package io.minke.node.server;

import io.grpc.Attributes;
import io.grpc.Metadata;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;
import io.grpc.ServerTransportFilter;
import io.grpc.Status;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Bounds the connections to a gRPC port. A few more are kept open, only to tell their calls why they are refused, and
 * each of those is let in once there is room.
 */
final class ConnectionLimit extends ServerTransportFilter implements ServerInterceptor {
    private static final int MOST_TURNED_AWAY = 64;
    private static final Attributes.Key<Object> CONNECTION = Attributes.Key.create("minke.connection");

    private final int most;
    private final Set<Object> admitted = new HashSet<>();
    private final Set<Object> turnedAway = new HashSet<>();

    ConnectionLimit(int most) {
        this.most = most;
    }

    @Override
    public synchronized Attributes transportReady(Attributes transport) {
        if (admitted.size() >= most && turnedAway.size() >= MOST_TURNED_AWAY) {
            // gRPC closes the connection.
            throw refusal().asRuntimeException();
        }
        Object connection = new Object();
        (admitted.size() < most ? admitted : turnedAway).add(connection);
        return transport.toBuilder().set(CONNECTION, connection).build();
    }

    @Override
    public synchronized void transportTerminated(@Nullable Attributes transport) {
        Object connection = transport == null ? null : transport.get(CONNECTION);
        admitted.remove(connection);
        turnedAway.remove(connection);
    }

    private synchronized boolean admits(@Nullable Object connection) {
        if (connection != null && admitted.size() < most && turnedAway.remove(connection)) {
            admitted.add(connection);
        }
        return admitted.contains(connection);
    }

    private Status refusal() {
        return Status.RESOURCE_EXHAUSTED.withDescription("the node has all the " + most
                + " connections that it takes (--max-connections or MINKE_MAX_CONNECTIONS)");
    }

    @Override
    public <Q, R> ServerCall.Listener<Q> interceptCall(
            ServerCall<Q, R> call, Metadata headers, ServerCallHandler<Q, R> next) {
        if (admits(call.getAttributes().get(CONNECTION))) {
            return next.startCall(call, headers);
        }
        call.close(refusal(), new Metadata());
        return new ServerCall.Listener<>() {};
    }
}
