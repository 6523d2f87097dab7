package io.minke.node.server;

/** What a node's gRPC port takes. */
public record PortLimits(int messageBytes, int connections) {
    public static final PortLimits USUAL = new PortLimits(64 << 20, 4096);
}
