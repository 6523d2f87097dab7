package io.minke.language.syntax;

import io.minke.columnar.CancellableThread;
import io.minke.columnar.Scalar;
import io.minke.columnar.Spelling;
import io.minke.language.source.ScriptException;
import io.minke.language.source.SourceFile;
import io.minke.language.source.Span;
import io.minke.language.syntax.Expression.*;
import io.minke.language.syntax.ScriptGrammar.*;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.ParseTree;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/** Makes expressions of the parse tree. */
final class ExpressionBuilder {
    private final SourceFile source;
    private final StatementBuilder statements;
    private int depth;

    ExpressionBuilder(SourceFile source, StatementBuilder statements) {
        this.source = source;
        this.statements = statements;
    }

    Span span(ParserRuleContext context) {
        return source.span(context.getStart().getStartIndex(), context.getStop().getStopIndex() + 1);
    }

    Span span(TerminalNode node) {
        Token token = node.getSymbol();
        return source.span(token.getStartIndex(), token.getStopIndex() + 1);
    }

    Expression expression(ExpressionContext context) {
        if (context.formula() != null) {
            return formula(context.formula());
        }
        return context.lambda() != null
                ? new Lambda(span(context), statements.lambda(context.lambda()))
                : new QueryBuilder(this).query(context.query());
    }

    List<Expression> expressions(ExpressionsContext context) {
        List<Expression> all = new ArrayList<>();
        for (ExpressionContext expression : context.expression()) {
            all.add(expression(expression));
        }
        return List.copyOf(all);
    }

    /** One expression as it is, and several as a tuple. */
    Expression oneOrTuple(ExpressionsContext context) {
        List<Expression> all = expressions(context);
        return all.size() == 1 ? all.get(0) : new TupleLiteral(span(context), withoutStars(all));
    }

    Expression formula(FormulaContext context) {
        int links = context.infix().size();
        for (TermContext term : context.term()) {
            links += term.prefix().size() + term.operand().getChildCount() - 1;
        }
        depth += links;
        if (depth > ScriptParser.maxDepth()) {
            throw ScriptParser.tooDeep(span(context));
        }
        Expression chain = new OperatorChain(this, context).group();
        depth -= links;
        return context.QUESTION() == null
                ? chain
                : new Conditional(span(context), chain, formula(context.formula(0)), formula(context.formula(1)));
    }

    Expression operand(OperandContext context) {
        Span start = span(context.primary());
        Expression result = primary(context.primary());
        for (PostfixContext postfix : context.postfix()) {
            result = postfix(start.through(span(postfix)), result, postfix);
        }
        return result;
    }

    private Expression postfix(Span span, Expression target, PostfixContext context) {
        return switch (context.getStart().getType()) {
            case ScriptLexer.OPEN ->
                target instanceof Member member
                        ? new MethodCall(span, member.target(), member.member(), arguments(context.arguments()))
                        : new Call(span, target, arguments(context.arguments()));
            case ScriptLexer.PARTIAL_OPEN -> new Partial(span, target, arguments(context.arguments()));
            case ScriptLexer.BRACKET_OPEN -> new Index(span, target, elements(context.arguments()));
            case ScriptLexer.ADVERB -> adverb(target, context.ADVERB());
            case ScriptLexer.OVER -> window(span, target, context);
            default ->
                context.ALL_COLUMNS() != null
                        ? allColumnsOf(span, target, context)
                        : new Member(span, target, name((TerminalNode) context.getChild(1)));
        };
    }

    private Window window(Span span, Expression call, PostfixContext context) {
        QueryBuilder queries = new QueryBuilder(this);
        return new Window(
                span,
                call,
                context.items() == null ? List.of() : queries.items(context.items()),
                context.sortKeys() == null ? List.of() : queries.sortKeys(context.sortKeys()),
                String.join(" ", texts(context.DETAIL())).toLowerCase(Locale.ROOT));
    }

    private Expression primary(PrimaryContext context) {
        CancellableThread.checkpoint();
        Span span = span(context);
        String first = context.getStart().getText();
        return switch (context.getStart().getType()) {
            case ScriptLexer.NAME, ScriptLexer.QUOTED_NAME -> name((TerminalNode) context.getChild(0));
            case ScriptLexer.MACRO ->
                new MacroVariable(span, first.substring(first.lastIndexOf('$') + 1), first.startsWith("_$$"));
            case ScriptLexer.OMITTED -> new Omitted(span);
            case ScriptLexer.ALL_COLUMNS -> allColumns(span, context);
            case ScriptLexer.OPEN -> {
                List<Expression> elements = elements(context.arguments());
                yield elements.size() == 1 ? elements.get(0) : new TupleLiteral(span, withoutStars(elements));
            }
            case ScriptLexer.BRACKET_OPEN -> new ListLiteral(span, withoutStars(elements(context.arguments())));
            case ScriptLexer.DICTIONARY_OPEN -> dictionary(context);
            case ScriptLexer.META_OPEN -> new Metacode(span, item(context.item()));
            case ScriptLexer.CASE -> caseWhen(context);
            default -> literals(context);
        };
    }

    private Expression literals(PrimaryContext context) {
        List<Expression> elements = new ArrayList<>();
        for (ParseTree child : context.children) {
            TerminalNode node = (TerminalNode) child;
            elements.add(Literals.read(node.getSymbol(), span(node)));
        }
        return elements.size() == 1 ? elements.get(0) : new VectorLiteral(span(context), List.copyOf(elements));
    }

