package io.minke.session.streaming;

import io.minke.columnar.Batch;
import io.minke.columnar.DataException;
import io.minke.columnar.Field;
import io.minke.columnar.Spelling;
import io.minke.columnar.keys.KeyColumns;
import io.minke.language.builtins.tables.TableBuiltins;
import io.minke.language.value.Arguments;
import io.minke.language.value.Builtin;
import io.minke.language.value.TableValue;
import io.minke.language.value.Value;
import io.minke.planner.Columns;
import io.minke.proto.SourceSpec;
import io.minke.session.Actions;
import io.minke.session.TableOptions;
import io.minke.tablelog.TableKeys;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The built-ins that make, persist and drop stream tables. */
final class StreamTableFunctions {
    private static final String PERSISTENCE =
            "[asynWrite=true], [compress=true], [cacheSize], [retentionMinutes], [flushMode=0]";
    private static final String PURGE_BY_TIME = "[!cachePurgeTimeColumn], [!cachePurgeInterval], [!cacheRetentionTime]";

    private final Streaming streaming;

    private StreamTableFunctions(Streaming streaming) {
        this.streaming = streaming;
    }

    static List<Builtin> of(Streaming streaming) {
        StreamTableFunctions functions = new StreamTableFunctions(streaming);
        return List.of(
                Builtin.of(
                        "streamTable(X, ...)",
                        "As `table`, but its rows cannot change and, once it is shared, it can be subscribed to.",
                        call -> functions.create(call, 0, TableKeys.NONE)),
                Builtin.of(
                        "keyedStreamTable(keyColumn, X, ...)",
                        "A stream table that takes only the first row of each key.",
                        call -> functions.create(call, 1, TableKeys.firstOfEach(call.texts("keyColumn")))),
                Builtin.of(
                        "latestKeyedStreamTable(keyColumns, timeColumn, X, ...)",
                        "A stream table that takes a row only if it is later than the others of its key. timeColumn may be a date and a time.",
                        call -> functions.create(
                                call, 2, new TableKeys(call.texts("keyColumns"), call.texts("timeColumn")))),
                Actions.of(
                        "enableTableShareAndPersistence(table, tableName, " + PERSISTENCE + ", [preCache], "
                                + PURGE_BY_TIME + ")",
                        "Shares an empty stream table and keeps its rows in the cluster, where it finds those of an earlier run.",
                        call -> functions.persist(call, call.text("tableName"))),
                Actions.of(
                        "enableTablePersistence(table, " + PERSISTENCE + ", " + PURGE_BY_TIME + ", [preCache])",
                        "The same, for a table that is shared already.",
                        call -> functions.persist(
                                call,
                                streaming
                                        .nameOf(tableIn(call, "table"))
                                        .orElseThrow(() -> call.wrong("table", "a shared stream table")))),
                Builtin.of(
                        "haStreamTable(raftGroup, table, tableName, cacheSize, [keyColumn], [retentionMinutes], [preCache])",
                        "Shares a persistent stream table that a Raft group replicates, with the columns of an empty table, and returns it.",
                        functions::replicate),
                Builtin.of(
                        "existsStreamTable(tableName)",
                        "Whether a shared or persistent stream table, or a variable that holds one, has this name.",
                        call -> Value.of(functions.find(call).isPresent())),
                Actions.of(
                        "dropStreamTable(tableName, [force=false])",
                        "Drops a stream table that has no subscription here, with its stored rows. force makes no difference.",
                        functions::drop),
                Actions.of(
                        "setStreamTableFilterColumn(streamTable, columnName)",
                        "Names the column that a subscription's filter goes by.",
                        StreamTableFunctions::setFilterColumn),
                Actions.of(
                        "setStreamTableTimestamp(streamTable, columnName)",
                        "Makes this process's appends leave out the last column, which gets the time of their arrival.",
                        StreamTableFunctions::setTimestamp),
                Builtin.of(
                        "getStreamTableTimestamp(streamTable)",
                        "The name of that column, or the empty string.",
                        call -> Value.of(
                                tableIn(call, "streamTable").arrivalColumn().orElse(""))),
                Builtin.of(
                        "getStreamTableFilterColumn(streamTable)",
                        "That column.",
                        call -> Value.of(
                                tableIn(call, "streamTable").filterColumn().orElse(""))));
    }

    static StreamTable tableIn(Arguments call, String parameter) {
        return StreamTable.of(call.value(parameter)).orElseThrow(() -> call.wrong(parameter, "a stream table"));
    }

