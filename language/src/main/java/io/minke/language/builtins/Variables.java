package io.minke.language.builtins;

import io.minke.columnar.DataException;
import io.minke.columnar.Spelling;
import io.minke.language.value.Arguments;
import io.minke.language.value.Builtin;
import io.minke.language.value.CallContext;
import io.minke.language.value.Nothing;
import io.minke.language.value.SharedVariables;
import io.minke.language.value.TableValue;
import io.minke.language.value.Value;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Built-ins that reach variables by name. */
final class Variables {
    private Variables() {}

    static List<Builtin> builtins() {
        return List.of(
                Builtin.of(
                        "share(table, sharedName, [!database], [!dbName], [!partitionColumn], [readonly=false])",
                        "Gives a table, an engine or a dictionary a name that every function and session of the process sees.",
                        Variables::share),
                Builtin.of(
                        "objByName(name, [sharedVar])",
                        "The script's variable, or else the shared one, of this name; with sharedVar, only the one or the other.",
                        Variables::find),
                Builtin.of(
                        "undef(obj, [objType='VAR'])",
                        "Removes the script's variables (VAR), shared variables (SHARED) or functions (DEF) of these names. `undef all` removes all the script's variables.",
                        Variables::remove));
    }

    private static Value share(Arguments call) {
        Value value = call.value("table");
        if (call.bool("readonly")) {
            if (!(value instanceof TableValue table) || table.isHandle()) {
                throw call.wrong("readonly", "false for anything but a plain table");
            }
            value = table.readOnly("the table " + call.text("sharedName") + " is shared as read-only");
        }
        call.context().share(call.text("sharedName"), value);
        return Nothing.NOTHING;
    }

    private static Value find(Arguments call) {
        String name = call.text("name");
        SharedVariables shared = call.context().shared();
        Optional<Value> found = call.has("sharedVar") && call.bool("sharedVar")
                ? Optional.empty()
                : call.context().variable(name);
        if (found.isEmpty() && (!call.has("sharedVar") || call.bool("sharedVar"))) {
            found = Optional.ofNullable(shared.get(name)).or(() -> shared.findStored(name));
        }
        return found.orElseThrow(() -> new DataException(
                "objByName: there is no variable '" + name + "'" + Spelling.hint(name, shared.names())));
    }

    private static Value remove(Arguments call) {
        CallContext context = call.context();
        Consumer<String> removal = switch (call.value("objType").display()) {
            case "VAR" -> context::removeVariable;
            case "SHARED" -> context.shared()::remove;
            case "DEF" -> context.capture(Set.of()).namespace()::undefine;
            default -> throw call.wrong("objType", "VAR, SHARED or DEF");
        };
        boolean all = call.value("obj") instanceof Builtin word && word.name().equals("all");
        if (all && !call.value("objType").display().equals("VAR")) {
            throw call.wrong("objType", "VAR for all");
        }
        (all ? context.variableNames() : call.texts("obj")).forEach(removal);
        return Nothing.NOTHING;
    }
}
