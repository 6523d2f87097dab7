package io.minke.client;

import io.grpc.CallCredentials;
import io.grpc.Channel;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The transport: how to reach the controller and the other nodes. Its owner closes the channels. */
public interface Connector {
    Channel controller();

    Channel node(String node);

    /** Says where a node is, so that nobody need be asked. */
    default void learn(String node, String address) {}

    /** As {@link #node(String)}. If it must ask where the node is, it asks over {@code directory}, which may carry a login. */
    default Channel node(String node, Channel directory) {
        return node(node);
    }

    /** Whether its calls leave the process. */
    default boolean isRemote() {
        return false;
    }

    /** The same channels, whose calls are made with these credentials in place of any that this one adds. */
    default Connector as(CallCredentials credentials) {
        return asWhoever(() -> credentials);
    }

    /** As {@link #as}, with credentials that are asked for at each call, on its thread. Null leaves the call as it would be. */
    default Connector asWhoever(Supplier<@Nullable CallCredentials> credentials) {
        return new SignedConnector(this, credentials);
    }
}
