package io.minke.language.builtins.higher;

import io.minke.columnar.Column;
import io.minke.columnar.DataException;
import io.minke.language.builtins.Conditions;
import io.minke.language.builtins.Iteration;
import io.minke.language.builtins.shapes.Axes;
import io.minke.language.value.Arguments;
import io.minke.language.value.Builtin;
import io.minke.language.value.DictionaryValue;
import io.minke.language.value.FunctionValue;
import io.minke.language.value.Invocation;
import io.minke.language.value.MatrixValue;
import io.minke.language.value.MetacodeValue;
import io.minke.language.value.ScalarValue;
import io.minke.language.value.TableValue;
import io.minke.language.value.TupleValue;
import io.minke.language.value.UserFunction;
import io.minke.language.value.Value;
import io.minke.language.value.Values;
import io.minke.language.value.VectorValue;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Built-ins that call a function with each part of their arguments. */
final class Mapping {
    private Mapping() {}

    static List<Builtin> builtins() {
        String rule = AssemblyRule.PARAMETERS;
        return List.of(
                each(
                        "each",
                        "`func:E`: calls func with each element, matrix column or table row of the arguments.",
                        AssemblyRule.DEFAULT),
                each("loop", "`func:U`: as `each`, but the results make a tuple.", AssemblyRule.TUPLE),
                each("peach", "The same as `each`. The calls run in order.", AssemblyRule.DEFAULT),
                each("ploop", "The same as `loop`. The calls run in order.", AssemblyRule.TUPLE),
                Builtin.of(
                        "eachLeft(func, X, Y, " + rule + ")",
                        "`func:L`: func(x, Y) for each part x of X.",
                        call -> oneSide(call, true)),
                Builtin.of(
                        "eachRight(func, X, Y, " + rule + ")",
                        "`func:R`: func(X, y) for each part y of Y.",
                        call -> oneSide(call, false)),
                Builtin.of(
                        "eachPre(func, X, [pre], " + rule + ")",
                        "`func:P`: func of each part of X and the one before it.",
                        call -> neighbours(call, "pre", -1)),
                Builtin.of(
                        "eachPost(func, X, [post], " + rule + ")",
                        "`func:O`: func of each part of X and the one after it.",
                        call -> neighbours(call, "post", 1)),
                Builtin.of(
                        "cross(func, X, [Y])",
                        "`func:C`: a matrix of func(x, y) for all parts of X and of Y, or of X again.",
                        Mapping::cross),
                Builtin.of("pcross(func, X, [Y])", "The same as `cross`. The calls run in order.", Mapping::cross),
                Builtin.of(
                        "all(func, ...)",
                        "Whether every element of a vector is true, or every result of `each(func, ...)`.",
                        call -> Value.of(!finds(call, false))),
                Builtin.of(
                        "any(func, ...)",
                        "Whether some element of a vector is true, or some result of `each(func, ...)`.",
                        call -> Value.of(finds(call, true))));
    }

    static Builtin each(String name, String summary, AssemblyRule rule) {
        return Builtin.of(name + "(func, args, ...)", summary, new Each(rule));
    }

    record Each(AssemblyRule rule) implements Builtin.Body {
        @Override
        public Value call(Arguments call) {
            FunctionValue function = call.function("func");
            List<Value> results = new ArrayList<>();
            rounds(call).forEach(arguments -> results.add(call.context().call(function, Invocation.of(arguments))));
            return rule.assemble(
                    results,
                    call.from(1).stream().filter(Mapping::hasParts).findFirst().orElse(ScalarValue.NULL));
        }
    }

    private static boolean hasParts(Value value) {
        return !(value instanceof ScalarValue || value instanceof FunctionValue || value instanceof MetacodeValue);
    }

    static List<Value> parts(Value source) {
        if (source instanceof DictionaryValue dictionary) {
            return List.copyOf(dictionary.entries().values());
        }
        return hasParts(source) ? Iteration.parts(source) : List.of(source);
    }

