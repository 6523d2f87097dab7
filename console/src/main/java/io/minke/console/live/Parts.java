package io.minke.console.live;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.minke.client.wire.TableMethods;
import io.minke.columnar.Batch;
import io.minke.columnar.Column;
import io.minke.console.api.Json;
import io.minke.proto.MatrixShape;
import io.minke.proto.ValueHead;
import io.minke.proto.ValuePart;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Turns the parts of values into JSON, until it has made so many cells. */
final class Parts {
    /** A head, or a line of text, costs as much as this many cells. */
    private static final int CELLS_FOR_A_HEAD = 20;

    private static final int BYTES_FOR_A_CELL = 16;

    private long cellsLeft;

    Parts(long mostCells) {
        cellsLeft = mostCells;
    }

    /** Whether some output has been left out. */
    boolean isSpent() {
        return cellsLeft < 0;
    }

    /** False if there is no room for a text of so many characters, or for anything after it. */
    boolean spend(int characters) {
        cellsLeft -= CELLS_FOR_A_HEAD + characters / BYTES_FOR_A_CELL;
        return !isSpent();
    }

    /** Adds as many as there is room for. */
    void addTo(ArrayNode json, List<ValuePart> parts) {
        for (ValuePart part : parts) {
            if (part.hasHead() && spend(part.getSerializedSize())) {
                describe(part.getHead(), json.addObject());
            } else if (!isSpent()) {
                addRows(TableMethods.decode(part.getRows()), json.addObject().putArray("rows"));
            }
        }
    }

    private void addRows(Batch batch, ArrayNode rows) {
        List<Column> columns = IntStream.range(0, batch.schema().size())
                .mapToObj(batch::column)
                .toList();
        long cost = Math.max(columns.size(), batch.byteSize() / BYTES_FOR_A_CELL / Math.max(1, batch.rowCount()));
        for (int row = 0; row < batch.rowCount() && (cellsLeft -= cost) >= 0; row++) {
            rows.add(Cells.row(columns, row));
        }
    }

    private static void describe(ValueHead head, ObjectNode json) {
        json.put("form", head.getForm().name().substring("FORM_".length()).toLowerCase(Locale.ROOT));
        json.put("rowCount", head.getRowCount());
        ArrayNode columns = json.putArray("columns");
        head.getColumnsList()
                .forEach(column ->
                        columns.addObject().put("name", column.getName()).put("type", column.getType()));
        if (head.hasMatrix()) {
            MatrixShape shape = head.getMatrix();
            json.putObject("matrix")
                    .put("rows", shape.getRows())
                    .put("columns", shape.getColumns())
                    .put("hasRowLabels", shape.getHasRowLabels())
                    .put("hasColumnLabels", shape.getHasColumnLabels());
        }
        if (!head.getDisplay().isEmpty()) {
            json.put("display", head.getDisplay());
        }
        if (!head.getChart().isEmpty()) {
            json.set("chart", Json.read(head.getChart()));
        }
    }
}
