package io.minke.session;

import io.minke.columnar.Batch;
import io.minke.columnar.Column;
import io.minke.columnar.DataType;
import io.minke.columnar.Nulls;
import io.minke.columnar.Scalar;
import io.minke.language.value.DictionaryValue;
import io.minke.language.value.TableValue;
import io.minke.language.value.Value;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;

/** Builds a table with one row for each of some things, a column at a time. */
public final class Report<T> {
    private final Collection<T> things;
    private final List<String> names = new ArrayList<>();
    private final List<Column> columns = new ArrayList<>();

    public Report(Collection<T> things) {
        this.things = things;
    }

    public Report<T> text(String name, Function<T, String> value) {
        return with(
                name, Column.ofTexts(DataType.STRING, things.stream().map(value).toList()));
    }

    public Report<T> number(String name, ToLongFunction<T> value) {
        return with(
                name,
                Column.ofLongs(DataType.LONG, things.stream().mapToLong(value).toArray()));
    }

    public Report<T> integer(String name, ToIntFunction<T> value) {
        return with(
                name,
                Column.ofInts(DataType.INT, things.stream().mapToInt(value).toArray()));
    }

    public Report<T> real(String name, ToDoubleFunction<T> value) {
        return with(name, Column.ofDoubles(things.stream().mapToDouble(value).toArray()));
    }

    public Report<T> flag(String name, Predicate<T> value) {
        return with(
                name,
                Column.ofInts(
                        DataType.BOOL,
                        things.stream()
                                .mapToInt(thing -> value.test(thing) ? 1 : 0)
                                .toArray()));
    }

    /** In local time, as {@code now()} is. 0 stands for null. */
    public Report<T> time(String name, ToLongFunction<T> epochMillis) {
        long[] local = things.stream()
                .mapToLong(epochMillis)
                .map(millis -> millis == 0
                        ? Nulls.LONG
                        : millis
                                + 1000L
                                        * ZoneId.systemDefault()
                                                .getRules()
                                                .getOffset(Instant.ofEpochMilli(millis))
                                                .getTotalSeconds())
                .toArray();
        return with(name, Column.ofLongs(DataType.TIMESTAMP, local));
    }

    /** Several reports or figures, by name. */
    public static DictionaryValue dictionary(Map<String, Value> entries) {
        DictionaryValue dictionary = new DictionaryValue(DataType.STRING, null);
        entries.forEach((key, value) -> dictionary.put(Scalar.of(key), value));
        return dictionary;
    }

    private Report<T> with(String name, Column column) {
        names.add(name);
        columns.add(column);
        return this;
    }

    public TableValue build() {
        return Value.of(Batch.of(names, columns));
    }
}
