package io.minke.formats.csv;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import io.minke.columnar.Batch;
import io.minke.columnar.CancellableThread;
import io.minke.columnar.Column;
import io.minke.columnar.DataException;
import io.minke.columnar.DataType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes rows as delimited text that {@link CsvLoader} reads back to the same values. It does not buffer. */
public final class CsvPrinter {
    private final CsvWriter writer;

    public CsvPrinter(Writer out, char delimiter) {
        requireValid(delimiter);
        this.writer = CsvWriter.builder()
                .fieldSeparator(delimiter)
                .commentCharacter(delimiter == '#' ? '%' : '#')
                .lineDelimiter(LineDelimiter.LF)
                .quoteStrategy(new Quoting())
                .bufferSize(0)
                .build(out);
    }

    public static void requireValid(char delimiter) {
        if (delimiter == '"' || delimiter == '\n' || delimiter == '\r') {
            throw new DataException("a delimiter cannot be a double quote or a line break");
        }
    }

    /** Writes one row of texts, such as the names of the columns. */
    public void printTexts(List<String> texts) throws IOException {
        @Nullable String[] cells = new String[texts.size()];
        for (int index = 0; index < cells.length; index++) {
            cells[index] = FormulaGuard.guard(texts.get(index));
        }
        print(cells);
    }

    public void printRows(Batch rows) throws IOException {
        @Nullable String[] cells = new String[rows.schema().size()];
        for (int row = 0; row < rows.rowCount(); row++) {
            CancellableThread.checkpoint();
            for (int index = 0; index < cells.length; index++) {
                Column column = rows.column(index);
                String text = column.getText(row);
                boolean isText = column.type().isText() || (column.type() == DataType.CHAR && text.length() == 1);
                cells[index] = isText ? FormulaGuard.guard(text) : text;
            }
            print(cells);
        }
    }

    /** A null cell is written as nothing and an empty one in quotes, which tells a row of nulls from a blank line. */
    private void print(@Nullable String[] cells) throws IOException {
        boolean blank = true;
        for (int index = 0; index < cells.length; index++) {
            if ("".equals(cells[index])) {
                cells[index] = null;
            } else {
                blank = false;
            }
        }
        if (blank && cells.length > 0) {
            cells[0] = "";
        }
        try {
            writer.writeRecord(cells);
        } catch (UncheckedIOException failure) {
            throw failure.getCause();
        }
    }

    /** Quotes what the reader would otherwise trim, skip or refuse. */
    private static final class Quoting implements QuoteStrategy {
        @Override
        public boolean quoteEmpty(int line, int cell) {
            return true;
        }

        @Override
        public boolean quoteValue(int line, int cell, String value) {
            return Row.isSpace(value.charAt(0))
                    || Row.isSpace(value.charAt(value.length() - 1))
                    || (cell == 0 && Opening.holdsOtherDelimiter(value))
                    || (cell == 0 && line > 1 && Totals.isLabel(value));
        }
    }
}
