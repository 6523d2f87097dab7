package io.minke.session;

import io.minke.language.value.Arguments;
import io.minke.language.value.Builtin;
import io.minke.proto.GraphInfo;
import java.util.List;
import java.util.stream.Stream;

/** The built-ins for graphs. */
final class GraphFunctions {
    private final ClusterSession session;

    private GraphFunctions(ClusterSession session) {
        this.session = session;
    }

    static List<Builtin> of(ClusterSession session) {
        GraphFunctions functions = new GraphFunctions(session);
        return Stream.concat(functions.lifeCycle().stream(), functions.reports().stream())
                .toList();
    }

    private List<Builtin> lifeCycle() {
        return List.of(
                Builtin.of(
                        "createStreamGraph(name)",
                        "Starts a StreamGraph. Nothing exists in the cluster until it is submitted.",
                        arguments -> new GraphBuilder(session, session.graphName(arguments.text("name")))),
                Builtin.of(
                        "getStreamGraph(name)",
                        "A StreamGraph as it was submitted, which cannot be changed.",
                        arguments -> GraphBuilder.of(
                                session,
                                session.client().describeGraph(name(arguments)).getSpec())),
                Actions.of(
                        "stopStreamGraph(name)",
                        "Lets a graph finish what has been appended, and stops it. Its tables still take rows.",
                        arguments -> session.client().stopGraph(name(arguments))),
                Actions.of(
                        "startStreamGraph(name)",
                        "A stopped graph goes on from where it was, with its state.",
                        arguments -> session.client().startGraph(name(arguments))),
                Actions.of(
                        "resetStreamGraph(name)",
                        "Closes a graph's open windows and clears its engines' state, for a new day. Only in Minke.",
                        arguments -> session.client().resetGraph(name(arguments))),
                Actions.of(
                        "resubmitStreamGraph(name)",
                        "A failed graph tries again from where it was. A dropped one is submitted anew.",
                        arguments -> session.client()
                                .resubmitGraph(name(arguments))
                                .forEach(warning -> session.warn(name(arguments) + ": " + warning))),
                Actions.of(
                        "dropStreamGraph(name, [includeTables=false])",
                        "Ends a graph. Its tables stay, with the results of all that was appended, unless includeTables is true.",
                        arguments -> session.client().dropGraph(name(arguments), arguments.bool("includeTables"))));
    }

    private List<Builtin> reports() {
        return List.of(
                Builtin.of(
                        "getStreamGraphMeta([name])",
                        "A row for one graph or for each, with its status and the reason for it.",
                        arguments -> GraphReports.meta(graphs(arguments))),
                Builtin.of(
                        "getStreamGraphInfo([name])",
                        "A row for one graph or for each, with its operators and its status as JSON.",
                        arguments -> GraphReports.info(
                                arguments.has("name")
                                        ? List.of(session.client()
                                                .describeGraph(
                                                        graphs(arguments).get(0).getName()))
                                        : session.client().describeGraphs(graphs(arguments)))),
                Builtin.of(
                        "getOrcaStreamEngineMeta(name)",
                        "A row for each engine in each task of a graph, with its kind, columns and name.",
                        arguments -> GraphReports.engineMeta(session.client().describeGraph(name(arguments)))),
                Builtin.of(
                        "getStreamGraphEngineStat(name)",
                        "A row for each engine of a graph: the rows it has taken since it was last started, those that were ever late, its keys and the bytes of its state. Only in Minke.",
                        arguments -> GraphReports.engines(session.client()
                                .statistics(
                                        session.client().graphs(name(arguments)).get(0)))));
    }

    private List<GraphInfo> graphs(Arguments arguments) {
        return session.client().graphs(arguments.has("name") ? name(arguments) : "");
    }

    private String name(Arguments arguments) {
        return session.graphName(arguments.text("name")).toString();
    }
}
