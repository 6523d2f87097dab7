package io.minke.cli.server;

import static java.util.Objects.requireNonNull;

import io.minke.cli.connect.Addresses;
import io.minke.cli.embedded.Resources;
import io.minke.columnar.limits.Limit;
import io.minke.node.access.Security;
import io.minke.node.server.HttpPort;
import io.minke.node.server.NodeServer;
import io.minke.node.server.PortLimits;
import java.io.IOException;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** Where a server listens, and where others are told to find it. */
final class Listening {
    @Spec(Spec.Target.MIXEE)
    @Nullable
    CommandSpec command;

    @Option(names = "--bind", paramLabel = "HOST", description = "Listen on this interface. Default: 127.0.0.1.")
    String host = "127.0.0.1";

    @Option(
            names = "--port",
            paramLabel = "N",
            converter = OptionValues.Port.class,
            description = "The gRPC port; 0 picks a free one. Default: 7600, but 7603 for a data node and 7606 for"
                    + " a compute node.")
    @Nullable
    Integer port;

    @Option(
            names = "--http-port",
            paramLabel = "N",
            converter = OptionValues.Port.class,
            description = "The port of /metrics, /healthz and /readyz, and of a controller's console. Default: the one"
                    + " after --port.")
    @Nullable
    Integer httpPort;

    @Option(
            names = "--advertise",
            paramLabel = "HOST[:PORT]",
            converter = OptionValues.HostOrAddress.class,
            description = "The address that nodes and clients reach this one by. Default: --bind and --port.")
    @Nullable
    String advertised;

    /** Refuses to tell others of an address that means every interface. */
    void checkAdvertised() {
        InetSocketAddress address = new InetSocketAddress(host, 0);
        if (advertised == null
                && !address.isUnresolved()
                && address.getAddress().isAnyLocalAddress()) {
            throw new ParameterException(
                    requireNonNull(command).commandLine(),
                    "with --bind " + host + ", give --advertise HOST: the name that others reach this machine by");
        }
    }

    NodeServer listen(int defaultPort, Security security, Resources resources) throws IOException {
        // The JDK's server has no other way to be told.
        System.setProperty("jdk.httpserver.maxConnections", Long.toString(Limit.HTTP_CONNECTIONS.value()));
        return listen(defaultPort, security, HttpPort.PROBES_ONLY, resources);
    }

    NodeServer listen(int defaultPort, Security security, HttpPort.Opener http, Resources resources)
            throws IOException {
        int grpc = port == null ? defaultPort : port;
        int next = grpc == 0 ? 0 : (grpc + 1) % (Addresses.MAX_PORT + 1);
        NodeServer server = new NodeServer(
                host,
                grpc,
                httpPort == null ? next : httpPort,
                security,
                http,
                new PortLimits((int) Limit.MESSAGE_SIZE.value(), (int) Limit.CONNECTIONS.value()));
        resources.onClose(server::close);
        return server;
    }

    String bound(int boundPort) {
        return (host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host) + ":" + boundPort;
    }

    String advertised(NodeServer server) {
        if (advertised == null) {
            return bound(server.port());
        }
        return Addresses.isAddress(advertised) ? advertised : advertised + ":" + server.port();
    }
}
