package io.minke.language.syntax;

import io.minke.language.source.Span;
import io.minke.language.syntax.Expression.Binary;
import io.minke.language.syntax.Expression.Call;
import io.minke.language.syntax.Expression.Name;
import io.minke.language.syntax.Expression.Unary;
import io.minke.language.syntax.ScriptGrammar.ClauseContext;
import io.minke.language.syntax.ScriptGrammar.FormulaContext;
import io.minke.language.syntax.ScriptGrammar.InfixContext;
import io.minke.language.syntax.ScriptGrammar.JoinContext;
import io.minke.language.syntax.ScriptGrammar.PrefixContext;
import io.minke.language.syntax.ScriptGrammar.PrimaryContext;
import io.minke.language.syntax.ScriptGrammar.SelectContext;
import io.minke.language.syntax.ScriptGrammar.TermContext;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.TerminalNode;

/** Groups a flat chain of terms and operators by precedence. */
final class OperatorChain {
    private static final int COMPARISON = Operator.EQUAL.precedence();

    private final ExpressionBuilder builder;
    private final List<TermContext> terms;
    private final List<InfixContext> operators;
    /** The term that was read last, which is also the number of the operator that follows it. */
    private int current;
    /** The last term whose {@code is null} has been applied. */
    private int nullTested = -1;

    OperatorChain(ExpressionBuilder builder, FormulaContext formula) {
        this.builder = builder;
        this.terms = formula.term();
        this.operators = formula.infix();
    }

    Expression group() {
        return group(0, 0);
    }

    /** Reads the current term from its prefix {@code firstPrefix} on, and operators of at least this precedence. */
    private Expression group(int precedence, int firstPrefix) {
        TermContext first = terms.get(current);
        Span start = builder.span(firstPrefix < first.prefix().size() ? first.prefix(firstPrefix) : first.operand());
        Expression left = term(first, firstPrefix);
        Binary lastOrdering = null;
        while (true) {
            TerminalNode isNull = terms.get(current).IS_NULL();
            if (isNull != null && precedence <= COMPARISON && nullTested != current) {
                nullTested = current;
                Span span = start.through(builder.span(isNull));
                left = call(span, new Name(builder.span(isNull), "isNull"), left);
                left = lowerCase(isNull).contains("not") ? new Unary(span, "not", left) : left;
            }
            if (current == operators.size() || precedenceAt(current) < precedence) {
                return left;
            }
            boolean ordered = isOrdering(current);
            Expression combined = combine(start, left);
            // 1 <= x <= 5 is a range, unless brackets say otherwise.
            left = ordered && lastOrdering != null && combined instanceof Binary binary
                    ? new Binary(
                            combined.span(),
                            Operator.AND,
                            left,
                            new Binary(
                                    lastOrdering
                                            .right()
                                            .span()
                                            .through(binary.right().span()),
                                    binary.operator(),
                                    lastOrdering.right(),
                                    binary.right()))
                    : combined;
            lastOrdering = ordered && combined instanceof Binary binary ? binary : null;
        }
    }

    private boolean isOrdering(int index) {
        return operatorAt(index)
                .filter(
                        List.of(Operator.LESS, Operator.LESS_OR_EQUAL, Operator.GREATER, Operator.GREATER_OR_EQUAL)
                                ::contains)
                .isPresent();
    }

    private Expression term(TermContext term, int prefixIndex) {
        if (prefixIndex == term.prefix().size()) {
            return builder.operand(term.operand());
        }
        PrefixContext prefix = term.prefix(prefixIndex);
        Span start = builder.span(prefix);
        if (prefix.UNARY() != null) {
            Expression operand = term(term, prefixIndex + 1);
            String sign = prefix.UNARY().getText();
            return sign.equals("+") ? operand : new Unary(upToHere(start), sign.equals("-") ? "neg" : "not", operand);
        }
        if (prefix.NOT() != null) {
            Expression operand = negated(term, prefixIndex + 1);
            return new Unary(upToHere(start), "not", operand);
        }
        // The reference has neg 3 + 5 as -8.
        Operator loosest = prefix.PREFIX().getText().equals("neg") ? Operator.ADD : Operator.RANGE;
        Expression operand = group(loosest.precedence(), prefixIndex + 1);
        return call(upToHere(start), function(prefix.PREFIX(), prefix.ADVERB()), operand);
    }

