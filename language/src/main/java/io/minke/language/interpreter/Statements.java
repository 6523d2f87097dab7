package io.minke.language.interpreter;

import io.minke.columnar.DataException;
import io.minke.columnar.Scalar;
import io.minke.language.builtins.Conditions;
import io.minke.language.builtins.Iteration;
import io.minke.language.source.ScriptException;
import io.minke.language.source.Span;
import io.minke.language.sql.Changes;
import io.minke.language.syntax.Expression;
import io.minke.language.syntax.Expression.Name;
import io.minke.language.syntax.Statement;
import io.minke.language.value.Nothing;
import io.minke.language.value.PairValue;
import io.minke.language.value.ScalarValue;
import io.minke.language.value.TableValue;
import io.minke.language.value.Value;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;

/** Runs statements. */
final class Statements {
    /** How a statement ended. */
    private enum Flow {
        NEXT,
        BREAK,
        CONTINUE,
        RETURN
    }

    /** What {@code throw} throws. */
    private static final class Thrown extends ScriptException {
        private static final long serialVersionUID = 1L;

        Thrown(Span span, String text) {
            super(span, text);
        }
    }

    private final Interpreter interpreter;
    private final Expressions expressions;
    private final Assignments assignments;
    private final Modules modules;
    private final Host host;
    private int openBodies;

    Statements(Interpreter interpreter, Expressions expressions, Modules modules, Host host) {
        this.modules = modules;
        this.interpreter = interpreter;
        this.expressions = expressions;
        this.host = host;
        this.assignments = new Assignments(interpreter, expressions, this);
    }

    boolean isInFunction() {
        return openBodies > 0;
    }

    Value runTopLevel(Statement statement, Frame frame) {
        if (statement instanceof Statement.Evaluate evaluate) {
            Value value = expressions.evaluate(evaluate.expression(), frame);
            return isShown(evaluate.expression(), value) ? value : Nothing.NOTHING;
        }
        if (requireOutsideLoop(run(statement, frame)) == Flow.RETURN) {
            throw new DataException("return stands outside a function");
        }
        return Nothing.NOTHING;
    }

    /** Printing what an append to a stream returns would fetch the whole table each time. */
    private static boolean isShown(Expression expression, Value value) {
        Expression written = expression instanceof Expression.MethodCall method ? method.asCall() : expression;
        if (!(written instanceof Expression.Call call && value instanceof TableValue table && table.isHandle())) {
            return true;
        }
        return table.remote().orElseThrow().hasRowsToShow()
                && !(call.function() instanceof Name name
                        && (name.name().endsWith("!") || name.name().equals("addColumn")));
    }

    Value runBody(List<Statement> body, Frame frame) {
        openBodies++;
        try {
            requireOutsideLoop(runAll(body, frame));
            return frame.result;
        } finally {
            openBodies--;
        }
    }

    private static Flow requireOutsideLoop(Flow flow) {
        if (flow == Flow.BREAK || flow == Flow.CONTINUE) {
            throw new DataException(flow.name().toLowerCase(Locale.ROOT) + " stands outside a loop");
        }
        return flow;
    }

    private Flow runAll(List<Statement> statements, Frame frame) {
        for (Statement statement : statements) {
            Flow flow = run(statement, frame);
            if (flow != Flow.NEXT) {
                return flow;
            }
        }
        return Flow.NEXT;
    }

    private Flow run(Statement statement, Frame frame) {
        try {
            interpreter.step();
            return control(statement, frame);
        } catch (DataException refused) {
            throw ScriptException.causedBy(statement.span(), refused);
        } catch (ScriptException failure) {
            throw failure.at(statement.span());
        }
    }

    private Flow control(Statement statement, Frame frame) {
        if (statement instanceof Statement.Block block) {
            return runAll(block.statements(), frame);
        } else if (statement instanceof Statement.If choice) {
            Statement chosen = expressions.holds(choice.condition(), frame) ? choice.then() : choice.otherwise();
            return chosen == null ? Flow.NEXT : run(chosen, frame);
        } else if (statement instanceof Statement.For loop) {
            return runFor(loop, frame);
        } else if (statement instanceof Statement.DoWhile loop) {
            return runDoWhile(loop, frame);
        } else if (statement instanceof Statement.Try attempt) {
            return runTry(attempt, frame);
        } else if (statement instanceof Statement.Timer timer) {
            return runTimer(timer, frame);
        } else if (statement instanceof Statement.Return result) {
            frame.result = result.value() == null ? Nothing.NOTHING : expressions.evaluate(result.value(), frame);
            return Flow.RETURN;
        } else if (statement instanceof Statement.Break) {
            return Flow.BREAK;
        } else if (statement instanceof Statement.Continue) {
            return Flow.CONTINUE;
        }
        act(statement, frame);
        return Flow.NEXT;
    }

