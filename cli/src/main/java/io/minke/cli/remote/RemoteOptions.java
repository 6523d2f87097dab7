package io.minke.cli.remote;

import io.minke.cli.CommandException;
import io.minke.cli.Minke;
import io.minke.proto.NodeInfo;
import io.minke.proto.NodeRole;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options {@code --remote} and {@code --node}, as a picocli mixin. */
public final class RemoteOptions {
    @Option(
            names = "--remote",
            description = "Run on a compute node of --server, where what is shared or subscribed stays afterwards.")
    boolean remote;

    @Option(
            names = "--node",
            paramLabel = "NAME",
            description = "The compute node for --remote. Default: the one that has been up longest.")
    @Nullable
    String node;

    public boolean isRemote() {
        return remote;
    }

    public boolean namesNode() {
        return node != null;
    }

    /** The oldest stays the oldest for as long as it lives, whichever nodes join or return. */
    public String among(List<NodeInfo> nodes) {
        List<String> names = nodes.stream()
                .filter(known -> known.getRole() == NodeRole.NODE_ROLE_COMPUTE && known.getAttached())
                .sorted(Comparator.comparingLong(NodeInfo::getStartedMillis).thenComparing(NodeInfo::getName))
                .map(NodeInfo::getName)
                .toList();
        if (names.isEmpty()) {
            throw new CommandException(
                    Minke.UNREACHABLE, "--remote needs a compute node, and the cluster has none that is up");
        } else if (node != null && !names.contains(node)) {
            throw new CommandException(
                    Minke.UNREACHABLE,
                    "no compute node '" + node + "' is up; there " + (names.size() == 1 ? "is " : "are ")
                            + String.join(", ", names));
        }
        return node == null ? names.get(0) : node;
    }
}
