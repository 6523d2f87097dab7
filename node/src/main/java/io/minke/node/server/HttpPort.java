package io.minke.node.server;

import io.minke.node.access.Security;
import java.io.IOException;
import java.net.InetSocketAddress;

/** A node's HTTP port, which serves its {@link Probes} and perhaps more. */
public interface HttpPort extends AutoCloseable {
    @FunctionalInterface
    interface Opener {
        HttpPort open(InetSocketAddress address, Security security, Probes probes) throws IOException;
    }

    Opener PROBES_ONLY = ProbePort::new;

    int port();

    @Override
    void close();
}
