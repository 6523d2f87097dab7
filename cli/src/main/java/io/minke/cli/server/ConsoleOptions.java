package io.minke.cli.server;

import static java.util.Objects.requireNonNull;

import io.minke.cli.connect.Addresses;
import io.minke.cli.embedded.Resources;
import io.minke.console.Console;
import io.minke.node.server.HttpPort;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The console on a controller or a standalone server. */
final class ConsoleOptions {
    @Option(
            names = "--console-hosts",
            paramLabel = "HOST[,...]",
            description = "Further names that browsers reach the console by, such as that of a proxy.")
    String hosts = "";

    private @Nullable Console console;

    /** {@code address} is the one that the server is advertised at, if that is known already. */
    HttpPort.Opener opener(Listening listening, @Nullable String address) {
        Set<String> names = Stream.concat(
                        Stream.of(listening.bound(0), address),
                        Pattern.compile(",").splitAsStream(hosts))
                .filter(name -> name != null && !name.isBlank())
                .map(String::strip)
                .collect(Collectors.toSet());
        return (socket, security, probes) -> console = new Console(socket, security, probes, names);
    }

    /** It goes through the cluster's public ports, like any client, and so has only its users' rights. */
    void connect(ServerCommand server, List<String> controllers, int httpPort, Resources resources) {
        requireNonNull(console).reach(server.clientConnector(new Addresses(controllers), resources));
        server.log("its console is at " + address(server, httpPort));
    }

    static String address(ServerCommand server, int httpPort) {
        return (server.security().tls().isPresent() ? "https://" : "http://")
                + server.listening.bound(httpPort).replaceFirst("^(0.0.0.0|\\[::]):", "localhost:") + "/";
    }
}
