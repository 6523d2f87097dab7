package io.minke.language.builtins.higher;

import io.minke.columnar.DataException;
import io.minke.functions.Signature;
import io.minke.language.builtins.Builtins;
import io.minke.language.compiler.VectorProgram;
import io.minke.language.source.SourceFile;
import io.minke.language.syntax.Expression;
import io.minke.language.syntax.Operator;
import io.minke.language.syntax.ScriptParser;
import io.minke.language.value.Arguments;
import io.minke.language.value.Builtin;
import io.minke.language.value.FunctionValue;
import io.minke.language.value.Invocation;
import io.minke.language.value.PartialFunction;
import io.minke.language.value.ScalarValue;
import io.minke.language.value.UserFunction;
import io.minke.language.value.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Built-ins that call and make functions, and the adverbs that stand for the higher-order ones. */
public final class HigherOrder {
    private static final String ADVERB_LETTERS = "EUTALRPOCVHXG";
    private static final List<String> ADVERBS = List.of(
            "each",
            "loop",
            "reduce",
            "accumulate",
            "eachLeft",
            "eachRight",
            "eachPre",
            "eachPost",
            "cross",
            "byColumn",
            "byRow",
            "contextby",
            "groupby");

    private HigherOrder() {}

    public static List<Builtin> builtins() {
        List<Builtin> all = new ArrayList<>(List.of(
                Builtin.of(
                        "call(func, ...)",
                        "Calls func with the other arguments.",
                        call -> call.context().call(call.function("func"), Invocation.of(call.from(1)))),
                Builtin.of(
                        "unifiedCall(func, args)",
                        "Calls func with the elements of a tuple.",
                        call -> call.context()
                                .call(call.function("func"), Invocation.of(Mapping.parts(call.value("args"))))),
                Builtin.of(
                        "partial(func, ...)",
                        "`func{...}`: func with its first arguments fixed.",
                        call -> PartialFunction.fixing(call.function("func"), new ArrayList<>(call.from(1)), Map.of())),
                Builtin.of(
                        "compose(first, second)",
                        "The function that gives second of the result of first.",
                        HigherOrder::compose),
                Builtin.of("funcByName(name)", "The function or operator of this name.", HigherOrder::byName),
                Builtin.of("asis(obj)", "Its argument.", call -> call.value("obj"))));
        List.of(
                        Mapping.builtins(),
                        Folding.builtins(),
                        Sliding.builtins(),
                        ByGroup.builtins(),
                        VectorProgram.builtins())
                .forEach(all::addAll);
        return all;
    }

    /** The function {@code function:adverb}. A second letter is a rule of assembly, and a digit repeats the adverb. */
    public static FunctionValue applyAdverb(String adverb, FunctionValue function) {
        int kind = ADVERB_LETTERS.indexOf(adverb.charAt(0));
        String suffix = adverb.substring(1);
        if (kind < 0) {
            throw new DataException("Minke does not support the adverb :" + adverb);
        } else if (!suffix.isEmpty() && Character.isDigit(suffix.charAt(0))) {
            FunctionValue repeated = function;
            for (int times = Integer.parseInt(suffix); times > 0; times--) {
                repeated = applyAdverb(adverb.substring(0, 1), repeated);
            }
            return repeated;
        }
        Builtin higher = Builtins.find(ADVERBS.get(kind)).orElseThrow();
        Map<String, Value> named = new HashMap<>();
        if (!suffix.isEmpty() && adverb.charAt(0) == 'E') {
            higher = suffix.equals("D")
                    ? higher
                    : Mapping.each("each", "", AssemblyRule.named(suffix).orElseThrow());
        } else if (!suffix.isEmpty()) {
            named.put("assembleRule", Value.of(suffix));
        }
        return new PartialFunction(higher, List.of(function), named, "TAP".indexOf(adverb.charAt(0)) >= 0);
    }

    /** The adverb that made a function which {@code function{...}} cannot.  */
    public static Optional<String> adverbOf(PartialFunction function) {
        if (function.seedFirst()) {
            Value rule = function.named().get("assembleRule");
            return Optional.of(
                    ADVERB_LETTERS.charAt(ADVERBS.indexOf(function.name())) + (rule == null ? "" : rule.display()));
        }
        return function.function() instanceof Builtin builtin
                        && builtin.name().equals("each")
                        && builtin.body() instanceof Mapping.Each each
                        && each.rule() != AssemblyRule.DEFAULT
                ? Optional.of("E" + each.rule().letter())
                : Optional.empty();
    }

    /** The number of arguments that a call needs. */
    public static int arity(FunctionValue function) {
        if (function instanceof PartialFunction partial) {
            long fixed = partial.positional().stream().filter(Objects::nonNull).count()
                    + partial.named().size();
            return (int) Math.max(
                    partial.positional().size() - fixed + partial.named().size(), arity(partial.function()) - fixed);
        }
        Signature signature =
                function instanceof UserFunction user ? user.signature() : ((Builtin) function).signature();
        return (int) signature.parameters().stream()
                .filter(parameter -> !parameter.optional())
                .count();
    }

    /** Whether a call with this many arguments would give each parameter that needs one a value, and have none left. */
    public static boolean canTake(FunctionValue function, int count) {
        Invocation call = Invocation.of(Collections.nCopies(count, ScalarValue.NULL));
        FunctionValue called = function;
        try {
            while (called instanceof PartialFunction partial) {
                call = partial.complete(call);
                called = partial.function();
            }
            (called instanceof UserFunction user ? user.signature() : ((Builtin) called).signature())
                    .bind(call.positional(), call.named());
            return true;
        } catch (DataException unfit) {
            return false;
        }
    }

    /** Written as a lambda, so that it can travel to a graph. */
    private static Value compose(Arguments call) {
        FunctionValue first = call.function("first");
        String parameters =
                IntStream.range(0, arity(first)).mapToObj(index -> "x" + index).collect(Collectors.joining(", "));
        Expression lambda = ScriptParser.parseExpression(
                new SourceFile("<compose>", "def(" + parameters + "): outer(inner(" + parameters + "))"));
        return new UserFunction(
                ((Expression.Lambda) lambda).definition(),
                call.context().capture(Set.of()).with(Map.of("inner", first, "outer", call.function("second"))));
    }

    private static Value byName(Arguments call) {
        String name =
                Operator.spelled(call.text("name")).map(Operator::functionName).orElse(call.text("name"));
        return call.context()
                .function(name)
                .orElseThrow(() -> call.wrong("name", "the name of a function or an operator"));
    }
}
