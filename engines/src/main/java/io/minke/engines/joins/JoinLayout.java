package io.minke.engines.joins;

import static java.util.Objects.requireNonNull;

import io.minke.columnar.Column;
import io.minke.columnar.DataType;
import io.minke.columnar.Field;
import io.minke.columnar.Schema;
import io.minke.engines.parts.EngineArguments;
import io.minke.engines.parts.Metric;
import io.minke.language.syntax.Expression;
import io.minke.language.syntax.Rewriting;
import io.minke.language.value.Arguments;
import io.minke.language.value.ScalarValue;
import io.minke.language.value.TupleValue;
import io.minke.language.value.Value;
import io.minke.language.value.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The one stream in which a join gets the rows of both inputs: a flag, the keys, the time, and then the columns that its
 * metrics name. A left and a right column of one type share a place. A graph stores such rows, so the rule must not change.
 */
final class JoinLayout {
    /** True for a row of the left input. */
    static final int FLAG = 0;

    /** A column of the input, as a metric sees it. */
    record Mention(Side side, int place, Field field) {}

    final JoinTables tables;
    final int[] keys;
    /** -1 if there is no time column. */
    final int time;
    /** They call each column by its side and name, as {@code left.price}. */
    final List<Metric> metrics;

    final List<Metric> writtenMetrics;
    final List<Mention> mentions = new ArrayList<>();
    final Schema schema;

    private final Arguments arguments;
    private final List<Field> fields = new ArrayList<>(List.of(new Field("is left", DataType.BOOL)));
    /** For each side, from a place to the column that fills it. */
    private final Map<Side, Map<Integer, Integer>> sources =
            Map.of(Side.LEFT, new HashMap<>(), Side.RIGHT, new HashMap<>());

    JoinLayout(Arguments arguments, JoinTables tables) {
        this.arguments = arguments;
        this.tables = tables;
        List<List<String>> keyNames = keyNames();
        keys = IntStream.range(0, keyNames.get(0).size())
                .map(key -> share(
                        "matchingColumn",
                        keyNames.get(0).get(key),
                        keyNames.get(1).get(key)))
                .toArray();
        time = arguments.gives("timeColumn") ? shareTime() : -1;
        writtenMetrics = Metric.listed(arguments, arguments.value("metrics"));
        metrics = writtenMetrics.stream()
                .map(metric -> new Metric(Rewriting.replace(metric.item(), this::qualified), metric.closure()))
                .toList();
        if (arguments.gives("rightTimeColumn")) {
            placeOf(Side.RIGHT, column(Side.RIGHT, arguments.text("rightTimeColumn")));
        }
        schema = new Schema(fields);
    }

    private List<List<String>> keyNames() {
        if (arguments.value("matchingColumn") instanceof TupleValue both
                && both.size() == 2
                && both.elements().stream().anyMatch(side -> !(side instanceof ScalarValue))) {
            List<List<String>> names = both.elements().stream().map(this::texts).toList();
            if (names.get(0).size() != names.get(1).size() || names.get(0).isEmpty()) {
                throw arguments.wrong("matchingColumn", "as many names for the right table as for the left");
            }
            return names;
        }
        List<String> names = arguments.texts("matchingColumn");
        if (names.isEmpty()) {
            throw arguments.wrong("matchingColumn", "at least one name");
        }
        return List.of(names, names);
    }

    private List<String> texts(Value names) {
        Column column = Values.asColumn(names)
                .filter(given -> given.type().isText())
                .orElseThrow(() ->
                        arguments.wrong("matchingColumn", "names, or a tuple of the left table's and the right's"));
        return IntStream.range(0, column.size()).mapToObj(column::getText).toList();
    }

    private int shareTime() {
        List<String> names = arguments.texts("timeColumn");
        if (names.isEmpty() || names.size() > 2) {
            throw arguments.wrong("timeColumn", "one name, or the left table's and the right's");
        }
        int place = share("timeColumn", names.get(0), names.get(names.size() - 1));
        DataType type = fields.get(place).type();
        if (!type.isTemporal() && !type.isIntegral()) {
            throw EngineArguments.refusal(
                    arguments,
                    "the timeColumn '" + names.get(0) + "' is " + type + ", which is not a date, a time or an integer");
        }
        return place;
    }

    private int share(String parameter, String leftName, String rightName) {
        int left = column(Side.LEFT, leftName);
        int right = column(Side.RIGHT, rightName);
        DataType type = tables.left().type(left);
        DataType other = tables.right().type(right);
        if (type != other && !(type.isText() && other.isText())) {
            throw EngineArguments.refusal(
                    arguments,
                    "the " + parameter + " '" + leftName + "' of the left table is " + type + ", but '" + rightName
                            + "' of the right is " + other + "; convert one of them first");
        }
        sourcesOf(Side.LEFT).put(fields.size(), left);
        sourcesOf(Side.RIGHT).put(fields.size(), right);
        return addPlace(type);
    }

    private int addPlace(DataType type) {
        fields.add(new Field("column " + fields.size(), type));
        return fields.size() - 1;
    }

    int column(Side side, String name) {
        Schema table = tables.schema(side);
        if (table.find(name) < 0) {
            throw EngineArguments.refusal(
                    arguments, "the " + side.word() + " table has no column '" + name + "'" + table.hintFor(name));
        }
        return table.find(name);
    }

    private Map<Integer, Integer> sourcesOf(Side side) {
        return requireNonNull(sources.get(side));
    }

    /** The column of an input that fills a place, or -1. */
    int sourceOf(Side side, int place) {
        return sourcesOf(side).getOrDefault(place, -1);
    }

    /** The name and type that a shared place has in an input. */
    Field fieldOf(Side side, int place) {
        return new Field(
                tables.schema(side).name(sourceOf(side, place)),
                fields.get(place).type());
    }

    /** Makes a place for a column that has none. */
    int placeOf(Side side, int column) {
        Map<Integer, Integer> taken = sourcesOf(side);
        DataType type = tables.schema(side).type(column);
        int place = IntStream.range(FLAG + 1, fields.size())
                .filter(candidate -> taken.containsKey(candidate)
                        ? sourceOf(side, candidate) == column
                        : fields.get(candidate).type() == type)
                .boxed()
                .min(Comparator.comparing(candidate -> !taken.containsKey(candidate)))
                .orElseGet(() -> addPlace(type));
        taken.put(place, column);
        return place;
    }

    private Optional<Expression> qualified(Expression part) {
        if (part instanceof Expression.Name name) {
            return Arrays.stream(Side.values())
                    .filter(side -> tables.schema(side).find(name.written()) >= 0)
                    .findFirst()
                    .map(side -> mention(part, side, name.written()));
        }
        return part instanceof Expression.Member member && member.target() instanceof Expression.Name table
                ? tables.named(table.name())
                        .map(side -> mention(part, side, member.member().written()))
                : Optional.empty();
    }

    private Expression mention(Expression part, Side side, String name) {
        int column = column(side, name);
        int place = placeOf(side, column);
        Mention mention = new Mention(
                side,
                place,
                new Field(
                        side.word() + "." + tables.schema(side).name(column),
                        fields.get(place).type()));
        if (!mentions.contains(mention)) {
            mentions.add(mention);
        }
        return new Expression.Name(part.span(), mention.field().name());
    }
}
