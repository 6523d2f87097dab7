package io.minke.formats.csv;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import io.minke.columnar.CancellableThread;
import io.minke.columnar.DataException;
import io.minke.formats.Headings;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** One pass over a file: its header, then data rows that are all of one width. */
final class Rows implements Closeable {
    static final String SKIP_HINT = "if lines above the header are a title, pass over them with skipRows";
    private static final String DAMAGED = "the gzipped file is cut short or damaged";

    private final CsvFile source;
    private final FileBytes bytes;
    private final Opening opening;
    private final Row row;
    private CsvReader<Row> reader;
    private Iterator<Row> records;

    /** What the reader is reading, until it has gone on to the rest of the file. */
    private @Nullable UnquotedLines unquoted;

    private final List<String> names = new ArrayList<>();
    private final List<String> headings = new ArrayList<>();
    private boolean hasHeader;
    private long firstLine;
    private boolean firstRowIsPending;
    private int width;

    /** The line of the latest row if it looks like a total, and otherwise 0. */
    private long totalLine;

    /** How many cells the first data row has, counting empty ones after the last column. */
    private int cellsPerRow;

    Rows(CsvFile source) throws IOException {
        this.source = source;

        this.bytes = new FileBytes(source.path());
        try {
            byte[] sample = bytes.stream().readNBytes(Opening.SAMPLE_BYTES);
            this.opening = Opening.of(source, sample);
            this.row = new Row(opening.delimiter(), source.notation().arrayMarker());
            InputStream whole = new SequenceInputStream(new ByteArrayInputStream(sample), bytes.stream());
            boolean plain =
                    source.skipRows() == 0 && source.notation().encoding().equals(StandardCharsets.UTF_8);
            this.unquoted = plain ? new UnquotedLines(whole) : null;
            this.reader = reader(opening.delimiter(), source, row, unquoted == null ? whole : unquoted);
        } catch (EOFException | ZipException damage) {
            bytes.close();
            throw new DataException(source.name() + ", in its first lines: " + DAMAGED);
        } catch (IOException | RuntimeException failure) {
            bytes.close();
            throw failure;
        }
        this.records = reader.iterator();
    }

    static CsvReader<Row> reader(String delimiter, CsvFile source, Row row, InputStream bytes) {
        return CsvReader.builder()
                .fieldSeparator(delimiter)
                .detectBomHeader(true)
                .trimWhitespacesAroundQuotes(!(bytes instanceof UnquotedLines))
                .allowUnclosedQuote(false)
                .maxBufferSize(Row.MAX_CHARACTERS)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .build(row, bytes, source.notation().encoding());
    }

    long bytesRead() {
        return bytes.consumed();
    }

    /** Reads the first row. Returns false if there is none. */
    boolean start() {
        try {
            reader.skipLines(source.skipRows());
        } catch (CsvParseException tooFewLines) {
            throw new DataException(source.name() + " has fewer than the " + source.skipRows() + " lines to skip");
        }
        for (int title = 0; title <= opening.titleRows(); title++) {
            if (!advance()) {
                return false;
            }
        }
        firstLine = row.line();
        checkFirstRow();
        hasHeader =
                source.header() == CsvFile.Header.DETECT ? !row.hasNumber() : source.header() == CsvFile.Header.PRESENT;
        firstRowIsPending = !hasHeader;
        width = row.size();
        while (hasHeader && width > 1 && row.isEmpty(width - 1)) {
            width--;
        }
        for (int cell = 0; cell < width; cell++) {
            names.add(hasHeader && !row.isEmpty(cell) ? identifier(row.text(cell)) : "col" + cell);
            int from = FormulaGuard.startOfText(row.characters(), row.start(cell), row.end(cell));
            headings.add(hasHeader ? new String(row.characters(), from, row.end(cell) - from).strip() : "");
        }
        return true;
    }

    /** The columns' names as a table can have them. */
    List<String> names() {
        return names;
    }

    /** As the header spells them. */
    List<String> headings() {
        return headings;
    }

    /** For each of these columns, the cell that the header names so, or -1. */
    int[] positionsOf(List<String> columns) {
        List<String> spelled = new ArrayList<>(headings);
        // A table that was made from such a file has the names that loadText gives.
        Set<String> wanted =
                columns.stream().map(name -> name.toLowerCase(Locale.ROOT)).collect(Collectors.toSet());
        for (int cell = 0; hasHeader && cell < width; cell++) {
            if (!wanted.contains(spelled.get(cell).toLowerCase(Locale.ROOT))
                    && wanted.contains(names.get(cell).toLowerCase(Locale.ROOT))) {
                spelled.set(cell, names.get(cell));
            }
        }
        try {
            return Headings.positionsOf(columns, spelled);
        } catch (DataException twice) {
            throw error(twice.getMessage());
        }
    }

