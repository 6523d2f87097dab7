package io.minke.ddb.wire;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * One block of integers that a client has compressed by the differences of their differences. The bits of each 64-bit
 * word are read from the top, and signed numbers are zigzagged.
 */
final class DeltaBlock {
    /** The bits of a change, by the number of ones before it. Six ones are a null. */
    private static final int[] CHANGE_BITS = {0, 7, 9, 16, 32, 64};

    private final ByteBuffer words;
    private final int width;
    private final ByteBuffer out;
    private long word;
    private int bitsLeft;

    private DeltaBlock(byte[] block, int width, ByteBuffer out) {
        this.words = ByteBuffer.wrap(block).order(ByteOrder.LITTLE_ENDIAN);
        this.width = width;
        this.out = out;
    }

    /** Stops when {@code out} is full, since the Java client pads a block that has fewer than two numbers. */
    static void expand(byte[] block, int width, ByteBuffer out) {
        new DeltaBlock(block, width, out).expand();
    }

    private void expand() {
        long value = 0;
        long delta = 0;
        // The first number and the first difference are written whole, each after a bit for every null before it.
        for (int numbers = 0; numbers < 2 && out.hasRemaining(); ) {
            if (bits(1) == 0) {
                putNull();
            } else {
                delta = signed(bits(width * Byte.SIZE));
                value += delta;
                put(value);
                numbers++;
            }
        }
        while (out.hasRemaining()) {
            int ones = 0;
            while (ones < CHANGE_BITS.length && bits(1) == 1) {
                ones++;
            }
            if (ones == CHANGE_BITS.length) {
                putNull();
                continue;
            }
            long change = ones == 0 ? 0 : bits(CHANGE_BITS[ones]) + 1;
            if (ones > 0 && change == 0) {
                return; // All ones mark the end.
            }
            delta += signed(change);
            value += delta;
            put(value);
        }
    }

    private static long signed(long zigzag) {
        return (zigzag >>> 1) ^ -(zigzag & 1);
    }

    private long bits(int count) {
        long value = 0;
        for (int left = count; left > 0; ) {
            if (bitsLeft == 0) {
                if (words.remaining() < Long.BYTES) {
                    throw new MalformedException("a delta-compressed block ends too soon");
                }
                word = words.getLong();
                bitsLeft = Long.SIZE;
            }
            int taken = Math.min(left, bitsLeft);
            value = (value << taken) | (word >>> (Long.SIZE - taken));
            word <<= taken;
            bitsLeft -= taken;
            left -= taken;
        }
        return value;
    }

    private void putNull() {
        put(1L << (width * Byte.SIZE - 1));
    }

    private void put(long value) {
        switch (width) {
            case Short.BYTES -> out.putShort((short) value);
            case Integer.BYTES -> out.putInt((int) value);
            default -> out.putLong(value);
        }
    }
}
