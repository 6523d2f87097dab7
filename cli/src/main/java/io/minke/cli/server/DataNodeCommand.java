package io.minke.cli.server;

import io.minke.cli.Terminal;
import io.minke.cli.connect.Addresses;
import io.minke.cli.embedded.Resources;
import io.minke.cli.embedded.StorageLimits;
import io.minke.client.Connector;
import io.minke.datanode.DataNode;
import io.minke.node.DataDirectory;
import io.minke.node.Platform;
import io.minke.node.access.Gate;
import io.minke.node.access.HttpLogins;
import io.minke.node.access.Security;
import io.minke.node.access.Tls;
import io.minke.node.server.NodeServer;
import io.minke.proto.NodeIdentity;
import io.minke.proto.NodeRole;
import io.minke.raft.RaftSecurity;
import io.minke.raft.RaftServer;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "datanode", description = "Runs a data node, which holds stream tables and checkpoints.")
public final class DataNodeCommand extends ServerCommand {
    private static final int PORT = 7603;

    @Mixin
    JoinOptions joining = new JoinOptions();

    @Mixin
    StorageOptions storage = new StorageOptions();

    @Option(
            names = "--raft-port",
            paramLabel = "N",
            converter = OptionValues.Port.class,
            description =
                    "The port at which other data nodes reach its Raft groups, on the host of --advertise. It must not change. Default: two after --port. With 0 the node replicates nothing.")
    @Nullable
    Integer raftPort;

    public DataNodeCommand(Terminal terminal, PrintWriter err) {
        super(terminal, err);
    }

    @Override
    Started start(Resources resources) throws IOException {
        String name = required(joining.name, "--name");
        Addresses controllers = required(joining.controllers, "--server");
        StorageLimits limits = storage.limits();
        listening.checkAdvertised();
        Security security = security();
        String title = "the data node " + name;
        DataDirectory files = DataDirectory.claim(directory(storage.directory), title, commandName());
        resources.onClose(files::close);
        NodeServer server = listening.listen(PORT, security, resources);
        Platform platform = resources.newPlatform(this::log);
        Connector network = connect(controllers, resources);
        int grpcPort = listening.port == null ? PORT : listening.port;
        int raft = raftPort != null ? raftPort : grpcPort == 0 ? 0 : (grpcPort + 2) % (Addresses.MAX_PORT + 1);
        String address = listening.advertised(server);
        NodeIdentity identity = NodeIdentity.newBuilder()
                .setName(name)
                .setRole(NodeRole.NODE_ROLE_DATA)
                .setAddress(address)
                .setRaftAddress(raft == 0 ? "" : address.substring(0, address.lastIndexOf(':') + 1) + raft)
                .build();
        ShortCircuit connector = new ShortCircuit(name, network);
        resources.onClose(connector::close);
        DataNode node = new DataNode(
                identity,
                platform,
                connector,
                limits.in(files)
                        .withRaft((id, groups) -> RaftServer.start(
                                id,
                                listening.host,
                                raft,
                                groups,
                                new RaftSecurity(
                                        security.proof(),
                                        security.tls().map(Tls::keys).orElse(null),
                                        security.tls().map(Tls::trust).orElse(null)))));
        resources.onClose(node::close);
        connector.serve(node.services());
        CompletableFuture<Void> joined = new CompletableFuture<>();
        Gate gate = gateOf(node::policy, platform, joined);
        HttpLogins logins = new HttpLogins(gate, clientConnector(controllers, resources)::controller);
        server.serve(new NodeServer.Role(
                node.services(), gate, logins, node::isReady, readings -> Figures.ofData(node, readings)));
        endOn(node.refusal());
        CompletableFuture<Void> unused = node.join().thenAccept(joined::complete);
        return new Started(title, server);
    }
}
