package io.minke.engines.parts;

import io.minke.columnar.DataException;
import io.minke.columnar.Field;
import io.minke.columnar.Schema;
import io.minke.language.value.Arguments;
import io.minke.language.value.TableValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** What is read alike from the arguments of every kind of engine, whichever of its signatures was called. */
public final class EngineArguments {
    private EngineArguments() {}

    /** DolphinDB spells one parameter in two ways. */
    public static String nameIn(Arguments arguments, String parameter) {
        return parameter.equals("keyPurgeFreqInSecond") && !arguments.takes(parameter)
                ? "keyPurgeFreqInSec"
                : parameter;
    }

    /** Where an output table names the columns, two results may have one name. */
    public static Schema outputSchema(Arguments arguments, List<Field> fields) {
        if (!arguments.takes("outputTable")) {
            return new Schema(fields);
        }
        Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        List<Field> distinct = new ArrayList<>();
        for (Field field : fields) {
            String name = field.name();
            while (!taken.add(name)) {
                name += "_" + distinct.size();
            }
            distinct.add(new Field(name, field.type()));
        }
        return new Schema(distinct);
    }

    /** The output of an engine with windows. */
    public static Schema outputSchema(Arguments arguments, RowTimes times, KeyColumns keys, List<Field> results) {
        return outputSchema(
                arguments,
                Stream.of(List.of(times.field()), keys.fields(), results)
                        .flatMap(List::stream)
                        .toList());
    }

    /** Checks the tuning hints. State grows by pages, old rows go at once, and threads come from {@code parallelize}. */
    public static void checkHints(Arguments arguments) {
        for (String hint : List.of("garbageSize", "keyCapacity", "parallelism")) {
            if (arguments.gives(hint)) {
                arguments.integer(hint, 1, hint.equals("parallelism") ? 63 : Integer.MAX_VALUE);
            }
        }
    }

    public static DataException refusal(Arguments arguments, String problem) {
        return new DataException(arguments.signature().name() + ": " + problem);
    }

    /**
     * The output table's columns, if the call has a table, without those that the host fills with timings.
     *
     * @param leading how many columns come before the timings
     */
    public static List<Field> declaredColumns(Arguments arguments, int leading, int timings) {
        if (!arguments.gives("outputTable") || !(arguments.value("outputTable") instanceof TableValue table)) {
            return List.of();
        }
        List<Field> fields = new ArrayList<>(table.schema().fields());
        if (arguments.gives("outputElapsedMicroseconds")
                && arguments.bool("outputElapsedMicroseconds")
                && fields.size() >= leading + timings) {
            fields.subList(leading, leading + timings).clear();
        }
        return fields;
    }
}
