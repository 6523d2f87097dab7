package io.minke.cli;

import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** The whole tree of commands. */
final class Commands {
    private Commands() {}

    static Stream<CommandSpec> all() {
        OutputStream nowhere = OutputStream.nullOutputStream();
        Terminal terminal = new Terminal(Path.of(""), InputStream.nullInputStream(), nowhere, nowhere);
        return from(Minke.commands(new String[0], terminal, new PrintWriter(Writer.nullWriter())));
    }

    private static Stream<CommandSpec> from(CommandLine command) {
        return Stream.concat(
                Stream.of(command.getCommandSpec()),
                command.getSubcommands().values().stream().flatMap(Commands::from));
    }
}
