package io.minke.language.sql;

import static java.util.Objects.requireNonNull;

import io.minke.columnar.Batch;
import io.minke.columnar.Column;
import io.minke.columnar.DataException;
import io.minke.columnar.DataType;
import io.minke.columnar.Schema;
import io.minke.language.builtins.Columns;
import io.minke.language.builtins.Grouping;
import io.minke.language.source.ScriptException;
import io.minke.language.syntax.Expression;
import io.minke.language.syntax.Query;
import io.minke.language.value.CallContext;
import io.minke.language.value.MetacodeValue;
import io.minke.language.value.Nothing;
import io.minke.language.value.PartitionedTable;
import io.minke.language.value.TableValue;
import io.minke.language.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Runs queries. */
public final class Queries {
    /** Hints about how to work, which change no result: {@code map} too sees the whole table. */
    private static final Set<String> HARMLESS_HINTS = Set.of(
            "HINT_HASH",
            "HINT_SORT",
            "HINT_VECTORIZED",
            "HINT_SEQ",
            "HINT_LOCAL",
            "HINT_SNAPSHOT",
            "HINT_NOMERGE",
            "HINT_PRELOAD",
            "MAP");

    private Queries() {}

    public static Value run(Query query, Environment environment) {
        if (query instanceof Query.Select select) {
            return select(select, environment);
        }
        if (query instanceof Query.Union union) {
            return union(union, environment);
        }
        if (query instanceof Query.Change change) {
            Changes.run(change.statement(), environment);
            return Nothing.NOTHING;
        }
        Query.With with = (Query.With) query;
        Environment inner = environment;
        for (Expression.Argument table : with.tables()) {
            inner = inner.with(requireNonNull(table.name()), table(table.value(), inner));
        }
        return inner.evaluate(with.body(), null);
    }

    /** The value of each expression of {@code <a>} or {@code <[a, b]>} for each row of a table. */
    public static List<Column> columns(MetacodeValue code, TableValue table, CallContext context) {
        Relation rows = Relation.of(table, null);
        return new Scope(context.environment(code.closure()), rows.heading())
                .columns(Items.listed(code.body()), rows.rows().whole());
    }

    /** A table's rows that meet each condition of {@code <a>} or {@code <[a, b]>}. */
    public static TableValue where(MetacodeValue conditions, TableValue table, CallContext context) {
        Relation rows = Relation.of(table, null);
        Scope scope = new Scope(context.environment(conditions.closure()), rows.heading());
        return Value.of(rows.rows()
                .where(Items.listed(conditions.body()), scope)
                .whole()
                .toBatch());
    }

    private static Value select(Query.Select select, Environment environment) {
        refuseUnsupported(select);
        Query.Source from = select.from();
        if (from instanceof Query.TableSource single && Sources.isPlain(single.table(), environment)) {
            return select(select, table(Syntax.withoutAlias(single.table()), environment), environment);
        }
        Relation source = from != null
                ? new Sources(environment, null).read(from, select.where())
                : new Relation(
                        Heading.of(Schema.of(), null),
                        Pieces.of(new Rows(Schema.of(), 1, index -> Column.empty(DataType.VOID))));
        Scope scope = new Scope(environment, source.heading());
        return finish(select, scope, source.rows().where(select.where(), scope));
    }

    /** {@code table} stands for the one table after {@code from}. */
    static Value select(Query.Select select, TableValue table, Environment environment) {
        Scope scope = scopeOf(select, table, environment);
        return finish(
                select,
                scope,
                PartitionedTable.of(table)
                        .map(stored -> new StoredSource(stored, scope, select.where()).read(select))
                        .orElseGet(() -> Pieces.of(table).where(select.where(), scope)));
    }

    static Scope scopeOf(Query.Select select, TableValue table, Environment environment) {
        Query.TableSource from = (Query.TableSource) requireNonNull(select.from());
        Heading heading = Heading.of(table.schema(), Sources.nameOf(from.table()));
        return new Scope(environment, from.alias() == null ? heading : heading.as(from.alias()));
    }

    private static Value finish(Query.Select select, Scope scope, Pieces rows) {
        if (select.pivotBy().isEmpty()) {
            return new Selection(select, scope).run(rows);
        }
        Value grid = new Pivot(select, scope, rows).run();
        if (!(grid instanceof TableValue table)) {
            return grid;
        }
        Query.Select arranging = Query.Select.of(
                        select.span(), List.of(new Expression.AllColumns(select.span(), null)), select.from())
                .arrangedAs(select);
        return new Selection(arranging, scope.over(table.schema())).run(Pieces.of(table));
    }

    static void refuseUnsupported(Query.Select select) {
        for (String hint : select.hints()) {
            if (!HARMLESS_HINTS.contains(hint.toUpperCase(Locale.ROOT))
                    && !hint.equalsIgnoreCase(Selection.KEEP_ORDER)) {
                throw ScriptException.unsupported(select.span(), "the hint " + hint);
            }
        }
        boolean grouped =
                !select.groupBy().isEmpty() || !select.cumulativeGroupBy().isEmpty();
        boolean inContexts = !select.contextBy().isEmpty();
        if (grouped && inContexts) {
            throw new DataException("a query takes group by or context by, not both");
        }
        if (!select.pivotBy().isEmpty() && (grouped || inContexts)) {
            throw new DataException("pivot by makes its own groups; to group first, write a subquery");
        }
        if (!select.contextOrder().isEmpty() && !inContexts) {
            throw new DataException("csort needs context by; to sort the result, write order by");
        }
        if (!select.having().isEmpty() && !grouped && !inContexts) {
            throw new DataException("having needs group by or context by; to choose rows, write where");
        }
    }

    static TableValue table(Expression expression, Environment environment) {
        Value value = environment.evaluate(expression, null);
        if (value instanceof TableValue table) {
            return table;
        }
        throw new ScriptException(expression.span(), "expected a table, but this is " + value.describe());
    }

    private static Value union(Query.Union union, Environment environment) {
        TableValue first = table(union.left(), environment);
        TableValue second = table(union.right(), environment);
        Schema schema = first.schema();
        if (schema.size() != second.schema().size()) {
            throw new DataException("the two sides of a union have " + schema.size() + " and "
                    + second.schema().size() + " columns");
        }
        environment.context().checkSize((long) first.rowCount() + second.rowCount());
        List<Column> columns = new ArrayList<>();
        for (int index = 0; index < schema.size(); index++) {
            columns.add(Columns.join(List.of(first.column(index), second.column(index))));
        }
        return Value.of(Batch.of(
                schema.names(), union.all() ? columns : Grouping.of(columns).keys(columns)));
    }
}
