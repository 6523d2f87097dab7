package io.minke.tablelog.disk;

import io.minke.columnar.Batch;
import io.minke.columnar.BatchCodec;
import io.minke.tablelog.Step;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** Encodes one group of records for a segment, small ones together. */
final class RecordWriter {
    private static final byte[] NOTHING = new byte[0];
    private static final int BUFFER_BYTES = 4 << 10;

    private final Volume.Sink sink;
    private final long synced;
    private ByteBuffer buffer = ByteBuffer.allocate(BUFFER_BYTES);
    private long written;

    RecordWriter(Volume.Sink sink, long position, long synced) {
        this.sink = sink;
        this.written = position;
        this.synced = synced;
    }

    /** The record that says that all before its position is synced. */
    static ByteBuffer seal(long position) {
        ByteBuffer seal = ByteBuffer.allocate(RecordHeader.BYTES);
        new RecordHeader(RecordHeader.SEAL, 0, 0, 0, position).writeTo(seal, position);
        return seal.flip();
    }

    /** Where the next record will start. */
    long position() {
        return written + buffer.position();
    }

    void fragment(Batch rows) throws IOException {
        write(RecordHeader.FRAGMENT, rows.rowCount(), NOTHING, BatchCodec.encode(rows));
    }

    void stepEnd(Step step, @Nullable Batch rows) throws IOException {
        byte[] producer = step.producer().getBytes(StandardCharsets.UTF_8);
        byte[] mark = ByteBuffer.allocate(Integer.BYTES + producer.length + Long.BYTES)
                .putInt(producer.length)
                .put(producer)
                .putLong(step.producerSteps())
                .array();
        if (rows == null) {
            write(RecordHeader.STEP_END, 0, mark, NOTHING);
        } else {
            write(RecordHeader.STEP_END, rows.rowCount(), mark, BatchCodec.encode(rows));
        }
    }

    private void write(byte kind, int rowCount, byte[] mark, byte[] rows) throws IOException {
        CRC32C checksum = new CRC32C();
        checksum.update(mark);
        checksum.update(rows);
        if (buffer.remaining() < RecordHeader.BYTES + mark.length) {
            flush();
        }
        new RecordHeader(kind, rowCount, mark.length + rows.length, (int) checksum.getValue(), synced)
                .writeTo(buffer, position());
        buffer.put(mark);
        if (rows.length <= buffer.remaining()) {
            buffer.put(rows);
        } else {
            flush();
            sink.write(ByteBuffer.wrap(rows));
            written += rows.length;
        }
    }

    void flush() throws IOException {
        written = position();
        ByteBuffer full = buffer;
        // The sink may keep what it is given, so only the rest of the buffer is used again.
        buffer = full.remaining() < BUFFER_BYTES / 2 ? ByteBuffer.allocate(BUFFER_BYTES) : full.slice();
        sink.write(full.flip());
    }
}
