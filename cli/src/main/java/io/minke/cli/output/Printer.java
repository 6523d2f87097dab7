package io.minke.cli.output;

import io.minke.language.value.Value;
import io.minke.session.charts.Chart;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;

/** Writes a script's output. Each piece is flushed, so it keeps its place among the lines of standard error. */
public final class Printer {
    private final Writer out;
    private final Layout layout;
    private final Path plots;

    public Printer(Format format, OutputStream stream) {
        this(format, stream, Path.of(""));
    }

    /** A chart becomes a file in {@code plots}, and its path is printed. */
    public Printer(Format format, OutputStream stream, Path plots) {
        this.plots = plots;
        this.out = new BufferedWriter(new OutputStreamWriter(stream, StandardCharsets.UTF_8), 1 << 16);
        this.layout = switch (format) {
            case TEXT -> new TextLayout(out);
            case CSV -> new CsvLayout(out);
            case JSON -> new JsonLayout(out);
        };
    }

    public void value(int line, Value value) {
        write(() -> layout.value(
                line,
                value instanceof Chart chart
                        ? Value.of(PlotFiles.write(chart, plots).toString())
                        : value));
    }

    /** The text of {@code print}. */
    public void text(int line, String text) {
        write(() -> layout.text(line, text));
    }

    public void failure(int line, String message) {
        write(() -> layout.failure(line, message));
    }

    public void flush() {
        write(() -> {});
    }

    private synchronized void write(Piece piece) {
        try {
            piece.write();
            out.flush();
        } catch (IOException failure) {
            throw new OutputException(failure);
        }
    }

    private interface Piece {
        void write() throws IOException;
    }
}
