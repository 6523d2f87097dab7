package io.minke.ddb.wire;

import io.minke.columnar.Column;
import io.minke.columnar.DataType;
import io.minke.columnar.DurationUnit;
import io.minke.columnar.Nulls;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.stream.IntStream;

/** Writes the elements of a column, with nothing before them. Symbols are written as texts. */
final class ElementWriter {
    private static final int MAX_BLOCK_ROWS = 0xffff;

    private ElementWriter() {}

    static void write(Column column, Output out) {
        DataType type = column.type();
        int width = WireTypes.width(type);
        if (width > 0) {
            writeFixed(column, width, out);
        } else if (type.isArray()) {
            for (int from = 0; from < column.size(); from += MAX_BLOCK_ROWS) {
                writeArrays(column.slice(from, Math.min(column.size(), from + MAX_BLOCK_ROWS)), out);
            }
        } else if (type == DataType.BLOB) {
            for (int row = 0; row < column.size(); row++) {
                byte[] bytes = column.getText(row).getBytes(StandardCharsets.UTF_8);
                out.integer(bytes.length);
                out.bytes(bytes);
            }
        } else if (type != DataType.VOID) {
            for (int row = 0; row < column.size(); row++) {
                out.text(column.getText(row), '\0');
            }
        }
    }

    private static void writeArrays(Column block, Output out) {
        int longest = 0;
        for (int row = 0; row < block.size(); row++) {
            longest = Math.max(longest, block.getArray(row).size());
        }
        int width = longest <= 0xff ? 1 : longest <= 0xffff ? 2 : 4;
        out.room(Integer.BYTES).putShort((short) block.size()).put((byte) width).put((byte) 0);
        for (int row = 0; row < block.size(); row++) {
            int length = block.getArray(row).size();
            for (int index = 0; index < width; index++) {
                out.unsignedByte(length >>> (index * Byte.SIZE));
            }
        }
        for (int row = 0; row < block.size(); row++) {
            write(block.getArray(row), out);
        }
    }

    private static void writeFixed(Column column, int width, Output out) {
        for (int row = 0; row < column.size(); ) {
            ByteBuffer bytes = out.room(width);
            int end = row + Math.min(column.size() - row, bytes.remaining() / width);
            int offset = column.offset();
            switch (column.type().storage()) {
                case INT -> writeInts(width, column.ints(), offset + row, offset + end, bytes);
                case LONG -> writeLongs(column.type(), column.longs(), offset + row, offset + end, bytes);
                case DOUBLE -> writeDoubles(width, column.doubles(), offset + row, offset + end, bytes);
                case TEXT, OBJECT -> IntStream.range(row, end).forEach(index -> WideValues.write(column, index, bytes));
            }
            row = end;
        }
    }

    private static void writeInts(int width, int[] values, int from, int to, ByteBuffer bytes) {
        if (width == Byte.BYTES) {
            for (int row = from; row < to; row++) {
                bytes.put(values[row] == Nulls.INT ? Byte.MIN_VALUE : (byte) values[row]);
            }
        } else if (width == Short.BYTES) {
            for (int row = from; row < to; row++) {
                bytes.putShort(values[row] == Nulls.INT ? Short.MIN_VALUE : (short) values[row]);
            }
        } else {
            bytes.asIntBuffer().put(values, from, to - from);
            bytes.position(bytes.position() + (to - from) * Integer.BYTES);
        }
    }

    private static void writeLongs(DataType type, long[] values, int from, int to, ByteBuffer bytes) {
        if (type == DataType.DURATION) {
            for (int row = from; row < to; row++) {
                long value = values[row];
                bytes.putInt(value == Nulls.LONG ? Nulls.INT : (int) DurationUnit.amountOf(value));
                bytes.putInt((int) value & 0xff);
            }
        } else if (type.kind() == DataType.Kind.DECIMAL32) {
            for (int row = from; row < to; row++) {
                bytes.putInt(Nulls.narrow(values[row]));
            }
        } else {
            bytes.asLongBuffer().put(values, from, to - from);
            bytes.position(bytes.position() + (to - from) * Long.BYTES);
        }
    }

    private static void writeDoubles(int width, double[] values, int from, int to, ByteBuffer bytes) {
        if (width == Float.BYTES) {
            for (int row = from; row < to; row++) {
                bytes.putFloat(values[row] == Nulls.DOUBLE ? -Float.MAX_VALUE : (float) values[row]);
            }
        } else {
            bytes.asDoubleBuffer().put(values, from, to - from);
            bytes.position(bytes.position() + (to - from) * Double.BYTES);
        }
    }
}
