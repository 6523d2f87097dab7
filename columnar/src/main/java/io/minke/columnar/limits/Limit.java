package io.minke.columnar.limits;

import io.minke.columnar.DataException;
import io.minke.columnar.Schema;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A limit of this process. It is set as the process starts, and {@code docs/limits.md} lists them all. */
public enum Limit {
    SCRIPT_SIZE(Unit.BYTES, 16 << 20, 1 << 20, 60 << 20, "The size of a script or a module."),
    NESTING(Unit.COUNT, 100, 20, 1000, "Brackets open at once; ten times as many operations may be chained."),
    CALL_DEPTH(Unit.COUNT, 256, 16, 100_000, "Calls in progress at once."),
    QUERY_MEMORY(
            Unit.BYTES,
            Long.MAX_VALUE,
            16 << 20,
            Long.MAX_VALUE,
            "What one statement or call holds. Default: a third of the heap."),
    GRAPH_STATE(Unit.BYTES, Long.MAX_VALUE, 1 << 20, Long.MAX_VALUE, "One graph's state on this node. Default: none."),
    NODE_STATE(
            Unit.BYTES,
            Limit.UNSET,
            1 << 20,
            Long.MAX_VALUE,
            "The state of all graphs on this node. Default: a third of the heap."),
    FUNCTION_SECONDS(Unit.COUNT, 30, 1, 86_400, "The time of one call of a graph's function."),
    FUNCTION_STEPS(
            Unit.COUNT,
            10_000_000,
            100_000,
            1_000_000_000_000L,
            "Statements and calls in one call of a graph's function."),
    COLUMNS(Unit.COUNT, Schema.MAX_COLUMNS, 1, Schema.MAX_COLUMNS, "Columns of a new table in the cluster."),
    PARALLELISM(Unit.COUNT, 256, 1, 256, "Branches of a parallelize."),
    MESSAGE_SIZE(Unit.BYTES, 64 << 20, 64 << 20, 1 << 30, "One gRPC message to this node."),
    CONNECTIONS(Unit.COUNT, 4096, 1, 1_000_000, "Connections to the gRPC port, those of other nodes included."),
    HTTP_CONNECTIONS(Unit.COUNT, 512, 1, 100_000, "Connections to the HTTP port."),
    CONSOLE_PANELS(Unit.COUNT, 512, 1, 10_000, "Live panels and editors of the console, over all its users."),
    CONSOLE_TABLES(Unit.COUNT, 32, 1, 10_000, "Tables that the console follows, counted once for each login."),
    DDB_CONNECTIONS(Unit.COUNT, 1024, 1, 100_000, "Connections of DolphinDB's clients."),
    DDB_MEMORY(
            Unit.BYTES,
            Long.MAX_VALUE,
            1 << 20,
            Long.MAX_VALUE,
            "The requests of DolphinDB's clients that are being served. Default: a quarter of the heap.");

    /** The value of a limit on memory that is off, so that nothing is counted for it. */
    public static final long NONE = Long.MAX_VALUE;

    /** That of {@link #NODE_STATE} in a process that is no server, unless it is given. */
    public static final long UNSET = 0;

    private enum Unit {
        COUNT,
        BYTES
    }

    private final Unit unit;
    private final long least;
    private final long most;
    private final String meaning;

    @SuppressWarnings("ImmutableEnumChecker") // Threading it through would touch every reader of scripts and graphs.
    private volatile long value;

    Limit(Unit unit, long usual, long least, long most, String meaning) {
        this.unit = unit;
        this.value = usual;
        this.least = least;
        this.most = most;
        this.meaning = meaning;
    }

    public long value() {
        return value;
    }

    public void set(long limit) {
        value = limit;
    }

    public String option() {
        return "--max-" + name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public String variable() {
        return "MINKE_MAX_" + name();
    }

    public boolean isSize() {
        return unit == Unit.BYTES;
    }

    public String help() {
        return most == NONE ? meaning : meaning + " Default: " + spelled(value) + ".";
    }

    /** The end of a refusal, which says what sets this. */
    public String setting() {
        return " (" + option() + " or " + variable() + ")";
    }

    /** The value that a user's text stands for, which must be in range. */
    public long parse(String text) {
        if (most == NONE && text.equalsIgnoreCase("none")) {
            return NONE;
        }
        Matcher parts = Pattern.compile(isSize() ? "(\\d{1,6}) ?([MGT])B?" : "(\\d{1,18})")
                .matcher(text.toUpperCase(Locale.ROOT));
        long parsed = !parts.matches()
                ? -1
                : Long.parseLong(parts.group(1)) << (isSize() ? 20 + 10 * "MGT".indexOf(parts.group(2)) : 0);
        if (parsed < least || parsed > most) {
            throw new DataException("'" + text + "' is not " + (isSize() ? "a size" : "a number")
                    + (most == NONE
                            ? " of " + spelled(least) + " or more, or none"
                            : " from " + spelled(least) + " to " + spelled(most)));
        }
        return parsed;
    }

    private String spelled(long amount) {
        return isSize() ? (amount >> 20) + "MB" : Long.toString(amount);
    }

    /** Fails with a {@link DataException} if a value is not one that its limit takes. */
    public static void applyEnvironment(Map<String, String> environment) {
        for (Limit limit : values()) {
            String text = environment.getOrDefault(limit.variable(), "");
            try {
                if (!text.isEmpty()) {
                    limit.set(limit.parse(text));
                }
            } catch (DataException wrong) {
                throw new DataException("in " + limit.variable() + ": " + wrong.getMessage());
            }
        }
    }
}
