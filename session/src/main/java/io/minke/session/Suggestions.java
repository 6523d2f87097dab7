package io.minke.session;

import io.minke.columnar.Schema;
import io.minke.language.interpreter.Interpreter;
import io.minke.language.value.HostObject;
import io.minke.language.value.TableValue;
import io.minke.language.value.Value;
import io.minke.planner.QualifiedName;
import io.minke.session.access.SessionUser;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;

/** Offers the names that could stand at the cursor. */
public final class Suggestions {
    private static final int PATIENCE_SECONDS = 2;
    private static final String TABLE_SCHEMA = QualifiedName.Kind.TABLE.schema();

    private final Interpreter interpreter;
    private final Function<String, Map<String, Schema>> storedTables;

    /** {@code storedTables} gives a catalog's tables by name; the empty string is the catalog in use. */
    public Suggestions(Interpreter interpreter, Function<String, Map<String, Schema>> storedTables) {
        this.interpreter = interpreter;
        this.storedTables = storedTables;
    }

    /** Sorted. Each starts with the part of a name that stands before the cursor. */
    public List<String> at(String entry, int cursor) {
        int start = startOfName(entry, cursor);
        String begun = entry.substring(start, cursor);
        return namesAfter(entry.substring(0, start), entry).stream()
                .filter(name -> name.startsWith(begun))
                .sorted()
                .distinct()
                .toList();
    }

    /** Where the name that ends at {@code end} starts. */
    public static int startOfName(String text, int end) {
        int start = end;
        while (start > 0 && (Character.isLetterOrDigit(text.charAt(start - 1)) || text.charAt(start - 1) == '_')) {
            start--;
        }
        return start;
    }

    private List<String> namesAfter(String before, String entry) {
        List<String> names = new ArrayList<>();
        String owner = ownerAt(before);
        Value value = interpreter.variables().get(owner);
        if (owner.equalsIgnoreCase(TABLE_SCHEMA)) {
            names.addAll(stored(ownerAt(before.substring(0, before.length() - owner.length() - 1)))
                    .keySet());
        } else if (value instanceof HostObject object) {
            object.methods().forEach(method -> names.add(method.name()));
        } else if (value instanceof TableValue table) {
            names.addAll(table.schema().names());
            if (!entry.substring(before.length()).isEmpty()) {
                names.addAll(interpreter.functionNames());
            }
        } else {
            names.addAll(interpreter.functionNames());
            names.addAll(interpreter.variables().keySet());
            names.add(TABLE_SCHEMA);
            tablesOf(entry).forEach(schema -> names.addAll(schema.names()));
            if (before.endsWith(".")) {
                ClusterSession.methods()
                        .values()
                        .forEach(methods -> methods.forEach(method -> names.add(method.name())));
            }
        }
        return names;
    }

    /** The name before a final dot, or the empty string. */
    private static String ownerAt(String text) {
        return text.endsWith(".") ? text.substring(startOfName(text, text.length() - 1), text.length() - 1) : "";
    }

    /** The tables that an entry names; with none, all the script's, since a select's columns are typed before its table. */
    private List<Schema> tablesOf(String entry) {
        List<String> words = List.of(entry.split("[^\\p{L}\\d_]+", -1));
        List<Schema> all = new ArrayList<>();
        List<Schema> named = new ArrayList<>();
        interpreter.variables().forEach((name, value) -> {
            if (value instanceof TableValue table) {
                (words.contains(name) ? named : all).add(table.schema());
            }
        });
        int schema = words.indexOf(TABLE_SCHEMA);
        if (schema >= 0 && schema + 1 < words.size()) {
            Schema table = stored(ownerAt(entry.substring(0, entry.indexOf(TABLE_SCHEMA))))
                    .get(words.get(schema + 1));
            if (table != null) {
                named.add(table);
            }
        }
        return named.isEmpty() ? all : named;
    }

    /** The editor reads no keys meanwhile, so a cluster that does not answer soon is taken to have no tables. */
    private Map<String, Schema> stored(String catalog) {
        FutureTask<Map<String, Schema>> asking = new FutureTask<>(() -> storedTables.apply(catalog));
        Thread thread = new Thread(SessionUser.carried(asking), "minke-completion");
        thread.setDaemon(true);
        thread.start();
        try {
            return asking.get(PATIENCE_SECONDS, TimeUnit.SECONDS);
        } catch (ExecutionException | TimeoutException | InterruptedException unanswered) {
            // The statement will say what is wrong.
            asking.cancel(true);
            return Map.of();
        }
    }
}
