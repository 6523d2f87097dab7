package io.minke.console.api;

import io.javalin.config.RoutesConfig;
import io.minke.client.ClusterClient;
import io.minke.proto.GroupInfo;
import io.minke.proto.NodeInfo;
import io.minke.proto.NodeRole;
import java.util.List;
import java.util.Map;

/** The route that describes nodes and Raft groups. */
public final class ClusterRoutes {
    record Node(
            String name,
            String role,
            String address,
            String computeGroup,
            String status,
            double cpu,
            double memory,
            int tasks,
            long startedMillis) {}

    record Group(int id, String leader, List<String> members, boolean changing, Map<String, Long> entriesBehind) {}

    record Listing(List<Node> nodes, List<Group> groups) {}

    private final Logins logins;

    public ClusterRoutes(Logins logins) {
        this.logins = logins;
    }

    public void mount(RoutesConfig routes) {
        routes.get("/api/cluster", request -> {
            ClusterClient client = logins.visitor(request).client();
            request.json(new Listing(
                    client.nodes().stream().map(ClusterRoutes::node).toList(),
                    client.groups().stream().map(ClusterRoutes::group).toList()));
        });
    }

    private static Node node(NodeInfo node) {
        return new Node(
                node.getName(),
                GraphViews.word(node.getRole()),
                node.getAddress(),
                node.getComputeGroup(),
                statusOf(node),
                node.getLoad().getCpu(),
                node.getLoad().getMemory(),
                node.getTasks(),
                node.getStartedMillis());
    }

    private static String statusOf(NodeInfo node) {
        if (node.getRole() == NodeRole.NODE_ROLE_CONTROLLER) {
            return node.getLeader() ? "leader" : "member";
        }
        return !node.getAttached() ? "away" : node.getDrained() ? "drained" : "up";
    }

    private static Group group(GroupInfo group) {
        return new Group(
                group.getId(),
                group.getLeader(),
                group.getMembersList(),
                group.getChanging(),
                group.getEntriesBehindMap());
    }
}
