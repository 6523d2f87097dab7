package io.minke.ddb.wire;

import io.minke.columnar.CanonicalTexts;
import io.minke.columnar.Column;
import io.minke.columnar.DataType;
import io.minke.columnar.Decimals;
import io.minke.columnar.Nulls;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The types of 16 bytes, which Minke holds as texts or decimals. The low half comes first. */
final class WideValues {
    static final int BYTES = 16;

    private static final BigInteger NULL_DIGITS = BigInteger.ONE.shiftLeft(127).negate();
    private static final HexFormat HEX = HexFormat.of();

    private WideValues() {}

    /** A text, or a decimal or null. */
    static @Nullable Object read(DataType type, long low, long high) {
        if (type.isDecimal()) {
            BigInteger digits = new BigInteger(bigEndian(low, high));
            return digits.equals(NULL_DIGITS) ? null : Decimals.fit(type, new BigDecimal(digits, type.scale()));
        } else if (type == DataType.COMPLEX || type == DataType.POINT) {
            return CanonicalTexts.ofParts(type, Double.longBitsToDouble(low), Double.longBitsToDouble(high));
        } else if (low == 0 && high == 0) {
            return "";
        } else if (type == DataType.IPADDR) {
            return address(low, high);
        }
        return type == DataType.UUID ? new UUID(high, low).toString() : HEX.formatHex(bigEndian(low, high));
    }

    private static byte[] bigEndian(long low, long high) {
        return ByteBuffer.allocate(BYTES).putLong(high).putLong(low).array();
    }

    private static String address(long low, long high) {
        int from = high == 0 && (low >>> Integer.SIZE) == 0 ? BYTES - Integer.BYTES : 0;
        try {
            return InetAddress.getByAddress(Arrays.copyOfRange(bigEndian(low, high), from, BYTES))
                    .getHostAddress();
        } catch (UnknownHostException wrongLength) {
            throw new AssertionError(wrongLength);
        }
    }

    static void write(Column column, int row, ByteBuffer out) {
        DataType type = column.type();
        if (type.isDecimal()) {
            BigDecimal value = column.getDecimal(row);
            write(
                    value == null
                            ? NULL_DIGITS
                            : value.setScale(type.scale(), RoundingMode.UNNECESSARY)
                                    .unscaledValue(),
                    out);
        } else if (type == DataType.COMPLEX || type == DataType.POINT) {
            writeParts(column.getText(row), out);
        } else if (column.isNull(row)) {
            write(BigInteger.ZERO, out);
        } else if (type == DataType.IPADDR) {
            write(numberOfAddress(column.getText(row)), out);
        } else {
            write(new BigInteger(column.getText(row).replace("-", ""), 16), out);
        }
    }

    private static void write(BigInteger number, ByteBuffer out) {
        out.putLong(number.longValue()).putLong(number.shiftRight(Long.SIZE).longValue());
    }

    /** Minke spells out every group of an address. */
    private static BigInteger numberOfAddress(String text) {
        boolean six = text.contains(":");
        BigInteger number = BigInteger.ZERO;
        for (String group : text.split("[.:]", -1)) {
            number = number.shiftLeft(six ? Short.SIZE : Byte.SIZE).or(new BigInteger(group, six ? 16 : 10));
        }
        return number;
    }

    /** {@code (1.0, 2.0)} or {@code 1.0E-5-2.0i}. */
    private static void writeParts(String text, ByteBuffer out) {
        if (text.isEmpty()) {
            out.putDouble(Nulls.DOUBLE).putDouble(Nulls.DOUBLE);
            return;
        }
        String[] parts = text.startsWith("(")
                ? text.substring(1, text.length() - 1).split(",", -1)
                : text.substring(0, text.length() - 1).split("(?<=\\d)(?=[-+])", -1);
        out.putDouble(Double.parseDouble(parts[0])).putDouble(Double.parseDouble(parts[1]));
    }
}
