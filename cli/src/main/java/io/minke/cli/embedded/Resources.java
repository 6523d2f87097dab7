package io.minke.cli.embedded;

import io.minke.node.Platform;
import io.minke.node.SystemPlatform;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;

/** Things to close, the last first. One that fails does not keep the others open. */
public final class Resources implements AutoCloseable {
    private final Deque<Runnable> closers = new ArrayDeque<>();

    public void onClose(Runnable closer) {
        closers.push(closer);
    }

    /** Threads and a timer, which end with the rest. */
    public Platform newPlatform(Consumer<String> log) {
        SystemPlatform platform = SystemPlatform.withTimer(log);
        onClose(platform::close);
        return platform;
    }

    @Override
    public void close() {
        Runnable next = closers.poll();
        if (next != null) {
            try {
                next.run();
            } finally {
                close();
            }
        }
    }
}
