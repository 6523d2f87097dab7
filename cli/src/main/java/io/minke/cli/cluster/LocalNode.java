package io.minke.cli.cluster;

import java.util.Locale;

/**
 * One entry of cluster.json. A node has three ports in a row: for gRPC, for HTTP, and for Raft.
 *
 * @param pid its latest process, or 0 if it has had none
 */
record LocalNode(String id, Role role, long pid, int port) {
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

    LocalNode withPid(long started) {
        return new LocalNode(id, role, started, port);
    }
}
