package io.minke.worker;

import static java.util.Objects.requireNonNull;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A channel to a task on the same node. */
final class LocalLink implements Link {
    private final Supplier<Lane> target;
    private final Credits credits;
    private @Nullable Lane lane;

    LocalLink(Supplier<Lane> target, Runnable wake) {
        this.target = target;
        this.credits = new Credits(wake);
    }

    @Override
    public void connect() {
        lane = target.get();
        lane.attach(cost -> credits.giveBack(cost, 1));
    }

    @Override
    public Credits credits() {
        return credits;
    }

    @Override
    public void send(Message message) {
        requireNonNull(lane).offer(message, credits.take(message));
    }

    @Override
    public void close() {
        lane = null;
    }
}
