package io.minke.language.interpreter;

import static java.util.Objects.requireNonNull;

import io.minke.columnar.DataException;
import io.minke.columnar.Scalar;
import io.minke.columnar.limits.Limit;
import io.minke.language.builtins.ColumnCall;
import io.minke.language.compiler.VectorProgram;
import io.minke.language.syntax.FunctionDefinition.Parameter;
import io.minke.language.value.Arguments;
import io.minke.language.value.Builtin;
import io.minke.language.value.FunctionValue;
import io.minke.language.value.Invocation;
import io.minke.language.value.PartialFunction;
import io.minke.language.value.ScalarValue;
import io.minke.language.value.UserFunction;
import io.minke.language.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Calls functions of every kind. */
final class Calls {
    private final Interpreter interpreter;
    private final Expressions expressions;
    private final Statements statements;
    private int depth;

    Calls(Interpreter interpreter, Expressions expressions, Statements statements) {
        this.interpreter = interpreter;
        this.expressions = expressions;
        this.statements = statements;
    }

    Value call(FunctionValue function, Invocation invocation) {
        interpreter.step();
        if (function instanceof Builtin builtin) {
            Scalar quick = onScalars(builtin, invocation);
            return quick != null
                    ? Value.of(quick)
                    : builtin.body().call(new Arguments(builtin.signature(), invocation, interpreter));
        }
        if (function instanceof PartialFunction partial) {
            return call(partial.function(), partial.complete(invocation));
        }
        if (depth >= Limit.CALL_DEPTH.value()) {
            throw new DataException("calls nest more than " + Limit.CALL_DEPTH.value() + " deep in " + function.name()
                    + Limit.CALL_DEPTH.setting() + "; look for a recursion that does not end, or write a loop");
        }
        depth++;
        try {
            return callUserFunction((UserFunction) function, invocation);
        } finally {
            depth--;
        }
    }

    private @Nullable Scalar onScalars(Builtin builtin, Invocation invocation) {
        if (!(builtin.body() instanceof ColumnCall call)
                || !invocation.named().isEmpty()
                || invocation.positional().isEmpty()) {
            return null;
        }
        List<Scalar> scalars = new ArrayList<>(invocation.positional().size());
        for (Value argument : invocation.positional()) {
            if (!(argument instanceof ScalarValue single)) {
                return null;
            }
            scalars.add(single.scalar());
        }
        return interpreter.scalarCalls().apply(call.function(), scalars);
    }

    private Value callUserFunction(UserFunction function, Invocation invocation) {
        List<Parameter> parameters = function.definition().parameters();
        List<@Nullable Value> arguments = invocation.positional();
        if (arguments.size() != parameters.size() || !invocation.named().isEmpty() || hasGap(arguments)) {
            arguments = function.signature().bind(arguments, invocation.named());
        }
        if (function.definition().isState()) {
            Optional<Value> compiled = VectorProgram.call(function, arguments);
            if (compiled.isPresent()) {
                return compiled.get();
            }
        }
        Frame frame = new Frame(function.closure());
        for (int index = 0; index < parameters.size(); index++) {
            Parameter parameter = parameters.get(index);
            Value given = arguments.get(index);
            frame.bindParameter(
                    parameter,
                    given != null ? given : expressions.evaluate(requireNonNull(parameter.defaultValue()), frame));
        }
        return statements.runBody(function.definition().body(), frame);
    }

    private static boolean hasGap(List<@Nullable Value> arguments) {
        for (Value argument : arguments) {
            if (argument == null) {
                return true;
            }
        }
        return false;
    }
}
