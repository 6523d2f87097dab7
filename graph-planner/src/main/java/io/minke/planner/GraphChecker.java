package io.minke.planner;

import io.minke.columnar.DataException;
import io.minke.columnar.limits.Limit;
import io.minke.engines.Engine;
import io.minke.engines.EngineKind;
import io.minke.engines.joins.Join;
import io.minke.engines.joins.JoinTables;
import io.minke.engines.joins.Side;
import io.minke.engines.scripted.ScriptedEngine;
import io.minke.engines.scripted.UdfEngine;
import io.minke.language.source.ScriptException;
import io.minke.proto.EngineArgument;
import io.minke.proto.EngineSpec;
import io.minke.proto.GraphSpec;
import io.minke.proto.JoinPlan;
import io.minke.proto.OperatorSpec;
import io.minke.proto.ParallelizeSpec;
import io.minke.proto.SourceSpec;
import io.minke.proto.TableInfo;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Checks each operator against the one that feeds it, and derives its schema. */
final class GraphChecker {
    static final int MAX_OPERATORS = 1000;

    private final GraphTables tables;
    private final GraphScripts scripts;
    private final List<Operator> operators = new ArrayList<>();

    private GraphChecker(GraphTables tables, GraphScripts scripts) {
        this.scripts = scripts;
        this.tables = tables;
    }

    static List<Operator> check(GraphSpec graph, GraphTables tables, GraphScripts scripts) {
        GraphChecker checker = checkEach(graph, tables, scripts);
        checker.requireRegionsClosed();
        return checker.operators;
    }

    /** The operator that gives the rows of the last, in a graph that may be unfinished. */
    static Operator checkUpToLast(GraphSpec graph, GraphTables tables) {
        return checkEach(graph, tables, new GraphScripts(graph, tables)).giver(graph.getOperatorsCount() - 1);
    }

    private static GraphChecker checkEach(GraphSpec graph, GraphTables tables, GraphScripts scripts) {
        if (graph.getOperatorsCount() == 0 || graph.getOperatorsCount() > MAX_OPERATORS) {
            throw new DataException(
                    "a graph has from 1 to " + MAX_OPERATORS + " operators, starting with a source, but "
                            + graph.getName() + " has " + graph.getOperatorsCount());
        }
        GraphChecker checker = new GraphChecker(tables, scripts);
        for (OperatorSpec spec : graph.getOperatorsList()) {
            try {
                checker.operators.add(checker.check(spec));
            } catch (ScriptException wrong) {
                throw new GraphException(
                        wrong.span().map(GraphException::placeOf).orElse(spec.getPlace()), wrong.getMessage());
            } catch (DataException wrong) {
                throw new GraphException(spec.getPlace(), wrong.getMessage());
            }
        }
        return checker;
    }

    private Operator giver(int number) {
        Operator operator = operators.get(number);
        if (operator.engine() instanceof UdfEngine udf && !udf.hasColumns()) {
            throw new DataException(
                    "the columns of the " + operator.describe()
                            + " are unknown: when it was tried on one made-up row and on none, its function returned no table with typed columns; let it return an empty table where it has no rows");
        }
        return operator.giver();
    }

    private Operator check(OperatorSpec spec) {
        int number = operators.size();
        boolean joins =
                spec.hasEngine() && EngineKind.named(spec.getEngine().getKind()).isJoin();
        checkShape(spec, joins);
        if (spec.hasSource()) {
            TableInfo table = sourceTable(spec.getSource());
            return Operator.serial(number, spec, null, Columns.schemaOf(table.getColumnsList()), table);
        }
        Operator input = giver(spec.getInputs(0));
        if (spec.getInputsList().stream()
                .anyMatch(feeding -> HistoryNames.isHistorical(
                        operators.get(feeding).spec().getSink().getTable()))) {
            throw new DataException("nothing can follow a sink that is a dfs:// table; fork the stream before it");
        }
        if (joins) {
            return join(spec, input, giver(spec.getInputs(1)));
        }
        return switch (spec.getKindCase()) {
            case ENGINE -> engine(spec, input);
            case SINK -> sink(spec, input);
            case PARALLELIZE -> parallelize(spec, input);
            case SYNC -> sync(spec, input);
            case SOURCE, KIND_NOT_SET ->
                throw new DataException("operator " + number + " is of no kind that this release knows");
        };
    }

    private void checkShape(OperatorSpec spec, boolean joins) {
        int number = operators.size();
        if (spec.getInputsCount() != (spec.hasSource() ? 0 : joins ? 2 : 1)
                || spec.getInputsList().stream().anyMatch(input -> input < 0 || input >= number)) {
            throw new DataException("operator " + number + " has the inputs " + spec.getInputsList()
                    + ", but a source has none, a join has two, any other operator has one, and each comes before it");
        }
        if (spec.hasFromLatest() && !spec.hasSource()) {
            throw new DataException("only a source can say where it starts to read");
        }
    }

