package io.minke.raft;

import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.ratis.server.RaftServer.Division;

/** Closes a group without the second for which Ratis waits for its idle log writer to look up. */
final class PromptClose {
    private static final long POLL_NANOS = 1_000_000;

    private PromptClose() {}

    static void close(Division division) {
        String name = division.getMemberId() + "-SegmentedRaftLogWorker";
        List<Thread> writers = Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().equals(name))
                .toList();
        // None if the group failed to start, and several if one process has two servers of the same id.
        if (writers.size() != 1) {
            division.close();
            return;
        }
        Thread logWriter = writers.get(0);
        Thread closer = new Thread(division::close, Thread.currentThread().getName() + "-division");
        closer.start();
        // A writer that failed is closing the log itself, and would cut the open segment after it had been reopened.
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(RaftGroup.TIMEOUT_SECONDS);
        while (closer.isAlive() || (logWriter.isAlive() && System.nanoTime() - deadline < 0)) {
            // An interrupt would break a write. But a closed log takes no tasks, so a writer that waits has done its
            // last.
            if (!division.getRaftLog().isOpened() && (isWaiting(closer) || !closer.isAlive()) && isWaiting(logWriter)) {
                logWriter.interrupt();
            }
            LockSupport.parkNanos(POLL_NANOS);
        }
    }

    private static boolean isWaiting(Thread thread) {
        return thread.getState() == Thread.State.TIMED_WAITING;
    }
}
