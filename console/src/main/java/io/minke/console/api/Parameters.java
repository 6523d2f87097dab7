package io.minke.console.api;

import io.javalin.http.Context;
import io.minke.columnar.DataException;
import java.util.Objects;

/** The parameters in a request's address. */
final class Parameters {
    private Parameters() {}

    static String text(Context request, String name) {
        return matching(request, name, "", ".+", "given");
    }

    static long number(Context request, String name) {
        return Long.parseLong(matching(request, name, "", "\\d{1,18}", "a whole number"));
    }

    static boolean flag(Context request, String name) {
        return Boolean.parseBoolean(matching(request, name, "false", "true|false", "true or false"));
    }

    private static String matching(Context request, String name, String absent, String pattern, String takes) {
        String value = Objects.requireNonNullElse(request.queryParam(name), absent);
        if (!value.matches(pattern)) {
            throw new DataException("the parameter " + name + " must be " + takes);
        }
        return value;
    }
}
