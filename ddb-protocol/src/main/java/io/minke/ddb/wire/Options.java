package io.minke.ddb.wire;

import java.util.Optional;

/**
 * What the first line of a request says of how to serve it.
 *
 * @param takesPrints whether the client reads what the script prints
 * @param fetchSize the rows of each block of a table, or 0 to have it whole
 */
public record Options(boolean takesPrints, long flags, int priority, int parallelism, int fetchSize) {
    private static final int ASYNCHRONOUS = 1 << 2;
    private static final int CLEAR_MEMORY = 1 << 4;
    private static final int COMPRESS = 1 << 6;
    private static final int OTHER_LANGUAGE = 3 << 11;
    private static final int OTHER_SQL = 15 << 19;
    private static final int NO_DECIMALS = 1 << 23;
    private static final int LEAST_FETCH_SIZE = 8192;

    /** {@code text} has the flags, whether it can be cancelled, the priority, the parallelism, a job and the fetch size. */
    static Options parse(boolean takesPrints, String text) {
        String[] fields = text.split("_", -1);
        return new Options(
                takesPrints, number(fields, 0, 18), (int) number(fields, 2, 9), (int) number(fields, 3, 9), (int)
                        Math.min(Integer.MAX_VALUE, number(fields, 5, 10)));
    }

    private static long number(String[] fields, int index, int mostDigits) {
        String field = index < fields.length ? fields[index] : "";
        if (field.length() > mostDigits || !field.chars().allMatch(digit -> digit >= '0' && digit <= '9')) {
            throw new MalformedException("option " + (index + 1) + " of the request is not a number in its range");
        }
        return field.isEmpty() ? 0 : Long.parseLong(field);
    }

    /** The client reads no reply. */
    public boolean isAsynchronous() {
        return (flags & ASYNCHRONOUS) != 0;
    }

    /** The variables that the request makes are to go when it ends. */
    public boolean clearsMemory() {
        return (flags & CLEAR_MEMORY) != 0;
    }

    public boolean compresses() {
        return (flags & COMPRESS) != 0;
    }

    /** Of an option that would change the result. A client that asks for pickle or Arrow also reads the plain format. */
    Optional<String> refusal() {
        if ((flags & OTHER_LANGUAGE) != 0) {
            return Optional.of("Minke has no parser for Python or kdb+; leave out the option python, kdb or parser");
        } else if ((flags & OTHER_SQL) != 0) {
            return Optional.of("Minke has only DolphinDB's dialect of SQL; leave out the option sqlStd");
        } else if ((flags & NO_DECIMALS) != 0) {
            return Optional.of("Minke does not support disableDecimal; convert the column with double(...)");
        } else if (fetchSize > 0 && fetchSize < LEAST_FETCH_SIZE) {
            return Optional.of("fetchSize must be at least " + LEAST_FETCH_SIZE + ", but it is " + fetchSize);
        }
        return Optional.empty();
    }
}
