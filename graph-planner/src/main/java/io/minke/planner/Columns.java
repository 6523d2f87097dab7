package io.minke.planner;

import io.minke.columnar.DataException;
import io.minke.columnar.DataType;
import io.minke.columnar.Field;
import io.minke.columnar.Schema;
import io.minke.columnar.limits.Limit;
import io.minke.proto.ColumnSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Schemas as graphs spell them. */
public final class Columns {
    private Columns() {}

    public static List<ColumnSpec> specsOf(Schema schema) {
        List<ColumnSpec> specs = new ArrayList<>();
        for (Field field : schema.fields()) {
            specs.add(ColumnSpec.newBuilder()
                    .setName(field.name())
                    .setType(field.type().name())
                    .build());
        }
        return specs;
    }

    static Schema schemaOf(List<ColumnSpec> specs) {
        List<Field> fields = new ArrayList<>();
        for (ColumnSpec spec : specs) {
            DataType type = DataType.named(spec.getType())
                    .filter(named -> named != DataType.VOID && named != DataType.DURATION && named != DataType.ANY)
                    .orElseThrow(() -> new DataException(
                            "column '" + spec.getName() + "' cannot be of type '" + spec.getType() + "'"));
            fields.add(new Field(spec.getName(), type));
        }
        return new Schema(fields);
    }

    static void requireFewEnough(String table, Schema schema) {
        if (schema.size() > Limit.COLUMNS.value()) {
            throw new DataException("a table has at most " + Limit.COLUMNS.value() + " columns"
                    + Limit.COLUMNS.setting() + ", and " + table + " would have " + schema.size());
        }
    }

    /** The first way in which a table's columns are not those that a graph wants of it. */
    static Optional<String> difference(Schema existing, Schema wanted) {
        for (int column = 0; column < Math.min(existing.size(), wanted.size()); column++) {
            if (existing.type(column) != wanted.type(column) || existing.find(wanted.name(column)) != column) {
                return Optional.of("its column " + (column + 1) + " is " + describe(existing, column)
                        + ", where this graph has " + describe(wanted, column));
            }
        }
        return existing.size() == wanted.size()
                ? Optional.empty()
                : Optional.of("it has " + existing.size() + " columns, where this graph has " + wanted.size());
    }

    private static String describe(Schema schema, int column) {
        return schema.name(column) + " " + schema.type(column);
    }
}
