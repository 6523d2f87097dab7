package io.minke.client;

import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.ClientInterceptor;
import io.grpc.ClientInterceptors;
import io.grpc.ClientStreamTracer;
import io.grpc.Context;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.Status;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * Fails a call as UNAVAILABLE if it cannot be sent soon. A frozen process still accepts connections, and gRPC would
 * wait for its greeting for ever. Once a call is sent, the connector's pings watch over it.
 */
final class ConnectLimit implements ClientInterceptor {
    static final long MILLIS = 2_500;

    private ConnectLimit() {}

    /** One inside the process needs no limit. */
    static Connector around(Connector connector) {
        if (!connector.isRemote()) {
            return connector;
        }
        return new Connector() {
            @Override
            public Channel controller() {
                return ClientInterceptors.intercept(connector.controller(), new ConnectLimit());
            }

            @Override
            public Channel node(String node) {
                return ClientInterceptors.intercept(connector.node(node), new ConnectLimit());
            }
        };
    }

    @Override
    public <Q, R> ClientCall<Q, R> interceptCall(MethodDescriptor<Q, R> method, CallOptions options, Channel next) {
        CompletableFuture<Boolean> sent = new CompletableFuture<>();
        // Unlike a deadline, a cancelled context can give the status that makes the connector try another address.
        Context.CancellableContext context = Context.current().withCancellation();
        Context outer = context.attach();
        try {
            // Completing the future in time also takes it off the timer.
            var unused = sent.completeOnTimeout(false, MILLIS, TimeUnit.MILLISECONDS)
                    .thenAccept(inTime -> {
                        if (!inTime) {
                            context.cancel(new IOException("it does not answer", Status.UNAVAILABLE.asException()));
                        }
                    });
            return next.newCall(method, options.withStreamTracerFactory(new Watch(sent)));
        } finally {
            context.detach(outer);
        }
    }

    private static final class Watch extends ClientStreamTracer.Factory {
        private final CompletableFuture<Boolean> sent;

        Watch(CompletableFuture<Boolean> sent) {
            this.sent = sent;
        }

        @Override
        public ClientStreamTracer newClientStreamTracer(ClientStreamTracer.StreamInfo info, Metadata headers) {
            return new ClientStreamTracer() {
                @Override
                public void outboundHeaders() {
                    sent.complete(true);
                }
            };
        }
    }
}
