package io.minke.planner;

import static java.util.Objects.requireNonNull;

import io.minke.columnar.Schema;
import io.minke.engines.Engine;
import io.minke.engines.joins.Side;
import io.minke.engines.scripted.ScriptedEngine;
import io.minke.proto.Broadcast;
import io.minke.proto.EngineSpec;
import io.minke.proto.Flow;
import io.minke.proto.GatheredPlan;
import io.minke.proto.JoinPlan;
import io.minke.proto.LaneTarget;
import io.minke.proto.OperatorSpec;
import io.minke.proto.ParallelizeSpec;
import io.minke.proto.ScriptPlan;
import io.minke.proto.Share;
import io.minke.proto.SplitPlan;
import io.minke.proto.StagePlan;
import io.minke.proto.TableInfo;
import io.minke.proto.TaskPlan;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Chains operators into tasks. A new task starts after a table, a split and a merge. Branches run only what gives the
 * serial graph's rows: before any other engine they are merged early, with a warning. An engine that must hear of other
 * branches' rows comes straight after a split, and one whose rows can tie comes straight before a merge.
 */
final class TaskChainer {
    /**
     * Where an operator's output is.
     *
     * @param stage the engine stage that gives it, or -1 for the task's input
     * @param split the parallelize that is in force; its branches exist only once an engine needs them
     * @param keyColumn the column that the split is by, as the output numbers it, or -1
     */
    private record Point(
            TaskDraft task,
            int stage,
            Schema schema,
            @Nullable ParallelizeSpec split,
            int keyColumn) {
        static Point startOf(TaskDraft task, Schema schema) {
            return new Point(task, -1, schema, null, -1);
        }
    }

    private final long graphId;
    private final String graphName;
    private final boolean fromLatest;
    private final List<String> warnings;
    private final GraphTables tables;
    private final List<TaskDraft> drafts = new ArrayList<>();
    private final Map<Integer, Point> points = new HashMap<>();
    private final Map<Long, Point> readers = new HashMap<>();
    private final Map<String, Operator> firstUsers = new HashMap<>();
    private final Map<Gathering, Point> gatherers = new HashMap<>();

    /** Where each engine that is fed through a gathering finds its rows. */
    private final Map<Integer, Point> gatheredInputs = new HashMap<>();

    /** For each gathering, the first columns of the inputs that are written to it so far. */
    private final Map<Gathering, BitSet> entered = new HashMap<>();

    TaskChainer(long graphId, String graphName, boolean fromLatest, GraphTables tables, List<String> warnings) {
        this.fromLatest = fromLatest;
        this.tables = tables;
        this.graphName = graphName;
        this.graphId = graphId;
        this.warnings = warnings;
    }

    /**
     * Returns the flows into the table that orders its inputs. It needs none if both come from one table, whose order then decides.
     */
    List<Flow> addJoin(Operator operator, Operator.Joining joining) {
        Point left = entrance(operator, requireNonNull(operator.input()), Side.LEFT);
        Point right = entrance(operator, joining.right(), Side.RIGHT);
        List<Flow> flows = new ArrayList<>();
        TaskDraft both;
        if (left.task.head.equals(right.task.head)) {
            both = draft(left.task.regionInput, left.schema, 2, 1);
            both.head = left.task.head;
            both.mergesJoin = true;
            right.task.add(stageAfter(right), both);
            left.task.add(stageAfter(left).setSend(LaneTarget.newBuilder().setLane(1)), both);
        } else {
            TableInfo order = tables.forJoin(
                    graphName, operator.number(), left.schema, left.task.regionInput, right.task.regionInput);
            flows.add(write(left, order, operator.number() + " left"));
            flows.add(write(right, order, operator.number() + " right"));
            both = draft(order, left.schema, 0, 1);
        }
        ParallelizeSpec split =
                operator.opening() == null ? null : operator.opening().getParallelize();
        int key = joining.join()
                .entrance(Side.LEFT, requireNonNull(operator.input()).schema())
                .outputColumnOf(requireNonNull(operator.input()).splitColumn());
        points.put(
                operator.number(),
                withEngine(
                        new Point(both, -1, left.schema, split == null || split.getCount() == 1 ? null : split, key),
                        operator));
        return flows;
    }

    private Point entrance(Operator operator, Operator input, Side side) {
        Operator.Joining joining = requireNonNull(operator.joining());
        Point at = outputOf(input);
        JoinPlan.Part part = side == Side.LEFT ? JoinPlan.Part.PART_LEFT_ENTRANCE : JoinPlan.Part.PART_RIGHT_ENTRANCE;
        if (at.stage < 0) {
            at.task.need(joining.join().entrance(side, input.schema()).columnsRead());
        }
        int stage = at.task.add(
                engineAfter(at, operator).setJoin(joining.plan().toBuilder().setPart(part)), null);
        return merged(new Point(at.task, stage, joining.join().inputSchema(), null, -1), 0);
    }

