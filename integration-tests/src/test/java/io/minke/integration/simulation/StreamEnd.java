package io.minke.integration.simulation;

import com.google.protobuf.ByteString;
import io.grpc.KnownLength;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Deque;

/** What both ends of a call do alike: messages travel as bytes, and are delivered only on request. */
final class StreamEnd {
    private static final int FRAMING_BYTES = 5;

    /** Called in the end's own process, and never from within a call to the end. */
    interface Receiver {
        void onMessage(InputStream message);

        void onReady();

        void onReset(String reason);
    }

    private static final class Received extends ByteArrayInputStream implements KnownLength {
        Received(byte[] bytes) {
            super(bytes);
        }
    }

    final SimulatedProcess process;
    private final Network network;
    private final Receiver receiver;
    private final Deque<byte[]> inbox = new ArrayDeque<>();
    private StreamEnd peer;
    private Pipe out;
    private Runnable afterLastMessage;
    private long requested;
    private long unreadBytes;
    private boolean ended;

    StreamEnd(Network network, SimulatedProcess process, Receiver receiver) {
        this.network = network;
        this.process = process;
        this.receiver = receiver;
    }

    void join(StreamEnd other, Pipe pipe) {
        peer = other;
        out = pipe;
    }

    boolean hasEnded() {
        return ended || !process.isAlive();
    }

    /** Nothing more is delivered here. What has been sent still travels. */
    void end() {
        ended = true;
    }

    boolean isReady() {
        return out != null && !ended && unreadBytes < network.windowBytes();
    }

    /** Has the action run at the peer, in order with the messages. */
    void signal(Runnable arrival) {
        transmit(null, arrival);
    }

    private void transmit(byte[] message, Runnable arrival) {
        if (out != null && process.isAlive()) {
            out.send(message, () -> {
                if (!peer.ended) {
                    arrival.run();
                }
            });
        }
    }

    void send(InputStream message) {
        byte[] bytes;
        try (message) {
            // Unlike readAllBytes, this takes no large buffer for a small message.
            bytes = ByteString.readFrom(message).toByteArray();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        if (!ended) {
            unreadBytes += FRAMING_BYTES + bytes.length;
            transmit(bytes, () -> {
                peer.inbox.add(bytes);
                peer.deliver();
            });
        }
    }

    /** Has the action run at the peer once that has taken every message. */
    void finish(Runnable arrival) {
        signal(() -> {
            peer.afterLastMessage = arrival;
            peer.deliver();
        });
    }

    void request(int count) {
        requested += count;
        if (!inbox.isEmpty()) {
            process.schedule(0, this::deliver);
        }
    }

    private void deliver() {
        while (!hasEnded() && requested > 0 && !inbox.isEmpty()) {
            requested--;
            byte[] bytes = inbox.remove();
            boolean wasReady = peer.isReady();
            peer.unreadBytes -= FRAMING_BYTES + bytes.length;
            if (!wasReady && peer.isReady()) {
                signal(peer.receiver::onReady);
            }
            receiver.onMessage(new Received(bytes));
        }
        if (!hasEnded() && inbox.isEmpty() && afterLastMessage != null) {
            Runnable last = afterLastMessage;
            afterLastMessage = null;
            last.run();
        }
    }

    /** Ends the call here at once, and at the peer after what has been sent. */
    void abort(String reason) {
        if (!ended) {
            signal(() -> peer.reset(reason));
            reset(reason);
        }
    }

    private void reset(String reason) {
        if (!ended) {
            ended = true;
            receiver.onReset(reason);
        }
    }

    /** The peer gets part of what is on its way, and then a reset. */
    void hangUp() {
        out.shut(() -> peer.reset("connection reset"));
    }

    /** The peer gets part of what is on its way, and then nothing. */
    void vanish() {
        out.shut(() -> {});
    }

    void retransmit() {
        out.move();
    }
}
