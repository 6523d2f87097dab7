package io.minke.cli.server;

import io.minke.cli.Terminal;
import io.minke.cli.connect.Addresses;
import io.minke.cli.embedded.EmbeddedCluster;
import io.minke.cli.embedded.Resources;
import io.minke.client.Connector;
import io.minke.client.NetworkConnector;
import io.minke.controller.AdminPassword;
import io.minke.controller.ControllerMember;
import io.minke.controller.ControllerNode;
import io.minke.node.DataDirectory;
import io.minke.node.access.Gate;
import io.minke.node.access.HttpLogins;
import io.minke.node.server.NodeServer;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "controller", description = "Runs a controller, which holds the catalog and places tasks.")
public final class ControllerCommand extends ServerCommand {
    static final int PORT = 7600;

    @Option(names = "--data-dir", paramLabel = "DIR", description = "Where its files are kept. Needed.")
    @Nullable
    Path directory;

    @Option(
            names = "--name",
            paramLabel = "NAME",
            converter = OptionValues.Name.class,
            description = "Which of the members this is. Default: controller.")
    String name = "controller";

    @Option(
            names = "--members",
            paramLabel = "NAME=HOST:PORT:RAFTPORT[,...]",
            converter = OptionValues.MemberList.class,
            description = "All the controllers, if there are several. Each is given the same list, and takes its"
                    + " ports and advertised address from it.")
    OptionValues.@Nullable Members members;

    @Mixin
    AdminOptions admin = new AdminOptions();

    @Mixin
    ConsoleOptions console = new ConsoleOptions();

    public ControllerCommand(Terminal terminal, PrintWriter err) {
        super(terminal, err);
    }

    @Override
    Started start(Resources resources) throws IOException {
        String listed = members == null ? null : ownEntry(members.all()).address();
        if (listed == null) {
            listening.checkAdvertised();
        }
        int port = listed == null ? PORT : Integer.parseInt(listed.substring(listed.lastIndexOf(':') + 1));
        AdminPassword password = check(admin, true);
        String title = "the controller " + name;
        DataDirectory files = DataDirectory.claim(directory(directory), title, commandName());
        resources.onClose(files::close);
        NodeServer server = listening.listen(
                port, security(), console.opener(listening, listed == null ? listening.advertised : listed), resources);
        ControllerNode controller = members == null
                ? EmbeddedCluster.loneController(
                        resources.newPlatform(this::log),
                        files.path(),
                        name,
                        listening.advertised(server),
                        security(),
                        password)
                : member(files, members.all(), password, resources);
        endOnFault(controller.stopped());
        resources.onClose(controller::close);
        Gate gate = new Gate(security(), controller::policy, Clock.systemUTC(), this::log);
        String own = listed == null ? listening.advertised(server) : listed;
        Connector self = clientConnector(new Addresses(List.of(own)), resources);
        server.serve(new NodeServer.Role(
                controller.services(),
                gate.behind(controller.relay()),
                new HttpLogins(gate, self::controller),
                controller::isReady,
                readings -> Figures.ofGraphs(controller, readings)));
        console.connect(
                this,
                members == null
                        ? List.of(own)
                        : members.all().stream().map(ControllerMember::address).toList(),
                server.httpPort(),
                resources);
        return new Started(title, server);
    }

    private ControllerNode member(
            DataDirectory files, List<ControllerMember> all, AdminPassword password, Resources resources)
            throws IOException {
        NetworkConnector peers = clientConnector(
                new Addresses(all.stream().map(ControllerMember::address).toList()), resources);
        Path log = files.path().resolve(EmbeddedCluster.CONTROLLER_FILES);
        return ControllerNode.durable(
                resources.newPlatform(this::log), log, listening.host, all, name, peers::at, security(), password);
    }

    private ControllerMember ownEntry(List<ControllerMember> all) {
        if (listening.advertised != null) {
            throw wrongUsage("--members gives each controller's address, so leave out --advertise");
        }
        return all.stream()
                .filter(member -> member.name().equals(name))
                .findFirst()
                .orElseThrow(() -> wrongUsage("--members has no '" + name + "'; give --name one of "
                        + all.stream().map(ControllerMember::name).collect(Collectors.joining(", "))));
    }
}
