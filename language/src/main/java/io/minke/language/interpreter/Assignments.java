package io.minke.language.interpreter;

import io.minke.columnar.DataException;
import io.minke.language.builtins.Indexing;
import io.minke.language.builtins.shapes.Axes;
import io.minke.language.builtins.tables.CodeIndexes;
import io.minke.language.source.ScriptException;
import io.minke.language.syntax.Expression;
import io.minke.language.syntax.Expression.Name;
import io.minke.language.value.MatrixValue;
import io.minke.language.value.ScalarValue;
import io.minke.language.value.TableValue;
import io.minke.language.value.Value;
import io.minke.language.value.Values;
import java.util.Collections;
import java.util.List;

/** Assigns to variables, and to the parts of their values. */
final class Assignments {
    private final Interpreter interpreter;
    private final Expressions expressions;
    private final Statements statements;

    Assignments(Interpreter interpreter, Expressions expressions, Statements statements) {
        this.interpreter = interpreter;
        this.expressions = expressions;
        this.statements = statements;
    }

    void assignAll(List<? extends Expression> targets, Value value, Frame frame) {
        List<Value> parts = targets.size() == 1 || value instanceof ScalarValue
                ? Collections.nCopies(targets.size(), value)
                : Values.elements(value).orElse(List.of());
        if (parts.size() != targets.size()) {
            throw new DataException(targets.size() + " variables cannot be assigned " + value.describe());
        }
        for (int index = 0; index < parts.size(); index++) {
            assign(targets.get(index), parts.get(index), frame);
        }
    }

    private void assign(Expression target, Value value, Frame frame) {
        if (target instanceof Name name) {
            if (!statements.isInFunction()
                    && frame.variable(name.name()) == null
                    && interpreter.isShared(name.name())
                    && !isSame(value, name.name())) {
                throw new DataException(
                        "'" + name.name() + "' is a shared variable, which this would hide; drop it, or call undef(`"
                                + name.name() + ", SHARED)");
            }
            frame.assign(name.name(), value);
        } else if (target instanceof Expression.Member member) {
            Value holder = holder(member.target(), frame);
            Indexing.set(holder, Value.of(member.member().name()), value);
        } else if (target instanceof Expression.Index index && !index.indexes().isEmpty()) {
            Value holder = holder(index.target(), frame);
            CodeIndexes.set(holder, expressions.evaluateAll(index.indexes(), frame), value, interpreter);
        } else {
            throw new ScriptException(target.span(), "an assignment to a part needs an index");
        }
    }

    /** As in {@code t = haStreamTable(..., `t, ...)}. */
    private boolean isSame(Value value, String sharedName) {
        Value shared = interpreter.shared().get(sharedName);
        return value.equals(shared)
                || (value instanceof TableValue table
                        && table.isHandle()
                        && shared instanceof TableValue other
                        && table.remote().equals(other.remote()));
    }

    /** The value whose part is assigned to. It must be stored somewhere, or the assignment would be lost. */
    private Value holder(Expression target, Frame frame) {
        Value whole;
        Value index;
        if (target instanceof Expression.Member member) {
            whole = holder(member.target(), frame);
            index = Value.of(member.member().name());
        } else if (target instanceof Expression.Index part && part.indexes().size() == 1) {
            whole = holder(part.target(), frame);
            index = expressions.evaluate(part.indexes().get(0), frame);
        } else if (target instanceof Name) {
            return expressions.evaluate(target, frame);
        } else {
            throw new DataException("only a variable, or a part of one, can be assigned to");
        }
        if (whole instanceof TableValue
                || whole instanceof MatrixValue
                || Axes.isRagged(whole)
                || !(index instanceof ScalarValue)) {
            throw new DataException(
                    "this part cannot be assigned to, since it is a copy; to change a table's rows, use update");
        }
        return Indexing.get(whole, List.of(index));
    }
}
