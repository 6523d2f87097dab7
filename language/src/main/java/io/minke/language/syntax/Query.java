package io.minke.language.syntax;

import io.minke.language.source.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** SQL that has a value. A clause that was not written is an empty list, or null. */
public sealed interface Query extends Expression {

    /**
     * {@code select} or {@code exec}.
     *
     * @param items expressions, {@link Expression.Alias} and {@link Expression.AllColumns}
     * @param where conditions that apply one after the other
     * @param contextOrder the keys of {@code csort}
     * @param limit a count or a pair of row numbers, from {@code top} or {@code limit}
     * @param offset the first number of {@code limit offset, count}
     * @param hints such as {@code HINT_KEEPORDER}, and {@code map} where the query ends with that word
     */
    record Select(
            Span span,
            boolean exec,
            boolean distinct,
            List<Expression> items,
            @Nullable Source from,
            List<Expression> where,
            List<Expression> groupBy,
            List<Expression> cumulativeGroupBy,
            List<Expression> contextBy,
            List<SortKey> contextOrder,
            List<Expression> pivotBy,
            List<Expression> having,
            List<SortKey> orderBy,
            @Nullable Expression limit,
            @Nullable Expression offset,
            List<String> hints)
            implements Query {
        /** With no clause after {@code from}. */
        public static Select of(Span span, List<Expression> items, @Nullable Source from) {
            return new Select(
                    span, false, false, items, from, List.of(), List.of(), List.of(), List.of(), List.of(), List.of(),
                    List.of(), List.of(), null, null, List.of());
        }

        public Select withWhere(List<Expression> conditions) {
            return new Select(
                    span,
                    exec,
                    distinct,
                    items,
                    from,
                    conditions,
                    groupBy,
                    cumulativeGroupBy,
                    contextBy,
                    contextOrder,
                    pivotBy,
                    having,
                    orderBy,
                    limit,
                    offset,
                    hints);
        }

        public Select withContexts(List<Expression> keys, List<SortKey> order, List<Expression> conditions) {
            return new Select(
                    span,
                    exec,
                    distinct,
                    items,
                    from,
                    where,
                    groupBy,
                    cumulativeGroupBy,
                    keys,
                    order,
                    pivotBy,
                    conditions,
                    orderBy,
                    limit,
                    offset,
                    hints);
        }

        /** With the distinct, order by and limit of another. */
        public Select arrangedAs(Select other) {
            return new Select(
                    span,
                    exec,
                    other.distinct,
                    items,
                    from,
                    where,
                    groupBy,
                    cumulativeGroupBy,
                    contextBy,
                    contextOrder,
                    pivotBy,
                    having,
                    other.orderBy,
                    other.limit,
                    other.offset,
                    hints);
        }
    }

    record Union(Span span, Expression left, Expression right, boolean all) implements Query {}

    /** {@code with name as (query), ... body}. */
    record With(Span span, List<Expression.Argument> tables, Expression body) implements Query {}

    /** An insert, update or delete as the body of metacode. */
    record Change(Span span, Statement statement) implements Query {}

    /** {@code nullsFirst} is null unless the script says where nulls go. */
    record SortKey(
            Expression key, boolean descending, @Nullable Boolean nullsFirst) {}

    /** What stands after {@code from}. */
    sealed interface Source {
        Span span();
    }

    record TableSource(
            Span span, Expression table, @Nullable String alias) implements Source {}

    /** {@code kind} is the words before {@code join} in lower case, such as {@code left semi}; a comma is {@code cross}. */
    record Join(
            Span span,
            String kind,
            Source left,
            Source right,
            @Nullable Expression on) implements Source {}
}
