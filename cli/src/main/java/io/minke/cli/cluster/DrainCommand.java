package io.minke.cli.cluster;

import io.minke.cli.CommandException;
import io.minke.cli.embedded.Polling;
import io.minke.client.ClusterClient;
import io.minke.client.ClusterException;
import io.minke.proto.GraphInfo;
import io.minke.proto.GraphStatus;
import io.minke.proto.GroupInfo;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "drain",
        description =
                "Moves the tasks and the lead of Raft groups off a node, so that it can be restarted. It is given work again after the restart.",
        sortOptions = false)
final class DrainCommand extends RemoteCommand {
    private static final int WAIT_SECONDS = 60;

    private final PrintWriter err;

    @Parameters(index = "0", paramLabel = "NODE", description = "A data or compute node.")
    String node = "";

    @Option(names = "--undo", description = "Let it be given work again, without a restart.")
    boolean undo;

    DrainCommand(PrintWriter err) {
        this.err = err;
    }

    @Override
    void run(ClusterClient client) {
        if (!undo) {
            client.listGraphs("").stream().filter(this::runsThere).forEach(graph -> checkpoint(client, graph));
        }
        client.drain(node, undo).forEach(warning -> err.println("warning: " + warning));
        if (!undo && !Polling.until(WAIT_SECONDS, () -> remains(client).isEmpty())) {
            throw new CommandException(node + " is not free after " + WAIT_SECONDS + " seconds: "
                    + String.join(", and ", remains(client)) + "; it goes on draining unless you give --undo");
        }
        err.println(node + (undo ? " may be given work again" : " is drained, and may be restarted"));
    }

    private boolean runsThere(GraphInfo graph) {
        return isActive(graph) && graph.getTaskNodesList().stream().anyMatch(node::equalsIgnoreCase);
    }

    private static boolean isActive(GraphInfo graph) {
        return graph.getStatus() == GraphStatus.GRAPH_STATUS_RUNNING
                || graph.getStatus() == GraphStatus.GRAPH_STATUS_BUILDING
                || graph.getStatus() == GraphStatus.GRAPH_STATUS_ERROR;
    }

    /** It only shortens the replay, so the node is drained even if this fails. */
    private void checkpoint(ClusterClient client, GraphInfo graph) {
        try {
            client.checkpoint(graph.getName());
        } catch (ClusterException failure) {
            err.println(
                    "warning: " + graph.getName() + " will replay from an older checkpoint: " + failure.getMessage());
        }
    }

    private List<String> remains(ClusterClient client) {
        List<String> remains = new ArrayList<>();
        for (GroupInfo group : client.groups()) {
            if (group.getLeader().equalsIgnoreCase(node)) {
                remains.add("it leads group " + group.getId());
            } else if (group.getLeader().isEmpty()
                    && group.getMembersList().stream().anyMatch(node::equalsIgnoreCase)) {
                remains.add("group " + group.getId() + " has no leader");
            }
        }
        client.listGraphs("").stream()
                .filter(this::runsThere)
                .forEach(graph -> remains.add("it has tasks of " + graph.getName()));
        return remains;
    }
}
