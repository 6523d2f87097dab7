package io.minke.engines.parts;

import io.minke.columnar.Batch;
import io.minke.columnar.BatchCodec;
import io.minke.columnar.BinaryTexts;
import io.minke.columnar.Schema;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;

/** Rows inside a snapshot. */
public final class StoredRows {
    private StoredRows() {}

    public static void write(Batch rows, DataOutput out) throws IOException {
        byte[] bytes = BatchCodec.encode(rows);
        out.writeInt(bytes.length);
        out.write(bytes);
    }

    public static Batch read(Schema expected, DataInput in) throws IOException {
        Batch rows = BatchCodec.decode(ByteBuffer.wrap(BinaryTexts.readBytes(in)));
        if (!rows.schema().equals(expected)) {
            throw new IOException(
                    "the snapshot holds rows of " + rows.schema() + ", where this engine keeps " + expected);
        }
        return rows;
    }
}
