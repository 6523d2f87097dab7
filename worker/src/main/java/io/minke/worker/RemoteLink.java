package io.minke.worker;

import static java.util.Objects.requireNonNull;

import io.grpc.Channel;
import io.minke.proto.Credit;
import io.minke.proto.LaneTarget;
import org.jspecify.annotations.Nullable;

/** A channel to a task on another node. */
final class RemoteLink implements Link {
    private final Channel node;
    private final LaneTarget target;
    private final Credits credits;
    private final Faults faults;
    private @Nullable OutgoingStream<Envelope, Credit> stream;

    RemoteLink(Channel node, LaneTarget target, Runnable wake, Faults faults) {
        this.node = node;
        this.target = target;
        this.credits = new Credits(wake);
        this.faults = faults;
    }

    @Override
    public void connect() {
        stream = new OutgoingStream<>(
                node,
                Envelope.OPEN,
                credit -> credits.giveBack(credit.getBytes(), credit.getMessages()),
                status -> faults.ofCall("the channel to task " + target.getTask(), status));
    }

    @Override
    public Credits credits() {
        return credits;
    }

    @Override
    public void send(Message message) {
        requireNonNull(stream)
                .send(new Envelope(faults.graph(), faults.epoch(), target, message, credits.take(message)));
    }

    @Override
    public void close() {
        if (stream != null) {
            stream.close();
        }
    }
}