    private void act(Statement statement, Frame frame) {
        if (statement instanceof Statement.Evaluate evaluate) {
            expressions.evaluate(evaluate.expression(), frame);
        } else if (statement instanceof Statement.Assign assign) {
            assignments.assignAll(assign.targets(), value(assign.value(), frame), frame);
        } else if (statement instanceof Statement.Constant constant) {
            frame.defineConstant(constant.name().name(), value(constant.value(), frame));
        } else if (statement instanceof Statement.Define define) {
            define(define);
        } else if (statement instanceof Statement.Throw thrown) {
            throw new Thrown(
                    thrown.span(), expressions.evaluate(thrown.value(), frame).display());
        } else if (statement instanceof Statement.Assert assertion) {
            check(assertion, frame);
        } else if (statement instanceof Statement.Share share) {
            interpreter.share(share.name(), value(share.value(), frame));
        } else if (statement instanceof Statement.UseCatalog use) {
            host.useCatalog(use.catalog());
        } else if (statement instanceof Statement.Insert
                || statement instanceof Statement.Update
                || statement instanceof Statement.Delete) {
            Changes.run(statement, expressions.environment(frame));
        } else if (!(statement instanceof Statement.Go)) {
            // Names are looked up as each statement runs, so go has nothing to do.
            throw ScriptException.unsupported(statement.span(), featureOf(statement));
        }
    }

    private static String featureOf(Statement statement) {
        if (statement instanceof Statement.SchemaChange change) {
            return "'" + change.command() + "'";
        }
        return statement instanceof Statement.UseModule || statement instanceof Statement.DeclareModule
                ? "'module' or 'use' inside a block"
                : "classes";
    }

    private void define(Statement.Define define) {
        if (isInFunction()) {
            throw new ScriptException(
                    define.span(),
                    "Minke does not support a named function inside another",
                    "move it out, or write " + define.name() + " = def(...) { ... }");
        }
        modules.define(define);
    }

    /** What is stored for an expression: a call that returns nothing gives NULL. */
    private Value value(Expression expression, Frame frame) {
        Value value = expressions.evaluate(expression, frame);
        return value instanceof Nothing ? ScalarValue.NULL : value;
    }

    private Flow runFor(Statement.For loop, Frame frame) {
        for (Value element : Iteration.over(expressions.evaluate(loop.source(), frame))) {
            assignments.assignAll(loop.variables(), element, frame);
            Flow flow = run(loop.body(), frame);
            if (flow == Flow.BREAK || flow == Flow.RETURN) {
                return flow == Flow.RETURN ? flow : Flow.NEXT;
            }
        }
        return Flow.NEXT;
    }

    private Flow runDoWhile(Statement.DoWhile loop, Frame frame) {
        do {
            Flow flow = run(loop.body(), frame);
            if (flow == Flow.BREAK || flow == Flow.RETURN) {
                return flow == Flow.RETURN ? flow : Flow.NEXT;
            }
        } while (expressions.holds(loop.condition(), frame));
        return Flow.NEXT;
    }

    private Flow runTry(Statement.Try attempt, Frame frame) {
        try {
            return run(attempt.body(), frame);
        } catch (ScriptException failure) {
            Scalar origin = Scalar.of(failure instanceof Thrown ? "USER" : "SYSTEM_Runtime");
            frame.assign(attempt.variable().name(), new PairValue(origin, Scalar.of(failure.getMessage())));
            return run(attempt.handler(), frame);
        }
    }

    private Flow runTimer(Statement.Timer timer, Frame frame) {
        Value repeats = timer.repeats() == null ? Value.of(1) : expressions.evaluate(timer.repeats(), frame);
        if (!(repeats instanceof ScalarValue count
                && count.scalar().type().isIntegral()
                && count.scalar().asLong() > 0)) {
            throw new DataException("timer takes a positive number of repeats, but this is " + repeats.describe());
        }
        Instant started = host.clock().instant();
        Flow flow = Flow.NEXT;
        for (long done = 0; done < count.scalar().asLong() && flow == Flow.NEXT; done++) {
            flow = run(timer.body(), frame);
        }
        long micros = Duration.between(started, host.clock().instant()).toNanos() / 1000;
        interpreter.print("Time elapsed: " + Scalar.of(micros / 1000.0) + " ms");
        return flow;
    }

    private void check(Statement.Assert assertion, Frame frame) {
        if (!Conditions.allTrue(expressions.evaluate(assertion.condition(), frame))) {
            Expression label = assertion.label();
            throw new DataException("assertion failed: "
                    + (label == null
                            ? assertion.condition().span().text()
                            : expressions.evaluate(label, frame).display()));
        }
    }
}
