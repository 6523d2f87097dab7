package io.minke.console.api;

import io.minke.proto.BadRow;
import io.minke.proto.CheckpointJob;
import io.minke.proto.GraphDescription;
import io.minke.proto.GraphInfo;
import io.minke.proto.OperatorSpec;
import io.minke.proto.TaskInfo;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Graphs as the API gives them. */
final class GraphViews {
    record Summary(
            String name,
            long id,
            String status,
            String reason,
            long createdMillis,
            long epoch,
            int tasks,
            Progress.@Nullable OfGraph figures) {}

    record Operator(
            String kind,
            String name,
            List<Integer> inputs,
            Map<String, String> arguments,
            List<TableViews.Column> columns) {}

    record Task(
            String node,
            String reads,
            List<Integer> operators,
            List<Integer> sendsTo,
            List<String> writes,
            Progress.@Nullable OfTask figures) {}

    record Event(long millis, String status, String reason, long epoch) {}

    record FailedRow(String table, long offset, boolean wholeAppend, boolean inResult) {}

    record Whole(
            long millis,
            Summary graph,
            List<Operator> operators,
            List<Task> tasks,
            List<Event> events,
            @Nullable FailedRow badRow) {}

    record Checkpoint(
            int region,
            String status,
            long offset,
            long bytes,
            long createdMillis,
            long finishedMillis,
            String reason) {}

    private GraphViews() {}

    static Summary summary(GraphInfo graph, Progress progress) {
        return new Summary(
                graph.getName(),
                graph.getId(),
                word(graph.getStatus()),
                graph.getReason(),
                graph.getCreatedMillis(),
                graph.getEpoch(),
                graph.getTaskNodesCount(),
                progress.ofGraph());
    }

    static Whole whole(GraphDescription graph, Progress progress) {
        BadRow row = graph.getInfo().getBadRow();
        return new Whole(
                System.currentTimeMillis(),
                summary(graph.getInfo(), progress),
                IntStream.range(0, graph.getSpec().getOperatorsCount())
                        .mapToObj(number -> operator(graph, number))
                        .toList(),
                IntStream.range(0, graph.getTasksCount())
                        .mapToObj(number -> task(graph.getTasks(number), progress.ofTask(number)))
                        .toList(),
                graph.getEventsList().stream()
                        .map(event -> new Event(
                                event.getMillis(), word(event.getStatus()), event.getReason(), event.getEpoch()))
                        .toList(),
                graph.getInfo().hasBadRow()
                        ? new FailedRow(row.getTable(), row.getOffset(), row.getWholeAppend(), row.getInResult())
                        : null);
    }

    private static Task task(TaskInfo task, Progress.@Nullable OfTask figures) {
        return new Task(
                task.getNode(),
                task.getReads(),
                task.getEnginesList(),
                task.getSendsToList(),
                task.getWritesList(),
                figures);
    }

    private static Operator operator(GraphDescription graph, int number) {
        OperatorSpec operator = graph.getSpec().getOperators(number);
        Map<String, String> arguments = new LinkedHashMap<>();
        operator.getEngine()
                .getArgumentsList()
                .forEach(argument -> arguments.put(argument.getName(), argument.getScript()));
        if (operator.hasParallelize()) {
            arguments.put("column", operator.getParallelize().getColumn());
            arguments.put("count", Integer.toString(operator.getParallelize().getCount()));
        }
        return new Operator(
                operator.hasEngine() ? operator.getEngine().getKind() : word(operator.getKindCase()),
                operator.hasSource()
                        ? operator.getSource().getTable()
                        : operator.hasSink()
                                ? operator.getSink().getTable()
                                : operator.getEngine().getName(),
                operator.getInputsList(),
                arguments,
                TableViews.columns(
                        number < graph.getOperatorsCount()
                                ? graph.getOperators(number).getColumnsList()
                                : List.of()));
    }

    static Checkpoint checkpoint(CheckpointJob job) {
        return new Checkpoint(
                job.getRegion(),
                word(job.getStatus()),
                job.getOffset(),
                job.getBytes(),
                job.getCreatedMillis(),
                job.getFinishedMillis(),
                job.getReason());
    }

    /** The last word of a constant's name. */
    static String word(Enum<?> constant) {
        return constant.name().substring(constant.name().lastIndexOf('_') + 1).toLowerCase(Locale.ROOT);
    }
}
