package io.minke.node;

import io.minke.proto.NodeLoad;
import java.time.Clock;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The real process. Its threads end when idle, and work that comes after closing is dropped, as by a crash. */
public final class SystemPlatform implements Platform, AutoCloseable {
    private static final int IDLE_SECONDS = 30;
    private static final int CLOSING_SECONDS = 10;

    private final Consumer<String> log;
    private final TaskPool tasks;
    private final boolean temporary;
    /** Its thread starts with its first work. */
    private final ScheduledThreadPoolExecutor timer =
            new ScheduledThreadPoolExecutor(1, daemons("minke-timer"), (work, closed) -> {});

    private final List<ExecutorService> pools = new CopyOnWriteArrayList<>();
    private @Nullable LoadMeter meter;

    private SystemPlatform(boolean temporary, Consumer<String> log) {
        this.log = log;
        this.temporary = temporary;
        timer.setRemoveOnCancelPolicy(true);
        tasks = new TaskPool(Runtime.getRuntime().availableProcessors(), daemons("minke-task"));
        if (!temporary) {
            Runnable unused = every(TaskPool.RELIEF_MILLIS, tasks::relieve);
        }
    }

    public static SystemPlatform withTimer() {
        return withTimer(event -> {});
    }

    public static SystemPlatform withTimer(Consumer<String> log) {
        return new SystemPlatform(false, log);
    }

    public static SystemPlatform temporary() {
        return new SystemPlatform(true, event -> {});
    }

    private static ThreadFactory daemons(String name) {
        AtomicInteger count = new AtomicInteger();
        return work -> {
            Thread thread = new Thread(work, name + "-" + count.incrementAndGet());
            thread.setDaemon(true);
            return thread;
        };
    }

    private static ThreadPoolExecutor pool(String name, int count) {
        ThreadPoolExecutor pool = new ThreadPoolExecutor(
                count,
                count,
                IDLE_SECONDS,
                TimeUnit.SECONDS,
                new LinkedBlockingQueue<>(),
                daemons(name),
                (work, closed) -> {});
        pool.allowCoreThreadTimeOut(true);
        return pool;
    }

    @Override
    public Executor tasks() {
        return tasks;
    }

    @Override
    public Executor threads(String name, int count) {
        ExecutorService pool = pool(name, count);
        pools.add(pool);
        return pool;
    }

    @Override
    public boolean hasTimer() {
        return !temporary;
    }

    @Override
    public Runnable after(long millis, Runnable work) {
        Future<?> scheduled = timer.schedule(loud(work), millis, TimeUnit.MILLISECONDS);
        return () -> scheduled.cancel(false);
    }

    @Override
    public Runnable every(long millis, Runnable work) {
        Future<?> scheduled = timer.scheduleWithFixedDelay(loud(work), millis, millis, TimeUnit.MILLISECONDS);
        return () -> scheduled.cancel(false);
    }

    /** A timer would keep a fault to itself, and never run that work again. */
    private static Runnable loud(Runnable work) {
        return () -> {
            try {
                work.run();
            } catch (RuntimeException | Error fault) {
                Thread.currentThread().getUncaughtExceptionHandler().uncaughtException(Thread.currentThread(), fault);
            }
        };
    }

    @Override
    public void log(String event) {
        log.accept(event);
    }

    @Override
    public Clock clock() {
        return Clock.systemUTC();
    }

    @Override
    public long uptimeMillis() {
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime());
    }

    /** Not from SecureRandom, which is slow to start. */
    @Override
    public String newIdentity() {
        return Long.toHexString(ThreadLocalRandom.current().nextLong()) + Long.toHexString(System.currentTimeMillis());
    }

    @Override
    public synchronized NodeLoad load() {
        if (meter == null) {
            meter = new LoadMeter();
            return NodeLoad.getDefaultInstance();
        }
        return meter.read();
    }

    /** Waits for the writes under way, since another process may have the directory next. */
    @Override
    public void close() {
        timer.shutdownNow();
        tasks.close();
        pools.forEach(ExecutorService::shutdown);
        try {
            for (ExecutorService pool : pools) {
                if (!pool.awaitTermination(CLOSING_SECONDS, TimeUnit.SECONDS)) {
                    pool.shutdownNow();
                }
            }
        } catch (InterruptedException hurried) {
            pools.forEach(ExecutorService::shutdownNow);
            Thread.currentThread().interrupt();
        }
    }
}
