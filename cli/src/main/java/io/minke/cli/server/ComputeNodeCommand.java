package io.minke.cli.server;

import io.minke.cli.Terminal;
import io.minke.cli.connect.Addresses;
import io.minke.cli.embedded.Resources;
import io.minke.client.Connector;
import io.minke.computenode.ComputeNode;
import io.minke.computenode.sessions.SessionService;
import io.minke.node.Platform;
import io.minke.node.access.Gate;
import io.minke.node.access.HttpLogins;
import io.minke.node.server.NodeServer;
import io.minke.proto.NodeIdentity;
import io.minke.proto.NodeRole;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "computenode", description = "Runs a compute node, which runs tasks and remote scripts.")
public final class ComputeNodeCommand extends ServerCommand {
    private static final int PORT = 7606;

    @Mixin
    JoinOptions joining = new JoinOptions();

    @Option(
            names = "--compute-group",
            paramLabel = "NAME",
            converter = OptionValues.Name.class,
            description = "The group whose graphs it runs. Default: the graphs that name no group.")
    String group = "";

    @Mixin
    HostingOptions hosting = new HostingOptions();

    @Mixin
    DdbOptions ddb = new DdbOptions();

    public ComputeNodeCommand(Terminal terminal, PrintWriter err) {
        super(terminal, err);
    }

    @Override
    Started start(Resources resources) throws IOException {
        String name = required(joining.name, "--name");
        Addresses controllers = required(joining.controllers, "--server");
        listening.checkAdvertised();
        HostingOptions.Checked choices = check(hosting);
        NodeServer server = listening.listen(PORT, security(), resources);
        Platform platform = resources.newPlatform(this::log);
        Connector network = connect(controllers, resources);
        NodeIdentity identity = NodeIdentity.newBuilder()
                .setName(name)
                .setRole(NodeRole.NODE_ROLE_COMPUTE)
                .setAddress(listening.advertised(server))
                .setComputeGroup(group)
                .build();
        ComputeNode node = new ComputeNode(identity, platform, network, this::log);
        resources.onClose(node::close);
        // Not the node's own connector, which knows only the peers that its tasks need.
        Connector asClient = clientConnector(controllers, resources);
        CompletableFuture<Void> joined = new CompletableFuture<>();
        Gate gate = gateOf(node::policy, platform, joined);
        SessionService sessions = hostSessions(choices, asClient, gate, joined, resources);
        ddb.mount(this, name, server, sessions, resources);
        server.serve(new NodeServer.Role(
                Stream.concat(node.services().stream(), Stream.of(sessions.bindService()))
                        .toList(),
                gate,
                new HttpLogins(gate, asClient::controller),
                () -> node.isReady() && sessions.isReady(),
                readings -> {
                    Figures.ofTasks(node.tasks(), readings);
                    Figures.ofSessions(sessions, readings);
                }));
        endOn(node.refusal());
        CompletableFuture<Void> unused = node.join().thenAccept(joined::complete);
        return new Started("the compute node " + name, server);
    }
}
