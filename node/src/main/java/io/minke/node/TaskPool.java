package io.minke.node;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Queue;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The threads of a node's tasks. Waking a thread takes longer than a small append's whole way through a graph, so one
 * that has only just woken keeps the work that it sets off. An idle thread watches meanwhile, and takes that work if the
 * queue stands still. A task is queued at most once, so the number of tasks bounds the queue.
 */
final class TaskPool implements Executor {
    static final long RELIEF_MILLIS = 500;

    private static final long FRESH_NANOS = TimeUnit.MICROSECONDS.toNanos(100);
    private static final long WATCH_NANOS = TimeUnit.MILLISECONDS.toNanos(1);
    private static final long IDLE_NANOS = TimeUnit.SECONDS.toNanos(30);
    private static final int MOST_EXTRA_THREADS = 512;
    private static final ThreadLocal<@Nullable Member> CURRENT = new ThreadLocal<>();

    private final int usualThreads;
    private final ThreadFactory factory;
    private final Queue<Runnable> queue = new ArrayDeque<>();
    /** The last to rest comes first, since its cache is warmest. */
    private final Deque<Member> idle = new ArrayDeque<>();

    private @Nullable Member watcher;
    private int threads;
    private int mostThreads;
    private long taken;
    private long takenAtRelief = -1;
    private boolean closed;

    TaskPool(int usualThreads, ThreadFactory factory) {
        this.usualThreads = usualThreads;
        this.mostThreads = usualThreads;
        this.factory = factory;
    }

    @Override
    public void execute(Runnable work) {
        Member caller = CURRENT.get();
        Thread helper;
        synchronized (this) {
            if (closed) {
                return;
            }
            queue.add(work);
            helper = caller != null && caller.pool.equals(this) && caller.mayKeepWork() ? null : enlist();
        }
        LockSupport.unpark(helper);
    }

    /** Finds one more thread for the queue, if there may be one. The caller unparks it, outside the lock. */
    private @Nullable Thread enlist() {
        Member member = idle.poll();
        if (member == null) {
            member = watcher;
            watcher = null;
        }
        if (member != null) {
            member.isResting = false;
            return member.thread;
        }
        if (threads < mostThreads) {
            startThread();
        }
        return null;
    }

    private void startThread() {
        try {
            new Member().thread.start();
            threads++;
        } catch (OutOfMemoryError noRoom) {
            // The others will come to the work, and relief tries again if they do not.
            if (threads == 0) {
                throw noRoom;
            }
        }
    }

    /** Adds threads while no work is taken, as when a graph's function loops on every one, and takes them away afterwards. */
    synchronized void relieve() {
        int busy = threads - idle.size() - (watcher == null ? 0 : 1);
        if (taken == takenAtRelief && busy == threads && !queue.isEmpty()) {
            mostThreads = Math.max(usualThreads, Math.min(2 * threads, usualThreads + MOST_EXTRA_THREADS));
            LockSupport.unpark(enlist());
        } else if (busy < mostThreads) {
            mostThreads = Math.max(usualThreads, busy + 1);
        }
        takenAtRelief = taken;
    }

    /** What is queued still runs. Nothing is interrupted: that would close a file that a task reads, and look like damage. */
    synchronized void close() {
        closed = true;
        while (watcher != null || !idle.isEmpty()) {
            LockSupport.unpark(enlist());
        }
    }

    /** One thread. The pool's lock guards its fields. */
    private final class Member {
        final TaskPool pool = TaskPool.this;
        final Thread thread = factory.newThread(this::serve);
        boolean isResting;
        private long wokenNanos = System.nanoTime();
        private long takenAtLook;

        boolean mayKeepWork() {
            return watcher != null && System.nanoTime() - wokenNanos < FRESH_NANOS;
        }

        private void serve() {
            CURRENT.set(this);
            for (Runnable work = next(); work != null; work = next()) {
                try {
                    work.run();
                } catch (RuntimeException | Error fault) {
                    thread.getUncaughtExceptionHandler().uncaughtException(thread, fault);
                }
            }
        }

        /** Null when the thread is to end. */
        private @Nullable Runnable next() {
            for (boolean hasParked = false; ; hasParked = true) {
                boolean unused = Thread.interrupted();
                Runnable work;
                Thread helper = null;
                long restNanos;
                synchronized (TaskPool.this) {
                    if (hasParked && !wake()) {
                        threads--;
                        return null;
                    }
                    work = isResting ? null : queue.poll();
                    if (work != null) {
                        taken++;
                        helper = queue.isEmpty() || mayKeepWork() ? null : enlist();
                    } else if (closed || (!isResting && threads > mostThreads)) {
                        threads--;
                        return null;
                    } else if (!isResting) {
                        rest();
                    }
                    restNanos = equals(watcher) ? WATCH_NANOS : IDLE_NANOS;
                }
                if (work != null) {
                    LockSupport.unpark(helper);
                    return work;
                }
                LockSupport.parkNanos(restNanos);
            }
        }

        private void rest() {
            isResting = true;
            if (watcher == null) {
                watcher = this;
                takenAtLook = taken;
            } else {
                idle.push(this);
            }
        }

        /** Decides what the end of a park means. Returns false if the thread has been idle for long enough to end. */
        private boolean wake() {
            long now = System.nanoTime();
            if (isResting && !equals(watcher)) {
                return now - wokenNanos < IDLE_NANOS || !idle.remove(this);
            }
            wokenNanos = now;
            if (isResting && taken == takenAtLook) {
                watcher = null;
                isResting = queue.isEmpty();
                if (isResting) {
                    idle.push(this);
                }
            }
            takenAtLook = taken;
            return true;
        }
    }
}
