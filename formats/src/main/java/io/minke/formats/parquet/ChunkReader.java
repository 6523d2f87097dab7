package io.minke.formats.parquet;

import io.minke.columnar.ArrayCells;
import io.minke.columnar.Column;
import io.minke.columnar.ColumnBuilder;
import io.minke.columnar.DataException;
import io.minke.columnar.DataType;
import io.minke.columnar.RowException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DataPageV2;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.schema.Type;

/** Reads the pages of one column of a row group, and puts nulls and lists back from their levels. */
final class ChunkReader {
    private final ColumnDescriptor leaf;
    private final PageReader pages;
    private final int entries;
    private final int[] repetitions;

    /** The least definition level at which a list has an element. */
    private final int elementLevel;

    /** Empty until the first entry without a value. */
    private int[] definitions = new int[0];

    private int done;

    ChunkReader(ColumnDescriptor leaf, Type field, PageReader pages) {
        this.leaf = leaf;
        this.pages = pages;
        this.entries = ColumnBuilder.checkedSize(pages.getTotalValueCount());
        this.repetitions = new int[isList() ? entries : 0];
        this.elementLevel = !isList() ? 0 : field.isRepetition(Type.Repetition.OPTIONAL) ? 2 : 1;
    }

    private boolean isList() {
        return leaf.getMaxRepetitionLevel() > 0;
    }

    Column read(DataType type) throws IOException {
        if (type.isArray() != isList()) {
            throw new DataException("it is " + (isList() ? "a" : "no") + " list, so it cannot be read as " + type);
        }
        PageValues values = new PageValues(leaf, entries, pages.readDictionaryPage());
        for (DataPage page = pages.readPage(); page != null; page = pages.readPage()) {
            readPage(page, values);
            done += page.getValueCount();
        }
        if (done != entries) {
            throw new IOException("a page is missing");
        }
        Column present;
        try {
            present = Conversions.convert(values, leaf.getPrimitiveType(), type.elementType());
        } catch (RowException unfit) {
            throw new RowException(rowOf(unfit.row()), unfit.getMessage());
        }
        Column elements = definitions.length == 0 ? present : present.gatherOrNull(places());
        return isList() ? ArrayCells.cut(elements, ends()) : elements;
    }

    private void readPage(DataPage page, PageValues values) throws IOException {
        int count = page.getValueCount();
        if (page instanceof DataPageV2 second) {
            readRepetitions(second.getRepetitionLevels().toInputStream(), count);
            int present = readDefinitions(second.getDefinitionLevels().toInputStream(), count);
            values.read(second.getDataEncoding(), second.getData().toInputStream(), present);
        } else if (page instanceof DataPageV1 first) {
            ByteBufferInputStream bytes = first.getBytes().toInputStream();
            readRepetitions(levels(bytes, first.getRlEncoding(), leaf.getMaxRepetitionLevel()), count);
            int present = readDefinitions(levels(bytes, first.getDlEncoding(), leaf.getMaxDefinitionLevel()), count);
            values.read(first.getValueEncoding(), bytes, present);
        }
    }

    private static ByteBufferInputStream levels(ByteBufferInputStream page, Encoding encoding, int greatest)
            throws IOException {
        if (greatest > 0 && encoding != Encoding.RLE) {
            throw new DataException("levels in the old " + encoding + " encoding cannot be read");
        }
        return page.sliceStream(greatest == 0 ? 0 : BytesUtils.readIntLittleEndian(page));
    }

    private void readRepetitions(InputStream levels, int count) throws IOException {
        if (isList()) {
            RunLengths.read(levels, 1, repetitions, done, count);
        }
    }

    /** Returns how many of the entries have a value. */
    private int readDefinitions(ByteBufferInputStream levels, int count) throws IOException {
        int greatest = leaf.getMaxDefinitionLevel();
        if (greatest == 0 || RunLengths.isOneRun(levels, greatest, count)) {
            return count;
        }
        if (definitions.length == 0) {
            definitions = new int[entries];
            Arrays.fill(definitions, greatest);
        }
        RunLengths.read(levels, BytesUtils.getWidthFromMaxInt(greatest), definitions, done, count);
        int present = 0;
        for (int entry = done; entry < done + count; entry++) {
            present += definitions[entry] == greatest ? 1 : 0;
        }
        return present;
    }

    private int definition(int entry) {
        return definitions.length == 0 ? leaf.getMaxDefinitionLevel() : definitions[entry];
    }

    /** For each element, its place among the values, or -1. */
    private int[] places() {
        int[] places = new int[entries];
        int elements = 0;
        int values = 0;
        for (int level : definitions) {
            if (level >= elementLevel) {
                places[elements++] = level == leaf.getMaxDefinitionLevel() ? values++ : -1;
            }
        }
        return elements == entries ? places : Arrays.copyOf(places, elements);
    }

    private int[] ends() {
        int[] ends = new int[entries];
        int rows = 0;
        int elements = 0;
        for (int entry = 0; entry < entries; entry++) {
            rows += repetitions[entry] == 0 ? 1 : 0;
            elements += definition(entry) >= elementLevel ? 1 : 0;
            ends[rows - 1] = elements;
        }
        return Arrays.copyOf(ends, rows);
    }

    private int rowOf(int value) {
        int row = -1;
        int values = 0;
        for (int entry = 0; entry < entries && values <= value; entry++) {
            row += isList() && repetitions[entry] != 0 ? 0 : 1;
            values += definition(entry) == leaf.getMaxDefinitionLevel() ? 1 : 0;
        }
        return row;
    }
}