    Row row() {
        return row;
    }

    /** Moves to the next data row. */
    boolean next() {
        CancellableThread.checkpoint();
        if (!firstRowIsPending && !advance()) {
            if (totalLine > 0) {
                throw new DataException(source.name() + ", line " + totalLine + ": the last row looks like a total of"
                        + " the others; remove it or, if it is data, put its first cell in double quotes");
            }
            return false;
        }
        firstRowIsPending = false;
        if (cellsPerRow == 0) {
            cellsPerRow = Math.max(width, row.size());
        }
        if (row.size() != cellsPerRow) {
            throw wrongWidth();
        }
        for (int cell = width; cell < cellsPerRow; cell++) {
            if (!row.isEmpty(cell)) {
                throw wrongWidth();
            }
        }
        totalLine = Totals.looksLikeOne(row, width) ? row.line() : 0;
        return true;
    }

    /** Whether the file will be refused if the current row is its last. */
    boolean mayBeTotal() {
        return totalLine > 0;
    }

    /** Whether the current row is data only because it did not look like a header. */
    boolean mayBeHeader() {
        return row.line() == firstLine && source.header() == CsvFile.Header.DETECT;
    }

    DataException error(String problem) {
        return new DataException(source.name() + ", line " + row.line() + ": " + problem);
    }

    DataException error(int cell, String name, String problem) {
        return new DataException(
                source.name() + ", line " + row.line() + ", column " + (cell + 1) + " (" + name + "): " + problem);
    }

    /** The error for a file whose first row is not as wide as the schema. */
    DataException notAsWideAs(int columns) {
        return error("the file has " + width + (width == 1 ? " column" : " columns") + ", but the schema has " + columns
                + "; " + (width == 1 ? SKIP_HINT : "to load some of the columns, give the schema a column 'col'"));
    }

    private boolean advance() {
        try {
            if (unquoted != null && !records.hasNext()) {
                row.startAfter(unquoted.lines());
                reader = reader(opening.delimiter(), source, row, unquoted.rest());
                records = reader.iterator();
                unquoted = null;
            }
            return records.hasNext() && records.next() != null;
        } catch (UncheckedIOException failure) {
            if (failure.getCause() instanceof EOFException || failure.getCause() instanceof ZipException) {
                throw error(DAMAGED);
            }
            throw failure;
        } catch (CsvParseException malformed) {
            // The parser wraps whatever its callback throws.
            if (malformed.getCause() instanceof Error fatal) {
                throw fatal;
            }
            if (malformed.getCause() instanceof DataException tooLarge) {
                throw error(tooLarge.getMessage());
            }
            throw error("column " + (row.size() + 1) + " has a double quote that is not closed at the end of its cell,"
                    + " or over " + Row.MAX_CHARACTERS + " characters; inside quotes, write a quote twice");
        }
    }

    private void checkFirstRow() {
        for (int cell = 0; cell < row.size(); cell++) {
            if (!TextCells.isSound(row.text(cell))) {
                throw error("column " + (cell + 1) + ": " + TextCells.NOT_UTF8);
            }
        }
        if (row.text(0).startsWith("sep=")) {
            throw error("this line is a spreadsheet's note of the delimiter; pass skipRows=1 and that delimiter");
        }
        if (row.size() == 1 && !row.anyQuoted()) {
            for (String other : List.of(",", ";", "\t", "|")) {
                if (row.text(0).contains(other)) {
                    String literal = Opening.literal(other);
                    throw error("the columns seem to be separated by '" + literal + "'; pass delimiter=\"" + literal
                            + "\", or " + SKIP_HINT);
                }
            }
        }
    }

    private DataException wrongWidth() {
        String hint = row.size() < width
                ? "an empty cell still needs its delimiter, and a note or total below the rows must be removed"
                : "a cell that holds the delimiter must be in double quotes; " + SKIP_HINT;
        int expected = row.size() == width ? cellsPerRow : width;
        return error("the row has " + row.size() + (row.size() == 1 ? " cell" : " cells") + ", but "
                + (expected == width ? "line " + firstLine + " has " : "the rows above have ") + expected + "; "
                + hint);
    }

    private static String identifier(String heading) {
        StringBuilder name = new StringBuilder();
        heading.strip()
                .codePoints()
                .forEach(point -> name.appendCodePoint(Character.isLetterOrDigit(point) ? point : '_'));
        return !name.isEmpty() && Character.isLetter(name.codePointAt(0)) ? name.toString() : "c" + name;
    }

    @Override
    public void close() throws IOException {
        bytes.close();
    }
}
