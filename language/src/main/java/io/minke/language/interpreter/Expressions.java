package io.minke.language.interpreter;

import io.minke.columnar.DataException;
import io.minke.columnar.DataType;
import io.minke.columnar.Spelling;
import io.minke.language.builtins.Builtins;
import io.minke.language.builtins.Conditions;
import io.minke.language.builtins.Dictionaries;
import io.minke.language.builtins.Indexing;
import io.minke.language.builtins.higher.HigherOrder;
import io.minke.language.builtins.metacode.Macros;
import io.minke.language.builtins.tables.CodeIndexes;
import io.minke.language.source.ScriptException;
import io.minke.language.source.Span;
import io.minke.language.sql.Bindings;
import io.minke.language.sql.Environment;
import io.minke.language.sql.Queries;
import io.minke.language.syntax.Expression;
import io.minke.language.syntax.Expression.Name;
import io.minke.language.syntax.Operator;
import io.minke.language.syntax.Query;
import io.minke.language.syntax.Trees;
import io.minke.language.value.Builtin;
import io.minke.language.value.CallContext;
import io.minke.language.value.FunctionValue;
import io.minke.language.value.HostObject;
import io.minke.language.value.Invocation;
import io.minke.language.value.MetacodeValue;
import io.minke.language.value.PartialFunction;
import io.minke.language.value.ScalarValue;
import io.minke.language.value.TableValue;
import io.minke.language.value.TupleValue;
import io.minke.language.value.Types;
import io.minke.language.value.UserFunction;
import io.minke.language.value.Value;
import io.minke.language.value.Values;
import io.minke.language.value.VectorValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Evaluates expressions, and gives every error the place of the innermost one. */
final class Expressions {
    private static final String TABLE_SCHEMA = "orca_table";

    private final Interpreter interpreter;
    private final Names names;
    private final Host host;
    private final CallArguments arguments = new CallArguments(this);

    Expressions(Interpreter interpreter, Names names, Host host) {
        this.interpreter = interpreter;
        this.names = names;
        this.host = host;
    }

    Value evaluate(Expression expression, Frame frame) {
        try {
            Bindings bindings = frame.bindings();
            Value bound = bindings == null ? null : bindings.valueOf(expression);
            return bound != null ? bound : current(compute(expression, frame));
        } catch (DataException refused) {
            throw ScriptException.causedBy(placeOf(expression), refused);
        } catch (ScriptException failure) {
            throw failure.at(placeOf(expression));
        }
    }

    /** Each use of a handle has its own rows, which stay as they are while other threads append. */
    private Value current(Value value) {
        if (value instanceof TableValue table && table.isHandle()) {
            return TableValue.handle(table.remote().orElseThrow());
        }
        if (!(value instanceof ScalarValue)) {
            interpreter.shared().beforeReading(value);
        }
        return value;
    }

    /** A chain of methods may start many lines above the one that fails. */
    private static Span placeOf(Expression expression) {
        return expression instanceof Expression.MethodCall call
                ? call.method().span().through(call.span())
                : expression.span();
    }

    private Value compute(Expression expression, Frame frame) {
        if (expression instanceof Expression.Literal literal) {
            return Value.of(literal.value());
        } else if (expression instanceof Name name) {
            return names.value(name, frame);
        } else if (expression instanceof Expression.Binary binary) {
            return binary(binary, frame);
        } else if (expression instanceof Expression.Unary unary) {
            return operate(unary.functionName(), unary, evaluate(unary.operand(), frame));
        } else if (expression instanceof Expression.Call call) {
            FunctionValue function = function(call.function(), frame);
            return interpreter.call(function, arguments.evaluate(null, call.arguments(), call.span(), frame));
        } else if (expression instanceof Expression.MethodCall call) {
            return callMethod(call, frame);
        } else if (expression instanceof Expression.Member member) {
            return member(member, frame);
        } else if (expression instanceof Expression.Index index) {
            if (index.indexes().isEmpty()) {
                Value element = evaluate(index.target(), frame);
                return Value.of(Types.of(element)
                        .orElseThrow(() ->
                                new DataException("[] follows a type, as in INT[], but this is " + element.describe()))
                        .arrayOf()
                        .number());
            }
            return CodeIndexes.get(evaluate(index.target(), frame), evaluateAll(index.indexes(), frame), interpreter);
        } else if (expression instanceof Expression.Conditional choice) {
            return choose(choice, frame);
        } else if (expression instanceof Expression.Case choice) {
            return chooseCase(choice, frame);
        } else if (expression instanceof Query query) {
            return Queries.run(query, environment(frame));
        }
        return construct(expression, frame);
    }

