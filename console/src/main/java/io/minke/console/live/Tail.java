package io.minke.console.live;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.minke.client.wire.Schemas;
import io.minke.columnar.Batch;
import io.minke.columnar.Column;
import io.minke.columnar.Schema;
import io.minke.console.api.DashboardFormat;
import io.minke.console.api.Fields;
import io.minke.console.api.Json;
import io.minke.console.api.Visitor;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** The newest rows of a stream table that pass a filter. Each update has those that the tab has not been sent. */
final class Tail implements Source {
    private static final int MAX_CELLS = 100_000;

    private final Visitor visitor;
    private final Feeds feeds;
    private final String table;
    private final List<String> columns;
    private final Map<String, String> where;
    private final int mostRows;
    private @Nullable Feed feed;
    private Feed.@Nullable Window seen;
    /** Rows that went by unread since the last update, and so may have passed the filter. */
    private long unread;

    Tail(Fields request, Visitor visitor, Feeds feeds) {
        request.allow("a tail", List.of("type", "id", "table", "columns", "where", "rows"));
        this.visitor = visitor;
        this.feeds = feeds;
        table = request.text("table");
        columns = request.texts("columns", DashboardFormat.MAX_COLUMNS + 1);
        where = request.textsByName("where");
        mostRows = request.integer("rows", 1, DashboardFormat.MAX_ROWS, 100);
    }

    @Override
    public ObjectNode next() throws InterruptedException {
        feed = feed == null ? feeds.open(visitor, table) : feed;
        while (true) {
            Feed.Window before = seen;
            seen = null;
            Feed.Window window = feed.after(before);
            boolean fresh =
                    before == null || before.table().getId() != window.table().getId() || before.end() > window.end();
            unread = 0;
            ObjectNode update =
                    update(window, fresh ? -1 : requireNonNull(before).end());
            seen = window;
            if (fresh || unread > 0 || !update.path("rows").isEmpty()) {
                return update.put("fresh", fresh).put("unread", unread).put("endOffset", window.end());
            }
        }
    }

    /** Goes back from the end, until it has enough rows or comes to {@code from}. */
    private ObjectNode update(Feed.Window window, long from) {
        Schema schema = Schemas.of(window.table().getColumnsList());
        List<String> shown = columns.isEmpty() ? schema.names() : columns;
        ObjectNode update = Json.object();
        ArrayNode heads = update.putArray("columns");
        Batch none = Batch.empty(schema);
        shown.forEach(name -> heads.addObject()
                .put("name", name)
                .put("type", none.column(name).type().name()));
        where.keySet().forEach(none::column);
        int most = Math.min(mostRows, Math.max(1, MAX_CELLS / shown.size()));
        Deque<ArrayNode> rows = new ArrayDeque<>();
        long reached = window.end();
        for (int index = window.pieces().size() - 1; index >= 0 && reached > from && rows.size() < most; index--) {
            Feed.Piece piece = window.pieces().get(index);
            unread += reached - Math.max(from, piece.offset() + piece.rows().rowCount());
            reached = piece.offset();
            // A feed that has started anew may have cut its pieces elsewhere.
            collect(piece.rows(), Math.max(0, from - reached), shown, most, rows);
        }
        if (from >= 0 && rows.size() < most) {
            unread += Math.max(0, reached - from);
        }
        update.putArray("rows").addAll(rows);
        return update.put("full", rows.size() == most);
    }

    private void collect(Batch batch, long firstRow, List<String> shown, int most, Deque<ArrayNode> rows) {
        List<Column> cells = shown.stream().map(batch::column).toList();
        IntPredicate passes = row -> true;
        for (Map.Entry<String, String> condition : where.entrySet()) {
            Column column = batch.column(condition.getKey());
            String value = condition.getValue();
            passes = passes.and(row -> column.getText(row).equals(value));
        }
        for (int row = batch.rowCount() - 1; row >= firstRow && rows.size() < most; row--) {
            if (passes.test(row)) {
                rows.addFirst(Cells.row(cells, row));
            }
        }
    }

    @Override
    public void close() {
        if (feed != null) {
            feeds.release(feed);
        }
    }
}
