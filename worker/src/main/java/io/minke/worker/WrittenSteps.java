package io.minke.worker;

import io.grpc.stub.StreamObserver;
import io.minke.client.Routes;
import io.minke.proto.CheckpointsGrpc;
import io.minke.proto.Flow;
import io.minke.proto.GraphPlan;
import io.minke.proto.StagePlan;
import io.minke.proto.StepCount;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;

/**
 * How many steps the tables behind a stage had committed when this deployment began. They would drop those again, so a
 * replay need not collect, send and merge their rows. A mark never falls, so a late or stale answer only saves less.
 */
final class WrittenSteps {
    private final GraphPlan plan;
    private final Routes routes;
    /** Filled as tasks are made, and asked about once they start. */
    private final Map<Flow, AtomicLong> marks = new LinkedHashMap<>();

    WrittenSteps(GraphPlan plan, Routes routes) {
        this.plan = plan;
        this.routes = routes;
    }

    /** Always 0 for an outlet that leads to an engine, whose state needs every row. */
    LongSupplier behind(StagePlan outlet) {
        List<StagePlan> next =
                outlet.hasSend() ? plan.getTasks(outlet.getSend().getTask()).getStagesList() : List.of(outlet);
        if (!next.stream().allMatch(StagePlan::hasWrite)) {
            return () -> 0;
        }
        List<AtomicLong> own = next.stream()
                .map(stage -> marks.computeIfAbsent(stage.getWrite(), unused -> new AtomicLong()))
                .toList();
        return () -> {
            long least = Long.MAX_VALUE;
            for (AtomicLong mark : own) {
                least = Math.min(least, mark.get());
            }
            return least;
        };
    }

    void ask() {
        marks.forEach((flow, mark) -> CheckpointsGrpc.newStub(routes.to(flow.getOutput()))
                .countWritten(flow, new StreamObserver<>() {
                    @Override
                    public void onNext(StepCount count) {
                        mark.set(count.getSteps());
                    }

                    /** The rows are then sent, and dropped. */
                    @Override
                    public void onError(Throwable cause) {}

                    @Override
                    public void onCompleted() {}
                }));
    }
}
