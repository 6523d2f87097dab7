package io.minke.language.syntax;

import io.minke.language.source.ScriptException;
import io.minke.language.source.Span;
import io.minke.language.syntax.Expression.Argument;
import io.minke.language.syntax.Query.SortKey;
import io.minke.language.syntax.ScriptGrammar.*;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.antlr.v4.runtime.tree.TerminalNode;

/** Makes queries, updates and deletes of the parse tree. */
final class QueryBuilder {
    private final ExpressionBuilder expressions;

    QueryBuilder(ExpressionBuilder expressions) {
        this.expressions = expressions;
    }

    Query query(QueryContext context) {
        if (context.select().size() > ScriptParser.maxDepth()) {
            throw ScriptParser.tooDeep(expressions.span(context));
        }
        Query query = select(context.select(0));
        for (int index = 1; index < context.select().size(); index++) {
            Query right = select(context.select(index));
            boolean all = lowerCase(context.UNION(index - 1)).endsWith("all");
            query = new Query.Union(query.span().through(right.span()), query, right, all);
        }
        List<Argument> tables = new ArrayList<>();
        for (NamedQueryContext named : context.namedQuery()) {
            tables.add(new Argument(expressions.span(named), named.NAME().getText(), query(named.query())));
        }
        return tables.isEmpty() ? query : new Query.With(expressions.span(context), List.copyOf(tables), query);
    }

    private Query select(SelectContext context) {
        Clauses clauses = new Clauses(context.clause());
        List<Expression> limits = clauses.items(ScriptLexer.LIMIT);
        if (limits.size() > 2 || (!limits.isEmpty() && context.TOP() != null)) {
            throw new ScriptException(
                    limits.get(0).span(), "a query takes one of: top count, limit count, and limit offset, count");
        }
        Expression limit = limits.isEmpty() ? null : limits.get(limits.size() - 1);
        List<String> hints = new ArrayList<>();
        if (context.HINT() != null) {
            hints.add(context.HINT().getText());
        }
        if (clauses.unread.remove(ScriptLexer.MAP) != null) {
            hints.add("map");
        }
        return new Query.Select(
                expressions.span(context),
                lowerCase(context.SELECT()).equals("exec"),
                context.DISTINCT() != null,
                items(context.items()),
                context.source() == null ? null : source(context.source()),
                clauses.items(ScriptLexer.WHERE),
                clauses.items(ScriptLexer.GROUP_BY),
                clauses.items(ScriptLexer.CGROUP_BY),
                clauses.items(ScriptLexer.CONTEXT_BY),
                clauses.sortKeys(ScriptLexer.CSORT),
                clauses.items(ScriptLexer.PIVOT_BY),
                clauses.items(ScriptLexer.HAVING),
                clauses.sortKeys(ScriptLexer.ORDER_BY),
                context.TOP() != null ? expressions.formula(context.formula()) : limit,
                limits.size() == 2 ? limits.get(0) : null,
                List.copyOf(hints));
    }

    Statement update(UpdateContext context) {
        List<Argument> changes = new ArrayList<>();
        for (ChangeContext change : context.change()) {
            expressions.requirePlainEqualSign(change.ASSIGN());
            String column = change.ARGUMENT_NAME().getText();
            changes.add(new Argument(expressions.span(change), column, expressions.formula(change.formula())));
        }
        Clauses clauses = new Clauses(context.clause());
        Statement update = new Statement.Update(
                expressions.span(context),
                expressions.operand(context.operand()),
                List.copyOf(changes),
                context.source() == null ? null : source(context.source()),
                clauses.items(ScriptLexer.WHERE),
                clauses.items(ScriptLexer.CONTEXT_BY),
                clauses.sortKeys(ScriptLexer.CSORT),
                clauses.items(ScriptLexer.HAVING));
        clauses.refuseUnread("update");
        return update;
    }

    Statement delete(DeleteContext context) {
        Clauses clauses = new Clauses(context.clause());
        List<Expression> where = clauses.items(ScriptLexer.WHERE);
        clauses.refuseUnread("delete");
        return new Statement.Delete(expressions.span(context), expressions.operand(context.operand()), null, where);
    }

    private Query.Source source(SourceContext context) {
        if (context.join().size() > ScriptParser.maxDepth()) {
            throw ScriptParser.tooDeep(expressions.span(context));
        }
        Query.Source source = table(context.table());
        for (JoinContext join : context.join()) {
            String words = join.JOIN() == null ? "cross join" : lowerCase(join.JOIN());
            source = new Query.Join(
                    source.span().through(expressions.span(join)),
                    words.equals("join") ? "inner" : words.substring(0, words.lastIndexOf(' ')),
                    source,
                    table(join.table()),
                    join.formula() == null ? null : expressions.formula(join.formula()));
        }
        return source;
    }

    private Query.Source table(TableContext context) {
        String alias = context.alias() == null
                ? null
                : expressions.aliasNames(context.alias()).get(0);
        return new Query.TableSource(expressions.span(context), expressions.operand(context.operand()), alias);
    }

    List<Expression> items(ItemsContext context) {
        List<Expression> items = new ArrayList<>();
        for (ColumnContext column : context.column()) {
            items.add(expressions.aliased(
                    expressions.span(column), expressions.formula(column.formula()), column.alias()));
        }
        return List.copyOf(items);
    }

    List<SortKey> sortKeys(SortKeysContext context) {
        List<SortKey> keys = new ArrayList<>();
        for (SortKeyContext key : context.sortKey()) {
            keys.add(new SortKey(
                    expressions.formula(key.formula()),
                    key.DIRECTION() != null && lowerCase(key.DIRECTION()).equals("desc"),
                    key.NULLS_ORDER() == null
                            ? null
                            : lowerCase(key.NULLS_ORDER()).endsWith("first")));
        }
        return List.copyOf(keys);
    }

    private static String lowerCase(TerminalNode node) {
        return node.getText().toLowerCase(Locale.ROOT);
    }

    /** The clauses of one statement by keyword. Each may be written once, and is read once. */
    private final class Clauses {
        private final Map<Integer, ClauseContext> unread = new HashMap<>();

        Clauses(List<ClauseContext> clauses) {
            for (ClauseContext clause : clauses) {
                if (unread.put(clause.kind.getType(), clause) != null) {
                    throw new ScriptException(
                            expressions.span(clause),
                            "syntax error: a second '" + clause.kind.getText() + "'",
                            "write it once, and separate its parts with commas");
                }
            }
        }

        List<Expression> items(int keyword) {
            ClauseContext clause = unread.remove(keyword);
            return clause == null ? List.of() : QueryBuilder.this.items(clause.items());
        }

        List<SortKey> sortKeys(int keyword) {
            ClauseContext clause = unread.remove(keyword);
            return clause == null ? List.of() : QueryBuilder.this.sortKeys(clause.sortKeys());
        }

        void refuseUnread(String statement) {
            if (!unread.isEmpty()) {
                ClauseContext clause = unread.values().iterator().next();
                Span span = expressions.span(clause);
                throw new ScriptException(span, statement + " takes no '" + clause.kind.getText() + "'");
            }
        }
    }
}
