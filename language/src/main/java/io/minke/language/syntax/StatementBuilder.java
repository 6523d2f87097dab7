package io.minke.language.syntax;

import io.minke.language.source.ScriptException;
import io.minke.language.source.SourceFile;
import io.minke.language.source.Span;
import io.minke.language.syntax.Expression.Name;
import io.minke.language.syntax.FunctionDefinition.Parameter;
import io.minke.language.syntax.ScriptGrammar.*;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.antlr.v4.runtime.tree.TerminalNode;

/** Makes statements and function definitions of the parse tree. */
final class StatementBuilder extends ScriptGrammarBaseVisitor<Statement> {
    private final ExpressionBuilder expressions;

    StatementBuilder(SourceFile source) {
        expressions = new ExpressionBuilder(source, this);
    }

    List<Statement> statements(StatementsContext context) {
        List<Statement> statements = new ArrayList<>();
        for (StatementContext statement : context.statement()) {
            statements.add(visit(statement));
        }
        return List.copyOf(statements);
    }

    @Override
    public Statement visitSimple(SimpleContext context) {
        Span span = expressions.span(context);
        if (context.ASSIGN() == null) {
            return new Statement.Evaluate(span, expressions.oneOrTuple(context.expressions(0)));
        }
        List<Expression> targets = expressions.expressions(context.expressions(0));
        for (Expression target : targets) {
            if (!(target instanceof Name
                    || target instanceof Expression.Index
                    || target instanceof Expression.Member)) {
                throw new ScriptException(
                        target.span(), "only a variable, or a part of one, can be assigned to", "to compare, write ==");
            }
        }
        Expression value = expressions.oneOrTuple(context.expressions(1));
        String sign = context.ASSIGN().getText();
        if (sign.length() > 1) {
            Operator operator = Operator.spelled(sign.substring(0, 1)).orElseThrow();
            value = new Expression.Binary(span, operator, expressions.oneOrTuple(context.expressions(0)), value);
        }
        return new Statement.Assign(span, targets, value);
    }

    @Override
    public Statement visitConstant(ConstantContext context) {
        expressions.requirePlainEqualSign(context.ASSIGN());
        return new Statement.Constant(
                expressions.span(context),
                expressions.name(context.NAME()),
                expressions.expression(context.expression()));
    }

    /** A reference to a value that nothing else holds is a plain variable. */
    @Override
    public Statement visitReference(ReferenceContext context) {
        expressions.requirePlainEqualSign(context.ASSIGN());
        Span span = expressions.span(context);
        Expression value = expressions.expression(context.expression());
        if (value instanceof Name || value instanceof Expression.Index || value instanceof Expression.Member) {
            throw ScriptException.unsupported(span, "a reference to a variable or to a part of one");
        }
        return new Statement.Assign(span, List.of(expressions.name(context.NAME())), value);
    }

    @Override
    public Statement visitDefine(DefineContext context) {
        List<String> annotations = new ArrayList<>();
        for (TerminalNode annotation : context.ANNOTATION()) {
            annotations.add(annotation.getText().substring(1));
        }
        Span span = expressions.span(context);
        String name = context.NAME().getText();
        boolean aggregate = context.DEF().getText().equals("defg");
        List<Parameter> parameters = parameters(context.parameters());
        return new Statement.Define(
                span,
                name,
                new FunctionDefinition(
                        span, name, List.copyOf(annotations), aggregate, parameters, body(context.body())));
    }

    FunctionDefinition lambda(LambdaContext context) {
        Span span = expressions.span(context);
        if (context.ANONYMOUS_DEF() != null) {
            boolean aggregate = context.ANONYMOUS_DEF().getText().equals("defg");
            return new FunctionDefinition(
                    span, null, List.of(), aggregate, parameters(context.parameters()), body(context.body()));
        }
        List<Parameter> parameters = new ArrayList<>();
        TerminalNode only = context.LAMBDA_PARAMETER();
        for (TerminalNode name : only != null ? List.of(only) : context.NAME()) {
            parameters.add(new Parameter(expressions.span(name), name.getText(), false, null));
        }
        return new FunctionDefinition(
                span, null, List.of(), false, distinct(parameters), returning(context.expression()));
    }

    private List<Parameter> parameters(ParametersContext context) {
        List<Parameter> parameters = new ArrayList<>();
        for (ParameterContext parameter : context.parameter()) {
            parameters.add(new Parameter(
                    expressions.span(parameter),
                    parameter.NAME().getText(),
                    parameter.MUTABLE() != null,
                    parameter.expression() == null ? null : expressions.expression(parameter.expression())));
        }
        return distinct(parameters);
    }

    private static List<Parameter> distinct(List<Parameter> parameters) {
        Set<String> names = new HashSet<>();
        for (Parameter parameter : parameters) {
            if (!names.add(parameter.name())) {
                throw new ScriptException(parameter.span(), "two parameters are called '" + parameter.name() + "'");
            }
        }
        return List.copyOf(parameters);
    }

    private List<Statement> body(BodyContext context) {
        return context.block() != null ? statements(context.block().statements()) : returning(context.expression());
    }

    private List<Statement> returning(ExpressionContext result) {
        return List.of(new Statement.Return(expressions.span(result), expressions.expression(result)));
    }

    @Override
    public Statement visitNested(NestedContext context) {
        return visitBlock(context.block());
    }

