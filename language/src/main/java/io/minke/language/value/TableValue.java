package io.minke.language.value;

import static java.util.Objects.requireNonNull;

import io.minke.columnar.Batch;
import io.minke.columnar.CancellableThread;
import io.minke.columnar.Column;
import io.minke.columnar.ColumnBuilder;
import io.minke.columnar.DataException;
import io.minke.columnar.DataType;
import io.minke.columnar.Fitting;
import io.minke.columnar.Schema;
import io.minke.columnar.history.PartitionFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Named columns of one length, held as chunks. A column's chunks are joined only when it is first read. */
public final class TableValue implements Value {
    /** Where the rows of a table that is only a handle really are. */
    public interface Remote {
        Schema schema();

        List<Batch> read();

        void append(Batch rows);

        /** The columns that an append gives, where the table fills in others itself. */
        default Schema appendedSchema() {
            return schema();
        }

        default void addColumns(Schema added) {
            throw new DataException(refusal());
        }

        /** What a script is told when it tries a change that only a table in memory takes. */
        default String refusal() {
            return "a stream table can only be appended to";
        }

        /** What {@code typestr} gives. */
        default String typeName() {
            return "IN-MEMORY TABLE";
        }

        /** False if a call that gives a handle to it should print nothing. */
        default boolean hasRowsToShow() {
            return true;
        }
    }

    private @Nullable Remote remote;

    /** Whether a handle must read its rows before they are next used. */
    private boolean stale;

    private Schema schema;
    private Chunks chunks;

    /** Holds the rows of a keyed table, in place of the chunks. */
    private @Nullable KeyedRows keyed;

    /** Why the table may not be changed, if it may not. */
    private @Nullable String refusal;

    /** Every chunk has the types of this schema. */
    public TableValue(Schema schema, List<Batch> chunks) {
        this.schema = schema;
        this.chunks = new Chunks(schema);
        for (Batch chunk : chunks) {
            this.chunks.add(chunk);
        }
    }

    /** A handle, which can only be appended to. It reads its rows when they are first needed, and then keeps them. */
    public static TableValue handle(Remote remote) {
        TableValue handle = new TableValue(remote.schema(), List.of());
        handle.remote = remote;
        handle.stale = true;
        handle.refusal = remote.refusal();
        return handle;
    }

    /** A keyed table, with one row for each key that these have. */
    public static TableValue keyed(Batch rows, TableKey key) {
        TableValue table = new TableValue(rows.schema(), List.of());
        table.hold(rows, key);
        return table;
    }

    public Optional<Remote> remote() {
        return Optional.ofNullable(remote);
    }

    public Schema appendedSchema() {
        return remote == null ? schema() : remote.appendedSchema();
    }

    public boolean isHandle() {
        return remote != null;
    }

    public synchronized Optional<TableKey> key() {
        return Optional.ofNullable(keyed).map(KeyedRows::key);
    }

    private Chunks rows() {
        if (stale && remote != null) {
            List<Batch> rows = remote.read();
            chunks = new Chunks(schema);
            rows.forEach(chunks::add);
            stale = false;
        }
        return keyed == null ? chunks : keyed.current();
    }

    /** The same rows as a table that refuses every change with this message. */
    public synchronized TableValue readOnly(String message) {
        TableValue view = new TableValue(schema, rows().batches());
        view.refusal = message;
        return view;
    }

    public synchronized Schema schema() {
        return schema;
    }

    public synchronized int rowCount() {
        if (stale && remote instanceof PartitionedTable stored) {
            return ColumnBuilder.checkedSize(stored.version().files().stream()
                    .mapToLong(PartitionFile::rows)
                    .sum());
        }
        return keyed == null ? rows().rowCount() : keyed.rowCount();
    }

    /** The rows as they are held, with no copy. No chunk is empty. */
    public synchronized List<Batch> chunks() {
        return List.copyOf(rows().batches());
    }

    public synchronized Column column(int index) {
        return rows().column(index);
    }

    /** The column of this name, in any letter case. */
    public synchronized Column column(String name) {
        return column(schema.indexOf(name));
    }

    /** All the rows as one batch, which joins every column. */
    public synchronized Batch toBatch() {
        return Batch.generate(schema, this::column);
    }

