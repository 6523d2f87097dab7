package io.minke.tablelog.disk;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Reads the records in a range of a segment, and checks each. */
final class RecordReader implements AutoCloseable {
    private static final int BUFFER_BYTES = 32 << 10;

    /** The producer is empty unless it ends a step that has one. {@code rows} is an encoded batch, if there are any. */
    record Stored(RecordHeader header, String producer, long producerSteps, ByteBuffer rows) {
        boolean endsStep() {
            return header.kind() == RecordHeader.STEP_END;
        }
    }

    private final InputStream in;
    private final long end;
    private long position;

    RecordReader(Path path, long from, long end) throws IOException {
        this.in = new BufferedInputStream(
                Channels.newInputStream(FileChannel.open(path).position(from)), BUFFER_BYTES);
        this.position = from;
        this.end = end;
    }

    /** Where the last good record ends. */
    long position() {
        return position;
    }

    /** Null at the end of the range, and at a record that is cut short or fails a checksum. */
    @Nullable
    Stored next() throws IOException {
        byte[] head = in.readNBytes((int) Math.min(RecordHeader.BYTES, end - position));
        RecordHeader header =
                head.length < RecordHeader.BYTES ? null : RecordHeader.read(ByteBuffer.wrap(head), 0, position);
        if (header == null || header.bodyBytes() > end - position - RecordHeader.BYTES) {
            return null;
        }
        byte[] bytes = new byte[header.bodyBytes()];
        if (in.readNBytes(bytes, 0, bytes.length) < bytes.length
                || StoredFiles.checksum(bytes, bytes.length) != header.bodyChecksum()) {
            return null;
        }
        ByteBuffer body = ByteBuffer.wrap(bytes);
        if (!fitsItsKind(header, body)) {
            return null;
        }
        position += RecordHeader.BYTES + bytes.length;
        if (header.kind() != RecordHeader.STEP_END) {
            return new Stored(header, "", 0, body);
        }
        byte[] producer = new byte[body.getInt()];
        body.get(producer);
        return new Stored(header, new String(producer, StandardCharsets.UTF_8), body.getLong(), body);
    }

    private static boolean fitsItsKind(RecordHeader header, ByteBuffer body) {
        int room = body.remaining() - Integer.BYTES - Long.BYTES;
        return switch (header.kind()) {
            case RecordHeader.STEP_END -> room >= 0 && Integer.toUnsignedLong(body.getInt(0)) <= room;
            case RecordHeader.SEAL -> header.rowCount() == 0;
            default -> true;
        };
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
