package io.minke.ddb.wire;

import io.minke.language.value.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a client asks.
 *
 * @param text the script, the function, or the variables' names with commas between; empty for a connection
 * @param values the arguments or the variables' values; for a connection, nothing or the arguments of {@code login}
 * @param refusal why it cannot be served, though it is well formed
 */
public record Request(
        Kind kind,
        Options options,
        String text,
        List<Value> values,
        @Nullable String refusal) {
    /** The word that starts a request's command. */
    public enum Kind {
        CONNECT,
        SCRIPT,
        FUNCTION,
        VARIABLE
    }
}
