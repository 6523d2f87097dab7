package io.minke.integration.simulation;

import java.util.List;

/** The two ends of one call, and the ways in which it can break. Each call has its own, so calls overtake each other. */
final class Connection {
    private static final int CLIENT_KEEPALIVE_MILLIS = 15_000;
    private static final int SERVER_KEEPALIVE_MILLIS = 30_000;

    final String method;
    final StreamEnd client;
    final StreamEnd server;
    final Pipe requests;
    private final Network network;
    private long clientHeardMillis;
    private long serverHeardMillis;

    Connection(Network network, String method, StreamEnd client, StreamEnd server) {
        this.network = network;
        this.method = method;
        this.client = client;
        this.server = server;
        requests = new Pipe(network, this, client.process, server.process);
        client.join(server, requests);
        server.join(client, new Pipe(network, this, server.process, client.process));
        clientHeardMillis = network.world.nowMillis();
        serverHeardMillis = clientHeardMillis;
    }

    boolean touches(Host host) {
        return client.process.host == host || server.process.host == host;
    }

    boolean isOver() {
        return client.hasEnded() && server.hasEnded();
    }

    /** Either direction may lose frames, so a request can be lost, or only its reply. */
    void sever() {
        if (!isOver()) {
            network.world.trace().note(client.process, Happening.BROKEN_STREAM, method + " to " + server.process);
            client.hangUp();
            server.hangUp();
        }
    }

    /** The kernel of a killed process resets its connections. Without power, the peer has to find out for itself. */
    void onDeath(SimulatedProcess process) {
        for (StreamEnd end : List.of(client, server)) {
            if (end.process == process) {
                if (process.host.isPowered()) {
                    end.hangUp();
                } else {
                    end.vanish();
                }
            }
        }
    }

    void keepAlive() {
        clientHeardMillis = ping(client, server.process, clientHeardMillis, CLIENT_KEEPALIVE_MILLIS);
        serverHeardMillis = ping(server, client.process, serverHeardMillis, SERVER_KEEPALIVE_MILLIS);
    }

    /** Returns when the end last heard from its peer. */
    private long ping(StreamEnd end, SimulatedProcess peer, long heardMillis, int patienceMillis) {
        end.retransmit();
        long now = network.world.nowMillis();
        boolean linked = network.passesBothWays(end.process.host, peer.host);
        if (end.hasEnded() || (linked && peer.isRunning())) {
            return now;
        }
        if (linked && !peer.isAlive() && peer.host.isPowered()) {
            end.process.schedule(0, () -> end.abort("connection reset"));
        } else if (now - heardMillis >= patienceMillis) {
            network.world.trace().note(end.process, Happening.KEEPALIVE_TIMEOUT, method + " with " + peer);
            end.process.schedule(0, () -> end.abort("keepalive failed"));
            return now;
        }
        return heardMillis;
    }
}
