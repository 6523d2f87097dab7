package io.minke.client;

import io.grpc.CallCredentials;
import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.ClientInterceptor;
import io.grpc.ClientInterceptors;
import io.grpc.MethodDescriptor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Adds credentials to each call that has none. They are asked for on the thread that starts the call. */
record SignedConnector(Connector plain, Supplier<@Nullable CallCredentials> credentials)
        implements Connector, ClientInterceptor {
    @Override
    public Channel controller() {
        return ClientInterceptors.intercept(plain.controller(), this);
    }

    @Override
    public Channel node(String node) {
        return node(node, controller());
    }

    @Override
    public Channel node(String node, Channel directory) {
        return ClientInterceptors.intercept(plain.node(node, directory), this);
    }

    @Override
    public void learn(String node, String address) {
        plain.learn(node, address);
    }

    @Override
    public boolean isRemote() {
        return plain.isRemote();
    }

    @Override
    public <Q, R> ClientCall<Q, R> interceptCall(MethodDescriptor<Q, R> method, CallOptions options, Channel next) {
        return next.newCall(
                method, options.getCredentials() == null ? options.withCallCredentials(credentials.get()) : options);
    }
}
