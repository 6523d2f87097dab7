package io.minke.language.sql;

import static java.util.Objects.requireNonNull;

import io.minke.columnar.Batch;
import io.minke.columnar.Column;
import io.minke.columnar.DataException;
import io.minke.columnar.Field;
import io.minke.columnar.Fitting;
import io.minke.columnar.Schema;
import io.minke.language.builtins.tables.Cells;
import io.minke.language.source.ScriptException;
import io.minke.language.syntax.Expression;
import io.minke.language.syntax.Query;
import io.minke.language.syntax.Statement;
import io.minke.language.value.CallContext;
import io.minke.language.value.MetacodeValue;
import io.minke.language.value.PartitionedTable;
import io.minke.language.value.TableValue;
import io.minke.language.value.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** {@code insert}, {@code update} and {@code delete} on a table. Each changes all its rows or none. */
public final class Changes {
    private Changes() {}

    /** Runs an insert, an update or a delete. */
    public static void run(Statement change, Environment environment) {
        if (change instanceof Statement.Insert insert) {
            insert(insert, environment);
        } else if (change instanceof Statement.Update update) {
            update(update, environment);
        } else {
            delete((Statement.Delete) change, environment);
        }
    }

    private static void insert(Statement.Insert insert, Environment environment) {
        TableValue table = Queries.table(insert.table(), environment);
        Schema schema = table.appendedSchema();
        Schema given = insert.columns().isEmpty()
                ? schema
                : new Schema(insert.columns().stream()
                        .map(column -> schema.fields().get(schema.indexOf(column.name())))
                        .toList());
        List<Batch> parts = new ArrayList<>();
        for (List<Expression> row : insert.rows()) {
            List<Value> values =
                    row.stream().map(cell -> environment.evaluate(cell, null)).toList();
            parts.add(Cells.rowsOf(values, given));
        }
        if (insert.query() != null) {
            parts.add(Fitting.fit(Queries.table(insert.query(), environment).toBatch(), given));
        }
        Batch rows = Batch.concat(given, parts);
        environment.context().checkSize((table.isHandle() ? 0L : table.rowCount()) + rows.rowCount());
        table.append(Value.of(Cells.byName(rows, schema)));
    }

    private static void update(Statement.Update update, Environment environment) {
        if (update.contextBy().isEmpty()
                && !(update.having().isEmpty() && update.contextOrder().isEmpty())) {
            throw new DataException("csort and having need context by");
        }
        TableValue table = Queries.table(update.table(), environment);
        PartitionedTable.of(table)
                .ifPresentOrElse(
                        stored -> StoredChanges.run(
                                stored,
                                () -> scopeOf(stored, update.table(), update.from(), environment),
                                update.where(),
                                update.changes(),
                                !update.contextBy().isEmpty(),
                                (rows, scope) -> update(update, rows, environment, scope::sharingConstants)),
                        () -> update(update, table, environment, heading -> new Scope(environment, heading)));
    }

    private static Scope scopeOf(
            PartitionedTable table, Expression target, Query.@Nullable Source from, Environment environment) {
        if (from != null) {
            throw ScriptException.unsupported(from.span(), "a join in a change to a dfs:// table");
        }
        return new Scope(environment, Heading.of(table.schema(), Sources.nameOf(target)));
    }

    private static void update(
            Statement.Update update, TableValue table, Environment environment, Function<Heading, Scope> scopes) {
        List<Expression> items = new ArrayList<>(List.of(new Expression.Name(update.span(), Relation.ROW_NUMBER)));
        for (Expression.Argument change : update.changes()) {
            items.add(new Expression.Alias(change.span(), change.value(), List.of(requireNonNull(change.name()))));
        }
        Query.Select select = Query.Select.of(update.span(), items, null)
                .withWhere(update.where())
                .withContexts(update.contextBy(), update.contextOrder(), update.having());
        synchronized (table) {
            Relation source = numbered(table, update.table(), update.from(), update.where(), environment);
            Scope scope = scopes.apply(source.heading());
            Batch changes = ((TableValue)
                            new Selection(select, scope).run(source.rows().where(update.where(), scope)))
                    .toBatch();
            List<String> names = changes.schema().names();
            set(table, changes.column(0), names.subList(1, names.size()), index -> changes.column(index + 1));
        }
    }

