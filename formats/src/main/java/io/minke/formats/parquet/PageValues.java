package io.minke.formats.parquet;

import io.minke.columnar.Column;
import io.minke.columnar.DataType;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Dictionary;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.ValuesType;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/** Collects the values of a column's pages as the file has them, without their nulls. */
final class PageValues {
    private final ColumnDescriptor leaf;
    private final PrimitiveTypeName physical;
    private final DataType held;
    private final Object array;

    /** What the values of a binary column are indexes into: the dictionary, and then any others. */
    private final List<Binary> binaries = new ArrayList<>();

    private final @Nullable Dictionary dictionary;
    private int size;

    PageValues(ColumnDescriptor leaf, int capacity, @Nullable DictionaryPage page) throws IOException {
        this.leaf = leaf;
        this.physical = leaf.getPrimitiveType().getPrimitiveTypeName();
        this.held = switch (physical) {
            case INT64 -> DataType.LONG;
            case FLOAT, DOUBLE -> DataType.DOUBLE;
            default -> DataType.INT;
        };
        this.array = held.storage().newArray(capacity);
        this.dictionary = page == null ? null : page.getEncoding().initDictionary(leaf, page);
        for (int code = 0; dictionary != null && isBinary() && code <= dictionary.getMaxId(); code++) {
            binaries.add(dictionary.decodeToBinary(code));
        }
    }

    boolean isBinary() {
        return physical.javaType == Binary.class;
    }

    Column numbers() {
        return new Column(held, array, 0, size, null);
    }

    List<Binary> binaries() {
        return binaries;
    }

    void read(Encoding encoding, ByteBufferInputStream bytes, int count) throws IOException {
        if (count == 0) {
            return;
        }
        if (encoding.usesDictionary()) {
            readCodes(bytes, count);
        } else if (encoding == Encoding.PLAIN && physical == PrimitiveTypeName.INT32) {
            rest(bytes).asIntBuffer().get((int[]) array, size, count);
        } else if (encoding == Encoding.PLAIN && physical == PrimitiveTypeName.INT64) {
            rest(bytes).asLongBuffer().get((long[]) array, size, count);
        } else if (encoding == Encoding.PLAIN && physical == PrimitiveTypeName.DOUBLE) {
            rest(bytes).asDoubleBuffer().get((double[]) array, size, count);
        } else {
            readOneByOne(encoding, bytes, count);
        }
        size += count;
    }

    private static ByteBuffer rest(ByteBufferInputStream bytes) throws IOException {
        return bytes.slice(bytes.available()).order(ByteOrder.LITTLE_ENDIAN);
    }

    private void readCodes(ByteBufferInputStream bytes, int count) throws IOException {
        if (dictionary == null) {
            throw new IOException("the dictionary is missing");
        }
        if (isBinary()) {
            RunLengths.read(bytes, bytes.read(), (int[]) array, size, count);
            return;
        }
        int[] codes = new int[count];
        RunLengths.read(bytes, bytes.read(), codes, 0, count);
        for (int index = 0; index < count; index++) {
            switch (physical) {
                case INT32 -> ((int[]) array)[size + index] = dictionary.decodeToInt(codes[index]);
                case INT64 -> ((long[]) array)[size + index] = dictionary.decodeToLong(codes[index]);
                case FLOAT -> ((double[]) array)[size + index] = dictionary.decodeToFloat(codes[index]);
                default -> ((double[]) array)[size + index] = dictionary.decodeToDouble(codes[index]);
            }
        }
    }

    private void readOneByOne(Encoding encoding, ByteBufferInputStream bytes, int count) throws IOException {
        ValuesReader reader = encoding.getValuesReader(leaf, ValuesType.VALUES);
        reader.initFromPage(count, bytes);
        for (int index = size; index < size + count; index++) {
            switch (physical) {
                case BOOLEAN -> ((int[]) array)[index] = reader.readBoolean() ? 1 : 0;
                case INT32 -> ((int[]) array)[index] = reader.readInteger();
                case INT64 -> ((long[]) array)[index] = reader.readLong();
                case FLOAT -> ((double[]) array)[index] = reader.readFloat();
                case DOUBLE -> ((double[]) array)[index] = reader.readDouble();
                default -> {
                    ((int[]) array)[index] = binaries.size();
                    binaries.add(reader.readBytes().copy());
                }
            }
        }
    }
}