    /** The rows from {@code from} up to {@code to}, with no copy. */
    public synchronized TableValue slice(int from, int to) {
        return new TableValue(schema, rows().slice(from, to));
    }

    /** The rows of a keyed table that have these keys, given in the types of its key's columns. */
    public synchronized Batch lookUp(List<Column> keys) {
        return requireNonNull(keyed).lookUp(keys);
    }

    /** Appends all the rows of another table or, if a column does not fit, none. Columns match by position. */
    public void append(TableValue rows) {
        append(rows, false);
    }

    /** With {@code keepingOverNulls}, a null in a row that replaces one of a keyed table leaves the old value. */
    public void append(TableValue rows, boolean keepingOverNulls) {
        List<Batch> given = rows.rowCount() == 0 ? List.of(Batch.empty(rows.schema())) : rows.chunks();
        if (remote != null) {
            remote.append(
                    given.size() == 1 ? given.get(0) : Batch.concat(given.get(0).schema(), given));
            return;
        }
        synchronized (this) {
            requireChangeable();
            List<Batch> fitted = new ArrayList<>();
            for (Batch chunk : given) {
                fitted.add(Fitting.fit(chunk, schema));
            }
            for (Batch chunk : fitted) {
                if (keyed == null) {
                    chunks.append(chunk);
                } else {
                    KeyedRows held = keyed;
                    CancellableThread.shielded(() -> held.put(chunk, keepingOverNulls));
                }
            }
        }
    }

    /** Replaces the column of this name, or adds it as the last. */
    public void setColumn(String name, Column column) {
        setColumns(Map.of(name, column));
    }

    /** Sets all of these columns or none. One that exists keeps its type. */
    public synchronized void setColumns(Map<String, Column> changes) {
        List<String> names = schema.names();
        List<Column> columns = columns();
        changes.forEach((name, column) -> {
            int index = schema.find(name);
            if (index < 0) {
                names.add(name);
                columns.add(column);
            } else {
                requireNotKey(name);
                columns.set(index, Fitting.fit(column, schema.fields().get(index)));
            }
        });
        replace(Batch.of(names, columns));
    }

    /** Adds these columns, which have a value for each row, as the last. */
    public synchronized void addColumns(Batch more) {
        requireChangeable();
        List<String> names = schema.names();
        List<Column> columns = columns();
        for (String name : more.schema().names()) {
            names.add(name);
            columns.add(more.column(name));
        }
        hold(Batch.of(names, columns), key().orElse(null));
    }

    /** A new list of all the columns. */
    public synchronized List<Column> columns() {
        List<Column> columns = new ArrayList<>();
        for (int index = 0; index < schema.size(); index++) {
            columns.add(column(index));
        }
        return columns;
    }

    /** Refuses a change to a column of the key. */
    public synchronized void requireNotKey(String column) {
        if (keyed != null && keyed.key().has(column)) {
            throw new DataException("the column '" + column + "' is part of the table's key, and cannot be changed");
        }
    }

    /** Gives each column a new name. */
    public synchronized void rename(List<String> names) {
        requireChangeable();
        Batch rows = Batch.of(names, columns());
        hold(rows, key().map(key -> key.renamed(schema, rows.schema())).orElse(null));
    }

    /** Replaces all the columns and rows. A keyed table stays so. */
    public synchronized void replace(Batch rows) {
        requireChangeable();
        hold(rows, key().orElse(null));
    }

    private void hold(Batch rows, @Nullable TableKey key) {
        Chunks plain = new Chunks(rows.schema());
        if (key == null) {
            plain.add(rows);
        } else {
            String time = key.timeColumn();
            DataType timeType = time == null ? DataType.INT : rows.column(time).type();
            if (!timeType.isIntegral() && !timeType.isTemporal()) {
                throw new DataException(
                        "the time column '" + time + "' must hold integers or times, but it is " + timeType);
            }
            KeyedRows held = new KeyedRows(rows.schema(), key);
            held.put(rows, false);
            keyed = held;
        }
        schema = rows.schema();
        chunks = plain;
    }

    private void requireChangeable() {
        if (refusal != null) {
            throw new DataException(refusal);
        }
    }

    @Override
    public String display() {
        return Displays.table(this);
    }

    @Override
    public String describe() {
        return isHandle() ? "a stream table or an engine" : "a table of " + Displays.count(rowCount(), "row");
    }
}
