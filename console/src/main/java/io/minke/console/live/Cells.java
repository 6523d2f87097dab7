package io.minke.console.live;

import com.fasterxml.jackson.databind.node.ArrayNode;
import io.minke.columnar.Column;
import io.minke.columnar.DataType;
import io.minke.console.api.Json;
import java.util.List;
import java.util.stream.IntStream;

/** Cells as JSON. */
final class Cells {
    /** Beyond this, JavaScript would round an integer. */
    private static final long LARGEST_EXACT = 1L << 53;

    private Cells() {}

    static ArrayNode row(List<Column> columns, int row) {
        ArrayNode cells = Json.array();
        columns.forEach(column -> add(cells, column, row));
        return cells;
    }

    private static void add(ArrayNode cells, Column column, int row) {
        DataType type = column.type();
        if (type.isArray()) {
            Column elements = column.getArray(row);
            ArrayNode list = cells.addArray();
            IntStream.range(0, elements.size()).forEach(element -> add(list, elements, element));
        } else if (column.isNull(row)) {
            cells.addNull();
        } else if (type == DataType.BOOL) {
            cells.add(column.getLong(row) != 0);
        } else if (type == DataType.DOUBLE && Double.isFinite(column.getDouble(row))) {
            cells.add(column.getDouble(row));
        } else if (type == DataType.FLOAT && Double.isFinite(column.getDouble(row))) {
            cells.add((float) column.getDouble(row));
        } else if (type.isIntegral() && type != DataType.CHAR && Math.abs(column.getLong(row)) <= LARGEST_EXACT) {
            cells.add(column.getLong(row));
        } else {
            cells.add(column.getText(row));
        }
    }
}
