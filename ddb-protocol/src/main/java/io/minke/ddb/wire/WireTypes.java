package io.minke.ddb.wire;

import io.minke.columnar.DataType;
import java.util.UUID;

/** The first byte of every value, where it is more than {@link DataType#code}, and the sizes of elements. */
final class WireTypes {
    static final int FUNCTION = 20;
    /** From {@link #FUNCTION} to here are things that travel as their names. */
    static final int RESOURCE = 24;

    static final int COMPRESSED = 26;
    /** A list of the different texts, and then a number for each row. */
    static final int NUMBERED_SYMBOL = 128 + 17;
    /** Of tuples, dictionaries and tables inside each other. */
    static final int MAX_DEPTH = 64;

    private WireTypes() {}

    /** With a scale of 0, if it has one. */
    static DataType of(int code) {
        return DataType.withCode(code)
                .filter(type -> !type.isArray() || hasArrays(type.elementType()))
                .orElseThrow(() -> new MalformedException("there is no type with the number " + code));
    }

    static DataType scaled(DataType type, int scale) {
        DataType.Kind kind = type.elementType().kind();
        if (scale < 0 || scale > kind.largestScale()) {
            throw new MalformedException("a " + kind + " cannot have the scale " + scale);
        }
        return type.isArray() ? DataType.decimal(kind, scale).arrayOf() : DataType.decimal(kind, scale);
    }

    /** Whether the protocol has array vectors of this. */
    static boolean hasArrays(DataType element) {
        return width(element) > 0 && element != DataType.DURATION;
    }

    /** The bytes of one element, or 0 if they vary. */
    static int width(DataType type) {
        return switch (type.kind()) {
            case VOID, SYMBOL, STRING, BLOB, ANY, ARRAY -> 0;
            case BOOL, CHAR -> 1;
            case SHORT -> 2;
            case INT, DATE, MONTH, TIME, MINUTE, SECOND, DATETIME, DATEHOUR, FLOAT, DECIMAL32 -> 4;
            case LONG, TIMESTAMP, NANOTIME, NANOTIMESTAMP, DOUBLE, DURATION, DECIMAL64 -> 8;
            case UUID, IPADDR, INT128, COMPLEX, POINT, DECIMAL128 -> 16;
        };
    }
}
