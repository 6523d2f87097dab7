package io.minke.cli.server;

import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.ClientInterceptor;
import io.grpc.ClientInterceptors;
import io.grpc.MethodDescriptor;
import io.grpc.Status;
import io.minke.client.Connector;
import io.minke.client.WatchedCall;
import java.util.function.Consumer;

/** Tells why a node's calls to the controller fail. The node itself only tries again, which would leave its log silent. */
record WatchedConnector(Connector network, Consumer<String> troubles) implements Connector, ClientInterceptor {
    @Override
    public Channel controller() {
        return ClientInterceptors.intercept(network.controller(), this);
    }

    @Override
    public Channel node(String node) {
        return network.node(node);
    }

    @Override
    public void learn(String node, String address) {
        network.learn(node, address);
    }

    @Override
    public <Q, R> ClientCall<Q, R> interceptCall(MethodDescriptor<Q, R> method, CallOptions options, Channel next) {
        return new WatchedCall<>(next.newCall(method, options), status -> {
            if (status.getCode() == Status.Code.UNIMPLEMENTED) {
                troubles.accept("--server must be the gRPC port of a 'minke controller'");
            } else if (status.getDescription() != null) {
                troubles.accept(status.getDescription());
            }
            return status;
        });
    }
}