    /** Adds an operator that is no source, sink or join. Its input has been added. */
    void add(Operator operator) {
        Point input = inputOf(operator);
        OperatorSpec spec = operator.spec();
        Point output;
        if (spec.hasParallelize()) {
            ParallelizeSpec split = spec.getParallelize();
            output = split.getCount() == 1
                    ? input
                    : new Point(input.task, input.stage, input.schema, split, input.schema.indexOf(split.getColumn()));
        } else {
            output = spec.hasSync() ? merged(input, 0) : withEngine(input, operator);
        }
        points.put(operator.number(), output);
    }

    /** Feeds an engine through a gathering, before it is added. Returns the flow into that, unless its input has one. */
    Optional<Flow> gather(Operator operator, Gathering gathering) {
        Point reader = gatherers.computeIfAbsent(
                gathering,
                unused -> Point.startOf(
                        draft(tables.forGathering(graphName, operator.number(), gathering), gathering.schema(), 0, 1),
                        gathering.schema()));
        gatheredInputs.put(operator.number(), reader);
        GatheredPlan part = gathering.planOf(operator);
        BitSet written = entered.computeIfAbsent(gathering, unused -> new BitSet());
        if (written.get(part.getFirstColumn())) {
            return Optional.empty();
        }
        written.set(part.getFirstColumn());
        Point at = merged(inputOf(operator), 0);
        int stage = at.task.add(
                engineAfter(at, operator)
                        .setScript(ScriptPlan.newBuilder()
                                .setGathered(part.toBuilder().setEntrance(true))),
                null);
        return Optional.of(write(
                new Point(at.task, stage, reader.schema, null, -1),
                reader.task.regionInput,
                operator.number() + " input"));
    }

    /**
     * Adds an engine that is run for its effects, and returns its flow if it ends a chain.
     *
     * @param table the one that its function appends to
     */
    Optional<Flow> addScripted(Operator operator, ScriptedEngine engine, Optional<TableInfo> table, ScriptPlan plan) {
        boolean ends = engine.isAside() || plan.getDiscards();
        Point input = gatheredInputs.containsKey(operator.number())
                ? gatheredInputs.get(operator.number())
                : inputOf(operator);
        // What is beside the stream is merged on its own, and leaves the branches as they are.
        Point output = withEngine(ends ? merged(input, 0) : input, operator);
        output.task.stage(output.stage).setScript(plan);
        points.put(operator.number(), output);
        for (String variable : engine.setting().declarations().keySet()) {
            Operator first = firstUsers.computeIfAbsent(variable, unused -> operator);
            if (!outputOf(first).task.equals(output.task)) {
                throw new GraphException(
                        operator.spec().getPlace(),
                        "this function and that of the " + first.describe() + " share the variable " + variable
                                + ", but would run side by side, so the rows could differ from run to run. Put no buffer, join or parallelize between them, or feed them from separate tables");
            }
        }
        return !ends
                ? Optional.empty()
                : Optional.of(write(
                        output,
                        table.orElseGet(() ->
                                tables.forEnd(graphName, operator.number(), output.schema, output.task.regionInput)),
                        String.valueOf(operator.number())));
    }

    Flow addSink(Operator sink) {
        Point input = inputOf(sink);
        TableInfo table = requireNonNull(sink.table());
        if (!table.hasHistory()) {
            return write(input, table, String.valueOf(sink.number()));
        }
        int guard = input.task.add(
                stageAfter(input)
                        .setOperator(sink.number())
                        .setEngine(EngineSpec.newBuilder().setKind("sink"))
                        .setGuard(table.getHistory()),
                null);
        return write(
                new Point(input.task, guard, input.schema, null, -1),
                tables.feeding(table, graphName, sink.number()),
                String.valueOf(sink.number()));
    }

    private Flow write(Point input, TableInfo output, String edge) {
        Flow flow = Flow.newBuilder()
                .setInput(input.task.regionInput)
                .setOutput(output)
                .setGraph(graphName)
                .setProducer("graph " + graphId + " operator " + edge)
                .build();
        input.task.add(stageAfter(input).setWrite(flow), null);
        return flow;
    }

    private Point inputOf(Operator operator) {
        return outputOf(requireNonNull(operator.input()));
    }

