package io.minke.ddb.wire;

import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The messages to one client. */
public final class Replies {
    private static final int LITTLE_ENDIAN = 1;
    private static final int MAX_ERROR_CHARACTERS = 8192;

    private final Output out;
    private final long sessionId;

    public Replies(Output.Sink sink, long sessionId) {
        this.out = new Output(sink);
        this.sessionId = sessionId;
    }

    public void succeed(@Nullable Payload result) {
        start(result == null ? 0 : 1, "OK");
        if (result != null) {
            result.writeTo(out);
        }
        out.endMessage();
    }

    /** Clients read one line, and take any but OK as an error. */
    public void fail(String problem) {
        String line = problem.substring(0, Math.min(problem.length(), MAX_ERROR_CHARACTERS))
                .replaceAll("[\\x00\\r\\n]+", " ");
        start(0, line.isBlank() || line.equals("OK") ? "error: " + line : line);
        out.endMessage();
    }

    private void start(int values, String outcome) {
        out.text(sessionId + " " + values + " " + LITTLE_ENDIAN, '\n');
        out.text(outcome, '\n');
    }

    public void print(String text) {
        out.text("MSG", '\n');
        out.text(text.replace("\0", "\\0"), '\0');
        out.endMessage();
    }

    /** A message to a subscriber, which goes on after {@code lastOffset} if it has to connect again. */
    public void publish(String topic, long lastOffset, Payload body) {
        out.unsignedByte(LITTLE_ENDIAN);
        out.room(2 * Long.BYTES)
                .putLong(TimeUnit.MILLISECONDS.toNanos(System.currentTimeMillis()))
                .putLong(lastOffset);
        out.text(topic, '\0');
        body.writeTo(out);
        out.endMessage();
    }
}
