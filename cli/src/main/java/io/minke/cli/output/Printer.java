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

    public synchronized void value(int line, Value value) {
        try {
            layout.value(
                    line,
                    value instanceof Chart chart
                            ? Value.of(PlotFiles.write(chart, plots).toString())
                            : value);
        } catch (IOException failure) {
            throw new OutputException(failure);
        }
        flush();
    }

    /** The text of {@code print}. */
    public synchronized void text(int line, String text) {
        try {
            layout.text(line, text);
        } catch (IOException failure) {
            throw new OutputException(failure);
        }
        flush();
    }

    public synchronized void failure(int line, String message) {
        try {
            layout.failure(line, message);
        } catch (IOException failure) {
            throw new OutputException(failure);
        }
        flush();
    }

    public synchronized void flush() {
        try {
            out.flush();
        } catch (IOException failure) {
            throw new OutputException(failure);
        }
    }
}
