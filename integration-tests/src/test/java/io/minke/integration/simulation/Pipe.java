package io.minke.integration.simulation;

import java.util.ArrayDeque;
import java.util.Deque;

/** One direction of a connection. As in TCP, its frames arrive in order, and wait while the link is cut. */
final class Pipe {
    /** The size of a frame that carries no message. */
    static final int SIGNAL = -1;

    private record Frame(long dueMillis, int bytes, Runnable arrival) {}

    private final Network network;
    private final Connection connection;
    private final SimulatedProcess from;
    private final SimulatedProcess to;
    private final Deque<Frame> frames = new ArrayDeque<>();
    private boolean moving;
    private boolean held;
    private boolean shut;

    Pipe(Network network, Connection connection, SimulatedProcess from, SimulatedProcess to) {
        this.network = network;
        this.connection = connection;
        this.from = from;
        this.to = to;
    }

    void send(int bytes, Runnable arrival) {
        if (!shut) {
            frames.add(new Frame(network.world.nowMillis() + network.delayMillis(), bytes, arrival));
            move();
        }
    }

    /** Loses the frames from some point on, and takes no more. What is left may be long on its way. */
    void shut(Runnable lastArrival) {
        if (!shut) {
            for (int lost = network.world.dice().between(0, frames.size()); lost > 0; lost--) {
                frames.removeLast();
            }
            send(SIGNAL, lastArrival);
            shut = true;
        }
    }

    void move() {
        if (!moving && !held && !frames.isEmpty()) {
            moving = true;
            to.schedule(Math.max(0, frames.getFirst().dueMillis - network.world.nowMillis()), this::arrive);
        }
    }

    private void arrive() {
        moving = false;
        if (held
                || frames.isEmpty()
                || !network.passes(from.host, to.host)
                || network.stragglers.holdsBack(connection, this)) {
            return;
        }
        if (!shut && network.breaksNow()) {
            connection.sever();
            return;
        }
        Frame frame = frames.remove();
        move();
        frame.arrival.run();
        if (frame.bytes != SIGNAL) {
            network.world.trace().noteMessage(frame.bytes);
            network.stragglers.afterMessage(connection, this, frame.bytes);
        }
    }

    /** While it is held, only {@link #deliverNextMessage} moves it. */
    void setHeld(boolean isHeld) {
        held = isHeld;
        move();
    }

    int nextMessageBytes() {
        return frames.stream()
                .mapToInt(Frame::bytes)
                .filter(bytes -> bytes != SIGNAL)
                .findFirst()
                .orElse(SIGNAL);
    }

    /** With the signals before and after it. Call it in the receiver's process. */
    void deliverNextMessage() {
        boolean delivered = false;
        while (!frames.isEmpty() && to.isRunning() && !(delivered && frames.getFirst().bytes != SIGNAL)) {
            Frame frame = frames.remove();
            delivered |= frame.bytes != SIGNAL;
            frame.arrival.run();
        }
    }
}
