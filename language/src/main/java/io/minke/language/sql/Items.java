package io.minke.language.sql;

import io.minke.language.source.ScriptException;
import io.minke.language.syntax.Expression;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The columns that a list of expressions asks for, with {@code *} and {@code f(x) as `a`b} spelled out. */
final class Items {
    private final Scope scope;
    private final List<String> names = new ArrayList<>();
    private final List<Expression> expressions = new ArrayList<>();

    Items(Scope scope, List<Expression> items) {
        this.scope = scope;
        List<Expression> meant = items.stream().map(this::meaning).toList();
        meant.forEach(scope::findSubqueries);
        meant.forEach(this::add);
    }

    /** {@code max price} parses as a column with an alias, but is a call if only the second word is a column. */
    private Expression meaning(Expression item) {
        if (item instanceof Expression.Alias alias
                && alias.value() instanceof Expression.Name function
                && item.span().text().split("\\s+", -1).length == 2
                && scope.columnOf(function) < 0
                && scope.isFunction(function.name())) {
            Expression column = new Expression.Name(item.span(), alias.names().get(0));
            return Expression.Call.of(item.span(), function, List.of(column));
        }
        return item;
    }

    /** The parts of {@code [a, b]}, or else the one expression. */
    static List<Expression> listed(Expression code) {
        if (code instanceof Expression.ListLiteral list) {
            return list.elements();
        }
        return code instanceof Expression.TupleLiteral tuple ? tuple.elements() : List.of(code);
    }

    List<String> names() {
        return names;
    }

    List<Expression> expressions() {
        return expressions;
    }

    private void add(Expression item) {
        if (item instanceof Expression.AllColumns all) {
            addAll(all);
        } else if (item instanceof Expression.Alias alias) {
            int count = alias.names().size();
            for (int index = 0; index < count; index++) {
                names.add(alias.names().get(index));
                expressions.add(count == 1 ? alias.value() : scope.part(alias.value(), index, count));
            }
        } else {
            boolean qualified = item instanceof Expression.Member && scope.columnOf(item) >= 0;
            add(item, ColumnNames.of(item), qualified ? ColumnNames.of(((Expression.Member) item).target()) : null);
        }
    }

    private void addAll(Expression.AllColumns all) {
        String table = all.table();
        if (scope.schema().size() == 0 || (table != null && !scope.heading().hasTable(table))) {
            throw new ScriptException(all.span(), "the query has no such table to take all the columns of");
        }
        for (Heading.Attribute column : scope.heading().attributes()) {
            if (table == null ? column.shown() : table.equals(column.table())) {
                String name = column.field().name();
                add(new Expression.Name(all.span(), name), table == null ? name : column.ownName(), table);
            }
        }
    }

    /** A column that is named with its table keeps that in front if an earlier one has its name. */
    private void add(Expression expression, String name, @Nullable String table) {
        names.add(table != null && names.stream().anyMatch(name::equalsIgnoreCase) ? table + "_" + name : name);
        expressions.add(expression);
    }
}