    private Value create(Arguments call, int first, TableKeys keys) {
        Batch rows = TableBuiltins.rows(call, first);
        KeyColumns.check(rows.schema(), keys.columns(), keys.timeColumns());
        if (first > 0
                && (keys.columns().isEmpty()
                        || (first == 2 && keys.timeColumns().isEmpty()))) {
            throw call.wrong(call.signature().nameAt(keys.columns().isEmpty() ? 0 : 1), "one or more names of columns");
        }
        LocalRows local = new LocalRows(rows.schema(), keys);
        local.append(rows);
        return new StreamTable(streaming, keys, local).handle();
    }

    private void persist(Arguments call, String name) {
        StreamTable table = tableIn(call, "table");
        if (table.isInCluster() || table.rows().bounds().end() > 0 || streaming.isSubscribed(table)) {
            throw call.wrong("table", "a new, empty stream table with no subscriber");
        }
        SourceSpec.Builder wanted = TableOptions.stored(StoredTables.fullName(name), call)
                .addAllColumns(Columns.specsOf(table.schema()))
                .addAllKeyColumns(table.keys().columns())
                .addAllTimeColumns(table.keys().timeColumns());
        streaming.nameOf(table).filter(other -> !other.equals(name)).ifPresent(other -> {
            throw new DataException("this stream table is shared already, as " + other);
        });
        table.moveTo(open(name, table, wanted));
        call.context().share(name, table.handle());
    }

    private Value replicate(Arguments call) {
        TableValue model = call.table("table");
        if (model.rowCount() > 0) {
            throw call.wrong("table", "an empty table, such as table(1:0, colNames, colTypes)");
        }
        String name = call.text("tableName");
        TableKeys keys = TableKeys.firstOfEach(call.has("keyColumn") ? call.texts("keyColumn") : List.of());
        SourceSpec.Builder wanted = TableOptions.stored(StoredTables.fullName(name), call)
                .addAllColumns(Columns.specsOf(model.schema()))
                .addAllKeyColumns(keys.columns());
        TableValue handle = new StreamTable(streaming, keys, open(name, null, wanted)).handle();
        call.context().share(name, handle);
        return handle;
    }

    /** Running a script's set-up again finds the table, and gives its name to the new handle. */
    private ClusterRows open(String name, @Nullable StreamTable own, SourceSpec.Builder wanted) {
        StreamTable old = StreamTable.of(streaming.get(name))
                .filter(table -> table != own)
                .orElse(null);
        if (old != null) {
            streaming.requireNoSubscriber(name, old);
        }
        ClusterRows rows = streaming.stored().open(wanted.build());
        if (old != null) {
            streaming.remove(name);
        }
        return rows;
    }

    private Optional<StreamTable> find(Arguments call) {
        String name = call.text("tableName");
        return StreamTable.of(call.context().variable(name).orElse(null)).or(() -> streaming.sharedTable(name));
    }

    private void drop(Arguments call) {
        call.bool("force");
        String name = call.text("tableName");
        StreamTable table = find(call)
                .orElseThrow(() -> new DataException(
                        "there is no stream table '" + name + "'" + Spelling.hint(name, streaming.names())));
        streaming.requireNoSubscriber(name, table);
        if (table.rows() instanceof ClusterRows stored && !stored.name().startsWith(StoredTables.CATALOG + ".")) {
            throw new DataException(stored.name() + " belongs to a catalog; drop it with dropOrcaStreamTable");
        }
        // Handlers may still be writing what this session appended elsewhere.
        streaming.settle(Settling.WHILE_MOVING_MILLIS);
        table.rows().drop();
        streaming.nameOf(table).ifPresent(shared -> {
            streaming.remove(shared);
            streaming.offsets().dropAllOf(shared, table);
        });
        streaming.forget(table);
        if (StreamTable.of(call.context().variable(name).orElse(null)).isPresent()) {
            call.context().removeVariable(name);
        }
    }

    private static void setFilterColumn(Arguments call) {
        StreamTable table = tableIn(call, "streamTable");
        Field field = table.schema().fields().get(table.schema().indexOf(call.text("columnName")));
        if (!field.type().isText() && !field.type().isIntegral()) {
            throw call.wrong("columnName", "a column of texts or integers");
        }
        table.setFilterColumn(field.name());
    }

    private static void setTimestamp(Arguments call) {
        StreamTable table = tableIn(call, "streamTable");
        int column = table.schema().indexOf(call.text("columnName"));
        if (column == 0
                || column != table.schema().size() - 1
                || !table.schema().type(column).isTemporal()) {
            throw call.wrong("columnName", "the name of the last of several columns, which holds times");
        }
        table.stampArrivals(call.context().clock());
    }
}