    private Operator engine(OperatorSpec spec, Operator input) {
        Engine engine =
                EngineKind.named(spec.getEngine().getKind()).create(scriptsOf(spec.getEngine()), input.schema());
        if (engine instanceof ScriptedEngine scripted) {
            scripts.bind(scripted);
        }
        return new Operator(
                operators.size(),
                spec,
                input,
                engine.outputSchema(),
                null,
                engine,
                input.opening(),
                engine.outputColumnOf(input.splitColumn()),
                null);
    }

    private Operator sink(OperatorSpec spec, Operator input) {
        requireSerial(input, "a table cannot be written inside a parallelize region; put sync() before it");
        TableInfo table = HistoryNames.isHistorical(spec.getSink().getTable())
                ? tables.historical(spec.getSink(), input.schema())
                : tables.declare(spec.getSink(), input.schema());
        return Operator.serial(operators.size(), spec, input, input.schema(), table);
    }

    private Operator parallelize(OperatorSpec spec, Operator input) {
        requireSerial(input, "parallelize regions cannot be nested; put sync() before this one");
        ParallelizeSpec split = spec.getParallelize();
        int column = input.schema().indexOf(split.getColumn());
        if (split.getCount() < 1 || split.getCount() > Limit.PARALLELISM.value()) {
            throw new DataException("parallelize takes a count from 1 to " + Limit.PARALLELISM.value() + ", not "
                    + Integer.toUnsignedString(split.getCount()) + Limit.PARALLELISM.setting());
        }
        return new Operator(operators.size(), spec, input, input.schema(), null, null, spec, column, null);
    }

    private Operator sync(OperatorSpec spec, Operator input) {
        if (input.opening() == null) {
            throw new DataException("this sync has no parallelize to close");
        }
        return Operator.serial(operators.size(), spec, input, input.schema(), null);
    }

    private TableInfo sourceTable(SourceSpec source) {
        if (source.getColumnsCount() > 0) {
            return tables.declare(source);
        }
        if (!source.toBuilder().clearTable().build().equals(SourceSpec.getDefaultInstance())) {
            throw new DataException(
                    "a source that gives key columns, a retention, a Raft group or a cache size must give its columns too");
        }
        return tables.existing(source.getTable());
    }

    private Operator join(OperatorSpec spec, Operator left, Operator right) {
        JoinTables inputs = new JoinTables(
                left.schema(),
                left.tableName().stream().toList(),
                right.schema(),
                right.tableName().stream().toList());
        Join join = EngineKind.named(spec.getEngine().getKind()).join(scriptsOf(spec.getEngine()), inputs);
        JoinPlan plan = JoinPlan.newBuilder()
                .addAllLeftColumns(Columns.specsOf(inputs.left()))
                .addAllLeftNames(inputs.leftNames())
                .addAllRightColumns(Columns.specsOf(inputs.right()))
                .addAllRightNames(inputs.rightNames())
                .build();
        int key = join.entrance(Side.LEFT, left.schema()).outputColumnOf(left.splitColumn());
        if ((left.opening() == null) != (right.opening() == null)) {
            throw new DataException(
                    "only the " + (left.opening() == null ? "right" : "left")
                            + " input of this join is inside a parallelize region; split both by a matchingColumn, or put sync() before the join");
        }
        if (left.opening() != null
                && right.opening() != null
                && (!join.keyColumns().contains(key)
                        || key != join.entrance(Side.RIGHT, right.schema()).outputColumnOf(right.splitColumn()))) {
            throw new DataException("the left input of this join is split by "
                    + left.opening().getParallelize().getColumn() + " and the right by "
                    + right.opening().getParallelize().getColumn()
                    + ", but both must be split by the same matchingColumn");
        }
        return new Operator(
                operators.size(),
                spec,
                left,
                join.outputSchema(),
                null,
                join,
                left.opening(),
                join.outputColumnOf(key),
                new Operator.Joining(right, join, plan));
    }

    private static Map<String, String> scriptsOf(EngineSpec spec) {
        Map<String, String> scripts = new LinkedHashMap<>();
        for (EngineArgument argument : spec.getArgumentsList()) {
            if (scripts.put(argument.getName(), argument.getScript()) != null) {
                throw new DataException(spec.getKind() + " is given '" + argument.getName() + "' twice");
            }
        }
        return scripts;
    }

    private static void requireSerial(Operator input, String otherwise) {
        if (input.opening() != null) {
            throw new DataException(otherwise);
        }
    }

    private void requireRegionsClosed() {
        BitSet feedsAnother = new BitSet();
        operators.forEach(operator -> operator.spec().getInputsList().forEach(feedsAnother::set));
        for (Operator operator : operators) {
            OperatorSpec opening = operator.opening();
            if (opening != null
                    && !feedsAnother.get(operator.number())
                    && !(operator.engine() instanceof ScriptedEngine)) {
                throw new GraphException(
                        opening.getPlace(), "this parallelize is never closed; end its region with sync()");
            }
        }
    }
}
