package io.minke.engines.parts;

import io.minke.columnar.Batch;
import io.minke.columnar.Column;
import io.minke.columnar.Field;
import io.minke.columnar.Schema;
import io.minke.columnar.SymbolDictionary;
import io.minke.columnar.keys.KeyTable;
import io.minke.language.builtins.Runs;
import io.minke.language.builtins.Sorting;
import io.minke.language.value.Arguments;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The columns that an engine groups by, and the table of their values. */
public final class KeyColumns {
    private final Schema input;
    private final int[] columns;
    private final KeyTable table;

    public KeyColumns(Arguments arguments, Schema input) {
        this.input = input;
        this.columns = named(arguments, "keyColumn", input);
        this.table = new KeyTable(fields().stream().map(Field::type).toList(), new SymbolDictionary());
    }

    /** The columns that an optional argument names. */
    public static int[] named(Arguments arguments, String parameter, Schema input) {
        List<String> names = arguments.has(parameter) ? arguments.texts(parameter) : List.of();
        return names.stream().mapToInt(input::indexOf).toArray();
    }

    public KeyTable table() {
        return table;
    }

    public int[] columns() {
        return columns;
    }

    public List<Field> fields() {
        return Arrays.stream(columns).mapToObj(input.fields()::get).toList();
    }

    /** Where an input column is in an output that starts with a time and the keys, or -1. */
    public int placeAfterTime(int inputColumn) {
        int key = Arrays.stream(columns).boxed().toList().indexOf(inputColumn);
        return key < 0 ? -1 : 1 + key;
    }

    public void lookUp(Batch block, int[] slots) {
        table.lookUp(block, columns, slots);
    }

    /** The keys of the first {@code count} of these slots. */
    public List<Column> values(int[] slots, int count) {
        return IntStream.range(0, columns.length)
                .mapToObj(key -> table.keyColumn(key, slots, count))
                .toList();
    }

    /** These slots in the order of their keys' values, which is the same wherever the keys are kept. */
    public int[] sorted(int[] slots) {
        return columns.length == 0 || slots.length < 2
                ? slots
                : Runs.pick(slots, Sorting.order(Sorting.ascending(values(slots, slots.length))));
    }

    /** For a message: "a row of sym AAPL". */
    public String describe(Batch block, int row) {
        return columns.length == 0
                ? "a row"
                : Arrays.stream(columns)
                        .mapToObj(column ->
                                input.name(column) + " " + block.column(column).getText(row))
                        .collect(Collectors.joining(", ", "a row of ", ""));
    }

    public Optional<String> obstacleToSplitting(int column) {
        if (Arrays.stream(columns).anyMatch(key -> key == column)) {
            return Optional.empty();
        }
        return Optional.of(
                column < 0
                        ? "its input no longer has that column"
                        : "its keyColumn does not include " + input.name(column));
    }
}
