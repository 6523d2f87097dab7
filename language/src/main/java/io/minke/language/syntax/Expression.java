package io.minke.language.syntax;

import io.minke.columnar.Scalar;
import io.minke.language.source.Span;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A piece of a script that has a value. Parentheses leave no node. */
public sealed interface Expression
        permits Expression.Literal,
                Expression.UnsupportedLiteral,
                Expression.VectorLiteral,
                Expression.ListLiteral,
                Expression.TupleLiteral,
                Expression.DictionaryLiteral,
                Expression.Name,
                Expression.MacroVariable,
                Expression.Omitted,
                Expression.AllColumns,
                Expression.Unary,
                Expression.Binary,
                Expression.Conditional,
                Expression.Case,
                Expression.Call,
                Expression.MethodCall,
                Expression.Partial,
                Expression.Member,
                Expression.Index,
                Expression.Adverb,
                Expression.Lambda,
                Expression.Metacode,
                Expression.Alias,
                Expression.Window,
                Query {
    Span span();

    /** A number, text, time, duration, truth value or null. */
    record Literal(Span span, Scalar value) implements Expression {}

    /** A literal of a type that Minke has no values of, such as {@code 3XNYS}. */
    record UnsupportedLiteral(Span span, String kind) implements Expression {}

    /** {@code 1 2 3} or {@code `a`b}. */
    record VectorLiteral(Span span, List<Expression> elements) implements Expression {}

    /** {@code [a, b]}: a vector where the elements allow it, and otherwise a tuple. */
    record ListLiteral(Span span, List<Expression> elements) implements Expression {}

    /** {@code (a, b)}, and the {@code a, b} of {@code return a, b}. */
    record TupleLiteral(Span span, List<Expression> elements) implements Expression {}

    /** {@code {"a": 1}}. */
    record DictionaryLiteral(Span span, List<Expression> keys, List<Expression> values) implements Expression {}

    /** A variable, column, function or constant. An operator used as a value is the name of its function. */
    record Name(Span span, String name) implements Expression {
        private static final String RENAMING = "::_";

        /** What built metacode calls a variable whose own name stands for something else there. */
        public static String renamed(String name, int number) {
            return name + RENAMING + number;
        }

        /** The name before any renaming. A column of that name still hides the variable. */
        public static String written(String name) {
            int renaming = name.lastIndexOf(RENAMING);
            return renaming < 0 ? name : name.substring(0, renaming);
        }

        public String written() {
            return written(name);
        }
    }

    /** {@code _$name}, or {@code _$$names} for several columns. */
    record MacroVariable(Span span, String name, boolean several) implements Expression {}

    /** The gap in {@code f{, 1}}, {@code x[2:]} or {@code f(1, , 3)}. */
    record Omitted(Span span) implements Expression {}

    /** {@code *} or {@code t.*}. */
    record AllColumns(Span span, @Nullable String table) implements Expression {}

    /** {@code -x} calls {@code neg}, and {@code !x} calls {@code not}. */
    record Unary(Span span, String functionName, Expression operand) implements Expression {}

    record Binary(Span span, Operator operator, Expression left, Expression right) implements Expression {}

    /** {@code condition ? whenTrue : whenFalse}. */
    record Conditional(Span span, Expression condition, Expression whenTrue, Expression whenFalse)
            implements Expression {}

    /** {@code case when ... then ... end}. In {@code case x when 1 then ...} the condition becomes {@code x == 1}. */
    record Case(
            Span span,
            List<Expression> conditions,
            List<Expression> results,
            @Nullable Expression otherwise) implements Expression {}

    /** {@code f(x, y)}, and also {@code f x} and {@code x f y}. */
    record Call(Span span, Expression function, List<Argument> arguments) implements Expression {
        /** With arguments that have no names. */
        public static Call of(Span span, Expression function, List<? extends Expression> values) {
            List<Argument> arguments = new ArrayList<>();
            for (Expression value : values) {
                arguments.add(new Argument(value.span(), null, value));
            }
            return new Call(span, function, List.copyOf(arguments));
        }
    }

    /** {@code target.method(arguments)}. */
    record MethodCall(Span span, Expression target, Name method, List<Argument> arguments) implements Expression {
        /** {@code method(target, arguments)}, which is what it means unless the target has methods of its own. */
        public Call asCall() {
            List<Argument> all = new ArrayList<>();
            all.add(new Argument(target.span(), null, target));
            all.addAll(arguments);
            return new Call(span, method, List.copyOf(all));
        }
    }

    /** {@code f{x, , z}}. */
    record Partial(Span span, Expression function, List<Argument> arguments) implements Expression {}

    /** {@code target.member}. */
    record Member(Span span, Expression target, Name member) implements Expression {}

    /** {@code target[i, j]}. A slice is an index that is a pair, and {@code INT[]} has no index. */
    record Index(Span span, Expression target, List<Expression> indexes) implements Expression {}

    /** The function {@code f:E}; {@code x f:E y} is a call of it. The adverb is given without its colon. */
    record Adverb(Span span, Expression function, String adverb) implements Expression {}

    /** {@code x -> x + 1}, {@code def(x): x + 1} or {@code def(x) { ... }}. */
    record Lambda(Span span, FunctionDefinition definition) implements Expression {}

    /** {@code <body>}. */
    record Metacode(Span span, Expression body) implements Expression {}

    /** {@code value as name}, or {@code value as `a`b`c} for several results. */
    record Alias(Span span, Expression value, List<String> names) implements Expression {}

    /** {@code call over (partition by ... order by ... frame)}. The frame is its words in lower case, if any. */
    record Window(Span span, Expression call, List<Expression> partitionBy, List<Query.SortKey> orderBy, String frame)
            implements Expression {}

    /** An argument of a call, with its name if it is written {@code name=value}. */
    record Argument(Span span, @Nullable String name, Expression value) {}
}
