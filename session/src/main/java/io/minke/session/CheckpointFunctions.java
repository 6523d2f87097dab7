package io.minke.session;

import io.minke.client.ClusterClient;
import io.minke.language.value.Arguments;
import io.minke.language.value.Builtin;
import io.minke.language.value.Value;
import io.minke.proto.CheckpointJob;
import io.minke.proto.GraphDescription;
import io.minke.proto.GraphInfo;
import java.util.List;
import java.util.function.Function;

/** The built-ins for a graph's checkpoints. */
final class CheckpointFunctions {
    private record Job(GraphInfo graph, CheckpointJob checkpoint) {
        String id() {
            return graph.getId() + "-" + checkpoint.getRegion() + "-" + checkpoint.getEpoch() + "-"
                    + checkpoint.getSteps();
        }

        String extra() {
            return checkpoint.getReason().isEmpty()
                    ? "offset " + checkpoint.getOffset() + ", " + checkpoint.getBytes() + " bytes"
                    : checkpoint.getReason();
        }
    }

    private CheckpointFunctions() {}

    static List<Builtin> of(ClusterSession session) {
        Function<Arguments, String> graph =
                arguments -> session.graphName(arguments.text("name")).toString();
        return List.of(
                Actions.of(
                        "setOrcaCheckpointConfig(name, configMap)",
                        "Changes the checkpoint settings of a graph that the dictionary names.",
                        arguments -> session.client()
                                .configureCheckpoints(
                                        graph.apply(arguments), CheckpointSettings.read(arguments, "configMap"))),
                Builtin.of(
                        "getOrcaCheckpointConfig(name)",
                        "A dictionary of a graph's checkpoint settings.",
                        arguments -> CheckpointSettings.toDictionary(session.client()
                                .describeGraph(graph.apply(arguments))
                                .getCheckpoints())),
                Builtin.of(
                        "getOrcaCheckpointJobInfo([name])",
                        "A row for each recent checkpoint of one graph, or of all.",
                        arguments -> jobs(session.client(), arguments.has("name") ? graph.apply(arguments) : "")));
    }

    private static Value jobs(ClusterClient client, String name) {
        List<GraphInfo> graphs = name.isEmpty()
                ? client.describeGraphs(client.listGraphs("")).stream()
                        .map(GraphDescription::getInfo)
                        .toList()
                : client.listGraphs(name);
        List<Job> jobs = graphs.stream()
                .flatMap(graph -> client.checkpoints(graph.getName()).stream().map(job -> new Job(graph, job)))
                .toList();
        return new Report<>(jobs)
                .text("checkpointId", Job::id)
                .text("jobId", job -> Long.toString(job.graph.getId()))
                .time("createdTimeStamp", job -> job.checkpoint.getCreatedMillis())
                .time("finishedTimeStamp", job -> job.checkpoint.getFinishedMillis())
                .text("status", job -> job.checkpoint.getStatus().name())
                .text("extra", Job::extra)
                .number("partitionId", job -> job.checkpoint.getRegion())
                .build();
    }
}
