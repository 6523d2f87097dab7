package io.minke.cli.admin;

import io.minke.cli.output.RowPrinter;
import io.minke.client.Follower;
import io.minke.columnar.Batch;
import io.minke.proto.StepCount;
import io.minke.proto.TableInfo;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "tail", description = "Prints a table's last rows, and with --follow those that come after.")
final class TailCommand extends Names.OfTable {
    private static final long USUAL_ROWS = 10;

    enum Form {
        CSV,
        JSON
    }

    @Option(
            names = {"-n", "--rows"},
            paramLabel = "N",
            description = "Start this many rows before the end. Default: 10.")
    @Nullable
    Long rows;

    @Option(names = "--offset", paramLabel = "N", description = "Start at this offset instead.")
    @Nullable
    Long offset;

    @Option(
            names = {"-f", "--follow"},
            description = "Go on printing rows as they are appended.")
    boolean follow;

    @Option(
            names = "--format",
            paramLabel = "csv|json",
            description = "Default: csv. JSON is one object a row, with its offset.")
    Form form = Form.CSV;

    @Override
    void run() {
        long count = rows == null ? USUAL_ROWS : rows;
        if ((rows != null && offset != null) || count < 0 || (offset != null && offset < 0)) {
            throw wrongUsage("give either --rows or --offset, with a number that is not negative");
        }
        // Someone who follows a table sees its rows when they come, and may be watching a graph that is in trouble.
        TableInfo info = follow ? client().describe(table).getTable() : caughtUp();
        StepCount extent = client().extent(info);
        long start = offset == null ? Math.max(extent.getFirstOffset(), extent.getEndOffset() - count) : offset;
        try (Follower follower = client().follow(info, start)) {
            OutputStream out = terminal().out();
            RowPrinter printer = form == Form.CSV ? RowPrinter.csv(out, ',', follower.schema()) : RowPrinter.json(out);
            copy(follower, follow ? Long.MAX_VALUE : extent.getEndOffset(), printer);
        }
    }

    /** Prints the rows before the offset {@code end}. */
    private static void copy(Follower follower, long end, RowPrinter printer) {
        for (long next = follower.offset(); next < end; next = follower.offset()) {
            Batch batch = follower.poll(Long.MAX_VALUE).orElseThrow();
            printer.print(next, batch.slice(0, (int) Math.min(batch.rowCount(), end - next)));
        }
    }
}
