package io.minke.columnar;

import io.minke.columnar.limits.Allowance;

/** The kind of array behind a column. Types share so few that a kernel needs at most three loops. */
public enum Storage {
    INT(4),
    LONG(8),
    DOUBLE(8),
    TEXT(4),
    /** Values that never change, with Java's null for a null. */
    OBJECT(4);

    private final int bytes;

    Storage(int bytes) {
        this.bytes = bytes;
    }

    /** The size of one element of the array. */
    public int bytes() {
        return bytes;
    }

    public Object newArray(int length) {
        Object array = switch (this) {
            case INT -> new int[length];
            case LONG -> new long[length];
            case DOUBLE -> new double[length];
            case TEXT -> new String[length];
            case OBJECT -> new Object[length];
        };
        if ((long) length * bytes >= Allowance.LARGE_BYTES) {
            Allowance.current().count((long) length * bytes);
        }
        return array;
    }
}