    private Value construct(Expression expression, Frame frame) {
        if (expression instanceof Expression.VectorLiteral vector) {
            return Values.vectorOrTuple(evaluateAll(vector.elements(), frame));
        } else if (expression instanceof Expression.ListLiteral list) {
            return Values.vectorOrTuple(evaluateAll(list.elements(), frame));
        } else if (expression instanceof Expression.TupleLiteral tuple) {
            return new TupleValue(evaluateAll(tuple.elements(), frame));
        } else if (expression instanceof Expression.DictionaryLiteral dictionary) {
            return Dictionaries.literal(evaluateAll(dictionary.keys(), frame), evaluateAll(dictionary.values(), frame));
        } else if (expression instanceof Expression.Lambda lambda) {
            return new UserFunction(lambda.definition(), frame.capture(Trees.mentionedNames(lambda.definition())));
        } else if (expression instanceof Expression.Metacode code) {
            return metacode(code, frame);
        } else if (expression instanceof Expression.Partial partial) {
            FunctionValue function = function(partial.function(), frame);
            Invocation fixed = arguments.evaluate(null, partial.arguments(), partial.span(), frame);
            return PartialFunction.fixing(function, fixed.positional(), fixed.named());
        } else if (expression instanceof Expression.Adverb adverb) {
            return HigherOrder.applyAdverb(adverb.adverb(), function(adverb.function(), frame));
        } else if (expression instanceof Expression.Alias alias) {
            return evaluate(alias.value(), frame);
        } else if (expression instanceof Expression.Omitted) {
            return ScalarValue.NULL;
        } else if (expression instanceof Expression.AllColumns) {
            throw new DataException("* stands only for the columns of a select, or in count(*)");
        } else if (expression instanceof Expression.UnsupportedLiteral literal) {
            throw ScriptException.unsupported(literal.span(), literal.kind());
        }
        if (expression instanceof Expression.MacroVariable) {
            throw new DataException("a macro variable stands only in metacode, as in <select _$name from t>.eval()");
        }
        throw ScriptException.unsupported(expression.span(), "window functions with over");
    }

    private MetacodeValue metacode(Expression.Metacode code, Frame frame) {
        Set<String> mentioned = Trees.mentionedNames(code.body());
        MetacodeValue written = new MetacodeValue(
                code.span(),
                code.body(),
                frame.capture(mentioned),
                names.isOutsideFunctions(frame) ? mentioned : Set.of());
        return code.span().text().contains("_$")
                ? Macros.expand(written, name -> names.value(name, frame), interpreter)
                : written;
    }

    List<Value> evaluateAll(List<Expression> all, Frame frame) {
        List<Value> values = new ArrayList<>(all.size());
        for (Expression expression : all) {
            values.add(evaluate(expression, frame));
        }
        return values;
    }

    /** The condition of a statement. Here {@code &&} and {@code ||} stop once the answer is known, and null is false. */
    boolean holds(Expression condition, Frame frame) {
        if (condition instanceof Expression.Binary both && both.operator() == Operator.AND) {
            return holds(both.left(), frame) && holds(both.right(), frame);
        }
        if (condition instanceof Expression.Binary either && either.operator() == Operator.OR) {
            return holds(either.left(), frame) || holds(either.right(), frame);
        }
        Value value = evaluate(condition, frame);
        // A comparison with the column of a table of one row.
        if (value instanceof VectorValue vector && vector.type() == DataType.BOOL && vector.size() == 1) {
            value = vector.get(0);
        }
        if (value instanceof ScalarValue single
                && Conditions.isTruthType(single.scalar().type())) {
            return Conditions.isTrue(single.scalar());
        }
        throw new ScriptException(
                condition.span(),
                "a condition must be true or false, but this is " + value.describe(),
                value instanceof VectorValue
                        ? "to choose for each element use iif, or else all(...) or any(...)"
                        : null);
    }

    Environment environment(Frame frame) {
        Frame outside = frame.with(null);
        return new Environment() {
            @Override
            public Value evaluate(Expression expression, @Nullable Bindings bindings) {
                return Expressions.this.evaluate(expression, outside.with(bindings));
            }

            @Override
            public Optional<FunctionValue> function(String name) {
                return names.findFunction(name, outside);
            }

            @Override
            public Environment with(String name, Value value) {
                return environment(outside.with(name, value));
            }

            @Override
            public CallContext context() {
                return interpreter;
            }
        };
    }

