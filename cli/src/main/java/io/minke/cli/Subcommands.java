package io.minke.cli;

import io.minke.cli.admin.AdminCommands;
import io.minke.cli.cluster.ClusterCommand;
import io.minke.cli.server.ComputeNodeCommand;
import io.minke.cli.server.ControllerCommand;
import io.minke.cli.server.DataNodeCommand;
import io.minke.cli.server.DemoCommand;
import io.minke.cli.server.StandaloneCommand;
import java.io.PrintWriter;
import java.util.List;
import picocli.CommandLine;

/** The commands of {@code minke}. Reading a command's annotations takes time, so only the one that is named is made. */
final class Subcommands {
    private static final List<String> NAMES = List.of(
            "run",
            "shell",
            "demo",
            "standalone",
            "controller",
            "datanode",
            "computenode",
            "cluster",
            "catalog",
            "graph",
            "table",
            "user",
            "completion");

    private Subcommands() {}

    static void addTo(CommandLine minke, String[] arguments, Terminal terminal, PrintWriter err) {
        boolean named = arguments.length > 0 && NAMES.contains(arguments[0]);
        for (String name : named ? List.of(arguments[0]) : NAMES) {
            minke.addSubcommand(make(name, terminal, err));
        }
    }

    private static Object make(String name, Terminal terminal, PrintWriter err) {
        return switch (name) {
            case "run" -> new RunCommand(terminal, err);
            case "shell" -> new ShellCommand(terminal, err);
            case "demo" -> new DemoCommand(terminal, err);
            case "standalone" -> new StandaloneCommand(terminal, err);
            case "controller" -> new ControllerCommand(terminal, err);
            case "datanode" -> new DataNodeCommand(terminal, err);
            case "computenode" -> new ComputeNodeCommand(terminal, err);
            case "cluster" -> ClusterCommand.withSubcommands(terminal, err);
            case "catalog" -> AdminCommands.catalog(terminal, err);
            case "graph" -> AdminCommands.graph(terminal, err);
            case "table" -> AdminCommands.table(terminal, err);
            case "user" -> AdminCommands.user(terminal, err);
            case "completion" -> new CompletionCommand(terminal, err);
            default -> throw new IllegalArgumentException(name);
        };
    }
}
