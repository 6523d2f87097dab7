package io.minke.language.interpreter;

import io.minke.columnar.limits.Limit;

/** How much a script may do, besides what the {@link Limit}s of its process allow any script. */
public enum Limits {
    /** For a user's own script, which may run for as long as that user likes. */
    SCRIPT(1_000_000_000),
    /** For code that a server runs inside a graph. */
    SANDBOX(16_000_000);

    /** The most elements in one value that a script asks for by size. */
    final int elements;

    Limits(int elements) {
        this.elements = elements;
    }

    /** The most statements and calls in one top-level statement, or in one call from outside. */
    long steps() {
        return this == SANDBOX ? Limit.FUNCTION_STEPS.value() : Long.MAX_VALUE;
    }
}
