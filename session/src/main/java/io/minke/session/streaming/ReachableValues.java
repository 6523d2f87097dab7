package io.minke.session.streaming;

import io.minke.language.value.DictionaryValue;
import io.minke.language.value.PartialFunction;
import io.minke.language.value.ScalarValue;
import io.minke.language.value.TupleValue;
import io.minke.language.value.UserFunction;
import io.minke.language.value.Value;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Some values, and all that they hold or capture. It is filled by one thread, and then only read. */
final class ReachableValues {
    private final Set<Value> found = Collections.newSetFromMap(new IdentityHashMap<>());

    void add(@Nullable Value value) {
        if (value == null || value instanceof ScalarValue || !found.add(value)) {
            return;
        }
        if (value instanceof PartialFunction partial) {
            add(partial.function());
            partial.positional().forEach(this::add);
            partial.named().values().forEach(this::add);
        } else if (value instanceof UserFunction function) {
            function.closure().variables().values().forEach(this::add);
        } else if (value instanceof TupleValue tuple) {
            tuple.elements().forEach(this::add);
        } else if (value instanceof DictionaryValue dictionary
                && dictionary.valueType().isEmpty()) {
            dictionary.entries().values().forEach(this::add);
        }
    }

    boolean contains(Value value) {
        return !found.isEmpty() && found.contains(value);
    }
}
