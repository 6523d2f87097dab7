package io.minke.columnar.keys;

import io.minke.columnar.BinaryTexts;
import io.minke.columnar.keys.Records.BufferField;
import io.minke.columnar.keys.Records.IntField;
import io.minke.columnar.keys.Records.LongField;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Writes records to a snapshot and reads them back. A header names the fields, so a snapshot does not depend on where
 * a compiler put them.
 */
public final class RecordCodec {
    private final Records records;
    private final List<LongField> longs;
    private final List<IntField> ints;
    private final List<BufferField> buffers;

    private RecordCodec(Records records, List<LongField> longs, List<IntField> ints, List<BufferField> buffers) {
        this.records = records;
        this.longs = longs;
        this.ints = ints;
        this.buffers = buffers;
    }

    /** Writes the header, and returns the codec for the records that follow it. */
    public static RecordCodec writing(Records records, DataOutput out) throws IOException {
        writeNames(records.longFields, out);
        writeNames(records.intFields, out);
        writeNames(records.bufferFields, out);
        return of(records);
    }

    /** The codec that {@link #writing} returns. */
    static RecordCodec of(Records records) {
        return new RecordCodec(
                records,
                List.copyOf(records.longFields.values()),
                List.copyOf(records.intFields.values()),
                List.copyOf(records.bufferFields.values()));
    }

    /** Reads a header, which must name exactly the fields that {@code records} has. */
    public static RecordCodec reading(Records records, DataInput in) throws IOException {
        return new RecordCodec(
                records,
                readNames(records.longFields, in),
                readNames(records.intFields, in),
                readNames(records.bufferFields, in));
    }

    private static void writeNames(Map<String, ?> fields, DataOutput out) throws IOException {
        out.writeInt(fields.size());
        for (String name : fields.keySet()) {
            BinaryTexts.write(out, name);
        }
    }

    private static <F> List<F> readNames(Map<String, F> fields, DataInput in) throws IOException {
        Map<String, F> unread = new LinkedHashMap<>(fields);
        List<F> stored = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            String name = BinaryTexts.read(in);
            F field = unread.remove(name);
            if (field == null) {
                throw new IOException("the snapshot holds " + name + ", which this engine does not compute");
            }
            stored.add(field);
        }
        if (!unread.isEmpty()) {
            throw new IOException("the snapshot lacks " + unread.keySet());
        }
        return stored;
    }

    public void write(int slot, DataOutput out) throws IOException {
        for (LongField field : longs) {
            out.writeLong(records.getLong(slot, field));
        }
        for (IntField field : ints) {
            out.writeInt(records.getInt(slot, field));
        }
        for (BufferField field : buffers) {
            long[] buffer = records.getBuffer(slot, field);
            out.writeInt(buffer.length);
            for (long value : buffer) {
                out.writeLong(value);
            }
        }
    }

    /** Reads one record into a new slot, which it returns. */
    public int read(DataInput in) throws IOException {
        int slot = records.allocate();
        for (LongField field : longs) {
            records.setLong(slot, field, in.readLong());
        }
        for (IntField field : ints) {
            records.setInt(slot, field, in.readInt());
        }
        for (BufferField field : buffers) {
            int length = in.readInt();
            if (length < 0) {
                throw new IOException("a stored window has a negative length");
            }
            // Room is made as the values come, so a damaged length cannot fill the heap.
            long[] buffer = new long[Math.min(length, 1 << 16)];
            for (int index = 0; index < length; index++) {
                if (index == buffer.length) {
                    buffer = Arrays.copyOf(buffer, (int) Math.min(length, 4L * index));
                }
                buffer[index] = in.readLong();
            }
            records.setBuffer(slot, field, buffer);
        }
        return slot;
    }
}
