package io.minke.columnar;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** Some rows of a table, as columns of one length. */
public final class Batch {
    private final Schema schema;
    private final Column[] columns;
    private final int rowCount;

    /** Takes over the array. */
    public Batch(Schema schema, Column[] columns) {
        if (columns.length != schema.size()) {
            throw new IllegalArgumentException(columns.length + " columns for " + schema);
        }
        this.schema = schema;
        this.columns = columns;
        this.rowCount = columns.length == 0 ? 0 : columns[0].size();
        for (int index = 0; index < columns.length; index++) {
            if (columns[index].type() != schema.type(index)) {
                throw new IllegalArgumentException(
                        columns[index].type() + " for column " + schema.fields().get(index));
            }
            if (columns[index].size() != rowCount) {
                throw new DataException("column '" + schema.name(index) + "' has " + columns[index].size()
                        + " rows, but '" + schema.name(0) + "' has " + rowCount);
            }
        }
    }

    public static Batch of(List<String> names, List<Column> columns) {
        List<Field> fields = new ArrayList<>();
        for (int index = 0; index < names.size(); index++) {
            fields.add(new Field(names.get(index), columns.get(index).type()));
        }
        return new Batch(new Schema(fields), columns.toArray(new Column[0]));
    }

    /** A batch whose column {@code i} is {@code columnAt.apply(i)}. */
    public static Batch generate(Schema schema, IntFunction<Column> columnAt) {
        Column[] columns = new Column[schema.size()];
        for (int index = 0; index < columns.length; index++) {
            columns[index] = columnAt.apply(index);
        }
        return new Batch(schema, columns);
    }

    public static Batch empty(Schema schema) {
        return generate(schema, index -> Column.empty(schema.type(index)));
    }

    public static Batch concat(Schema schema, List<Batch> parts) {
        return generate(schema, index -> {
            List<Column> pieces = new ArrayList<>();
            for (Batch part : parts) {
                pieces.add(part.column(index));
            }
            return Column.concat(schema.type(index), pieces);
        });
    }

    public Schema schema() {
        return schema;
    }

    public int rowCount() {
        return rowCount;
    }

    public Column column(int index) {
        return columns[index];
    }

    public Column column(String name) {
        return columns[schema.indexOf(name)];
    }

    public Batch slice(int from, int to) {
        return from == 0 && to == rowCount ? this : generate(schema, index -> columns[index].slice(from, to));
    }

    public Batch gather(int[] rows, int count) {
        return generate(schema, index -> columns[index].gather(rows, count));
    }

    public long byteSize() {
        long bytes = 0;
        for (Column column : columns) {
            bytes += column.byteSize();
        }
        return bytes;
    }
}
