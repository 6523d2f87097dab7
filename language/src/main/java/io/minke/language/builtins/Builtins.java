package io.minke.language.builtins;

import io.minke.columnar.DataType;
import io.minke.columnar.Scalar;
import io.minke.functions.ColumnFunction;
import io.minke.functions.Functions;
import io.minke.language.builtins.higher.HigherOrder;
import io.minke.language.builtins.metacode.MetacodeBuiltins;
import io.minke.language.builtins.metacode.QueryBuilders;
import io.minke.language.builtins.series.SeriesBuiltins;
import io.minke.language.builtins.shapes.Matrices;
import io.minke.language.builtins.shapes.Reshaping;
import io.minke.language.builtins.shapes.RowCalls;
import io.minke.language.builtins.tables.TableBuiltins;
import io.minke.language.builtins.vectors.VectorBuiltins;
import io.minke.language.value.Builtin;
import io.minke.language.value.Types;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The registry of the language's own functions and constants. */
public final class Builtins {
    /** In the order of their numbers. */
    public static final List<String> KEPT_DUPLICATES = List.of("ALL", "LAST", "FIRST");

    /** Each stands for its position. */
    public static final List<String> PARTITION_TYPES = List.of("SEQ", "VALUE", "RANGE", "LIST", "COMPO", "HASH");
    /** Each stands for its position. */
    public static final List<String> CHART_TYPES =
            List.of("AREA", "BAR", "COLUMN", "HISTOGRAM", "LINE", "PIE", "SCATTER", "TREND", "KLINE", "SURFACE");
    /** A class of its own, so that a script that only calculates does not load these. */
    private static final class Structural {
        static final Map<String, Builtin> BY_NAME = new TreeMap<>();

        static {
            for (List<Builtin> family : List.of(
                    Construction.builtins(),
                    IndexFunction.builtins(),
                    Dictionaries.builtins(),
                    Inspection.builtins(),
                    Effects.builtins(),
                    Variables.builtins(),
                    Help.builtins(),
                    HigherOrder.builtins(),
                    SeriesBuiltins.builtins(),
                    TableBuiltins.builtins(),
                    MetacodeBuiltins.builtins(),
                    VectorBuiltins.builtins(),
                    Types.builtins(),
                    Casting.builtins(),
                    Matrices.builtins(),
                    Reshaping.builtins(),
                    RowCalls.builtins())) {
                family.forEach(builtin -> BY_NAME.put(builtin.name(), builtin));
            }
        }
    }

    private Builtins() {}

    /** A column function or a structural one. */
    public static Optional<Builtin> find(String written) {
        String name = unqualified(written);
        Optional<ColumnFunction> function = Functions.find(name);
        return function.isPresent()
                ? Optional.of(ColumnCall.builtin(function.get()))
                : Optional.ofNullable(Structural.BY_NAME.get(name));
    }

    /** {@code ::name} is the built-in, even where a script or a module has a function of that name. */
    public static String unqualified(String name) {
        return name.startsWith("::") ? name.substring(2) : name;
    }

    static Optional<SpecialForm> specialForm(String name) {
        if (RowCalls.isRowFunction(name)) {
            return Optional.of(RowCalls::apply);
        }
        Optional<SpecialForm> form = SeriesBuiltins.specialForm(name);
        form = form.isPresent() ? form : VectorBuiltins.specialForm(name);
        return form.isPresent() ? form : TableBuiltins.specialForm(name);
    }

    /** The built-ins that are not column functions, by name. */
    public static List<Builtin> structural() {
        return List.copyOf(Structural.BY_NAME.values());
    }

    /** Every built-in, by name. */
    public static List<Builtin> all() {
        List<Builtin> all = new ArrayList<>(structural());
        Functions.all().forEach(function -> all.add(ColumnCall.builtin(function)));
        all.sort(Comparator.comparing(Builtin::name));
        return all;
    }

    /** {@code pi}, {@code e}, and the names of types, which stand for their numbers. */
    public static Optional<Scalar> constant(String name) {
        for (DataType type : DataType.plain()) {
            if (type.name().equals(name)) {
                return Optional.of(Scalar.of(type.code()));
            }
        }
        return switch (name) {
            case "ANY" -> Optional.of(Scalar.of(Types.ANY));
            case "SEQ", "VALUE", "RANGE", "LIST", "COMPO", "HASH" ->
                Optional.of(Scalar.of(PARTITION_TYPES.indexOf(name)));
            case "AREA", "BAR", "COLUMN", "LINE", "PIE", "SCATTER", "SURFACE" ->
                Optional.of(Scalar.of(CHART_TYPES.indexOf(name)));
            case "ALL", "LAST", "FIRST" -> Optional.of(Scalar.of(KEPT_DUPLICATES.indexOf(name)));
            case "pi" -> Optional.of(Scalar.of(Math.PI));
            case "e" -> Optional.of(Scalar.of(Math.E));
            default ->
                name.startsWith("HINT_")
                        ? QueryBuilders.hint(name)
                        : name.contains("_") ? AccessTypes.constant(name) : VectorBuiltins.constant(name);
        };
    }
}
