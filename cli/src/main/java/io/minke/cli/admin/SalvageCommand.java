package io.minke.cli.admin;

import io.minke.cli.CommandException;
import io.minke.cli.Minke;
import io.minke.cli.Terminal;
import io.minke.cli.output.RowPrinter;
import io.minke.columnar.Batch;
import io.minke.tablelog.disk.Salvage;
import io.minke.tablelog.disk.StoredFiles;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** It needs no cluster, and so is no {@link AdminCommand}. */
@Command(
        name = "salvage",
        description = "Prints as CSV the rows in a table's directory, with no cluster, and changes nothing.")
final class SalvageCommand implements Callable<Integer> {
    private final Terminal terminal;
    private final PrintWriter err;

    @Parameters(
            index = "0",
            paramLabel = "DIR",
            description = "The directory of a table's segments, on a data node that is not running.")
    Path directory = Path.of("");

    private @Nullable RowPrinter printer;
    private long rowCount;
    private boolean complete = true;

    SalvageCommand(Terminal terminal, PrintWriter err) {
        this.terminal = terminal;
        this.err = err;
    }

    @Override
    public Integer call() {
        try {
            long end = Salvage.read(terminal.directory().resolve(directory), this::print, loss -> {
                complete = false;
                err.println("warning: " + loss);
            });
            err.println("found " + rowCount + (rowCount == 1 ? " row" : " rows") + ", up to offset " + end);
            return complete ? Minke.DONE : Minke.FAILED;
        } catch (IOException failure) {
            throw new CommandException("cannot read " + directory + ": " + StoredFiles.reasonOf(failure));
        }
    }

    private void print(Batch rows) {
        if (printer == null) {
            printer = RowPrinter.csv(terminal.out(), ',', rows.schema());
        }
        printer.print(rowCount, rows);
        rowCount += rows.rowCount();
    }
}
