package io.minke.language.interpreter;

import io.minke.language.source.ScriptException;
import io.minke.language.source.Span;
import io.minke.language.syntax.Expression;
import io.minke.language.syntax.Expression.Argument;
import io.minke.language.syntax.Expression.Name;
import io.minke.language.value.Invocation;
import io.minke.language.value.Value;
import io.minke.language.value.VectorValue;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Evaluates the arguments of a call, and notes how each was written, since {@code table(x)} names its column x. */
final class CallArguments {
    private final Expressions expressions;

    CallArguments(Expressions expressions) {
        this.expressions = expressions;
    }

    /** {@code first} is the value of the first argument, if that has been evaluated already. */
    Invocation evaluate(@Nullable Value first, List<Argument> arguments, Span span, Frame frame) {
        List<@Nullable Value> positional = new ArrayList<>();
        List<@Nullable String> labels = new ArrayList<>();
        Map<String, Value> named = new LinkedHashMap<>();
        IdentityHashMap<Value, Expression> written = new IdentityHashMap<>(arguments.size());
        for (Argument argument : arguments) {
            Expression value = argument.value();
            if (argument.name() != null) {
                if (named.put(argument.name(), expressions.evaluate(value, frame)) != null) {
                    throw new ScriptException(argument.span(), "'" + argument.name() + "' is given twice");
                }
                written.put(named.get(argument.name()), value);
            } else if (!named.isEmpty()) {
                throw new ScriptException(
                        argument.span(), "an argument without a name follows one with a name", "name this one too");
            } else {
                boolean known = first != null && positional.isEmpty();
                positional.add(
                        known
                                ? first
                                : value instanceof Expression.Omitted ? null : expressions.evaluate(value, frame));
                written.put(positional.get(labels.size()), value);
                labels.add(labelOf(value, positional.get(labels.size())));
            }
        }
        return new Invocation(positional, named, labels, span, written);
    }

    private static @Nullable String labelOf(Expression argument, @Nullable Value value) {
        if (argument instanceof Expression.Alias alias) {
            if (alias.names().size() > 1) {
                throw new ScriptException(alias.span(), "an argument takes one name after 'as'");
            }
            return alias.names().get(0);
        }
        if (value instanceof VectorValue vector && vector.name() != null) {
            return vector.name();
        }
        Expression named = argument instanceof Expression.Member member ? member.member() : argument;
        return named instanceof Name name ? name.written() : null;
    }
}
