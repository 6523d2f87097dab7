package io.minke.ddb.wire;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What the readers of one request have in common. */
final class Reading {
    /** A VOID vector takes no bytes on the wire, so nothing else bounds it. */
    private static final int MAX_VOID_ELEMENTS = 1 << 20;

    final RequestMemory.Share memory;
    private long voidElements;
    private @Nullable String refusal;

    Reading(RequestMemory.Share memory) {
        this.memory = memory;
    }

    /** Notes a value that Minke cannot hold. The rest is read all the same, so that the connection can go on. */
    void refuse(@Nullable String problem) {
        refusal = refusal == null ? String.valueOf(problem) : refusal;
    }

    @Nullable
    String refusal() {
        return refusal;
    }

    void takeVoid(int elements) {
        voidElements += elements;
        if (voidElements > MAX_VOID_ELEMENTS) {
            throw new MalformedException("a request has at most " + MAX_VOID_ELEMENTS + " elements of the type VOID");
        }
        memory.take((long) elements * Integer.BYTES);
    }

    /** Minke holds every text as characters, and would have to change bytes that spell none. */
    String text(byte[] bytes) {
        String text = new String(bytes, StandardCharsets.UTF_8);
        if (text.indexOf('\uFFFD') >= 0 && !Arrays.equals(text.getBytes(StandardCharsets.UTF_8), bytes)) {
            refuse(
                    "scripts and values of STRING, SYMBOL and BLOB must be UTF-8, and one here is not; send binary data as Base64");
        }
        return text;
    }
}
