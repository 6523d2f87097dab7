package io.minke.integration.simulation;

import java.util.ArrayDeque;
import java.util.Deque;

/** One direction of a connection. As in TCP, its frames arrive in order, and wait while the link is cut. */
final class Pipe {
    private record Frame(long dueMillis, Runnable arrival) {}

    private final Network network;
    private final SimulatedProcess from;
    private final SimulatedProcess to;
    private final Runnable onBreak;
    private final Deque<Frame> frames = new ArrayDeque<>();
    private boolean moving;
    private boolean shut;

    Pipe(Network network, SimulatedProcess from, SimulatedProcess to, Runnable onBreak) {
        this.network = network;
        this.from = from;
        this.to = to;
        this.onBreak = onBreak;
    }

    void send(Runnable arrival) {
        if (!shut) {
            frames.add(new Frame(network.world.nowMillis() + network.delayMillis(), arrival));
            move();
        }
    }

    /** Loses the frames from some point on, and takes no more. What is left may be long on its way. */
    void shut(Runnable lastArrival) {
        if (!shut) {
            for (int lost = network.world.dice().between(0, frames.size()); lost > 0; lost--) {
                frames.removeLast();
            }
            send(lastArrival);
            shut = true;
        }
    }

    void move() {
        if (!moving && !frames.isEmpty()) {
            moving = true;
            to.schedule(Math.max(0, frames.getFirst().dueMillis - network.world.nowMillis()), this::arrive);
        }
    }

    private void arrive() {
        moving = false;
        if (!network.passes(from.host, to.host)) {
            return;
        }
        if (!shut && network.breaksNow()) {
            onBreak.run();
            return;
        }
        Frame frame = frames.remove();
        move();
        frame.arrival.run();
    }
}