    /** The rows that a change reads, each with the number of the table's row that it came from. */
    private static Relation numbered(
            TableValue table,
            Expression target,
            Query.@Nullable Source from,
            List<Expression> where,
            Environment environment) {
        Relation source = from == null
                ? Relation.of(table, Sources.nameOf(target)).numbered()
                : new Sources(environment, table).read(from, where);
        if (source.heading().schema().find(Relation.ROW_NUMBER) < 0) {
            throw new ScriptException(
                    target.span(), "the table to change must be one of those after from", "join it to the others");
        }
        return source;
    }

    /** {@code update!}: sets each named column to its expression, in the rows that pass the filter. */
    public static void update(
            TableValue table,
            List<String> names,
            List<MetacodeValue> values,
            List<MetacodeValue> filters,
            CallContext context) {
        synchronized (table) {
            Relation source = Relation.of(table, null).numbered();
            Pieces rows = source.rows();
            for (MetacodeValue filter : filters) {
                rows = rows.where(
                        Items.listed(filter.body()),
                        new Scope(context.environment(filter.closure()), source.heading()));
            }
            List<Column> columns = new ArrayList<>();
            for (MetacodeValue code : values) {
                columns.addAll(new Scope(context.environment(code.closure()), source.heading())
                        .columns(Items.listed(code.body()), rows.whole()));
            }
            if (columns.size() != names.size()) {
                throw new DataException("update!: colNames has " + names.size() + " names, but newValues has "
                        + columns.size() + " expressions");
            }
            set(table, rows.whole().column(source.heading().size() - 1), names, columns::get);
        }
    }

    /** A row number is null where a join found no row of the table. Of two changes to one row, the later stays. */
    private static void set(TableValue table, Column rowNumbers, List<String> names, IntFunction<Column> values) {
        int rowCount = table.rowCount();
        int[] sources = IntStream.range(0, rowCount).toArray();
        for (int change = 0; change < rowNumbers.size(); change++) {
            if (!rowNumbers.isNull(change)) {
                sources[(int) rowNumbers.getLong(change)] = rowCount + change;
            }
        }
        Map<String, Column> changed = new LinkedHashMap<>();
        for (int index = 0; index < names.size(); index++) {
            String name = names.get(index);
            Column given = values.apply(index);
            Column old = table.schema().find(name) >= 0 ? table.column(name) : Cells.nulls(given.type(), rowCount);
            Column fitted = Cells.fit(given, new Field(name, old.type()));
            changed.put(name, Column.concat(old.type(), List.of(old, fitted)).gather(sources, rowCount));
        }
        table.setColumns(changed);
    }

    private static void delete(Statement.Delete delete, Environment environment) {
        TableValue table = Queries.table(delete.table(), environment);
        PartitionedTable.of(table)
                .ifPresentOrElse(
                        stored -> StoredChanges.run(
                                stored,
                                () -> scopeOf(stored, delete.table(), delete.from(), environment),
                                delete.where(),
                                List.of(),
                                false,
                                (rows, scope) -> delete(delete, rows, environment, scope::sharingConstants)),
                        () -> delete(delete, table, environment, heading -> new Scope(environment, heading)));
    }

    private static void delete(
            Statement.Delete delete, TableValue table, Environment environment, Function<Heading, Scope> scopes) {
        synchronized (table) {
            Relation source = numbered(table, delete.table(), delete.from(), delete.where(), environment);
            Column chosen = source.rows()
                    .where(delete.where(), scopes.apply(source.heading()))
                    .whole()
                    .column(source.heading().schema().find(Relation.ROW_NUMBER));
            BitSet kept = new BitSet();
            kept.set(0, table.rowCount());
            for (int row = 0; row < chosen.size(); row++) {
                if (!chosen.isNull(row)) {
                    kept.clear((int) chosen.getLong(row));
                }
            }
            table.replace(table.toBatch().gather(kept.stream().toArray(), kept.cardinality()));
        }
    }
}
