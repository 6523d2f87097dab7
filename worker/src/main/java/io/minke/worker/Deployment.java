package io.minke.worker;

import io.grpc.Channel;
import io.grpc.StatusRuntimeException;
import io.minke.client.Routes;
import io.minke.client.wire.Schemas;
import io.minke.columnar.BatchCollector;
import io.minke.columnar.Schema;
import io.minke.proto.CheckpointPart;
import io.minke.proto.ControlReply;
import io.minke.proto.ControlRequest;
import io.minke.proto.EngineStatistics;
import io.minke.proto.GraphPlan;
import io.minke.proto.GraphRecord;
import io.minke.proto.GraphStatus;
import io.minke.proto.LaneTarget;
import io.minke.proto.RegionName;
import io.minke.proto.StagePlan;
import io.minke.proto.TableInfo;
import io.minke.proto.TaskPlan;
import io.minke.proto.TaskStatistics;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** The tasks that one epoch of a graph has on this node. */
final class Deployment {
    final StateMemory.Account memory;
    private final GraphRecord graph;
    private final GraphPlan plan;
    private final WorkerContext context;
    private final Faults faults;
    private final WrittenSteps written;
    private final List<Task> tasks = new CopyOnWriteArrayList<>();
    private final Map<Integer, List<Lane>> lanes = new ConcurrentHashMap<>();
    private boolean startable;

    Deployment(GraphRecord graph, WorkerContext context, StateMemory.Account memory) {
        this.memory = memory;
        this.graph = graph;
        this.plan = graph.getPlan();
        this.context = context;
        this.written = new WrittenSteps(plan, context.routes());
        this.faults = new Faults(plan.getId(), graph.getEpoch(), context.failures());
    }

    long epoch() {
        return graph.getEpoch();
    }

    void build() {
        if (graph.getStatus() != GraphStatus.GRAPH_STATUS_BUILDING) {
            // The other tasks have moved on, and these cannot join them midway.
            faults.recoverable(context.node() + " was restarted");
            return;
        }
        try {
            for (int number = 0; number < plan.getTasksCount(); number++) {
                if (plan.getTasks(number).getNode().equals(context.node())) {
                    tasks.add(task(number));
                }
            }
            startable = true;
        } catch (StatusRuntimeException unavailable) {
            faults.ofCall("the reading of its input", unavailable.getStatus());
        } catch (RuntimeException fault) {
            faults.fatal("its tasks could not be made on " + context.node() + ": " + fault.getMessage());
        }
    }

    private Task task(int number) {
        TaskPlan task = plan.getTasks(number);
        Alarm alarm = new Alarm(context.executor());
        Pipeline pipeline = new Pipeline(
                task,
                (stage, schema) -> outlet(stage, schema, alarm),
                written,
                memory.newMeter(),
                warning -> context.warnings().accept("the graph " + plan.getName() + ", " + warning));
        List<Lane> inputs =
                Stream.generate(() -> new Lane(alarm)).limit(task.getLanes()).toList();
        lanes.put(number, inputs);
        Inlet inlet = switch (inputs.size()) {
            case 0 -> context.tables().open(graph, number, alarm);
            case 1 -> inputs.get(0);
            default -> merger(task, inputs);
        };
        TableInfo input = task.getRegionInput();
        CheckpointPart part = CheckpointPart.newBuilder()
                .setRegion(RegionName.newBuilder()
                        .setGraph(plan.getId())
                        .setRegion(task.getRegion())
                        .setTable(input.getId()))
                .setReplicated(input.hasRaftGroup())
                .setTask(number)
                .build();
        Channel region =
                context.connector().node(plan.getTasks(task.getRegion()).getNode());
        Channel parts = input.hasRaftGroup() ? context.routes().toGroup(Routes.SNAPSHOT_GROUP) : region;
        return new Task(
                inlet,
                pipeline,
                alarm,
                new Checkpointer(region, parts, part, context.executor(), faults),
                new Timers(region, task.getRegion(), faults),
                faults,
                new TaskMeter(part, epoch(), pipeline::statistics));
    }

