package io.minke.language.sql;

import io.minke.columnar.Batch;
import io.minke.columnar.Column;
import io.minke.columnar.Scalar;
import io.minke.columnar.Schema;
import io.minke.columnar.history.PartitionFile;
import io.minke.columnar.history.Partitioning;
import io.minke.language.syntax.Expression;
import io.minke.language.syntax.Query;
import io.minke.language.value.CallContext;
import io.minke.language.value.MetacodeValue;
import io.minke.language.value.PartitionedTable;
import io.minke.language.value.TableValue;
import io.minke.language.value.Value;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A {@code select} of one table, which can be narrowed to some of its rows and run later, on any thread. */
public final class TableQuery {
    private final MetacodeValue code;
    private final Query.Select select;
    private final TableValue table;

    private TableQuery(MetacodeValue code, Query.Select select, TableValue table) {
        this.code = code;
        this.select = select;
        this.table = table;
    }

    /** Empty for a join, a union or anything but a query. */
    public static Optional<TableQuery> of(MetacodeValue code, CallContext context) {
        Environment environment = context.environment(code.closure());
        if (code.body() instanceof Query.Select select
                && select.from() instanceof Query.TableSource from
                && Sources.isPlain(from.table(), environment)) {
            Queries.refuseUnsupported(select);
            return Optional.of(
                    new TableQuery(code, select, Queries.table(Syntax.withoutAlias(from.table()), environment)));
        }
        return Optional.empty();
    }

    public Schema tableSchema() {
        return table.schema();
    }

    public Optional<Partitioning> partitioning() {
        return PartitionedTable.of(table).map(PartitionedTable::partitioning);
    }

    /** The files that may hold rows for it. The table must be stored. */
    public List<PartitionFile> files(CallContext context) {
        PartitionedTable stored = PartitionedTable.of(table).orElseThrow();
        return new StoredSource(stored, scope(context), select.where()).filesOf(stored.version());
    }

    /** The table must be stored. */
    public TableQuery inPartitions(Predicate<List<Scalar>> chosen) {
        return new TableQuery(
                code,
                select,
                TableValue.handle(PartitionedTable.of(table).orElseThrow().partitions(chosen)));
    }

    /**
     * Only the rows whose column compares so with a value. A time is first cut to the value's type.
     *
     * @param comparison the name of a built-in, such as {@code lt}
     */
    public TableQuery where(int column, String comparison, Scalar value) {
        Expression subject = name(column);
        if (value.type().isTemporal() && value.type() != table.schema().type(column)) {
            subject = call(value.type().name().toLowerCase(Locale.ROOT), subject);
        }
        Expression condition = value.isNull() && comparison.equals("eq")
                ? call("isNull", subject)
                : call(comparison, subject, new Expression.Literal(code.span(), value));
        List<Expression> where =
                Stream.concat(Stream.of(condition), select.where().stream()).toList();
        return new TableQuery(code, select.withWhere(where), table);
    }

    private Expression name(int column) {
        return new Expression.Name(code.span(), table.schema().name(column));
    }

    private Expression call(String function, Expression... arguments) {
        return Expression.Call.of(code.span(), new Expression.Name(code.span(), function), List.of(arguments));
    }

    private Scope scope(CallContext context) {
        Scope scope = Queries.scopeOf(select, table, context.environment(code.closure()));
        select.where().forEach(scope::findSubqueries);
        return scope;
    }

    /** Whether its rows are those that it gives for each partition, put together. */
    public boolean splitsByPartition(CallContext context) {
        return splits(
                context,
                selection -> selection.isRowWise()
                        || partitioning().orElseThrow().columns().stream().allMatch(selection::groupsBy));
    }

    /** Whether that holds however the rows are divided. */
    public boolean isRowWise(CallContext context) {
        return !select.exec() && splits(context, Selection::isRowWise);
    }

    private boolean splits(CallContext context, Predicate<Selection> test) {
        Scope scope = scope(context);
        return !select.distinct()
                && select.orderBy().isEmpty()
                && select.pivotBy().isEmpty()
                && select.cumulativeGroupBy().isEmpty()
                && (select.limit() == null || !select.contextBy().isEmpty())
                && select.where().stream().allMatch(scope::isRowWise)
                && test.test(new Selection(select, scope));
    }

    public Value run(CallContext context) {
        return Queries.select(select, table, context.environment(code.closure()));
    }

    /** Gives the result of a query that {@link #isRowWise} in pieces, and keeps none of them. */
    public void stream(CallContext context, Consumer<Batch> consumer) {
        Scope scope = scope(context);
        Selection selection = new Selection(select, scope);
        for (Rows piece : rows(select, scope).each()) {
            ((TableValue) selection.run(Pieces.of(piece))).chunks().forEach(consumer);
        }
    }

    /** Gives one column of the table's rows that meet the conditions, in pieces. */
    public void streamColumn(int column, CallContext context, Consumer<Column> consumer) {
        Scope scope = scope(context);
        Query.Select narrow = Query.Select.of(select.span(), List.of(name(column)), select.from())
                .withWhere(select.where());
        for (Rows piece : rows(narrow, scope).each()) {
            consumer.accept(scope.column(name(column), piece));
        }
    }

    private Pieces rows(Query.Select query, Scope scope) {
        return PartitionedTable.of(table)
                .map(stored -> new StoredSource(stored, scope, query.where()).read(query))
                .orElseGet(() -> Pieces.of(table).where(query.where(), scope));
    }

    public String display() {
        return new MetacodeValue(code.span(), select, code.closure()).display();
    }

    /** The columns of the result of a query that {@link #isRowWise}. */
    public Schema schema(CallContext context) {
        return ((TableValue) new Selection(select, scope(context)).run(Pieces.of(Rows.of(Batch.empty(table.schema())))))
                .schema();
    }
}
