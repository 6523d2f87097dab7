package io.minke.planner;

import io.minke.columnar.DataException;
import io.minke.proto.NodeInfo;
import io.minke.proto.StagePlan;
import io.minke.proto.TableInfo;
import io.minke.proto.TaskPlan;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Chooses nodes. Ties go to the first by name, so a plan can be repeated. */
public final class Placement {
    /** What a process that is fully busy, or whose heap is full, weighs in tasks. */
    private static final double FULL_LOAD_TASKS = 8;

    private static final double NEARLY_FULL = 0.85;

    private Placement() {}

    /** The data node with the fewest tables. */
    static String nodeForTable(Surroundings surroundings) {
        Map<String, Integer> tablesByNode = new TreeMap<>();
        surroundings
                .dataNodes()
                .forEach(node -> tablesByNode.put(node.getName(), node.getDrained() ? Integer.MAX_VALUE / 2 : 0));
        surroundings
                .tables()
                .values()
                .forEach(table -> tablesByNode.computeIfPresent(table.getNode(), (node, tables) -> tables + 1));
        return tablesByNode.entrySet().stream()
                .min(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElseThrow(() -> new DataException("the cluster has no data node to hold a table"));
    }

    /**
     * The node of each task. One that reads or writes a table runs beside it. The others spread over the group's compute
     * nodes, least loaded first. A drained node is the last resort of a group that was asked for by name. With no node, they run beside their input, unless the group was asked for by name: then
     * there is no placement.
     */
    public static Optional<List<String>> nodesFor(List<TaskPlan> tasks, String group, Surroundings surroundings) {
        List<NodeInfo> candidates = surroundings.computeNodes().stream()
                .filter(node -> node.getComputeGroup().equals(group) && !(node.getDrained() && group.isEmpty()))
                .toList();
        if (candidates.isEmpty() && !group.isEmpty()) {
            return Optional.empty();
        }
        List<String> nodes = new ArrayList<>();
        Comparator<NodeInfo> preference = Comparator.<NodeInfo, Boolean>comparing(NodeInfo::getDrained)
                .thenComparing(node -> node.getLoad().getMemory() > NEARLY_FULL)
                .thenComparing(node -> Collections.frequency(nodes, node.getName()))
                .thenComparing(node -> node.getTasks()
                        + FULL_LOAD_TASKS
                                * (node.getLoad().getCpu() + node.getLoad().getMemory()))
                .thenComparing(NodeInfo::getName);
        for (TaskPlan task : tasks) {
            nodes.add(tableOf(task)
                    .map(surroundings::nodeOf)
                    .or(() -> candidates.stream().min(preference).map(NodeInfo::getName))
                    .orElse(surroundings.nodeOf(task.getRegionInput())));
        }
        return Optional.of(nodes);
    }

    /** The table that a task runs beside. */
    public static Optional<TableInfo> tableOf(TaskPlan task) {
        if (task.getLanes() == 0) {
            return Optional.of(task.getRegionInput());
        }
        return task.getStagesList().stream()
                .filter(StagePlan::hasWrite)
                .map(stage -> stage.getWrite().getOutput())
                .findFirst();
    }

    public static List<TaskPlan> placed(List<TaskPlan> tasks, List<String> nodes) {
        return IntStream.range(0, tasks.size())
                .mapToObj(task ->
                        tasks.get(task).toBuilder().setNode(nodes.get(task)).build())
                .toList();
    }
}
