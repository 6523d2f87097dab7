package io.minke.language.builtins.higher;

import io.minke.columnar.DataException;
import io.minke.language.builtins.Conditions;
import io.minke.language.value.Arguments;
import io.minke.language.value.Builtin;
import io.minke.language.value.FunctionValue;
import io.minke.language.value.Invocation;
import io.minke.language.value.MatrixValue;
import io.minke.language.value.ScalarValue;
import io.minke.language.value.TupleValue;
import io.minke.language.value.Value;
import io.minke.language.value.VectorValue;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** {@code reduce} and {@code accumulate}. */
final class Folding {
    /** An iteration that waits for its result to settle may never see that. */
    private static final int MOST_ITERATIONS = 10_000_000;

    private Folding() {}

    static List<Builtin> builtins() {
        return List.of(
                Builtin.of(
                        "reduce(func, [X], [init], " + AssemblyRule.PARAMETERS + ")",
                        "`func:T`: folds the parts of X. A func of one argument is applied to init X times, while X of the"
                                + " result holds, or until the result stays the same.",
                        call -> {
                            AssemblyRule.of(call);
                            return fold(call, result -> {});
                        }),
                Builtin.of(
                        "accumulate(func, [X], [init], " + AssemblyRule.PARAMETERS + ")",
                        "`func:A`: as `reduce`, with every partial result.",
                        call -> {
                            List<Value> results = new ArrayList<>();
                            fold(call, result -> {
                                call.context().checkSize(results.size() + 1L);
                                results.add(result.copy());
                            });
                            Value source = call.value("X");
                            return results.isEmpty() && source instanceof VectorValue
                                    ? source
                                    : AssemblyRule.of(call)
                                            .assemble(
                                                    results, source instanceof MatrixValue ? source : ScalarValue.NULL);
                        }));
    }

    private static Value fold(Arguments call, Consumer<Value> onResult) {
        FunctionValue function = call.function("func");
        Value source = call.value("X");
        int arity = HigherOrder.arity(function);
        if (source instanceof FunctionValue || (arity == 1 && source instanceof ScalarValue)) {
            return iterate(call, onResult);
        }
        List<List<Value>> operands = arity > 2 && source instanceof TupleValue tuple
                ? tuple.elements().stream().map(Mapping::parts).toList()
                : List.of(Mapping.parts(source));
        if (operands.isEmpty()
                || operands.stream()
                        .anyMatch(parts -> parts.size() != operands.get(0).size())) {
            throw call.wrong("X", "a tuple of vectors of one length");
        }
        Value result = call.has("init") ? call.value("init") : null;
        for (int index = 0; index < operands.get(0).size(); index++) {
            List<Value> arguments = new ArrayList<>();
            for (List<Value> parts : operands) {
                arguments.add(parts.get(index));
            }
            if (result != null) {
                arguments.add(0, result);
            }
            result = result == null ? arguments.get(0) : call.context().call(function, Invocation.of(arguments));
            onResult.accept(result);
        }
        return result == null ? ScalarValue.NULL : result;
    }

    private static Value iterate(Arguments call, Consumer<Value> onResult) {
        if (!call.has("init")) {
            throw call.wrong("init", "given, since func takes one argument");
        }
        Value rule = call.value("X");
        boolean settles = rule instanceof ScalarValue single && single.scalar().isNull();
        long times = settles || rule instanceof FunctionValue ? Long.MAX_VALUE : call.longInteger("X");
        Value result = call.value("init");
        onResult.accept(result);
        for (long done = 0; done < times; done++) {
            if (rule instanceof FunctionValue condition
                    && !Conditions.allTrue(call.context().call(condition, Invocation.of(List.of(result))))) {
                break;
            }
            Value next = Mapping.apply(call, result);
            if (settles && isSame(next, result)) {
                break;
            } else if (times == Long.MAX_VALUE && done == MOST_ITERATIONS) {
                throw new DataException(
                        call.signature().name() + " has not ended after " + MOST_ITERATIONS + " iterations");
            }
            result = next;
            onResult.accept(result);
        }
        return result;
    }

    private static boolean isSame(Value left, Value right) {
        if (left instanceof ScalarValue || left.getClass() != right.getClass()) {
            return left.equals(right);
        }
        List<Value> lefts = Mapping.parts(left);
        List<Value> rights = Mapping.parts(right);
        return lefts.size() == rights.size()
                && IntStream.range(0, lefts.size()).allMatch(index -> isSame(lefts.get(index), rights.get(index)));
    }
}
