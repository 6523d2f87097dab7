package io.minke.columnar;

import java.util.Optional;

/** The unit of a DURATION such as {@code 5m}. A duration is stored as its amount times 256 plus its unit's code. */
public enum DurationUnit {
    NANOSECOND(0, "ns", 1),
    MICROSECOND(1, "us", 1_000),
    MILLISECOND(2, "ms", 1_000_000),
    SECOND(3, "s", 1_000_000_000),
    MINUTE(4, "m", 60_000_000_000L),
    HOUR(5, "H", 3_600_000_000_000L),
    DAY(6, "d", 86_400_000_000_000L),
    WEEK(7, "w", 604_800_000_000_000L),
    MONTH(8, "M", 0),
    YEAR(9, "y", 0),
    BUSINESS_DAY(10, "B", 0);

    private final int code;
    private final String suffix;
    private final long nanos;

    DurationUnit(int code, String suffix, long nanos) {
        this.code = code;
        this.suffix = suffix;
        this.nanos = nanos;
    }

    public static Optional<DurationUnit> withSuffix(String suffix) {
        for (DurationUnit unit : values()) {
            if (unit.suffix.equals(suffix)) {
                return Optional.of(unit);
            }
        }
        return Optional.empty();
    }

    public static DurationUnit of(long duration) {
        for (DurationUnit unit : values()) {
            if (unit.code == (duration & 0xff)) {
                return unit;
            }
        }
        throw new DataException("a DURATION has an unknown unit");
    }

    static boolean hasUnit(long duration) {
        return (duration & 0xff) <= BUSINESS_DAY.code;
    }

    public static long amountOf(long duration) {
        return duration >> 8;
    }

    public long duration(int amount) {
        return ((long) amount << 8) | code;
    }

    public String suffix() {
        return suffix;
    }

    /** The length of the unit, or 0 if it depends on the calendar. */
    public long nanos() {
        return nanos;
    }
}
