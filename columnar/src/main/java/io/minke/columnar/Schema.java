package io.minke.columnar;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The columns of a table, in order. Names are unique, ignoring letter case. */
public final class Schema {
    public static final int MAX_COLUMNS = 32_768;

    private final List<Field> fields;
    private final DataType[] types;
    private final Map<String, Integer> indexes = new HashMap<>();

    public Schema(List<Field> fields) {
        if (fields.size() > MAX_COLUMNS) {
            throw new DataException("a table has at most " + MAX_COLUMNS + " columns, not " + fields.size());
        }
        this.fields = List.copyOf(fields);
        this.types = new DataType[fields.size()];
        for (Field field : fields) {
            types[indexes.size()] = field.type();
            if (field.name().isEmpty()) {
                throw new DataException("column " + (indexes.size() + 1) + " has no name");
            }
            if (indexes.put(field.name().toLowerCase(Locale.ROOT), indexes.size()) != null) {
                throw new DataException(
                        "two columns are named '" + field.name() + "' (letter case does not count); rename one");
            }
        }
    }

    public static Schema of(Field... fields) {
        return new Schema(List.of(fields));
    }

    public List<Field> fields() {
        return fields;
    }

    public int size() {
        return types.length;
    }

    public String name(int column) {
        return fields.get(column).name();
    }

    public DataType type(int column) {
        return types[column];
    }

    public List<String> names() {
        List<String> names = new ArrayList<>();
        for (Field field : fields) {
            names.add(field.name());
        }
        return names;
    }

    /** The index of a column, or -1. */
    public int find(String name) {
        return indexes.getOrDefault(name.toLowerCase(Locale.ROOT), -1);
    }

    /** The index of a column that must exist. */
    public int indexOf(String name) {
        int index = find(name);
        if (index < 0) {
            throw new DataException("there is no column '" + name + "'" + hintFor(name));
        }
        return index;
    }

    /** What to say after "no column": the nearest name, or else the names that there are. */
    public String hintFor(String name) {
        String hint = Spelling.hint(name, names());
        if (!hint.isEmpty()) {
            return hint;
        }
        int shown = Math.min(size(), 20);
        return "; the columns are " + String.join(", ", names().subList(0, shown)) + (shown < size() ? ", ..." : "");
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Schema that && fields.equals(that.fields);
    }

    @Override
    public int hashCode() {
        return fields.hashCode();
    }

    @Override
    public String toString() {
        return fields.toString();
    }
}
