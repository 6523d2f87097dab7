package io.minke.cli;

import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(
        name = "completion",
        description = "Prints a script that makes Bash or Zsh complete these commands.",
        footer = "To use it in this shell: source <(minke completion)")
final class CompletionCommand implements Runnable {
    private final Terminal terminal;
    private final PrintWriter err;

    CompletionCommand(Terminal terminal, PrintWriter err) {
        this.terminal = terminal;
        this.err = err;
    }

    @Override
    public void run() {
        PrintWriter out = new PrintWriter(terminal.out(), false, StandardCharsets.UTF_8);
        out.print(AutoComplete.bash("minke", Minke.commands(new String[0], terminal, err)));
        if (out.checkError()) {
            throw new CommandException("cannot write the script");
        }
    }
}
