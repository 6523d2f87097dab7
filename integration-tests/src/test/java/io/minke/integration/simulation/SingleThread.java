package io.minke.integration.simulation;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Executor;

/** Runs its work in order, so a hiccup holds up all that is behind it. */
final class SingleThread implements Executor {
    private final Executor process;
    private final Deque<Runnable> queue = new ArrayDeque<>();
    private boolean scheduled;
    private boolean held;

    SingleThread(SimulatedProcess process) {
        this.process = process.tasks();
    }

    @Override
    public void execute(Runnable work) {
        queue.add(work);
        wake();
    }

    /** Stalls it, or lets it go on. */
    void setHeld(boolean isHeld) {
        held = isHeld;
        wake();
    }

    private void wake() {
        if (!scheduled && !held && !queue.isEmpty()) {
            scheduled = true;
            process.execute(this::runFirst);
        }
    }

    private void runFirst() {
        if (!held) {
            queue.remove().run();
        }
        scheduled = false;
        wake();
    }
}
