package io.minke.integration.simulation;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.Optional;

/** One direction of a connection. As in TCP, its frames arrive in order, and wait while the link is cut. */
final class Pipe {
    /** {@code message} is null if it is only a signal. */
    private record Frame(long dueMillis, byte[] message, Runnable arrival) {}

    private final Network network;
    private final Connection connection;
    private final SimulatedProcess from;
    private final SimulatedProcess to;
    private final Deque<Frame> frames = new ArrayDeque<>();
    private boolean moving;
    private boolean held;
    private boolean delivered;
    private boolean shut;

    Pipe(Network network, Connection connection, SimulatedProcess from, SimulatedProcess to) {
        this.network = network;
        this.connection = connection;
        this.from = from;
        this.to = to;
    }

    void send(byte[] message, Runnable arrival) {
        if (!shut) {
            frames.add(new Frame(network.world.nowMillis() + network.delayMillis(), message, arrival));
            move();
        }
    }

    /** Loses the frames from some point on, and takes no more. What is left may be long on its way. */
    void shut(Runnable lastArrival) {
        if (!shut) {
            for (int lost = network.world.dice().between(0, frames.size()); lost > 0; lost--) {
                frames.removeLast();
            }
            send(null, lastArrival);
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
        delivered = true;
        move();
        frame.arrival.run();
        if (frame.message != null) {
            network.world.trace().noteMessage(frame.message.length);
            network.stragglers.afterMessage(connection, this, frame.message);
        }
    }

    boolean hasDelivered() {
        return delivered;
    }

    /** While it is held, only {@link #deliverNextMessage} moves it. */
    void setHeld(boolean isHeld) {
        held = isHeld;
        move();
    }

    Optional<byte[]> nextMessage() {
        return frames.stream().map(Frame::message).filter(Objects::nonNull).findFirst();
    }

    /** With the signals before and after it. Call it in the receiver's process. */
    void deliverNextMessage() {
        boolean done = false;
        while (!frames.isEmpty() && to.isRunning() && !(done && frames.getFirst().message != null)) {
            Frame frame = frames.remove();
            done |= frame.message != null;
            frame.arrival.run();
        }
    }
}
