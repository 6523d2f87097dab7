package io.minke.language.value;

import io.minke.language.sql.Environment;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;

/** What a built-in may ask of the interpreter that calls it. */
public interface CallContext {
    Value call(FunctionValue function, Invocation invocation);

    Value evaluate(MetacodeValue metacode);

    /** The place where metacode was written, for evaluating it on the columns of a table. */
    Environment environment(Closure closure);

    /** The script's variable of this name, outside any function. */
    Optional<Value> variable(String name);

    /** Those of the script's own variables. */
    Set<String> variableNames();

    void removeVariable(String name);

    /** Shares a value, in place of the script's variable of that name if it has one. */
    void share(String name, Value value);

    SharedVariables shared();

    default boolean isShared(String name) {
        return shared().get(name) != null;
    }

    /** An interpreter for another thread, with the same functions and shared variables and none of the script's own. */
    CallContext fork();

    /** As {@link #fork()}, with another place for what it prints. */
    CallContext fork(Consumer<String> printed);

    /** Whether the script has defined a function of this name. */
    boolean hasFunction(String name);

    /** What a call of this name means in the script, outside any function. */
    Optional<FunctionValue> function(String name);

    /** The script's functions, and those of these names that are its variables, as they are now. */
    Closure capture(Set<String> names);

    /** The names of the built-ins and of the script's functions, sorted. */
    List<String> functionNames();

    /** Loads a module, so that its functions can be called by their full names. */
    void loadModule(String name);

    void print(String text);

    /** Writes a line to the log of the process that runs the code. */
    void log(String text);

    Clock clock();

    Random random();

    /** Returns the size of a value that is about to be made, or refuses it as too large. */
    int checkSize(long elements);
}
