package io.minke.formats.csv;

import io.minke.columnar.DataException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A text file, which may be gzipped, and how it is laid out.
 *
 * @param name what errors call the file
 * @param delimiter null for the one that the first lines show
 * @param skipRows the lines to pass over before anything is read
 */
public record CsvFile(
        Path path, String name, @Nullable String delimiter, int skipRows, Header header, Notation notation) {
    /** Whether the first row that is read holds the names of the columns. */
    public enum Header {
        /** It does, unless one of its cells starts like a number. */
        DETECT,
        PRESENT,
        ABSENT
    }

    public CsvFile {
        if (delimiter != null
                && (delimiter.isEmpty()
                        || delimiter.contains("\"")
                        || delimiter.contains("\n")
                        || delimiter.contains("\r"))) {
            throw new DataException("a delimiter cannot be empty, or hold a double quote or a line break");
        }
    }
}
