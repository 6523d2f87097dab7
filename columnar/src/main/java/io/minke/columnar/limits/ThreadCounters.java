package io.minke.columnar.limits;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;

/** What the current thread has used. A class of its own, because loading it would slow every start. */
final class ThreadCounters {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    private ThreadCounters() {}

    static long allocatedBytes() {
        return THREADS.getCurrentThreadAllocatedBytes();
    }

    static long processorNanos() {
        return THREADS.getCurrentThreadCpuTime();
    }
}
