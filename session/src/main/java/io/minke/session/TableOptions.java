package io.minke.session;

import io.minke.language.value.Arguments;
import io.minke.language.value.Invocation;
import io.minke.language.value.PairValue;
import io.minke.language.value.Value;
import io.minke.planner.Columns;
import io.minke.proto.SourceSpec;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The parameters that sources, buffers and sinks share. */
public final class TableOptions {
    private static final String STORAGE =
            "[asyncWrite=true], [compress=true], [cacheSize], [retentionMinutes], [flushMode=0]";
    private static final String PURGE_BY_TIME = "[!cachePurgeTimeColumn], [!cachePurgeInterval], [!cacheRetentionTime]";
    static final String FOR_SINK = STORAGE + ", " + PURGE_BY_TIME;
    static final String FOR_SOURCE = STORAGE + ", [preCache], " + PURGE_BY_TIME;

    static final String FOR_REPLICATED = "raftGroup, cacheLimit, [retentionMinutes]";

    private static final long LEAST_CACHE_ROWS = 1000;

    /** Groups 0 and 1 hold the tables that name none, and checkpoints. */
    private static final int FIRST_GROUP = 2;

    private TableOptions() {}

    /** The table that {@code colNames} and {@code colTypes} declare. */
    static SourceSpec.Builder declared(String table, Arguments arguments) {
        return keyed(table, arguments).addAllColumns(Columns.specsOf(arguments.schema("colNames", "colTypes")));
    }

    /** As {@link #stored}, with the key and time columns if the function has them. */
    static SourceSpec.Builder keyed(String table, Arguments arguments) {
        return stored(table, arguments)
                .addAllKeyColumns(columnsIn(arguments, "keyColumn"))
                .addAllTimeColumns(columnsIn(arguments, "timeColumn"));
    }

    private static List<String> columnsIn(Arguments arguments, String parameter) {
        if (!arguments.takes(parameter)) {
            return List.of();
        }
        List<String> columns = arguments.texts(parameter);
        if (columns.isEmpty()) {
            throw arguments.wrong(parameter, "the name of at least one column");
        }
        return columns;
    }

    /** How a table is kept, by whichever of these parameters the function has. */
    public static SourceSpec.Builder stored(String table, Arguments arguments) {
        checkHints(arguments);
        SourceSpec.Builder spec = SourceSpec.newBuilder().setTable(table);
        if (arguments.has("retentionMinutes")) {
            spec.setRetentionMinutes(arguments.integer("retentionMinutes", 1, Integer.MAX_VALUE));
        }
        if (arguments.takes("raftGroup")) {
            spec.setRaftGroup(arguments.integer("raftGroup", FIRST_GROUP, Integer.MAX_VALUE));
            int rows =
                    arguments.integer(arguments.takes("cacheLimit") ? "cacheLimit" : "cacheSize", 1, Integer.MAX_VALUE);
            spec.setCacheSize(Math.max(LEAST_CACHE_ROWS, rows));
        } else if (arguments.gives("cacheSize")) {
            int rows = arguments.integer("cacheSize", 0, Integer.MAX_VALUE);
            spec.setCacheSize(rows == 0 ? 0 : Math.max(LEAST_CACHE_ROWS, rows));
        }
        return spec;
    }

    private static void checkHints(Arguments arguments) {
        if (arguments.takes("flushMode")) {
            arguments.bool(arguments.takes("asyncWrite") ? "asyncWrite" : "asynWrite");
            arguments.bool("compress");
            arguments.integer("flushMode", 0, 1);
        }
        if (arguments.gives("preCache")) {
            arguments.integer("preCache", 0, Integer.MAX_VALUE);
        }
    }

    /** The capacity stands before the columns, and may be left out without leaving a gap. */
    static Arguments withCapacityInPlace(Arguments given) {
        int position = given.signature().indexOf("capacity");
        Invocation call = given.invocation();
        Value there = position < call.positional().size() ? call.positional().get(position) : null;
        Arguments arguments = given;
        if (there != null && !(there instanceof PairValue)) {
            List<@Nullable Value> shifted = new ArrayList<>(call.positional());
            shifted.add(position, null);
            arguments = new Arguments(
                    given.signature(), new Invocation(shifted, call.named(), List.of(), call.span()), given.context());
        }
        if (arguments.has("capacity")) {
            PairValue capacity = arguments.pair("capacity");
            if (!capacity.type().isIntegral()
                    || capacity.first().asLong() < 0
                    || capacity.second().asLong() != 0) {
                throw arguments.wrong("capacity", "a pair such as 1000:0, since a stream table starts with no rows");
            }
        }
        return arguments;
    }
}
