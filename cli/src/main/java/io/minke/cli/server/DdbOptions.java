package io.minke.cli.server;

import io.minke.cli.embedded.Resources;
import io.minke.ddb.DdbServer;
import io.minke.node.access.Tls;
import io.minke.node.server.NodeServer;
import io.minke.session.hosting.SessionSource;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;

/** Whether and where a server that hosts sessions listens for DolphinDB's clients. */
final class DdbOptions {
    private static final int DEFAULT_PORT = 8848;
    private static final int OFF = -1;

    static final class PortOrOff implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            return text.equals("off") ? OFF : new OptionValues.Port().convert(text);
        }
    }

    @Option(
            names = "--ddb-port",
            paramLabel = "N",
            converter = PortOrOff.class,
            description =
                    "The port for DolphinDB's clients; 0 picks a free one, and off opens none. Default: 8848 if that is free, but 0 with --port 0.")
    @Nullable
    Integer port;

    /** A default port that is taken does not stop the server, since a machine may run several. */
    void mount(ServerCommand command, String name, NodeServer server, SessionSource sessions, Resources resources)
            throws IOException {
        Listening listening = command.listening;
        int chosen = port != null ? port : Objects.equals(listening.port, 0) ? 0 : DEFAULT_PORT;
        if (chosen == OFF) {
            return;
        }
        String advertised = listening.advertised(server);
        DdbServer.Site site = new DdbServer.Site(name, advertised.substring(0, advertised.lastIndexOf(':')));
        try {
            DdbServer ddb = new DdbServer(
                    new InetSocketAddress(listening.host, chosen),
                    command.security().tls().map(Tls::context).orElse(null),
                    site,
                    sessions,
                    command::log);
            resources.onClose(ddb::close);
            command.log("DolphinDB's clients can connect to " + listening.bound(ddb.port()));
        } catch (IOException failure) {
            String problem = "cannot listen on " + listening.bound(chosen) + ": " + failure.getMessage()
                    + "; choose another --ddb-port";
            if (port != null) {
                throw new IOException(problem, failure);
            }
            command.log("warning: DolphinDB's clients are not served, since the node " + problem);
        }
    }
}
