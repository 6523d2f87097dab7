package io.minke.node;

import java.util.concurrent.ThreadPoolExecutor;

/**
 * Adds threads to the pool of tasks while none of its work ends, as when a graph's function loops on every one of them, and
 * takes them away afterwards.
 */
final class Relief implements Runnable {
    static final long PERIOD_MILLIS = 500;
    private static final int MOST_EXTRA_THREADS = 512;

    private final ThreadPoolExecutor pool;
    private final int usualThreads;
    private long endedBefore = -1;

    Relief(ThreadPoolExecutor pool) {
        this.pool = pool;
        this.usualThreads = pool.getCorePoolSize();
    }

    @Override
    public void run() {
        long ended = pool.getCompletedTaskCount();
        int threads = pool.getCorePoolSize();
        int active = pool.getActiveCount();
        if (ended == endedBefore && active >= threads && !pool.getQueue().isEmpty()) {
            int more = Math.min(2 * threads, usualThreads + MOST_EXTRA_THREADS);
            pool.setMaximumPoolSize(more);
            pool.setCorePoolSize(more);
        } else if (threads > usualThreads && active < threads) {
            int fewer = Math.max(usualThreads, active + 1);
            pool.setCorePoolSize(fewer);
            pool.setMaximumPoolSize(fewer);
        }
        endedBefore = ended;
    }
}