    /** The arguments of each call. A scalar goes to all, and dictionaries are paired by key. */
    private static Stream<List<Value>> rounds(Arguments call) {
        List<Value> sources = call.from(1);
        Value first = sources.stream().filter(Mapping::hasParts).findFirst().orElse(ScalarValue.NULL);
        int count = parts(first).size();
        List<List<Value>> columns = new ArrayList<>();
        for (Value source : sources) {
            List<Value> parts = hasParts(source) ? parts(source) : Collections.nCopies(count, source);
            if (parts.size() != count) {
                throw new DataException(call.signature().name() + " takes arguments of one length, but got " + count
                        + " and " + parts.size() + " elements");
            }
            columns.add(
                    first instanceof DictionaryValue keys && source instanceof DictionaryValue own
                            ? keys.entries().keySet().stream().map(own::get).toList()
                            : parts);
        }
        return IntStream.range(0, count)
                .mapToObj(index ->
                        columns.stream().map(column -> column.get(index)).toList());
    }

    /** Stops at the first result that is this. */
    private static boolean finds(Arguments call, boolean truth) {
        if (call.bound().size() > 1) {
            FunctionValue function = call.function("func");
            return rounds(call)
                    .anyMatch(arguments -> holds(call.context().call(function, Invocation.of(arguments)), truth));
        }
        return holds(call.value("func"), truth);
    }

    private static boolean holds(Value value, boolean truth) {
        Column truths = Conditions.truths(
                Axes.hasAxes(value) ? Value.of(Axes.asArrays(value).flatten()) : value);
        int trues = Conditions.trueRows(truths).length;
        return truth ? trues > 0 : trues < truths.size();
    }

    static Value apply(Arguments call, Value... arguments) {
        return call.context().call(call.function("func"), Invocation.of(List.of(arguments)));
    }

    private static Value oneSide(Arguments call, boolean left) {
        Value source = call.value(left ? "X" : "Y");
        List<Value> results = new ArrayList<>();
        for (Value part : parts(source)) {
            results.add(left ? apply(call, part, call.value("Y")) : apply(call, call.value("X"), part));
        }
        return AssemblyRule.of(call).assemble(results, source);
    }

    private static Value neighbours(Arguments call, String edge, int step) {
        List<Value> parts = parts(call.value("X"));
        List<Value> results = new ArrayList<>();
        for (int index = 0; index < parts.size(); index++) {
            boolean inside = index + step >= 0 && index + step < parts.size();
            // A script's own function may want to know that there is no neighbour.
            boolean calls = inside
                    || call.has(edge)
                    || (call.function("func") instanceof UserFunction && !(call.value("X") instanceof TableValue));
            results.add(
                    calls
                            ? apply(call, parts.get(index), inside ? parts.get(index + step) : call.value(edge))
                            : ScalarValue.NULL);
        }
        return AssemblyRule.of(call).assemble(results, call.value("X"));
    }

    private static Value cross(Arguments call) {
        Value right = call.value(call.has("Y") ? "Y" : "X");
        List<Value> lefts = parts(call.value("X"));
        List<Value> rights = parts(right);
        List<Value> cells = new ArrayList<>(call.context().checkSize((long) lefts.size() * rights.size()));
        for (Value left : lefts) {
            rights.forEach(part -> cells.add(apply(call, left, part)));
        }
        if (Values.vectorOrTuple(cells) instanceof VectorValue scalars) {
            return new MatrixValue(scalars.column(), rights.size(), lefts.size())
                    .withLabels(
                            AssemblyRule.labelsOf(right, rights.size()),
                            AssemblyRule.labelsOf(call.value("X"), lefts.size()))
                    .transposed();
        }
        return new TupleValue(IntStream.range(0, lefts.size())
                .mapToObj(row -> new TupleValue(cells.subList(row * rights.size(), (row + 1) * rights.size())))
                .toList());
    }
}
