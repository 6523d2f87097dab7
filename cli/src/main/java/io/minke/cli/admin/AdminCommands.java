package io.minke.cli.admin;

import io.minke.cli.Terminal;
import java.io.PrintWriter;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** The groups of commands. */
public final class AdminCommands {
    private AdminCommands() {}

    public static CommandLine catalog(Terminal terminal, PrintWriter err) {
        return group(
                "catalog",
                "Creates, shows or drops catalogs.",
                terminal,
                err,
                new CatalogCommands.Create(),
                new CatalogCommands.ListAll(),
                new CatalogCommands.Describe(),
                new CatalogCommands.Drop());
    }

    public static CommandLine graph(Terminal terminal, PrintWriter err) {
        return group(
                "graph",
                "Submits, shows, stops, starts or drops stream graphs.",
                terminal,
                err,
                new SubmitCommand(),
                new GraphCommands.ListAll(),
                new GraphCommands.Describe(),
                new GraphCommands.Plan(),
                new GraphCommands.Stop(),
                new GraphCommands.Start(),
                new GraphCommands.Reset(),
                new GraphCommands.Resubmit(),
                new GraphCommands.Checkpoint(),
                new SkipCommand(),
                new GraphCommands.Drop());
    }

    public static CommandLine table(Terminal terminal, PrintWriter err) {
        return group(
                        "table",
                        "Shows, imports, exports, follows, replays or drops tables.",
                        terminal,
                        err,
                        new TableCommands.ListAll(),
                        new TableCommands.Describe(),
                        new HistoryCommands.ListFiles(),
                        new ImportCommand(),
                        new ExportCommand(),
                        new TailCommand(),
                        new ReplayCommand(),
                        new TableCommands.Drop())
                .addSubcommand(new SalvageCommand(terminal, err));
    }

    public static CommandLine user(Terminal terminal, PrintWriter err) {
        return group("user", "Manages users, groups, passwords and grants.", terminal, err, UserCommands.all());
    }

    private static CommandLine group(
            String name, String description, Terminal terminal, PrintWriter err, AdminCommand... commands) {
        CommandSpec spec = CommandSpec.create().name(name);
        spec.usageMessage().description(description);
        CommandLine group = new CommandLine(spec);
        for (AdminCommand command : commands) {
            command.attach(terminal, err);
            group.addSubcommand(command);
        }
        return group;
    }
}
