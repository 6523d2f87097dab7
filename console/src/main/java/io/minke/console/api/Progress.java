package io.minke.console.api;

import static java.util.Objects.requireNonNull;

import io.minke.proto.EngineStatistics;
import io.minke.proto.ExchangeGrpc;
import io.minke.proto.GraphInfo;
import io.minke.proto.Statistics;
import io.minke.proto.StatisticsRequest;
import io.minke.proto.TaskStatistics;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** How far the tasks of one graph have come. A task whose node did not answer is missing. */
final class Progress {
    /** Totals are since the graph was last deployed. */
    record OfTask(
            long rows,
            @Nullable Long lagRows,
            long fragments,
            long busyNanos,
            long blockedNanos,
            long stateBytes,
            long keys,
            long lateRows,
            List<String> warnings) {}

    /** {@code rows} have been read from its tables, other than those that it writes itself. */
    record OfGraph(long rows, long lagRows, long stateBytes, long lateRows) {}

    private final GraphInfo graph;
    private final Map<Integer, TaskStatistics> tasks = new HashMap<>();

    private Progress(GraphInfo graph, List<Supplier<Optional<Statistics>>> answers) {
        this.graph = graph;
        answers.stream()
                .flatMap(answer -> answer.get().stream())
                .flatMap(node -> node.getTasksList().stream())
                .filter(task -> task.getEpoch() == graph.getEpoch())
                .forEach(task -> tasks.put(task.getTask(), task));
    }

    /** Starts the calls. What it returns waits for them. */
    static Supplier<Progress> ask(Survey survey, GraphInfo graph) {
        List<Supplier<Optional<Statistics>>> answers = graph.getTaskNodesList().stream()
                .distinct()
                .map(node -> survey.ask(
                        node,
                        (channel, deadline) -> ExchangeGrpc.newFutureStub(channel)
                                .withDeadline(deadline)
                                .readStatistics(StatisticsRequest.newBuilder()
                                        .setGraph(graph.getId())
                                        .setNode(node)
                                        .setTasks(true)
                                        .build())))
                .toList();
        return () -> new Progress(graph, answers);
    }

    @Nullable
    OfTask ofTask(int number) {
        TaskStatistics task = tasks.get(number);
        return task == null
                ? null
                : new OfTask(
                        task.getRows(),
                        tasks.containsKey(task.getRegion()) ? lagOf(task) : null,
                        task.getFragments(),
                        task.getBusyNanos(),
                        task.getBlockedNanos(),
                        sum(task, EngineStatistics::getStateBytes),
                        sum(task, EngineStatistics::getKeys),
                        sum(task, EngineStatistics::getLateRows),
                        task.getEnginesList().stream()
                                .map(EngineStatistics::getWarning)
                                .filter(text -> !text.isEmpty())
                                .toList());
    }

    /** A later task knows only where its last fragment began, so its lag may be too great by that fragment. */
    private long lagOf(TaskStatistics task) {
        TaskStatistics head = requireNonNull(tasks.get(task.getRegion()));
        if (!head.hasOffset() || (task.hasOffset() && task.getOffset() >= head.getOffset())) {
            return head.getEndOffset() - head.getReadOffset();
        }
        return head.getEndOffset() - (task.hasOffset() ? task.getOffset() : head.getReadOffset() - head.getRows());
    }

    /** Null unless every task has answered, since a part would pass for the whole. */
    @Nullable
    OfGraph ofGraph() {
        if (tasks.isEmpty() || tasks.size() < graph.getTaskNodesCount()) {
            return null;
        }
        Set<Long> written = graph.getUpstreamList().stream()
                .filter(flow -> flow.getGraph().equals(graph.getName()))
                .map(flow -> flow.getOutput().getId())
                .collect(Collectors.toSet());
        Collection<TaskStatistics> all = tasks.values();
        return new OfGraph(
                all.stream()
                        .filter(task -> task.getTask() == task.getRegion() && !written.contains(task.getTable()))
                        .mapToLong(TaskStatistics::getRows)
                        .sum(),
                all.stream().mapToLong(this::lagOf).max().orElseThrow(),
                all.stream()
                        .mapToLong(task -> sum(task, EngineStatistics::getStateBytes))
                        .sum(),
                all.stream()
                        .mapToLong(task -> sum(task, EngineStatistics::getLateRows))
                        .sum());
    }

    private static long sum(TaskStatistics task, ToLongFunction<EngineStatistics> figure) {
        return task.getEnginesList().stream().mapToLong(figure).sum();
    }
}