    private Expression dictionary(PrimaryContext context) {
        List<Expression> keys = new ArrayList<>();
        List<Expression> values = new ArrayList<>();
        for (EntryContext entry : context.entry()) {
            Expression key = formula(entry.formula());
            // A bare name is the key itself, whatever variables there are.
            keys.add(key instanceof Name name ? new Literal(name.span(), Scalar.of(name.name())) : key);
            values.add(expression(entry.expression()));
        }
        return new DictionaryLiteral(span(context), List.copyOf(keys), List.copyOf(values));
    }

    private Expression caseWhen(PrimaryContext context) {
        Expression subject = context.subject == null ? null : formula(context.subject);
        List<Expression> conditions = new ArrayList<>();
        List<Expression> results = new ArrayList<>();
        for (int index = 0; index < context.tests.size(); index++) {
            Expression test = formula(context.tests.get(index));
            conditions.add(subject == null ? test : new Binary(test.span(), Operator.EQUAL, subject, test));
            results.add(formula(context.results.get(index)));
        }
        Expression otherwise = context.otherwise == null ? null : formula(context.otherwise);
        return new Case(span(context), List.copyOf(conditions), List.copyOf(results), otherwise);
    }

    Name name(TerminalNode node) {
        String text = node.getText();
        if (node.getSymbol().getType() == ScriptLexer.QUOTED_NAME) {
            return new Name(span(node), text.substring(2, text.length() - 1));
        }
        Optional<Operator> operator = Operator.spelled(text);
        return new Name(span(node), operator.isPresent() ? operator.get().functionName() : text);
    }

    List<Name> names(List<TerminalNode> nodes) {
        List<Name> names = new ArrayList<>();
        for (TerminalNode node : nodes) {
            names.add(name(node));
        }
        return List.copyOf(names);
    }

    static List<String> texts(List<TerminalNode> nodes) {
        List<String> texts = new ArrayList<>();
        for (TerminalNode node : nodes) {
            texts.add(node.getText());
        }
        return List.copyOf(texts);
    }

    Adverb adverb(Expression function, TerminalNode adverb) {
        if (function instanceof DictionaryLiteral) {
            throw new ScriptException(span(adverb), "syntax error: an adverb follows a function, not a dictionary");
        }
        return new Adverb(
                function.span().through(span(adverb)),
                function,
                adverb.getText().substring(1));
    }

    private List<Argument> arguments(ArgumentsContext context) {
        List<Argument> arguments = new ArrayList<>();
        for (ArgumentContext argument : context.argument()) {
            TerminalNode name = argument.ARGUMENT_NAME();
            if (name != null) {
                requirePlainEqualSign(argument.ASSIGN());
            }
            arguments.add(new Argument(span(argument), name == null ? null : name.getText(), item(argument.item())));
        }
        return List.copyOf(arguments);
    }

    void requirePlainEqualSign(TerminalNode sign) {
        if (!sign.getText().equals("=")) {
            throw new ScriptException(span(sign), "syntax error: unexpected '" + sign.getText() + "'", "write =");
        }
    }

    List<Expression> elements(ArgumentsContext context) {
        List<Expression> elements = new ArrayList<>();
        for (ArgumentContext argument : context.argument()) {
            elements.add(item(argument.item()));
        }
        return List.copyOf(elements);
    }

    Expression item(ItemContext context) {
        if (context.formula() != null) {
            return aliased(span(context), formula(context.formula()), context.alias());
        }
        return context.lambda() != null
                ? new Lambda(span(context), statements.lambda(context.lambda()))
                : new QueryBuilder(this).query(context.query());
    }

    Expression aliased(Span span, Expression value, @Nullable AliasContext alias) {
        return alias == null ? value : new Alias(span, value, aliasNames(alias));
    }

    List<String> aliasNames(AliasContext alias) {
        List<String> names = new ArrayList<>();
        for (ParseTree child : alias.children.subList(1, alias.getChildCount())) {
            TerminalNode node = (TerminalNode) child;
            names.add(
                    switch (node.getSymbol().getType()) {
                        case ScriptLexer.SYMBOL -> node.getText().substring(1);
                        case ScriptLexer.STRING -> Literals.unquote(node.getText());
                        default -> name(node).name();
                    });
        }
        if (names.contains("")) {
            throw new ScriptException(span(alias), "the name after 'as' is empty");
        }
        return List.copyOf(names);
    }

    private AllColumns allColumnsOf(Span span, Expression table, PostfixContext star) {
        // The postfix is in an operand, which is in a term.
        if (star.getParent().getParent().getParent() instanceof FormulaContext formula
                && (!formula.getStop().equals(star.getStop())
                        || !formula.getStart().equals(star.getParent().getStart()))) {
            throw notAlone(span);
        }
        return new AllColumns(span, table.span().text());
    }

    private static List<Expression> withoutStars(List<Expression> elements) {
        for (Expression element : elements) {
            if (element instanceof AllColumns star && star.table() == null) {
                throw notAlone(star.span());
            }
        }
        return elements;
    }

    private static ScriptException notAlone(Span span) {
        return new ScriptException(span, "'*' means all the columns only where it stands alone");
    }

    private AllColumns allColumns(Span span, ParserRuleContext star) {
        ParserRuleContext around = star;
        while (around != null && !(around instanceof FormulaContext)) {
            around = around.getParent();
        }
        if (around instanceof FormulaContext formula) {
            if (formula.getStart().equals(formula.getStop())) {
                return new AllColumns(span, null);
            }
            // A word between two operands reads as a function.
            String word = formula.infix().isEmpty() ? "" : formula.infix(0).getText();
            String hint = Spelling.hint(word, List.of("from"));
            if (!hint.isEmpty()) {
                throw new ScriptException(span(formula.infix(0)), "there is no function '" + word + "'" + hint);
            }
        }
        throw notAlone(span);
    }
}
