package io.minke.client;

import io.grpc.Context;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;

/** The tries of one call, or of one stream since it last made progress. One thread uses it. */
final class Retries {
    private static final long FIRST_PAUSE_MILLIS = 10;
    private static final long BRISK_PAUSE_MILLIS = 80;
    private static final long LONGEST_PAUSE_MILLIS = 500;
    private static final int MAX_REASONS = 16;

    private final long patienceMillis;
    private final Map<String, String> reasonByAddress = new LinkedHashMap<>();
    private long startMillis = Patience.nowMillis();
    private long pauseMillis = FIRST_PAUSE_MILLIS;

    Retries(long patienceMillis) {
        this.patienceMillis = patienceMillis;
    }

    /** Makes a call that is safe to repeat. */
    <T> T of(Supplier<T> call) {
        while (true) {
            try {
                return call.get();
            } catch (StatusRuntimeException failure) {
                pauseAfter(failure);
            }
        }
    }

    boolean any() {
        return !reasonByAddress.isEmpty();
    }

    /** Returns when it is time for another try, or throws if there should be none. */
    void pauseAfter(StatusRuntimeException failure) {
        if (!mayPass(failure.getStatus())) {
            throw new ClusterException(failure);
        }
        long now = Patience.nowMillis();
        if (!any() && now - startMillis > 2 * ConnectLimit.MILLIS) {
            // The first try got through and was waiting, so the trouble starts only now.
            startMillis = now;
        }
        // The connector puts the address first.
        String reason = Objects.requireNonNullElse(failure.getStatus().getDescription(), "no answer");
        if (reasonByAddress.size() < MAX_REASONS) {
            reasonByAddress.put(reason.split(": ", 2)[0], reason);
        }
        if (now + pauseMillis - startMillis > patienceMillis) {
            throw new ClusterException(
                    Status.Code.UNAVAILABLE,
                    "gave up after " + patienceMillis / 1000 + " s; " + String.join("; ", reasonByAddress.values()));
        }
        try {
            Thread.sleep(pauseMillis);
        } catch (InterruptedException interrupted) {
            throw ClusterException.interrupted();
        }
        // Brisk for as long as an election takes, since each try may reach only one member of a group.
        pauseMillis = Math.min(
                2 * pauseMillis,
                Math.max(BRISK_PAUSE_MILLIS, Math.min(LONGEST_PAUSE_MILLIS, (now - startMillis) / 40)));
    }

    /** A server that stops cancels its calls, and one that is killed may leave half a message. */
    private static boolean mayPass(Status status) {
        Status.Code code = status.getCode();
        if (Thread.currentThread().isInterrupted() || Context.current().isCancelled()) {
            return false;
        }
        return code == Status.Code.UNAVAILABLE
                || code == Status.Code.CANCELLED
                || (code == Status.Code.UNKNOWN && status.getCause() instanceof IOException)
                || (code == Status.Code.INTERNAL
                        && String.valueOf(status.getDescription()).contains("end-of-stream"));
    }
}