    /** In SQL's conditions {@code not} stops at {@code and}. Elsewhere it takes a bracket, or else all that follows. */
    private Expression negated(TermContext term, int firstPrefix) {
        if (isInSqlCondition(term)) {
            return group(COMPARISON, firstPrefix);
        }
        boolean bracketed =
                firstPrefix == term.prefix().size() && term.operand().primary().OPEN() != null;
        return bracketed ? term(term, firstPrefix) : group(0, firstPrefix);
    }

    private static boolean isInSqlCondition(TermContext term) {
        for (ParserRuleContext outer = term;
                outer != null && !(outer instanceof SelectContext);
                outer = outer.getParent()) {
            if (outer instanceof JoinContext
                    || (outer instanceof PrimaryContext primary && primary.CASE() != null)
                    || (outer instanceof ClauseContext clause && (clause.WHERE() != null || clause.HAVING() != null))) {
                return true;
            }
        }
        return false;
    }

    private Expression combine(Span start, Expression left) {
        InfixContext infix = operators.get(current);
        Optional<Operator> operator = operatorAt(current);
        int precedence = precedenceAt(current);
        current++;
        Span rightStart = builder.span(terms.get(current));
        // x at x > 3 picks by the comparison.
        Expression right = group(infix.INFIX().getText().equals("at") ? COMPARISON : precedence + 1, 0);
        if (operator.isEmpty() || !infix.ADVERB().isEmpty()) {
            return call(upToHere(start), function(infix.INFIX(), infix.ADVERB()), left, right);
        }
        if (operator.get() == Operator.BETWEEN && continuesBetween(right)) {
            current++;
            Expression high = group(precedence + 1, 0);
            right = new Binary(upToHere(rightStart), Operator.PAIR, right, high);
        }
        Binary binary = new Binary(upToHere(start), operator.get(), left, right);
        return lowerCase(infix.INFIX()).startsWith("not ") ? new Unary(binary.span(), "not", binary) : binary;
    }

    /** Tells {@code x between low and high} from {@code x between bounds and y > 0}. */
    private boolean continuesBetween(Expression low) {
        if (current == operators.size()
                || !lowerCase(operators.get(current).INFIX()).equals("and")
                || (low instanceof Binary binary && binary.operator() == Operator.PAIR)) {
            return false;
        }
        int next = current + 1;
        while (next < operators.size() && precedenceAt(next) > COMPARISON) {
            next++;
        }
        return next == operators.size() || precedenceAt(next) < COMPARISON;
    }

    private Optional<Operator> operatorAt(int index) {
        String text = lowerCase(operators.get(index).INFIX());
        return Operator.spelled(text.startsWith("not ") ? text.substring("not ".length()) : text);
    }

    private int precedenceAt(int index) {
        return operatorAt(index).orElse(Operator.MULTIPLY).precedence();
    }

    private Span upToHere(Span start) {
        return start.through(builder.span(terms.get(current).operand()));
    }

    private Expression function(TerminalNode name, List<TerminalNode> adverbs) {
        Expression function = builder.name(name);
        for (TerminalNode adverb : adverbs) {
            function = builder.adverb(function, adverb);
        }
        return function;
    }

    private static Call call(Span span, Expression function, Expression... values) {
        return Call.of(span, function, List.of(values));
    }

    private static String lowerCase(TerminalNode node) {
        return node.getText().toLowerCase(Locale.ROOT);
    }
}
