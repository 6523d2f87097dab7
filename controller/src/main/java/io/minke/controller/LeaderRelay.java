package io.minke.controller;

import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.Metadata;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;
import io.grpc.Status;
import io.minke.node.access.Headers;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Lets any controller take any call: one that does not lead passes it, once, to the one that does. */
record LeaderRelay(BooleanSupplier isLeader, Supplier<Optional<Channel>> leader) implements ServerInterceptor {
    private static final Metadata.Key<String> RELAYED =
            Metadata.Key.of("minke-relayed", Metadata.ASCII_STRING_MARSHALLER);

    @Override
    public <Q, R> ServerCall.Listener<Q> interceptCall(
            ServerCall<Q, R> call, Metadata headers, ServerCallHandler<Q, R> next) {
        if (isLeader.getAsBoolean()) {
            return next.startCall(call, headers);
        }
        Optional<Channel> destination = headers.containsKey(RELAYED) ? Optional.empty() : leader.get();
        if (destination.isEmpty()) {
            call.close(
                    Status.UNAVAILABLE.withDescription(
                            "the controllers have no leader; more than half of them must be up"),
                    new Metadata());
            return new ServerCall.Listener<>() {};
        }
        return relay(
                call,
                Headers.passedOn(headers),
                destination.get().newCall(call.getMethodDescriptor(), CallOptions.DEFAULT));
    }

    private static <Q, R> ServerCall.Listener<Q> relay(
            ServerCall<Q, R> call, Metadata headers, ClientCall<Q, R> onward) {
        headers.put(RELAYED, "true");
        call.sendHeaders(new Metadata());
        onward.start(
                new ClientCall.Listener<>() {
                    @Override
                    public void onMessage(R reply) {
                        call.sendMessage(reply);
                        onward.request(1);
                    }

                    @Override
                    public void onClose(Status status, Metadata trailers) {
                        call.close(status, trailers);
                    }
                },
                headers);
        onward.request(1);
        call.request(1);
        return new ServerCall.Listener<>() {
            @Override
            public void onMessage(Q request) {
                onward.sendMessage(request);
                call.request(1);
            }

            @Override
            public void onHalfClose() {
                onward.halfClose();
            }

            @Override
            public void onCancel() {
                onward.cancel("the caller has gone", null);
            }
        };
    }
}
