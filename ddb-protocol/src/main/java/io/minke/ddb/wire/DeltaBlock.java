package io.minke.ddb.wire;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;

/**
 * One block of integers that a client has compressed by the differences of their differences. The bits of each 64-bit
 * word are read from the top, and signed numbers are zigzagged.
 */
final class DeltaBlock {
    /** The bits of a change, by the number of ones before it. Six ones are a null. */
    private static final int[] CHANGE_BITS = {0, 7, 9, 16, 32, 64};

    /** A block ends with this prefix of the widest change, and then 64 ones. */
    private static final int END_PREFIX = 0b111110;

    private static final int END_PREFIX_BITS = 6;
    /** The numbers that are written whole: the first, and the first difference. */
    private static final int WHOLE_NUMBERS = 2;
    /** Every block but a vector's last has a multiple of so many rows. */
    private static final int ROW_UNIT = 1024;

    private final LongBuffer words;
    private final int width;
    private final ByteBuffer out;
    private int position;
    private int rows;
    private int numbers;
    private long value;
    private long delta;

    private DeltaBlock(byte[] block, int width, ByteBuffer out) {
        this.words = ByteBuffer.wrap(block).order(ByteOrder.LITTLE_ENDIAN).asLongBuffer();
        this.width = width;
        this.out = out;
    }

    /** {@code out} has room for no more rows than the vector still lacks. */
    static void expand(byte[] block, int width, boolean isLast, ByteBuffer out) {
        int room = out.remaining() / width;
        DeltaBlock read = new DeltaBlock(block, width, out);
        read.expand();
        // The Java client always writes two whole numbers, and makes them up if the block has too many nulls for that.
        int excess = isLast ? read.rows - room : read.rows % ROW_UNIT;
        boolean isPadded = read.numbers == WHOLE_NUMBERS && excess > 0 && excess <= WHOLE_NUMBERS;
        int rows = isPadded ? read.rows - excess : read.rows;
        if (rows > room) {
            throw new MalformedException("a delta-compressed block has " + rows + " rows, and room for " + room);
        }
        out.position(rows * width);
    }

    private void expand() {
        while (numbers < WHOLE_NUMBERS && !isAtEnd()) {
            if (bits(1) == 0) {
                putNull();
            } else {
                advance(signed(bits(width * Byte.SIZE)));
            }
        }
        int secondRow = rows - 1;
        while (!isAtEnd()) {
            int ones = ones();
            if (ones == CHANGE_BITS.length) {
                putNull();
                continue;
            }
            long change = ones == 0 ? 0 : signed(bits(CHANGE_BITS[ones]) + 1);
            if (numbers == WHOLE_NUMBERS && !fits(value + delta + change)) {
                restoreTopBit(secondRow);
            }
            if (!fits(value + delta + change)) {
                throw new MalformedException("a delta-compressed block has a number beyond the range of its type");
            }
            advance(delta + change);
        }
    }

    private void advance(long difference) {
        delta = difference;
        value += difference;
        put(rows++, value);
        numbers++;
    }

    /**
     * Clients write the first difference in as many bits as a number has, though it may need one more. The third number
     * is then off by the whole range of the type, which gives the loss away.
     */
    private void restoreTopBit(int secondRow) {
        long lost = (delta < 0 ? -1L : 1L) << (width * Byte.SIZE - 1);
        delta += lost;
        value += lost;
        put(secondRow, value);
    }

    private boolean fits(long number) {
        int spareBits = Long.SIZE - width * Byte.SIZE;
        return (number << spareBits) >> spareBits == number;
    }

    private int ones() {
        int ones = 0;
        while (ones < CHANGE_BITS.length && bits(1) == 1) {
            ones++;
        }
        return ones;
    }

    private boolean isAtEnd() {
        return bitsAt(position, END_PREFIX_BITS) == END_PREFIX && bitsAt(position + END_PREFIX_BITS, Long.SIZE) == -1;
    }

    private static long signed(long zigzag) {
        return (zigzag >>> 1) ^ -(zigzag & 1);
    }

    private long bits(int count) {
        position += count;
        return bitsAt(position - count, count);
    }

    private long bitsAt(int from, int count) {
        if (from + count > words.limit() * Long.SIZE) {
            throw new MalformedException("a delta-compressed block ends too soon");
        }
        int skipped = from % Long.SIZE;
        long top = words.get(from / Long.SIZE) << skipped;
        if (skipped + count > Long.SIZE) {
            top |= words.get(from / Long.SIZE + 1) >>> (Long.SIZE - skipped);
        }
        return top >>> (Long.SIZE - count);
    }

    private void putNull() {
        put(rows++, 1L << (width * Byte.SIZE - 1));
    }

    /** Rows beyond the room are only counted. */
    private void put(int row, long number) {
        if (row < out.limit() / width) {
            switch (width) {
                case Short.BYTES -> out.putShort(row * width, (short) number);
                case Integer.BYTES -> out.putInt(row * width, (int) number);
                default -> out.putLong(row * width, number);
            }
        }
    }
}
