package io.minke.planner;

import static java.util.Objects.requireNonNull;

import io.minke.columnar.DataException;
import io.minke.columnar.Schema;
import io.minke.columnar.limits.Allowance;
import io.minke.engines.scripted.ScriptedEngine;
import io.minke.proto.Flow;
import io.minke.proto.GraphPlan;
import io.minke.proto.GraphSpec;
import io.minke.proto.OperatorInfo;
import io.minke.proto.OperatorSpec;
import io.minke.proto.ScriptPlan;
import io.minke.proto.SourceSpec;
import io.minke.proto.TableInfo;
import io.minke.proto.TaskPlan;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;

/** Plans a graph, or refuses it with a {@link DataException}. */
public final class GraphPlanner {
    public static final int MAX_BRANCHES = 256;
    static final int MAX_TASKS = 4096;

    /** A plan, and the tables that must be created with it. */
    public record Planned(GraphPlan plan, List<TableInfo> newTables, List<String> warnings) {}

    private GraphPlanner() {}

    public static Planned plan(GraphSpec graph, Surroundings surroundings) {
        // The controller decides nothing else meanwhile.
        return Allowance.current().onTrial(() -> planOnTrial(graph, surroundings));
    }

    private static Planned planOnTrial(GraphSpec graph, Surroundings surroundings) {
        requireCatalog(QualifiedName.parse(graph.getName(), QualifiedName.Kind.GRAPH, null), surroundings);
        GraphTables tables = new GraphTables(surroundings, graph.getSingleCopy());
        GraphScripts scripts = new GraphScripts(graph, tables);
        List<Operator> operators = GraphChecker.check(graph, tables, scripts);
        if (graph.getMemoryLimit() < 0) {
            throw new DataException("a memory limit is at most " + Long.MAX_VALUE + " bytes");
        }
        List<String> warnings = new ArrayList<>();
        GraphPlan.Builder plan = GraphPlan.newBuilder()
                .setId(surroundings.nextId())
                .setName(graph.getName())
                .setMemoryLimit(graph.getMemoryLimit())
                .setFromLatest(graph.getFromLatest());
        operators.forEach(operator -> plan.addOperators(OperatorInfo.newBuilder()
                .addAllColumns(Columns.specsOf(operator.giver().schema()))));
        TaskChainer chainer = new TaskChainer(plan.getId(), plan.getName(), plan.getFromLatest(), tables, warnings);
        Flows flows = new Flows(surroundings.liveGraphs());
        BitSet useful = reachingATable(operators);
        Map<Integer, Gathering> gatherings = Gathering.findIn(operators);
        for (Operator operator : operators) {
            if (operator.spec().hasSink()) {
                plan.addFlows(admitted(chainer.addSink(operator), operator, flows));
                warnIfDoubled(operator, graph.getFromLatest(), tables, warnings);
            } else if (operator.engine() instanceof ScriptedEngine scripted) {
                ScriptPlan.Builder script = GraphScripts.planOf(scripted, !useful.get(operator.number()));
                Gathering gathering = gatherings.get(operator.number());
                if (gathering != null) {
                    script.setGathered(gathering.planOf(operator));
                    chainer.gather(operator, gathering)
                            .ifPresent(flow -> plan.addFlows(admitted(flow, operator, flows)));
                }
                chainer.addScripted(operator, scripted, scripts.tableOf(scripted), script.build())
                        .ifPresent(flow -> plan.addFlows(admitted(flow, operator, flows)));
            } else if (operator.joining() != null && useful.get(operator.number())) {
                List<Flow> inputs = chainer.addJoin(operator, operator.joining());
                inputs.forEach(flows::add);
                plan.addAllFlows(inputs);
            } else if (!operator.spec().hasSource() && useful.get(operator.number())) {
                chainer.add(operator);
            } else if (operator.spec().hasEngine()) {
                warnings.add(operator.describe() + " leads to no sink or buffer, so it is not run.");
            }
        }
        List<TaskPlan> tasks = chainer.tasks();
        List<String> nodes = Placement.nodesFor(tasks, graph.getComputeGroup(), surroundings)
                .orElseThrow(() -> new DataException(
                        "no compute node of the group '" + graph.getComputeGroup() + "' is attached"));
        plan.addAllTasks(Placement.placed(tasks, nodes))
                .addAllOwnTables(tables.declared)
                .addAllUsedTables(tables.used);
        if (plan.getTasksCount() > MAX_TASKS) {
            throw new DataException("a graph has at most " + MAX_TASKS + " tasks, and this one needs "
                    + plan.getTasksCount() + "; lower the counts of parallelize");
        }
        return new Planned(plan.build(), tables.created(), warnings);
    }

    private static Flow admitted(Flow flow, Operator writer, Flows flows) {
        if (flows.wouldLoop(flow)) {
            throw new GraphException(
                    writer.spec().getPlace(),
                    "rows written to " + flow.getOutput().getName()
                            + " would come back to it for ever: graphs must not form a cycle");
        }
        flows.add(flow);
        return flow;
    }

    /** The columns that come out of the last operator of a graph, which may be unfinished. */
    public static Schema lastSchema(GraphSpec graph, Surroundings surroundings) {
        return GraphChecker.checkUpToLast(graph, new GraphTables(surroundings, graph.getSingleCopy()))
                .schema();
    }

    /** A table of no graph, whose name is free. */
    public static TableInfo planTable(SourceSpec table, Surroundings surroundings) {
        if (table.getColumnsCount() == 0) {
            throw new DataException("a table needs at least one column");
        }
        return new GraphTables(surroundings, false).declare(table);
    }

    static void requireCatalog(QualifiedName name, Surroundings surroundings) {
        if (!surroundings.catalogs().contains(QualifiedName.key(name.catalog()))) {
            throw new DataException("there is no catalog '" + name.catalog() + "'; make it with createCatalog(\""
                    + name.catalog() + "\")");
        }
    }

    private static BitSet reachingATable(List<Operator> operators) {
        BitSet useful = new BitSet();
        for (int number = operators.size() - 1; number >= 0; number--) {
            OperatorSpec spec = operators.get(number).spec();
            if (spec.hasSink() || useful.get(number) || operators.get(number).engine() instanceof ScriptedEngine) {
                spec.getInputsList().forEach(useful::set);
            }
        }
        return useful;
    }

    private static void warnIfDoubled(Operator sink, boolean fromLatest, GraphTables tables, List<String> warnings) {
        TableInfo output = requireNonNull(sink.table());
        for (Operator earlier = sink.input(); earlier != null && !tables.isNew(output); earlier = earlier.input()) {
            TableInfo input = earlier.table();
            if (input != null && !tables.isNew(input) && !earlier.startsAtLatest(fromLatest)) {
                warnings.add(output.getName() + " exists already, and this graph reads " + input.getName()
                        + " from its first row. If an earlier graph wrote the same results there, they will be doubled."
                        + " To avoid that, drop this graph, and either drop that table with dropOrcaStreamTable or skip the old rows with"
                        + " setConfigMap({\"subscription.sourceOffset\": -1}); then submit again.");
                return;
            }
        }
    }
}
