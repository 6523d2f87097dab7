package io.minke.formats.parquet;

import java.io.IOException;
import java.io.InputStream;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridDecoder;

/** Reads the run-length encoding of levels and dictionary codes. */
final class RunLengths {
    private RunLengths() {}

    static void read(InputStream runs, int width, int[] target, int from, int count) throws IOException {
        var decoder = new RunLengthBitPackingHybridDecoder(width, runs);
        for (int index = from; index < from + count; index++) {
            target[index] = decoder.readInt();
        }
    }

    /** Whether the levels are {@code count} times this one, as in a page without nulls. Consumes nothing. */
    static boolean isOneRun(ByteBufferInputStream levels, int level, int count) throws IOException {
        levels.mark(levels.available());
        boolean one = count == 0 || (BytesUtils.readUnsignedVarInt(levels) == count << 1 && levels.read() == level);
        levels.reset();
        return one;
    }
}
