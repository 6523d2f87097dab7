package io.minke.ddb.wire;

import io.airlift.compress.MalformedInputException;
import io.airlift.compress.lz4.Lz4Compressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.minke.columnar.Column;
import io.minke.columnar.DataType;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A vector whose elements are in compressed blocks, each with its length before it. */
final class CompressedVectors {
    private static final int LZ4 = 1;
    private static final int DELTA = 2;
    /** The part of the header that counts as the vector's bytes. */
    private static final int HEADER_BYTES = 20;

    private static final int MAX_BLOCK_BYTES = 8 * Output.WINDOW_BYTES;
    private static final int ABSENT = -1;

    private CompressedVectors() {}

    static Column read(Input in, Reading reading) {
        int blockBytes = in.count("bytes") - HEADER_BYTES;
        ByteBuffer header = in.need(Integer.BYTES + HEADER_BYTES);
        header.position(header.position() + 7); // The number of columns, a version, flags and a character set.
        int method = header.get();
        DataType type = WireTypes.of(header.get() & 0xff);
        header.get(); // The width, which the type tells.
        int scale = header.getShort();
        header.getInt(); // A hint of the size.
        int rows = in.count("rows");
        in.integer(); // A checksum, which clients leave out.
        type = type.elementType().isDecimal() ? WireTypes.scaled(type, scale) : type;
        int width = WireTypes.width(type);
        if (blockBytes < 0 || (method != LZ4 && (method != DELTA || width < Short.BYTES || width > Long.BYTES))) {
            throw new MalformedException("there is no compression with the number " + method + " for " + type + " in "
                    + blockBytes + " bytes");
        }
        Input plain = new Input(new Blocks(in, reading, blockBytes, method == DELTA ? width : 0, rows), 4096);
        Column column = new ElementReader(plain, reading).read(type, rows);
        if (!plain.isAtEnd()) {
            throw new MalformedException("a compressed vector has more than the " + rows + " rows that it claims");
        }
        return column;
    }

    /** Expands a block when the one before has been read. */
    private static final class Blocks implements Input.Source {
        private final Input in;
        private final Reading reading;
        /** 0 for LZ4. */
        private final int deltaWidth;

        private final ByteBuffer plain = ByteBuffer.allocate(Output.WINDOW_BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .limit(0);
        private int compressedLeft;
        private long deltaBytesLeft;

        Blocks(Input in, Reading reading, int compressedBytes, int deltaWidth, int rows) {
            this.in = in;
            this.reading = reading;
            this.compressedLeft = compressedBytes;
            this.deltaWidth = deltaWidth;
            this.deltaBytesLeft = (long) rows * deltaWidth;
        }

        @Override
        public int read(byte[] target, int offset, int most) {
            while (!plain.hasRemaining()) {
                if (compressedLeft == 0) {
                    return -1;
                }
                expand(nextBlock());
            }
            int count = Math.min(most, plain.remaining());
            plain.get(target, offset, count);
            return count;
        }

        private byte[] nextBlock() {
            int size = in.integer() & Integer.MAX_VALUE; // The top bit is a flag of the server's own files.
            if (size == 0 || size > MAX_BLOCK_BYTES || size > compressedLeft - Integer.BYTES) {
                throw new MalformedException(
                        "a compressed block claims " + size + " bytes, of the " + compressedLeft + " that are left");
            }
            compressedLeft -= Integer.BYTES + size;
            return in.bytes(size, reading.memory);
        }

        private void expand(byte[] block) {
            if (deltaWidth > 0) {
                DeltaBlock.expand(
                        block, deltaWidth, compressedLeft == 0, plain.clear().limit((int)
                                Math.min(plain.capacity(), deltaBytesLeft)));
                deltaBytesLeft -= plain.flip().remaining();
                return;
            }
            try {
                int count =
                        new Lz4Decompressor().decompress(block, 0, block.length, plain.array(), 0, plain.capacity());
                if (count < 0) {
                    throw new MalformedException("an LZ4 block is damaged");
                }
                plain.clear().limit(count);
            } catch (MalformedInputException damaged) {
                throw new MalformedException("an LZ4 block is damaged: " + damaged.getMessage());
            }
        }
    }

    /** Whether every client can read such a column compressed. */
    static boolean suits(DataType type) {
        return (WireTypes.width(type) > 0 && type != DataType.DURATION)
                || type == DataType.STRING
                || type == DataType.BLOB;
    }

    /** The length comes first, so all the blocks are made before any is written. */
    static void write(DataType type, List<Column> parts, int rows, Output out) {
        Lz4Compressor compressor = new Lz4Compressor();
        byte[] scratch = new byte[compressor.maxCompressedLength(Output.WINDOW_BYTES)];
        List<byte[]> blocks = new ArrayList<>();
        Output plain = new Output((bytes, count, last) ->
                blocks.add(Arrays.copyOf(scratch, compressor.compress(bytes, 0, count, scratch, 0, scratch.length))));
        parts.forEach(part -> ElementWriter.write(part, plain));
        plain.endMessage();
        long bytes = HEADER_BYTES
                + blocks.stream()
                        .mapToLong(block -> Integer.BYTES + block.length)
                        .sum();
        out.unsignedByte(WireTypes.COMPRESSED);
        out.unsignedByte(Form.VECTOR.code);
        out.integer(Math.toIntExact(bytes));
        out.integer(1);
        out.bytes(
                new byte[] {0, 1, ABSENT, LZ4, (byte) type.code(), (byte) WireTypes.width(type), (byte) type.scale(), 0
                });
        out.integer(ABSENT);
        out.integer(rows);
        out.integer(ABSENT);
        for (byte[] block : blocks) {
            out.integer(block.length);
            out.bytes(block);
        }
    }
}
