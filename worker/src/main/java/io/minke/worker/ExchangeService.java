package io.minke.worker;

import io.grpc.ServerServiceDefinition;
import io.grpc.Status;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.ServerCalls;
import io.grpc.stub.StreamObserver;
import io.minke.proto.ControlReply;
import io.minke.proto.ControlRequest;
import io.minke.proto.Credit;
import io.minke.proto.Done;
import io.minke.proto.ExchangeGrpc;
import io.minke.proto.Statistics;
import io.minke.proto.StatisticsRequest;
import io.minke.proto.TimerRequest;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Serves the receiving ends of channels, requests for ticks and actions, and the figures of engines. */
final class ExchangeService {
    private static final int SMALL_MESSAGES_FOR_A_CREDIT = Credits.MAX_MESSAGES / 4;

    private final Function<Long, Optional<Deployment>> deployments;

    ExchangeService(Function<Long, Optional<Deployment>> deployments) {
        this.deployments = deployments;
    }

    ServerServiceDefinition bind() {
        return ServerServiceDefinition.builder(ExchangeGrpc.SERVICE_NAME)
                .addMethod(Envelope.OPEN, ServerCalls.asyncBidiStreamingCall(IncomingChannel::new))
                .addMethod(ExchangeGrpc.getReadStatisticsMethod(), ServerCalls.asyncUnaryCall(this::readStatistics))
                .addMethod(ExchangeGrpc.getSetTimerMethod(), ServerCalls.asyncUnaryCall(this::setTimer))
                .addMethod(ExchangeGrpc.getControlMethod(), ServerCalls.asyncUnaryCall(this::control))
                .build();
    }

    private void control(ControlRequest request, StreamObserver<ControlReply> caller) {
        // With a handler set, a reply for a caller that has gone is dropped, where it would throw.
        ((ServerCallStreamObserver<ControlReply>) caller).setOnCancelHandler(() -> {});
        CompletableFuture<ControlReply> unused = CompletableFuture.completedFuture(request)
                .thenCompose(asked -> deployments
                        .apply(asked.getGraph())
                        .filter(deployment -> deployment.epoch() == asked.getEpoch())
                        .flatMap(deployment -> deployment.control(asked))
                        .orElseThrow(() -> Status.UNAVAILABLE
                                .withDescription("its node does not have it")
                                .asRuntimeException()))
                .whenComplete((reply, failure) -> {
                    if (failure != null) {
                        caller.onError(Status.fromThrowable(failure).asRuntimeException());
                    } else {
                        caller.onNext(reply);
                        caller.onCompleted();
                    }
                });
    }

    /** A deployment that has gone is replaced as a whole, and its tasks then ask again. */
    private void setTimer(TimerRequest request, StreamObserver<Done> task) {
        deployments
                .apply(request.getGraph())
                .filter(deployment -> deployment.epoch() == request.getEpoch())
                .ifPresent(deployment -> deployment.setTimer(request.getRegion(), request.getTime()));
        task.onNext(Done.getDefaultInstance());
        task.onCompleted();
    }

    private void readStatistics(StatisticsRequest request, StreamObserver<Statistics> client) {
        Statistics.Builder reply = Statistics.newBuilder();
        deployments.apply(request.getGraph()).ifPresent(deployment -> {
            if (request.getTasks()) {
                reply.addAllTasks(deployment.progress());
            } else {
                reply.addAllEngines(deployment.statistics());
            }
        });
        client.onNext(reply.build());
        client.onCompleted();
    }

    private final class IncomingChannel implements StreamObserver<Envelope> {
        private final StreamObserver<Credit> sender;
        private final Credit.Builder owed = Credit.newBuilder();
        private @Nullable Lane lane;
        private boolean refused;

        IncomingChannel(StreamObserver<Credit> sender) {
            this.sender = sender;
            // With a handler set, credit for a sender that has gone is dropped, where it would throw.
            ((ServerCallStreamObserver<Credit>) sender).setOnCancelHandler(() -> {});
        }

        @Override
        public void onNext(Envelope envelope) {
            if (lane == null && !refused) {
                attach(envelope);
            }
            if (lane != null) {
                lane.offer(envelope.message(), envelope.cost());
            }
        }

        private void attach(Envelope first) {
            lane = deployments
                    .apply(first.graph())
                    .filter(deployment -> deployment.epoch() == first.epoch())
                    .flatMap(deployment -> deployment.lane(first.target()))
                    .orElse(null);
            if (lane == null) {
                refused = true;
                sender.onError(Status.UNAVAILABLE
                        .withDescription("its node does not have it")
                        .asRuntimeException());
            } else {
                lane.attach(this::giveBack);
            }
        }

        /** Called by the lane's task. What it holds back is too little to stop the sender. */
        private void giveBack(long cost) {
            owed.setBytes(owed.getBytes() + cost).setMessages(owed.getMessages() + 1);
            if (cost > Credits.LEAST_COST || owed.getMessages() == SMALL_MESSAGES_FOR_A_CREDIT) {
                sender.onNext(owed.build());
                owed.clear();
            }
        }

        /** The sender reports a channel that breaks, and the controller stops both ends. */
        @Override
        public void onError(Throwable cause) {}

        @Override
        public void onCompleted() {}
    }
}
