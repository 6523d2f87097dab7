package io.minke.cli.admin;

import io.minke.cli.CommandException;
import io.minke.cli.output.RowPrinter;
import io.minke.client.Follower;
import io.minke.proto.TableInfo;
import io.minke.session.files.FileErrors;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "export", description = "Writes a table as CSV, once the graphs that feed it have caught up.")
final class ExportCommand extends Names.OfTable {
    @Parameters(index = "1", arity = "0..1", paramLabel = "FILE", description = "Default: standard output.")
    @Nullable
    Path file;

    @Option(
            names = "--delimiter",
            paramLabel = "CHARACTER",
            description = "What separates cells; \\t is a tab. Default: a comma.")
    String delimiter = ",";

    @Override
    void run() {
        delimiter = delimiter.replace("\\t", "\t");
        if (delimiter.length() != 1 || "\"\r\n".contains(delimiter)) {
            throw wrongUsage("--delimiter takes one character, other than a double quote or a line break");
        }
        TableInfo info = caughtUp();
        if (file == null || file.toString().equals("-") || file.equals(Path.of("/dev/stdout"))) {
            write(info, terminal().out(), true);
            return;
        }
        Path path = terminal().directory().resolve(file);
        try {
            long rows = Files.exists(path) && !Files.isRegularFile(path) ? writeFile(info, path) : replace(info, path);
            err().println("wrote " + rows + (rows == 1 ? " row" : " rows") + " to " + file);
        } catch (IOException failure) {
            throw new CommandException("cannot write " + file + ": " + FileErrors.reason(path, failure));
        }
    }

    /** A file that is cut short must not pass for the table, nor take the place of an earlier one. */
    private long replace(TableInfo info, Path path) throws IOException {
        boolean exists = Files.exists(path);
        if (exists && !Files.isWritable(path)) {
            throw new AccessDeniedException(path.toString());
        }
        Path target = exists ? path.toRealPath() : path;
        Path draft = Files.createFile(target.resolveSibling(".minke-" + UUID.randomUUID() + ".part"));
        draft.toFile().deleteOnExit();
        try {
            if (exists && Files.getFileAttributeView(target, PosixFileAttributeView.class) != null) {
                Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(target));
            }
            long rows = writeFile(info, draft);
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
            return rows;
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    private long writeFile(TableInfo info, Path path) throws IOException {
        try (OutputStream out = Files.newOutputStream(path)) {
            return write(info, out, false);
        }
    }

    private long write(TableInfo info, OutputStream out, boolean toStandardOutput) {
        try (Follower follower = client().follow(info, Follower.EARLIEST)) {
            long first = follower.offset();
            long end = client().extent(info).getEndOffset();
            RowPrinter printer = RowPrinter.csv(out, delimiter.charAt(0), follower.schema());
            try (ProgressBar bar = ProgressBar.on(terminal(), err(), end - first, toStandardOutput)) {
                TailCommand.copy(
                        follower, end, printer, () -> bar.show(follower.offset() - first, follower.offset() - first));
            }
            return end - first;
        }
    }
}
