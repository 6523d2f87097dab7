package io.minke.integration.simulation;

import com.google.protobuf.InvalidProtocolBufferException;
import io.minke.proto.AppendRequest;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The network at its worst. It holds back a call's requests, tells the caller that the call has broken, and delivers
 * them just as the call that took its place sends the same ones. Chance alone hardly ever hits that moment, and it is the
 * one that the fences are for.
 */
final class Stragglers {
    /** Which call to hold back, and at which frame. */
    enum Prey {
        STEP_OF_GRAPH("Write"),
        STEP_OF_CLIENT("Write"),
        CHANNEL("Open"),
        PART("Save"),
        REPORT_OF_PART("Saved"),
        RESTORE("Load"),
        PRUNING("Prune"),
        HEARTBEATS("Attach");

        private final String method;

        Prey(String method) {
            this.method = method;
        }

        boolean isAt(Connection connection) {
            if (!connection.method.equals(method)) {
                return false;
            }
            return switch (this) {
                case STEP_OF_GRAPH, STEP_OF_CLIENT ->
                    connection
                            .requests
                            .nextMessage()
                            .filter(this::beginsLongStep)
                            .isPresent();
                case CHANNEL -> !connection.requests.hasDelivered();
                case PART, REPORT_OF_PART, RESTORE, PRUNING, HEARTBEATS -> true;
            };
        }

        private boolean beginsLongStep(byte[] message) {
            try {
                AppendRequest request = AppendRequest.parseFrom(message);
                return request.getFragment() == 0
                        && !request.getLast()
                        && request.getProducer().startsWith("client") == (this == STEP_OF_CLIENT);
            } catch (InvalidProtocolBufferException garbled) {
                throw new UncheckedIOException(garbled);
            }
        }
    }

    private static final class Held {
        final Connection connection;

        /** How many more of its successor's messages go first. Negative until that has sent the like of its next one. */
        int lead = -1;

        Held(Connection connection) {
            this.connection = connection;
        }
    }

    private final Network network;
    private final Dice dice;
    private final List<Prey> wanted = new ArrayList<>();
    private final List<Held> held = new ArrayList<>();

    Stragglers(Network network) {
        this.network = network;
        this.dice = network.world.dice();
    }

    /** Holds back one such call, soon. */
    void catchOne(Prey prey) {
        wanted.add(prey);
    }

    void releaseAll() {
        wanted.clear();
        List.copyOf(held).forEach(this::release);
    }

    private void release(Held call) {
        held.remove(call);
        call.connection.requests.setHeld(false);
    }

    /** A message and its repeat differ at most in a number or two. */
    private static boolean areAlike(byte[] one, byte[] other) {
        return one.length == other.length
                && IntStream.range(0, one.length)
                                .filter(at -> one[at] != other[at])
                                .count()
                        <= 4;
    }

    /** An old report of a saved part comes just as a new part fails to be saved, and soon the checkpoint is needed. */
    void onCall(Connection connection) {
        Host client = connection.client.process.host;
        for (Held call : List.copyOf(held)) {
            if (connection.method.equals("Save")
                    && call.connection.method.equals("Saved")
                    && call.connection.client.process.host == client) {
                release(call);
                connection.sever();
                network.world.scheduler().after(dice.between(20, 100), () -> network.breakStreams(client, 1));
            }
        }
    }

    /** Asked as each frame is about to arrive. */
    boolean holdsBack(Connection connection, Pipe pipe) {
        if (wanted.isEmpty() || pipe != connection.requests) {
            return false;
        }
        Optional<Prey> prey =
                wanted.stream().filter(one -> one.isAt(connection)).findFirst();
        if (prey.isEmpty() || dice.chance(0.6)) {
            return false;
        }
        wanted.remove(prey.get());
        network.world
                .trace()
                .note(connection.client.process, Happening.STRAGGLER, prey.get() + " to " + connection.server.process);
        Held call = new Held(connection);
        held.add(call);
        pipe.setHeld(true);
        Scheduler scheduler = network.world.scheduler();
        scheduler.after(dice.between(0, 10), () -> {
            connection.sever();
            // Some calls are made again only if their whole deployment is.
            network.breakStreams(connection.client.process.host, dice.chance(0.5) ? 1 : 0);
        });
        scheduler.after(dice.between(3_000, 20_000), () -> release(call));
        return true;
    }

    void afterMessage(Connection connection, Pipe pipe, byte[] message) {
        if (held.isEmpty() || pipe != connection.requests) {
            return;
        }
        for (Held call : List.copyOf(held)) {
            if (call.connection.method.equals(connection.method)
                    && call.connection.server.process == connection.server.process) {
                if (call.lead < 0
                        && call.connection
                                .requests
                                .nextMessage()
                                .filter(next -> areAlike(next, message))
                                .isPresent()) {
                    call.lead = dice.between(0, 2);
                }
                if (call.lead-- == 0) {
                    network.world.trace().note(connection.server.process, "gets a held-back " + connection.method);
                    call.connection.requests.deliverNextMessage();
                }
            }
        }
    }
}
