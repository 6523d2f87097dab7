package io.minke.language.interpreter;

import io.minke.columnar.CancellableThread;
import io.minke.columnar.DataException;
import io.minke.columnar.limits.Allowance;
import io.minke.columnar.limits.Limit;
import io.minke.functions.ScalarCalls;
import io.minke.language.source.ScriptException;
import io.minke.language.source.SourceFile;
import io.minke.language.source.Span;
import io.minke.language.sql.Environment;
import io.minke.language.syntax.ScriptParser;
import io.minke.language.syntax.Statement;
import io.minke.language.value.CallContext;
import io.minke.language.value.Closure;
import io.minke.language.value.DictionaryValue;
import io.minke.language.value.FunctionValue;
import io.minke.language.value.Invocation;
import io.minke.language.value.MetacodeValue;
import io.minke.language.value.Namespace;
import io.minke.language.value.Nothing;
import io.minke.language.value.SharedVariables;
import io.minke.language.value.TableValue;
import io.minke.language.value.UserFunction;
import io.minke.language.value.Value;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs scripts. Variables and functions stay from one script to the next, as in a shell. */
public final class Interpreter implements CallContext {
    private final Host host;
    private final Limits limits;
    private final Namespace functions;
    private final SharedVariables shared;
    private final Modules modules;
    private final ScalarCalls scalarCalls = new ScalarCalls();
    private final Frame globals;
    private final Names names;
    private final Expressions expressions;
    private final Statements statements;
    private final Calls calls;

    private @Nullable Random random;
    private @Nullable Consumer<String> printed;
    private int line;
    private long stepsLeft;
    private boolean running;

    public Interpreter(Host host) {
        this(host, Limits.SCRIPT);
    }

    public Interpreter(Host host, Limits limits) {
        this(host, limits, new Namespace(), host.shared());
        for (Map.Entry<String, Value> variable : host.variables().entrySet()) {
            globals.assign(variable.getKey(), variable.getValue());
        }
    }

    private Interpreter(Host host, Limits limits, Namespace functions, SharedVariables shared) {
        this.functions = functions;
        this.shared = shared;
        this.globals = new Frame(new Closure(Map.of(), functions));
        this.host = host;
        this.limits = limits;
        this.stepsLeft = limits.steps();
        this.names = new Names(host, globals, shared);
        this.expressions = new Expressions(this, names, host);
        this.modules = new Modules(host, functions);
        this.statements = new Statements(this, expressions, modules, host);
        this.calls = new Calls(this, expressions, statements);
    }

    /** Runs a script a statement at a time, and returns whether all of it ran without a failure. */
    public boolean run(SourceFile source, Listener listener) {
        List<Statement> script;
        try {
            script = parse(source);
        } catch (ScriptException syntaxError) {
            listener.onFailure(syntaxError.span().map(Span::line).orElse(1), syntaxError);
            return false;
        }
        modules.startScript();
        boolean succeeded = true;
        for (Statement statement : script) {
            Value value;
            try {
                value = runTopLevel(statement);
            } catch (ScriptException failure) {
                succeeded = false;
                if (listener.onFailure(line, failure)) {
                    continue;
                }
                break;
            }
            if (!(value instanceof Nothing)) {
                listener.onValue(line, value);
            }
        }
        return succeeded;
    }

    /** Runs a script, and returns the value of its last statement or throws its first failure. */
    public Value run(SourceFile source) {
        modules.startScript();
        Value last = Nothing.NOTHING;
        for (Statement statement : parse(source)) {
            last = runTopLevel(statement);
        }
        return last;
    }

    /** A large script's tree takes many times its size, so parsing has an allowance too. */
    private static List<Statement> parse(SourceFile source) {
        Allowance allowance = Allowance.current();
        allowance.begin(false);
        try {
            return ScriptParser.parse(source);
        } catch (Allowance.Exceeded exceeded) {
            throw new ScriptException(source.span(0, 0), "the script is too large to parse: " + exceeded.getMessage());
        } finally {
            allowance.end(false);
        }
    }

    private Value runTopLevel(Statement statement) {
        line = statement.span().line();
        return guarded(statement.span(), new Supplier<>() {
            // Not a lambda: linking the first one costs a short script a good part of its time.
            @Override
            public Value get() {
                return modules.run(statement) ? Nothing.NOTHING : statements.runTopLevel(statement, globals);
            }
        });
    }

    @Override
    public Value call(FunctionValue function, Invocation invocation) {
        if (running) {
            return calls.call(function, invocation);
        }
        Span place = function instanceof UserFunction user ? user.definition().span() : invocation.span();
        return guarded(place, () -> calls.call(function, invocation));
    }

    @Override
    public Value evaluate(MetacodeValue metacode) {
        return guarded(metacode.span(), () -> expressions.evaluate(metacode.body(), new Frame(metacode.closure())));
    }