    private Value binary(Expression.Binary binary, Frame frame) {
        Value left = evaluate(binary.left(), frame);
        Bindings bindings = frame.bindings();
        if (binary.operator() == Operator.BETWEEN
                && binary.right() instanceof Expression.Binary ends
                && ends.operator() == Operator.PAIR
                && (bindings == null || bindings.valueOf(ends) == null)) {
            // The ends may be columns, which a pair cannot hold.
            Value above = operate("ge", binary, left, evaluate(ends.left(), frame));
            return operate("and", binary, above, operate("le", binary, left, evaluate(ends.right(), frame)));
        }
        if (left instanceof FunctionValue function
                && binary.operator() == Operator.SUBTRACT
                && (binary.right() instanceof Expression.Literal || binary.right() instanceof Name)) {
            // The parser cannot tell round -2.1 from x -2.1.
            return interpreter.call(
                    function, Invocation.of(List.of(operate("neg", binary, evaluate(binary.right(), frame)))));
        }
        return operate(binary.operator().functionName(), binary, left, evaluate(binary.right(), frame));
    }

    private Value operate(String function, Expression operation, Value... operands) {
        Optional<Builtin> builtin = Builtins.find(function);
        if (builtin.isEmpty()) {
            throw ScriptException.unsupported(operation.span(), "the operator for '" + function + "'");
        }
        return interpreter.call(builtin.get(), Invocation.of(List.of(operands)));
    }

    private Value choose(Expression.Conditional choice, Frame frame) {
        Value condition = evaluate(choice.condition(), frame);
        if (frame.bindings() == null
                && condition instanceof ScalarValue single
                && single.scalar().type().isNumeric()
                && !single.scalar().isNull()) {
            return evaluate(Conditions.isTrue(single.scalar()) ? choice.whenTrue() : choice.whenFalse(), frame);
        }
        return operate(
                "iif", choice, condition, evaluate(choice.whenTrue(), frame), evaluate(choice.whenFalse(), frame));
    }

    private Value chooseCase(Expression.Case choice, Frame frame) {
        Value result = choice.otherwise() == null ? ScalarValue.NULL : evaluate(choice.otherwise(), frame);
        for (int index = choice.conditions().size() - 1; index >= 0; index--) {
            Value test =
                    operate("nullFill", choice, evaluate(choice.conditions().get(index), frame), Value.of(false));
            result = operate("iif", choice, test, evaluate(choice.results().get(index), frame), result);
        }
        return result;
    }

    private FunctionValue function(Expression callee, Frame frame) {
        if (callee instanceof Name name) {
            return names.findFunction(name.name(), frame).orElseThrow(() -> names.unknownFunction(name, frame));
        }
        Value value = evaluate(callee, frame);
        if (value instanceof FunctionValue function) {
            return function;
        }
        throw new ScriptException(callee.span(), "only a function can be called, but this is " + value.describe());
    }

    private Value callMethod(Expression.MethodCall call, Frame frame) {
        Value target = evaluate(call.target(), frame);
        String name = call.method().name();
        if (target instanceof HostObject object) {
            List<String> methods = new ArrayList<>();
            for (Builtin method : object.methods()) {
                if (method.name().equals(name)) {
                    return interpreter.call(method, arguments.evaluate(null, call.arguments(), placeOf(call), frame));
                }
                methods.add(method.name());
            }
            if (names.findFunction(name, frame).isEmpty()) {
                String hint = Spelling.hint(name, methods);
                throw new DataException(object.describe() + " has no method '" + name + "'"
                        + (hint.isEmpty() ? "; it has " + String.join(", ", methods) : hint));
            }
        }
        FunctionValue function = function(call.method(), frame);
        return interpreter.call(
                function, arguments.evaluate(target, call.asCall().arguments(), placeOf(call), frame));
    }

    private Value member(Expression.Member member, Frame frame) {
        String name = member.member().name();
        if (isTableSchema(member.target())) {
            return storedTable(null, name);
        }
        if (member.target() instanceof Expression.Member schema
                && isTableSchema(schema.member())
                && schema.target() instanceof Name catalog) {
            return storedTable(catalog.name(), name);
        }
        return Indexing.member(evaluate(member.target(), frame), name);
    }

    private static boolean isTableSchema(Expression expression) {
        return expression instanceof Name name && name.name().equalsIgnoreCase(TABLE_SCHEMA);
    }

    /** Read-only, because a change to the copy would look as if it had reached the table. */
    private TableValue storedTable(@Nullable String catalog, String name) {
        return host.table(catalog, name)
                .readOnly("the stream table " + name + " cannot be changed this way; write to it with"
                        + " appendOrcaStreamTable, or copy it with select");
    }
}
