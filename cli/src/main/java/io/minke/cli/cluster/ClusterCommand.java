package io.minke.cli.cluster;

import io.minke.cli.Terminal;
import java.io.PrintWriter;
import picocli.CommandLine;
import picocli.CommandLine.Command;

@Command(
        name = "cluster",
        description = "Starts or stops a cluster on this machine, or shows, drains or replaces the nodes of any.")
public final class ClusterCommand {
    private ClusterCommand() {}

    public static CommandLine withSubcommands(Terminal terminal, PrintWriter err) {
        return new CommandLine(new ClusterCommand())
                .addSubcommand(new UpCommand(terminal, err))
                .addSubcommand(new DownCommand(terminal, err))
                .addSubcommand(new StatusCommand(terminal, err))
                .addSubcommand(new DrainCommand(err))
                .addSubcommand(new ReplaceCommand(err))
                .addSubcommand(new CertificatesCommand(terminal, err));
    }
}
