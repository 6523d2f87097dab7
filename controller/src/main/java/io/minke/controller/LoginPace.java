package io.minke.controller;

import io.grpc.Status;
import io.minke.node.access.Policy;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BooleanSupplier;

/**
 * Slows down guessing. After a few wrong passwords for one name from one host, each further try must wait twice as long
 * as the last. So a guesser does not shut out the real user on another host. One thread uses it.
 */
final class LoginPace {
    private static final int FREE_FAILURES = 3;
    private static final long FIRST_WAIT_MILLIS = 1000;
    private static final long LONGEST_WAIT_MILLIS = 60_000;
    private static final long FORGIVEN_AFTER_MILLIS = 15 * 60_000;
    private static final int MOST_REMEMBERED = 10_000;
    private static final int MOST_NAME_CHARACTERS = 64;

    private record Failures(int count, long lastMillis) {}

    /** The one that failed longest ago is first. */
    private final Map<String, Failures> byAttempt = new LinkedHashMap<>();

    /** @throws StatusRuntimeException if it is too soon, or the password is wrong */
    void attempt(String user, String host, long nowMillis, BooleanSupplier isRight) {
        String key = host + " " + Policy.key(user.substring(0, Math.min(user.length(), MOST_NAME_CHARACTERS)));
        Failures before = byAttempt.get(key);
        if (before == null || nowMillis - before.lastMillis > FORGIVEN_AFTER_MILLIS) {
            before = new Failures(0, nowMillis);
        }
        long leftMillis = before.lastMillis + waitAfter(before.count) - nowMillis;
        if (leftMillis > 0) {
            throw Refusals.pastLimit("too many wrong passwords; try again in " + (leftMillis + 999) / 1000 + " s");
        }
        byAttempt.remove(key);
        if (!isRight.getAsBoolean()) {
            if (byAttempt.size() == MOST_REMEMBERED) {
                byAttempt.remove(byAttempt.keySet().iterator().next());
            }
            byAttempt.put(key, new Failures(before.count + 1, nowMillis));
            throw Status.UNAUTHENTICATED
                    .withDescription("the user name or the password is wrong")
                    .asRuntimeException();
        }
    }

    private static long waitAfter(int failures) {
        return failures < FREE_FAILURES
                ? 0
                : Math.min(LONGEST_WAIT_MILLIS, FIRST_WAIT_MILLIS << Math.min(failures - FREE_FAILURES, 16));
    }
}
