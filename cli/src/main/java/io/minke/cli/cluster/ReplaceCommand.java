package io.minke.cli.cluster;

import io.minke.cli.CommandException;
import io.minke.cli.embedded.Polling;
import io.minke.client.ClusterClient;
import io.minke.proto.GroupInfo;
import java.io.PrintWriter;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "replace",
        description = "Forgets a data node that is lost for good, and copies its Raft groups to another.",
        sortOptions = false)
final class ReplaceCommand extends RemoteCommand {
    /** Copying takes as long as the tables are large, so only a wait in which nothing can be copied is bounded. */
    private static final int STUCK_SECONDS = 60;

    private static final int REPORT_SECONDS = 10;

    private final PrintWriter err;

    @Parameters(
            index = "0",
            paramLabel = "LOST",
            description = "A data node that is away. Its directory can never join again.")
    String lost = "";

    @Parameters(index = "1", paramLabel = "NEW", description = "A data node that is up.")
    String replacement = "";

    ReplaceCommand(PrintWriter err) {
        this.err = err;
    }

    @Override
    void run(ClusterClient client) {
        client.replace(lost, replacement);
        err.println(lost + " is forgotten; the copying goes on even if you stop this command");
        int stuckSeconds = 0;
        while (!Polling.until(REPORT_SECONDS, () -> changing(client).isEmpty())) {
            List<GroupInfo> groups = changing(client);
            groups.forEach(group -> err.println("group " + group.getId() + " is changing: its members are "
                    + String.join(", ", group.getMembersList())));
            Optional<String> obstacle = obstacle(client, groups);
            stuckSeconds = obstacle.isPresent() ? stuckSeconds + REPORT_SECONDS : 0;
            if (stuckSeconds >= STUCK_SECONDS) {
                throw new CommandException("nothing can be copied while " + obstacle.orElseThrow()
                        + "; the copying goes on by itself after that, as 'minke cluster status' will show");
            }
        }
        err.println(replacement + " has replaced " + lost);
    }

    private List<GroupInfo> changing(ClusterClient client) {
        return client.groups().stream()
                .filter(group ->
                        group.getChanging() || group.getMembersList().stream().anyMatch(lost::equalsIgnoreCase))
                .toList();
    }

    private Optional<String> obstacle(ClusterClient client, List<GroupInfo> groups) {
        if (client.nodes().stream()
                .noneMatch(node -> node.getAttached() && node.getName().equalsIgnoreCase(replacement))) {
            return Optional.of(replacement + " is away");
        }
        return groups.stream()
                .filter(group -> group.getLeader().isEmpty())
                .map(group -> "group " + group.getId() + " has no leader")
                .findFirst();
    }
}
