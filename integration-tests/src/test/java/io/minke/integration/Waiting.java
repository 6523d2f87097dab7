package io.minke.integration;

import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.awaitility.Awaitility;

/** Waits for other processes, but not for ever: a test's own timeout cannot interrupt a read from a pipe. */
public final class Waiting {
    private static final Duration LIMIT = Duration.ofSeconds(100);

    private Waiting() {}

    static <T> T on(Callable<T> work) {
        FutureTask<T> result = new FutureTask<>(work);
        Thread thread = new Thread(result);
        thread.setDaemon(true);
        thread.start();
        try {
            return result.get(LIMIT.toSeconds(), TimeUnit.SECONDS);
        } catch (ExecutionException | InterruptedException | TimeoutException failure) {
            throw new AssertionError(failure);
        }
    }

    public static void until(Callable<Boolean> condition) {
        Awaitility.await().atMost(LIMIT).until(condition);
    }
}
