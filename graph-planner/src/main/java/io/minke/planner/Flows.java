package io.minke.planner;

import io.minke.proto.Flow;
import io.minke.proto.GraphPlan;
import io.minke.proto.TableInfo;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Questions about the graph whose nodes are tables and whose edges are flows. */
public final class Flows {
    private final Map<Long, List<Flow>> byOutput = new HashMap<>();

    public Flows(List<GraphPlan> graphs) {
        graphs.forEach(graph -> graph.getFlowsList().forEach(this::add));
    }

    void add(Flow flow) {
        byOutput.computeIfAbsent(flow.getOutput().getId(), unused -> new ArrayList<>())
                .add(flow);
    }

    /** Every flow that feeds one of these tables, directly or not, each after those that feed it. */
    public List<Flow> upstreamOf(List<Long> tables) {
        List<Flow> ordered = new ArrayList<>();
        Set<Long> visited = new HashSet<>();
        tables.forEach(table -> visit(table, visited, ordered));
        return ordered;
    }

    /** The tables that order the inputs of those joins which a table feeds, directly or not. */
    public List<Long> joinsFedBy(long table) {
        return byOutput.values().stream()
                .filter(into -> into.size() > 1)
                .map(into -> into.get(0).getOutput())
                .filter(output -> output.getPrivateTo() != 0)
                .map(TableInfo::getId)
                .filter(join -> upstreamOf(List.of(join)).stream()
                        .anyMatch(flow -> flow.getInput().getId() == table))
                .sorted()
                .toList();
    }

    private void visit(long table, Set<Long> visited, List<Flow> ordered) {
        if (visited.add(table)) {
            for (Flow flow : byOutput.getOrDefault(table, List.of())) {
                visit(flow.getInput().getId(), visited, ordered);
                ordered.add(flow);
            }
        }
    }

    /** Whether rows written by this flow would come round to its input. */
    boolean wouldLoop(Flow flow) {
        long output = flow.getOutput().getId();
        return flow.getInput().getId() == output
                || upstreamOf(List.of(flow.getInput().getId())).stream()
                        .anyMatch(earlier -> earlier.getInput().getId() == output);
    }
}