    private static Merger merger(TaskPlan task, List<Lane> inputs) {
        List<StagePlan> fed = Pipeline.fedBy(-1, task);
        BatchCollector collector = new BatchCollector(
                Schemas.of(task.getInputColumnsList()), fed.stream().anyMatch(StagePlan::hasWrite));
        return new Merger(
                inputs,
                collector,
                !fed.stream().allMatch(StagePlan::hasWrite),
                task.getTieColumns(),
                task.getMergesJoin());
    }

    private Outlet outlet(StagePlan stage, Schema schema, Alarm alarm) {
        if (stage.hasSplit()) {
            return new Splitter(
                    stage.getSplit(),
                    schema,
                    stage.getSplit().getBranchesList().stream()
                            .map(target -> link(target, alarm))
                            .toList());
        }
        if (stage.hasSend()) {
            return link(stage.getSend(), alarm);
        }
        Channel node = context.routes().to(stage.getWrite().getOutput());
        Outlet table = new TableOutlet(node, stage.getWrite(), alarm, faults);
        return plan.getTasksList().stream()
                .filter(task -> task.getLanes() == 0
                        && task.getRegionInput().getId()
                                == stage.getWrite().getOutput().getId())
                .<Outlet>map(reader -> new ResetRelay(
                        table,
                        context.connector().node(reader.getNode()),
                        reader.getRegion(),
                        stage.getWrite(),
                        alarm,
                        faults))
                .findFirst()
                .orElse(table);
    }

    private Outlet link(LaneTarget target, Alarm alarm) {
        String node = plan.getTasks(target.getTask()).getNode();
        return node.equals(context.node())
                ? new LocalLink(() -> lane(target).orElseThrow(), alarm)
                : new RemoteLink(context.connector().node(node), target, alarm, faults);
    }

    Optional<Lane> lane(LaneTarget target) {
        List<Lane> inputs = lanes.getOrDefault(target.getTask(), List.of());
        return target.getLane() >= 0 && target.getLane() < inputs.size()
                ? Optional.of(inputs.get(target.getLane()))
                : Optional.empty();
    }

    void setTimer(int region, long time) {
        inletOf(region).ifPresent(inlet -> inlet.setTimer(time));
    }

    private Optional<Inlet> inletOf(int region) {
        return tasks.stream()
                .filter(task -> task.number() == region)
                .map(Task::inlet)
                .findFirst();
    }

    void follow(GraphRecord latest) {
        if (latest.getResets() > graph.getResets()) {
            tasks.forEach(task -> task.inlet().follow(latest));
        }
    }

    /** Empty if that region does not begin here. */
    Optional<CompletableFuture<ControlReply>> control(ControlRequest request) {
        return inletOf(request.getRegion())
                .map(inlet -> inlet.control(request.getAction(), request.getProducer())
                        .thenApply(ticks -> {
                            ControlReply.Builder reply =
                                    ControlReply.newBuilder().setSteps(ticks);
                            plan.getFlowsList().stream()
                                    .filter(flow -> flow.getInput().getId()
                                            == plan.getTasks(request.getRegion())
                                                    .getRegionInput()
                                                    .getId())
                                    .forEach(flow -> reply.addFlows(
                                            flow.toBuilder().setProducer(Fragment.producerOfTicks(flow))));
                            return reply.build();
                        }));
    }

    void start() {
        if (startable) {
            startable = false;
            try {
                if (epoch() > 1) {
                    written.ask();
                }
                tasks.forEach(Task::start);
            } catch (StatusRuntimeException unreachable) {
                faults.ofCall("a channel", unreachable.getStatus());
            }
        }
    }

    List<EngineStatistics> statistics() {
        return tasks.stream().flatMap(task -> task.statistics().stream()).toList();
    }

    List<TaskStatistics> progress() {
        return tasks.stream().map(Task::progress).toList();
    }

    List<TaskFigures> figures() {
        return tasks.stream().map(task -> task.figures(plan.getName())).toList();
    }

    void stop() {
        tasks.forEach(Task::stop);
        memory.close();
    }
}
