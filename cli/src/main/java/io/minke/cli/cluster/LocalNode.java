package io.minke.cli.cluster;

import java.util.Locale;
import java.util.OptionalInt;

/**
 * One entry of cluster.json. A node has three ports in a row: for gRPC, for HTTP, and for Raft or
 * DolphinDB's clients.
 *
 * @param pid its latest process, or 0 if it has had none
 * @param ddbPort a compute node's port for DolphinDB's clients, which is 8848 or else its third; 0 for the other roles
 */
record LocalNode(String id, Role role, long pid, int port, int ddbPort) {
    static final String HOST = "127.0.0.1";
    static final int PORTS = 3;

    enum Role {
        CONTROLLER,
        DATANODE,
        COMPUTENODE;

        /** The subcommand that runs it. */
        String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    String address() {
        return HOST + ":" + port;
    }

    int httpPort() {
        return port + 1;
    }

    int raftPort() {
        return port + 2;
    }

    static LocalNode of(String id, Role role, long pid, int port, OptionalInt ddbPort) {
        return new LocalNode(id, role, pid, port, role == Role.COMPUTENODE ? ddbPort.orElse(port + 2) : 0);
    }

    LocalNode withPid(long started) {
        return new LocalNode(id, role, started, port, ddbPort);
    }
}
