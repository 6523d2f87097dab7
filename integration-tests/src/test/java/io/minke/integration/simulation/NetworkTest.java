package io.minke.integration.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import io.grpc.CallOptions;
import io.grpc.ClientCall;
import io.grpc.Context;
import io.grpc.Metadata;
import io.grpc.Status;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import io.minke.proto.SubscribeReply;
import io.minke.proto.SubscribeRequest;
import io.minke.proto.TablesGrpc;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class NetworkTest {
    private static final Metadata.Key<String> ADVICE = Metadata.Key.of("advice", Metadata.ASCII_STRING_MARSHALLER);
    private static final int ROWS = 20_000;

    private final World world = World.of(1);
    private final Network network = new Network(world);
    private final Host near = network.addHost("near");
    private final Host far = network.addHost("far");
    private final List<Long> offsets = new ArrayList<>();
    private Status status;
    private Metadata trailers;
    private int sent;
    private boolean serverCancelled;

    @BeforeEach
    void serve() {
        network.serve(near.start(), List.of());
        network.serve(far.start(), List.of(new Counter().bindService()));
    }

    private final class Counter extends TablesGrpc.TablesImplBase {
        @Override
        public void subscribe(SubscribeRequest request, StreamObserver<SubscribeReply> replies) {
            ServerCallStreamObserver<SubscribeReply> call = (ServerCallStreamObserver<SubscribeReply>) replies;
            call.setOnCancelHandler(() -> serverCancelled = true);
            call.setOnReadyHandler(() -> {
                while (call.isReady() && sent < ROWS) {
                    call.onNext(SubscribeReply.newBuilder().setOffset(sent++).build());
                    if (sent == ROWS) {
                        Metadata advice = new Metadata();
                        advice.put(ADVICE, "stop");
                        call.onError(Status.OUT_OF_RANGE.asRuntimeException(advice));
                    }
                }
            });
        }
    }

    private ClientCall<SubscribeRequest, SubscribeReply> subscribe(int wanted) {
        ClientCall<SubscribeRequest, SubscribeReply> call = network.channel(near.process(), far.address())
                .newCall(TablesGrpc.getSubscribeMethod(), CallOptions.DEFAULT);
        call.start(
                new ClientCall.Listener<>() {
                    @Override
                    public void onMessage(SubscribeReply reply) {
                        offsets.add(reply.getOffset());
                    }

                    @Override
                    public void onClose(Status end, Metadata last) {
                        status = end;
                        trailers = last;
                    }
                },
                new Metadata());
        call.request(wanted);
        call.sendMessage(SubscribeRequest.getDefaultInstance());
        call.halfClose();
        world.scheduler().runFor(1_000);
        return call;
    }

    @Test
    void aStreamKeepsItsOrderAndWaitsForItsReader() {
        ClientCall<SubscribeRequest, SubscribeReply> call = subscribe(3);
        assertThat(offsets).containsExactly(0L, 1L, 2L);
        assertThat(sent).isLessThan(ROWS);

        call.request(ROWS);
        world.scheduler().runFor(60_000);

        assertThat(offsets).hasSize(ROWS).isSorted();
        assertThat(status.getCode()).isEqualTo(Status.Code.OUT_OF_RANGE);
        assertThat(trailers.get(ADVICE)).isEqualTo("stop");
    }

    @Test
    void aCallIsCancelledWithItsContext() {
        Context.CancellableContext context = Context.ROOT.withCancellation();
        context.run(() -> subscribe(1));

        context.cancel(null);
        world.scheduler().runFor(100);

        assertThat(status.getCode()).isEqualTo(Status.Code.CANCELLED);
        assertThat(serverCancelled).isTrue();
    }

    @Test
    void aShortPartitionOnlyStallsAStream() {
        ClientCall<SubscribeRequest, SubscribeReply> call = subscribe(1);
        Runnable mend = network.cut(List.of(new Network.Cut(far, near)));
        call.request(ROWS);
        world.scheduler().runFor(10_000);
        assertThat(offsets).hasSizeLessThan(ROWS);

        mend.run();
        world.scheduler().runFor(60_000);

        assertThat(offsets).hasSize(ROWS).isSorted();
    }

    @Test
    void aKilledServerIsNoticedAtOnce() {
        subscribe(1);
        far.kill();
        world.scheduler().runFor(100);

        assertThat(status.getCode()).isEqualTo(Status.Code.UNAVAILABLE);
    }

    @Test
    void aServerWithoutPowerIsNoticedByKeepalive() {
        subscribe(1);
        far.cutPower();
        world.scheduler().runFor(14_000);
        assertThat(status).isNull();

        world.scheduler().runFor(2_000);

        assertThat(status.getDescription()).isEqualTo("keepalive failed");
    }
}
