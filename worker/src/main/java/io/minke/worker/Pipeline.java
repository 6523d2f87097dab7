package io.minke.worker;

import io.minke.client.wire.Schemas;
import io.minke.columnar.Schema;
import io.minke.engines.Engine;
import io.minke.engines.Output;
import io.minke.engines.Snapshots;
import io.minke.proto.BadRow;
import io.minke.proto.ControlAction;
import io.minke.proto.EngineStatistics;
import io.minke.proto.StagePlan;
import io.minke.proto.TaskPlan;
import java.io.DataInput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The stages of one task: a tree of engines under its input, with outlets at the leaves. */
final class Pipeline {
    private final String inputTable;
    private final int region;
    private final Blocks blocks;
    final StateMemory.Meter memory;
    private final Consumer<String> warnings;

    /** Each after the one that feeds it. */
    private final List<EngineStage> engines = new ArrayList<>();

    private final Skips skips = new Skips();
    private final List<EngineStage> firstEngines = new ArrayList<>();
    private final List<Outlet> directOutlets = new ArrayList<>();
    private final List<Outlet> outlets = new ArrayList<>();
    private final Output toFirstEngines =
            (block, causes) -> firstEngines.forEach(engine -> engine.accept(block, causes));
    private boolean betweenSteps = true;
    private long stepOffset;
    /** What the next tick does. */
    private @Nullable ControlAction action;

    Pipeline(
            TaskPlan plan,
            BiFunction<StagePlan, Schema, Outlet> outletFor,
            WrittenSteps written,
            StateMemory.Meter memory,
            Consumer<String> warnings) {
        this.memory = memory;
        this.warnings = warnings;
        inputTable = plan.getRegionInput().getName();
        region = plan.getRegion();
        Schema input = Schemas.of(plan.getInputColumnsList());
        blocks = new Blocks(input);
        TaskScripts functions = new TaskScripts(warnings);
        Map<Integer, EngineStage> byPosition = new HashMap<>();
        for (int position = 0; position < plan.getStagesCount(); position++) {
            StagePlan stage = plan.getStages(position);
            EngineStage parent = byPosition.get(stage.getParent());
            Schema schema = parent == null ? input : parent.engine().outputSchema();
            if (stage.hasEngine()) {
                EngineStage engine = new EngineStage(stage, schema, fedBy(position, plan), skips, functions);
                byPosition.put(position, engine);
                engines.add(engine);

                if (parent == null) {
                    firstEngines.add(engine);
                } else {
                    parent.feed(engine);
                }
            } else {
                Outlet outlet = outletFor.apply(stage, schema);
                outlets.add(outlet);
                if (parent == null) {
                    directOutlets.add(outlet);
                } else {
                    parent.feed(outlet, written.behind(stage));
                }
            }
        }
    }

    static List<StagePlan> fedBy(int position, TaskPlan plan) {
        return plan.getStagesList().stream()
                .filter(stage -> stage.getParent() == position)
                .toList();
    }

    List<Outlet> outlets() {
        return outlets;
    }

    /** Returns the failure, if a row causes one. None of that fragment has then been sent. */
    @Nullable
    Failure process(Fragment fragment) {
        boolean first = betweenSteps;
        stepOffset = first ? fragment.firstOffset() : stepOffset;
        betweenSteps = fragment.last();
        skips.begin(fragment);
        engines.forEach(engine -> engine.begin(fragment));
        try {
            // Last first, so that an engine knows the time before it is given rows.
            for (int index = engines.size() - 1; first && index >= 0; index--) {
                engines.get(index).beginStep(fragment.clock());
            }
            if (!engines.isEmpty()) {
                blocks.feed(fragment, toFirstEngines);
            }
            if (fragment.last()) {
                endStep(fragment);
            }
        } catch (EngineStage.Refusal refusal) {
            return failure(fragment, refusal);
        }
        engines.forEach(engine -> engine.report(warnings));
        String excess = memory.check(fragment.rowCount(), this::statistics);
        if (excess != null) {
            return new Failure(excess, BadRow.getDefaultInstance());
        }
        directOutlets.forEach(outlet -> outlet.send(fragment));
        engines.forEach(engine -> engine.flush(fragment));
        return null;
    }

    private void endStep(Fragment fragment) {
        for (EngineStage engine : engines) {
            if (action != null) {
                engine.carryOut(action, fragment.clock(), warnings);
            } else {
                engine.endStep(fragment.tick());
            }
        }
        action = null;
    }

    void prepare(ControlAction next) {
        action = next;
    }

    private Failure failure(Fragment fragment, EngineStage.Refusal refusal) {
        if (fragment.tick()) {
            return new Failure(
                    (action == null ? "a timer" : "an action") + " before offset " + fragment.firstOffset() + " of "
                            + inputTable + " failed in " + refusal.getMessage(),
                    BadRow.getDefaultInstance());
        }
        int row = Fragment.inputRow(refusal.cause);
        long offset = row < 0 ? stepOffset : fragment.firstOffset() + row;
        return new Failure(
                (refusal.inResult ? "a result that was due with " : "")
                        + (row < 0 ? "the append that starts" : "the row") + " at offset " + offset + " of "
                        + inputTable + " failed in " + refusal.getMessage(),
                BadRow.newBuilder()
                        .setTable(inputTable)
                        .setOffset(offset)
                        .setWholeAppend(row < 0 && !refusal.inResult)
                        .setInResult(refusal.inResult)
                        .setStep(fragment.step())
                        .setOperator(refusal.operator)
                        .setRegion(region)
                        .build());
    }

    long nextTimer() {
        long time = Engine.NEVER;
        for (EngineStage stage : engines) {
            time = Math.min(time, stage.engine().nextTimer());
        }
        return time;
    }

    void skip(BadRow row) {
        skips.add(row);
    }

    boolean hasState() {
        return !engines.isEmpty();
    }

    /** Each engine's state, under its position in the submitted graph. */
    void freezeInto(FrozenState state) {
        engines.forEach(stage -> state.add(stage.operator, stage.engine()));
    }

    void readState(DataInput in) throws IOException {
        for (int left = engines.size(); left > 0; left--) {
            int operator = in.readInt();
            EngineStage stage = engines.stream()
                    .filter(engine -> engine.operator == operator)
                    .findFirst()
                    .orElseThrow(() -> new IOException("it holds an engine that this task does not run"));
            Snapshots.read(stage.engine(), in);
        }
    }

    List<EngineStatistics> statistics() {
        return engines.stream()
                .filter(engine -> !engine.isEntrance)
                .map(engine -> engine.statistics().build())
                .toList();
    }
}
