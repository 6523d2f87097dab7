package io.minke.raft;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import org.slf4j.LoggerFactory;

/** A group's own threads. */
final class Threads {
    private Threads() {}

    static ThreadFactory named(String group, String role) {
        return task -> {
            Thread thread = new Thread(task, "raft-" + group + "-" + role);
            thread.setDaemon(true);
            return thread;
        };
    }

    /** So that a machine gets no call once its group has stopped. One that never returns must not hang a close. */
    static void awaitEnd(ExecutorService shutDown) {
        try {
            if (!shutDown.awaitTermination(RaftGroup.TIMEOUT_SECONDS, TimeUnit.SECONDS)) {
                LoggerFactory.getLogger(Threads.class)
                        .warn("a Raft group has stopped while a call to its machine is still running");
            }
        } catch (InterruptedException failure) {
            Thread.currentThread().interrupt();
        }
    }
}
