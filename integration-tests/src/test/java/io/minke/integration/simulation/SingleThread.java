package io.minke.integration.simulation;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Executor;

/** Runs its work in order, so a hiccup holds up all that is behind it. */
final class SingleThread implements Executor {
    private final Executor process;
    private final Deque<Runnable> queue = new ArrayDeque<>();

    SingleThread(SimulatedProcess process) {
        this.process = process.tasks();
    }

    @Override
    public void execute(Runnable work) {
        queue.add(work);
        if (queue.size() == 1) {
            process.execute(this::runFirst);
        }
    }

    private void runFirst() {
        queue.getFirst().run();
        queue.removeFirst();
        if (!queue.isEmpty()) {
            process.execute(this::runFirst);
        }
    }
}
