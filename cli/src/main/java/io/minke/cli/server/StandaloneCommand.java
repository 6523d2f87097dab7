package io.minke.cli.server;

import io.minke.cli.Terminal;
import io.minke.cli.embedded.EmbeddedCluster;
import io.minke.cli.embedded.Resources;
import io.minke.cli.embedded.StorageLimits;
import io.minke.computenode.sessions.SessionService;
import io.minke.controller.AdminPassword;
import io.minke.node.DataDirectory;
import io.minke.node.server.NodeServer;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "standalone", description = "Runs every role in one process, on one port.")
public class StandaloneCommand extends ServerCommand {
    @Mixin
    StorageOptions storage = new StorageOptions();

    @Mixin
    HostingOptions hosting = new HostingOptions();

    @Mixin
    AdminOptions admin = new AdminOptions();

    @Mixin
    DdbOptions ddb = new DdbOptions();

    @Mixin
    ConsoleOptions console = new ConsoleOptions();

    public StandaloneCommand(Terminal terminal, PrintWriter err) {
        super(terminal, err);
    }

    @Override
    Started start(Resources resources) throws IOException {
        StorageLimits limits = storage.limits();
        listening.checkAdvertised();
        HostingOptions.Checked choices = check(hosting);
        AdminPassword password = check(admin, false);
        DataDirectory files = EmbeddedCluster.claim(directory(storage.directory), commandName());
        resources.onClose(files::close);
        choices.files().requireApartFrom(directory(storage.directory));
        NodeServer server = listening.listen(
                ControllerCommand.PORT, security(), console.opener(listening, listening.advertised), resources);
        EmbeddedCluster cluster = EmbeddedCluster.durable(
                files, listening.advertised(server), limits.in(files), security(), password, this::log);
        resources.onClose(cluster::close);
        endOnFault(cluster.controllerNode().stopped());
        endOn(cluster.dataNode().refusal());
        endOn(cluster.computeNode().refusal());
        SessionService sessions = hostSessions(
                choices, cluster.onOtherThreads(), cluster.gate(), CompletableFuture.completedFuture(null), resources);
        ddb.mount(this, "standalone", server, sessions, resources);
        server.serve(StandaloneRole.of(cluster, sessions));
        console.connect(this, List.of(listening.advertised(server)), server.httpPort(), resources);
        return new Started("the standalone server", server);
    }
}