    @Override
    public Environment environment(Closure closure) {
        return expressions.environment(new Frame(closure));
    }

    /** Runs work that comes from outside: it gets a new budget of steps, and fails only in the script's words. */
    private Value guarded(@Nullable Span place, Supplier<Value> work) {
        if (running) {
            return work.get();
        }
        running = true;
        stepsLeft = limits.steps();
        Allowance allowance = Allowance.current();
        allowance.begin(limits == Limits.SANDBOX);
        try {
            return work.get();
        } catch (DataException refused) {
            throw ScriptException.causedBy(place, refused);
        } catch (ScriptException failure) {
            throw place == null ? failure : failure.at(place);
        } catch (StackOverflowError tooDeep) {
            throw new ScriptException(
                    place, "calls or values nest too deeply", "look for a dictionary that holds itself");
        } catch (Allowance.Exceeded exceeded) {
            throw new ScriptException(place, String.valueOf(exceeded.getMessage()));
        } catch (OutOfMemoryError tooLarge) {
            throw new ScriptException(
                    place, "there is not enough memory for this", "work in pieces, or give Java more with -Xmx");
        } finally {
            allowance.end(limits == Limits.SANDBOX);
            running = false;
        }
    }

    @Override
    public Optional<Value> variable(String name) {
        return Optional.ofNullable(globals.variable(name));
    }

    /** Sets variables as assignments of a script would. */
    public void assign(Map<String, Value> variables) {
        for (String name : variables.keySet()) {
            requireName(name);
            if (globals.variable(name) == null && isShared(name)) {
                throw new DataException("'" + name + "' is a shared variable, which this would hide");
            }
        }
        variables.forEach(globals::assign);
    }

    @Override
    public Set<String> variableNames() {
        return Set.copyOf(globals.variableNames());
    }

    @Override
    public void removeVariable(String name) {
        globals.remove(name);
    }

    @Override
    public void share(String name, Value value) {
        if (!(value instanceof TableValue || value instanceof DictionaryValue)) {
            throw new DataException(
                    "only a table, an engine or a dictionary can be shared, but this is " + value.describe());
        }
        requireName(name);
        shared.put(name, value);
        globals.remove(name);
    }

    private static void requireName(String name) {
        if (!name.matches("\\p{L}[\\p{L}\\d_]*")) {
            throw new DataException("'" + name
                    + "' cannot name a variable: a name is a letter followed by letters, digits and underscores");
        }
    }

    @Override
    public SharedVariables shared() {
        return shared;
    }

    @Override
    public CallContext fork(Consumer<String> printed) {
        Interpreter fork = fork();
        fork.printed = printed;
        return fork;
    }

    @Override
    public Interpreter fork() {
        Interpreter fork = new Interpreter(host, limits, functions, shared);
        fork.line = line;
        return fork;
    }

    @Override
    public boolean hasFunction(String name) {
        return !functions.candidates(name).isEmpty();
    }

    @Override
    public Optional<FunctionValue> function(String name) {
        return names.findFunction(name, globals);
    }

    @Override
    public Closure capture(Set<String> mentioned) {
        return globals.capture(mentioned);
    }

    @Override
    public List<String> functionNames() {
        Set<String> all = new TreeSet<>(functions.functionNames());
        all.addAll(names.builtinNames());
        return List.copyOf(all);
    }

    /** The shared variables and the script's own, outside any function. */
    public Map<String, Value> variables() {
        Map<String, Value> all = new TreeMap<>();
        for (String name : shared.names()) {
            all.computeIfAbsent(name, shared::get);
        }
        all.putAll(globals.variables());
        return all;
    }

    @Override
    public void print(String text) {
        if (printed == null) {
            host.print(line, text);
        } else {
            printed.accept(text);
        }
    }

    @Override
    public void log(String text) {
        host.log(line, text);
    }

    @Override
    public void loadModule(String name) {
        modules.load(name);
    }

    @Override
    public Clock clock() {
        return host.clock();
    }

    @Override
    public Random random() {
        if (random == null) {
            random = host.newRandom();
        }
        return random;
    }

    @Override
    public int checkSize(long elements) {
        Allowance.checkValue(elements);
        if (elements > limits.elements) {
            throw new DataException(
                    "a value has at most " + limits.elements + " elements here, and this one needs " + elements);
        }
        return (int) elements;
    }

    void step() {
        CancellableThread.checkpoint();
        if (--stepsLeft < 0) {
            throw new DataException("the code has taken more than " + limits.steps() + " steps"
                    + Limit.FUNCTION_STEPS.setting() + "; look for an endless loop, or work on whole columns");
        }
    }

    ScalarCalls scalarCalls() {
        return scalarCalls;
    }
}
