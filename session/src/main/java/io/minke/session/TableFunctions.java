package io.minke.session;

import io.minke.language.value.Arguments;
import io.minke.language.value.Builtin;
import io.minke.language.value.Invocation;
import io.minke.language.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** The built-ins for a catalog's stream tables. */
final class TableFunctions {
    private final ClusterSession session;

    private TableFunctions(ClusterSession session) {
        this.session = session;
    }

    static List<Builtin> of(ClusterSession session) {
        TableFunctions functions = new TableFunctions(session);
        return List.of(
                Builtin.of(
                        "createOrcaStreamTable(name, colNames, colTypes, " + TableOptions.FOR_SOURCE + ")",
                        "Makes a stream table that belongs to no graph, and returns a handle to it.",
                        functions::create),
                Builtin.of(
                        "createOrcaKeyedStreamTable(name, keyColumn, colNames, colTypes, " + TableOptions.FOR_SOURCE
                                + ")",
                        "As createOrcaStreamTable, for a table that keeps only the first row of each key.",
                        functions::create),
                Builtin.of(
                        "createOrcaLatestKeyedStreamTable(name, keyColumn, timeColumn, colNames, colTypes, "
                                + TableOptions.FOR_SOURCE + ")",
                        "As createOrcaStreamTable, for a table that takes a row only if it is later than the others of its key.",
                        functions::create),
                Actions.of(
                        "appendOrcaStreamTable(name, data)",
                        "Appends all the rows of a table to a stream table, or none. Columns match by position.",
                        arguments -> session.append(
                                functions.name(arguments),
                                arguments.table("data").toBatch())),
                Builtin.of(
                        "loadOrcaStreamTable(name)",
                        "A handle to a stream table, which can be queried and appended to.",
                        arguments -> session.handle(functions.name(arguments))),
                Builtin.of(
                        "useOrcaStreamTable(name, func, ...)",
                        "Calls a function with a handle to a stream table, which it can query and append to, and any further arguments.",
                        functions::use),
                Actions.of(
                        "dropOrcaStreamTable(name)",
                        "Drops a stream table that no live graph uses.",
                        arguments -> session.client().dropTable(functions.name(arguments))),
                Builtin.of(
                        "getOrcaStreamTableMeta([name])",
                        "A row for one stream table or for each, with its node, its Raft group and the graphs that use it.",
                        functions::meta));
    }

    private Value create(Arguments arguments) {
        session.createTable(TableOptions.declared(name(arguments), arguments).build());
        return session.handle(name(arguments));
    }

    private Value use(Arguments arguments) {
        List<Value> passed = new ArrayList<>(List.of(session.handle(name(arguments))));
        passed.addAll(arguments.from(2));
        return arguments.context().call(arguments.function("func"), Invocation.of(passed));
    }

    private Value meta(Arguments arguments) {
        return new Report<>(session.client().tables(arguments.has("name") ? name(arguments) : ""))
                .text("id", table -> Long.toString(table.getTable().getId()))
                .text("fqn", table -> table.getTable().getName())
                .text("site", table -> table.getTable().getNode())
                .text(
                        "graphRefs",
                        table -> table.getGraphsList().stream()
                                .map(String::valueOf)
                                .collect(Collectors.joining(",")))
                .number("raftGroupId", table -> table.getTable().getRaftGroup())
                .build();
    }

    private String name(Arguments arguments) {
        return session.tableName(arguments.text("name"));
    }
}
