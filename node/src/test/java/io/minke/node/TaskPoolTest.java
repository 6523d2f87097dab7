package io.minke.node;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TaskPoolTest {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private final List<Thread> threads = new CopyOnWriteArrayList<>();
    private final CompletableFuture<Throwable> fault = new CompletableFuture<>();

    private TaskPool poolOf(int count) {
        return new TaskPool(count, work -> {
            Thread thread = new Thread(work);
            thread.setDaemon(true);
            thread.setUncaughtExceptionHandler((failed, cause) -> fault.complete(cause));
            threads.add(thread);
            return thread;
        });
    }

    @Test
    void workGoesOnWhileEveryThreadIsStuck() {
        CompletableFuture<Void> freed = new CompletableFuture<>();
        try (SystemPlatform platform = SystemPlatform.withTimer()) {
            for (int core = 0; core < Runtime.getRuntime().availableProcessors(); core++) {
                platform.tasks().execute(freed::join);
            }
            assertThat(CompletableFuture.supplyAsync(() -> "done", platform.tasks()))
                    .succeedsWithin(PATIENCE);
        } finally {
            freed.complete(null);
        }
    }

    @Test
    void workThatAStuckThreadHasKeptIsTakenByAnother() {
        TaskPool pool = poolOf(2);
        for (int round = 0; round < 300; round++) {
            assertThat(CompletableFuture.runAsync(
                            () -> CompletableFuture.runAsync(() -> {}, pool).join(), pool))
                    .succeedsWithin(PATIENCE);
        }
        pool.close();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 5})
    void noWakeUpIsLostAndClosingEndsEveryThread(int count) throws InterruptedException {
        TaskPool pool = poolOf(count);
        Random random = new Random(count);
        for (int round = 0; round < 3000; round++) {
            int depth = random.nextInt(4);
            CountDownLatch leaves = new CountDownLatch(1 << depth);
            branch(pool, depth, leaves);
            assertThat(leaves.await(PATIENCE.toSeconds(), TimeUnit.SECONDS)).isTrue();
        }
        pool.close();
        assertThat(threads).hasSizeBetween(1, count);
        for (Thread thread : threads) {
            thread.join(PATIENCE.toMillis() / 2);
            assertThat(thread.isAlive()).isFalse();
        }
    }

    private static void branch(TaskPool pool, int depth, CountDownLatch leaves) {
        pool.execute(() -> {
            if (depth == 0) {
                leaves.countDown();
            } else {
                branch(pool, depth - 1, leaves);
                branch(pool, depth - 1, leaves);
            }
        });
    }

    @Test
    void aFaultIsReportedAndCostsNoThread() {
        TaskPool pool = poolOf(1);
        pool.execute(() -> {
            throw new IllegalStateException("broken");
        });
        assertThat(CompletableFuture.supplyAsync(() -> "done", pool)).succeedsWithin(PATIENCE);
        assertThat(fault.join()).hasMessage("broken");
        pool.close();
    }
}