    /** A table gets its one reading task when the first operator asks for it. */
    private Point outputOf(Operator operator) {
        TableInfo table = operator.table();
        if (table == null) {
            return requireNonNull(points.get(operator.number()));
        }
        boolean latest = operator.startsAtLatest(fromLatest);
        Point reader = readers.computeIfAbsent(table.getId(), unused -> {
            TaskDraft task = draft(table, operator.schema(), 0, 1);
            task.overridesStart = latest != fromLatest;
            return Point.startOf(task, operator.schema());
        });
        if (reader.task.overridesStart != (latest != fromLatest)) {
            throw new GraphException(
                    operator.spec().getPlace(),
                    "a graph reads " + table.getName()
                            + " once, so all that follow it need the same subscription.sourceOffset; use two graphs");
        }
        return reader;
    }

    private Point withEngine(Point input, Operator operator) {
        Engine engine = requireNonNull(operator.engine());
        Point at = input;
        if (input.split != null) {
            Optional<String> obstacle = engine.obstacleToSplitting(input.keyColumn);
            if (obstacle.isPresent()) {
                warnings.add(operator.describe() + " cannot be split by " + input.split.getColumn() + ", because "
                        + obstacle.get()
                        + ". From there to the sync the graph runs in one branch, which gives the right rows.");
                at = merged(input, 0);
            } else if (input.task.copies == 1 || engine.broadcast().isPresent()) {
                at = branched(mergedWithinSplit(input, 0), input.split, engine);
            }
        }
        at.task.head.clocked |= engine.usesClock();
        if (at.stage < 0) {
            at.task.need(engine.columnsRead());
        }
        StagePlan.Builder plan = engineAfter(at, operator);
        if (at.task.copies > 1 && at.keyColumn >= 0) {
            plan.setShare(
                    Share.newBuilder().setColumn(at.schema.name(at.keyColumn)).setBranches(at.task.copies));
        }
        int stage = at.task.add(plan, null);
        Point output = new Point(at.task, stage, operator.schema(), at.split, engine.outputColumnOf(at.keyColumn));
        return engine.tieColumns() > 0 ? mergedWithinSplit(output, engine.tieColumns()) : output;
    }

    /** Merged, with the parallelize still in force. */
    private Point mergedWithinSplit(Point input, int tieColumns) {
        Point serial = merged(input, tieColumns);
        return new Point(serial.task, serial.stage, serial.schema, input.split, input.keyColumn);
    }

    private Point branched(Point input, ParallelizeSpec split, Engine first) {
        TaskDraft branches = draft(input.task.regionInput, input.schema, 1, split.getCount());
        branches.head = input.task.head;
        SplitPlan.Builder plan = SplitPlan.newBuilder().setColumn(input.keyColumn);
        first.broadcast()
                .ifPresent(heard -> plan.setBroadcast(
                        Broadcast.newBuilder().addAllColumns(heard.columns()).addAllGranules(heard.granules())));
        input.task.add(stageAfter(input).setSplit(plan), branches);
        return new Point(branches, -1, input.schema, split, input.keyColumn);
    }

    private Point merged(Point input, int tieColumns) {
        if (input.task.copies == 1) {
            return new Point(input.task, input.stage, input.schema, null, -1);
        }
        TaskDraft merger = draft(input.task.regionInput, input.schema, input.task.copies, 1);
        merger.head = input.task.head;
        merger.tieColumns = tieColumns;
        input.task.add(stageAfter(input), merger);
        return Point.startOf(merger, input.schema);
    }

    private static StagePlan.Builder engineAfter(Point input, Operator operator) {
        StagePlan.Builder stage = stageAfter(input)
                .setOperator(operator.number())
                .setPlace(operator.spec().getPlace())
                .setEngine(operator.spec().getEngine());
        return operator.joining() == null
                ? stage
                : stage.setJoin(operator.joining().plan());
    }

    private static StagePlan.Builder stageAfter(Point input) {
        return StagePlan.newBuilder().setParent(input.stage);
    }

    private TaskDraft draft(TableInfo regionInput, Schema input, int lanes, int copies) {
        TaskDraft draft = new TaskDraft(regionInput, input, lanes, copies);
        TaskDraft previous = drafts.isEmpty() ? null : drafts.get(drafts.size() - 1);
        draft.firstNumber = previous == null ? 0 : previous.firstNumber + previous.copies;
        drafts.add(draft);
        return draft;
    }

    List<TaskPlan> tasks() {
        List<TaskPlan> tasks = new ArrayList<>();
        for (TaskDraft draft : drafts) {
            for (int copy = 0; copy < draft.copies; copy++) {
                TaskPlan task = draft.build(copy);
                tasks.add(
                        draft.overridesStart
                                ? task.toBuilder().setFromLatest(!fromLatest).build()
                                : task);
            }
        }
        return tasks;
    }
}
