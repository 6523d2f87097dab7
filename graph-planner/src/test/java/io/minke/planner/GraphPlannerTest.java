package io.minke.planner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.minke.proto.ColumnSpec;
import io.minke.proto.EngineArgument;
import io.minke.proto.EngineSpec;
import io.minke.proto.GraphPlan;
import io.minke.proto.GraphSpec;
import io.minke.proto.NodeInfo;
import io.minke.proto.NodeLoad;
import io.minke.proto.OperatorSpec;
import io.minke.proto.ParallelizeSpec;
import io.minke.proto.SinkSpec;
import io.minke.proto.SourceSpec;
import io.minke.proto.StagePlan;
import io.minke.proto.SyncSpec;
import io.minke.proto.TaskPlan;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GraphPlannerTest {
    private final GraphSpec.Builder graph = GraphSpec.newBuilder().setName("c.orca_graph.g");

    private int source(String table) {
        SourceSpec.Builder source = SourceSpec.newBuilder().setTable("c.orca_table." + table);
        for (String column : List.of("sym SYMBOL", "note STRING", "qty INT")) {
            source.addColumns(ColumnSpec.newBuilder()
                    .setName(column.substring(0, column.indexOf(' ')))
                    .setType(column.substring(column.indexOf(' ') + 1)));
        }
        graph.addOperators(OperatorSpec.newBuilder().setSource(source));
        return graph.getOperatorsCount() - 1;
    }

    private int after(int input, OperatorSpec.Builder operator) {
        graph.addOperators(operator.addInputs(input));
        return graph.getOperatorsCount() - 1;
    }

    private int total(int input, String key) {
        return after(
                input,
                OperatorSpec.newBuilder()
                        .setEngine(EngineSpec.newBuilder()
                                .setKind("reactiveStateEngine")
                                .addArguments(EngineArgument.newBuilder()
                                        .setName("metrics")
                                        .setScript("<cumsum(qty) as qty>"))
                                .addArguments(EngineArgument.newBuilder()
                                        .setName("keyColumn")
                                        .setScript(key))));
    }

    private int split(int input, int count) {
        return after(
                input,
                OperatorSpec.newBuilder()
                        .setParallelize(
                                ParallelizeSpec.newBuilder().setColumn("sym").setCount(count)));
    }

    private int sync(int input) {
        return after(input, OperatorSpec.newBuilder().setSync(SyncSpec.getDefaultInstance()));
    }

    private int sink(int input, String table) {
        return after(
                input, OperatorSpec.newBuilder().setSink(SinkSpec.newBuilder().setTable("c.orca_table." + table)));
    }

    private GraphPlanner.Planned plan() {
        return GraphPlanner.plan(
                graph.build(),
                new Surroundings(
                        Set.of("c"),
                        Map.of(),
                        List.of(),
                        List.of(NodeInfo.newBuilder().setName("data").build()),
                        Stream.of("left", "right")
                                .map(name -> NodeInfo.newBuilder().setName(name).build())
                                .toList(),
                        Map.of(),
                        1));
    }

    @Test
    void branchesSpreadOverComputeNodesAndGetOnlyTheColumnsTheyRead() {
        sink(sync(total(total(split(source("in"), 3), "`sym"), "`sym")), "out");
        GraphPlan plan = plan().plan();
        assertThat(plan.getTasksList())
                .extracting(TaskPlan::getNode)
                .containsExactly("data", "left", "right", "left", "data");
        assertThat(plan.getTasks(1).getInputColumnsList())
                .extracting(ColumnSpec::getName)
                .containsExactly("sym", "qty");
        assertThat(plan.getTasks(1).getStagesList())
                .extracting(StagePlan::hasEngine)
                .containsExactly(true, true, false);
    }

    @ParameterizedTest
    @CsvSource({"'', 0, 0, 0, a", "'', 3, 0, 0, b", "'', 0, 0.5, 0, b", "'', 0, 0, 0.5, b", "fast, 0, 0, 0, c"})
    void theFirstBranchGoesToTheLeastLoadedNodeOfItsGroup(
            String group, int tasks, double cpu, double memory, String expected) {
        sink(sync(total(split(source("in"), 2), "`sym")), "out");
        List<NodeInfo> nodes = List.of(
                NodeInfo.newBuilder()
                        .setName("a")
                        .setTasks(tasks)
                        .setLoad(NodeLoad.newBuilder().setCpu(cpu).setMemory(memory))
                        .build(),
                NodeInfo.newBuilder().setName("b").setTasks(1).build(),
                NodeInfo.newBuilder()
                        .setName("c")
                        .setTasks(50)
                        .setComputeGroup("fast")
                        .build());
        GraphPlan plan = GraphPlanner.plan(
                        graph.setComputeGroup(group).build(),
                        new Surroundings(
                                Set.of("c"),
                                Map.of(),
                                List.of(),
                                List.of(NodeInfo.newBuilder().setName("data").build()),
                                nodes,
                                Map.of(),
                                1))
                .plan();
        assertThat(plan.getTasks(1).getNode()).isEqualTo(expected);
    }

    @Test
    void aSerialChainIsOneTaskAndATableStartsAnother() {
        sink(total(sink(sync(total(split(source("in"), 1), "`sym")), "middle"), "`sym"), "out");
        assertThat(plan().plan().getTasksList())
                .extracting(task -> task.getRegionInput().getName())
                .containsExactly("c.orca_table.in", "c.orca_table.middle");
    }

    @Test
    void anEngineWithOtherKeysRunsInOneBranchWithAWarning() {
        sink(sync(total(split(source("in"), 4), "`note")), "out");
        assertThat(plan().plan().getTasksCount()).isOne();
        assertThat(plan().warnings()).singleElement().asString().contains("keyColumn does not include sym");
    }

    @Test
    void anEngineThatLeadsNowhereIsNotRun() {
        total(source("in"), "`sym");
        assertThat(plan().plan().getTasksList()).isEmpty();
        assertThat(plan().warnings()).singleElement().asString().contains("no sink");
    }

    @Test
    void aCycleThroughTablesIsRefused() {
        sink(sink(source("in"), "other"), "IN");
        assertThatThrownBy(this::plan).hasMessageContaining("cycle");
    }

    @Test
    void aTableOfOtherColumnsIsNotReused() {
        sink(total(source("in"), "`sym"), "in");
        assertThatThrownBy(this::plan).hasMessageContaining("column 2 is note STRING, where this graph has qty LONG");
    }

    @Test
    void regionsMustBeClosedBeforeAnotherOpens() {
        split(split(source("in"), 2), 2);
        assertThatThrownBy(this::plan).hasMessageContaining("nested");
        graph.removeOperators(2);
        assertThatThrownBy(this::plan).hasMessageContaining("never closed");
        sync(sync(1));
        assertThatThrownBy(this::plan).hasMessageContaining("no parallelize to close");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 5, -1})
    void anInputMustComeEarlier(int input) {
        source("in");
        sink(input, "out");
        assertThatThrownBy(this::plan).isInstanceOf(GraphException.class).hasMessageContaining("comes before it");
    }
}