    @Override
    public Statement visitBlock(BlockContext context) {
        return new Statement.Block(expressions.span(context), statements(context.statements()));
    }

    @Override
    public Statement visitIf(IfContext context) {
        return new Statement.If(
                expressions.span(context),
                expressions.expression(context.expression()),
                visit(context.statement(0)),
                context.ELSE() == null ? null : visit(context.statement(1)));
    }

    @Override
    public Statement visitFor(ForContext context) {
        return new Statement.For(
                expressions.span(context),
                expressions.names(context.NAME()),
                expressions.expression(context.expression()),
                visit(context.statement()));
    }

    @Override
    public Statement visitDoWhile(DoWhileContext context) {
        return new Statement.DoWhile(
                expressions.span(context), visit(context.block()), expressions.expression(context.expression()));
    }

    @Override
    public Statement visitTry(TryContext context) {
        return new Statement.Try(
                expressions.span(context),
                visit(context.block(0)),
                expressions.name(context.NAME()),
                visit(context.block(1)));
    }

    @Override
    public Statement visitReturn(ReturnContext context) {
        ExpressionsContext values = context.expressions();
        return new Statement.Return(expressions.span(context), values == null ? null : expressions.oneOrTuple(values));
    }

    @Override
    public Statement visitThrow(ThrowContext context) {
        return new Statement.Throw(expressions.span(context), expressions.expression(context.expression()));
    }

    @Override
    public Statement visitWord(WordContext context) {
        Span span = expressions.span(context);
        if (context.GO() != null) {
            return new Statement.Go(span);
        }
        return context.BREAK() != null ? new Statement.Break(span) : new Statement.Continue(span);
    }

    @Override
    public Statement visitCommand(CommandContext context) {
        Span span = expressions.span(context);
        List<Expression> values = expressions.expressions(context.expressions());
        if (context.COMMAND().getText().equals("assert")) {
            if (values.size() > 2) {
                throw new ScriptException(span, "assert takes a condition, or a label and a condition");
            }
            return new Statement.Assert(span, values.size() == 2 ? values.get(0) : null, values.get(values.size() - 1));
        }
        return new Statement.Evaluate(span, Expression.Call.of(span, expressions.name(context.COMMAND()), values));
    }

    @Override
    public Statement visitUse(UseContext context) {
        Span span = expressions.span(context);
        String name = context.NAME().getText();
        if (context.USE_CATALOG() != null) {
            return new Statement.UseCatalog(span, name);
        }
        return context.USE() != null ? new Statement.UseModule(span, name) : new Statement.DeclareModule(span, name);
    }

    @Override
    public Statement visitShare(ShareContext context) {
        Span span = expressions.span(context);
        if (expressions.item(context.item()) instanceof Expression.Alias alias
                && alias.names().size() == 1) {
            return new Statement.Share(span, alias.value(), alias.names().get(0));
        }
        throw new ScriptException(span, "syntax error: share needs one name", "write share table as name");
    }

    @Override
    public Statement visitTimer(TimerContext context) {
        Expression repeats = context.expression() == null ? null : expressions.expression(context.expression());
        return new Statement.Timer(expressions.span(context), repeats, visit(context.statement()));
    }

    @Override
    public Statement visitInsert(InsertContext context) {
        List<Name> path = expressions.names(context.tableName().NAME());
        Expression table = path.get(0);
        for (Name part : path.subList(1, path.size())) {
            table = new Expression.Member(table.span().through(part.span()), table, part);
        }
        List<List<Expression>> rows = new ArrayList<>();
        for (RowContext row : context.row()) {
            rows.add(expressions.elements(row.arguments()));
        }
        return new Statement.Insert(
                expressions.span(context),
                table,
                expressions.names(context.NAME()),
                List.copyOf(rows),
                context.query() == null ? null : new QueryBuilder(expressions).query(context.query()));
    }

    @Override
    public Statement visitUpdate(UpdateContext context) {
        return new QueryBuilder(expressions).update(context);
    }

    @Override
    public Statement visitDelete(DeleteContext context) {
        return new QueryBuilder(expressions).delete(context);
    }

    @Override
    public Statement visitSchemaChange(SchemaChangeContext context) {
        List<String> details = ExpressionBuilder.texts(context.DETAIL());
        List<String> path = new ArrayList<>();
        int next = -1;
        do {
            String part = details.get(next + 1);
            path.add(part.startsWith("\"") || part.startsWith("'") ? Literals.unquote(part) : part);
            next += 2;
        } while (next + 1 < details.size() && details.get(next).equals("."));
        return new Statement.SchemaChange(
                expressions.span(context),
                context.SCHEMA_COMMAND().getText().toLowerCase(Locale.ROOT),
                List.copyOf(path),
                details.subList(next, details.size()));
    }

    @Override
    public Statement visitDefineClass(DefineClassContext context) {
        return new Statement.DefineClass(
                expressions.span(context),
                context.NAME(0).getText(),
                context.BRANCH() == null ? null : context.NAME(1).getText(),
                statements(context.block().statements()));
    }

    @Override
    public Statement visitField(FieldContext context) {
        String type = String.join(" ", ExpressionBuilder.texts(context.DETAIL()));
        return new Statement.Field(expressions.span(context), context.FIELD().getText(), type);
    }
}
