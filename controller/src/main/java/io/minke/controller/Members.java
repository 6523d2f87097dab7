package io.minke.controller;

import io.grpc.Status;
import io.minke.proto.Assignment;
import io.minke.proto.GraphFailure;
import io.minke.proto.GraphRecord;
import io.minke.proto.GraphStatus;
import io.minke.proto.GroupMember;
import io.minke.proto.GroupReport;
import io.minke.proto.NodeIdentity;
import io.minke.proto.NodeInfo;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The attached nodes, and what each has been told and has done. Used only in the controller's serial context. */
final class Members {
    /** A node that has sent nothing for this long is cut off. It sends a heartbeat every second. */
    private static final long SILENCE_MILLIS = 6000;

    /** How long a node has to attach again after its link breaks, and to find a new leader. */
    private static final long RETURN_MILLIS = 1500;

    private static final long NEW_LEADER_MILLIS = 7000;

    /** Every change waits for every node, so one that lives and takes this long over an assignment is set aside. */
    private static final long STALL_MILLIS = 30_000;

    private static final long HEARTBEAT_MILLIS = 1000;

    private final Map<String, NodeLink> links = new TreeMap<>();
    /** Those that have asked to attach, and wait for their turn. */
    private final Set<NodeLink> arriving = new LinkedHashSet<>();

    /** They count as away, and are sent only heartbeats until they have finished. */
    private final Set<NodeLink> stalled = new LinkedHashSet<>();

    private final Map<String, Long> leftMillis = new HashMap<>();
    /** Those whose link has just broken. That may be the doing of a controller that passed it on. */
    private final Map<String, NodeLink> returning = new TreeMap<>();

    private final NavigableMap<Long, CompletableFuture<Void>> unapplied = new TreeMap<>();
    private long version;
    private long publishedEntries = -1;
    private long followedMillis;
    private long beatMillis;

    /** Forgets every node, as a controller must while it does not lead. */
    void reset(long nowMillis) {
        returning.clear();
        followedMillis = nowMillis;
        Stream.concat(links.values().stream(), stalled.stream())
                .toList()
                .forEach(link ->
                        remove(link, Status.UNAVAILABLE.withDescription("this controller no longer leads"), nowMillis));
    }

    /** Refused for now, and not for good: the holder of the name may be a process that has died unnoticed. */
    void requireFreeName(NodeLink link) {
        NodeLink holder = links.get(link.name());
        if (holder != null) {
            throw Status.UNAVAILABLE
                    .withDescription("a node named " + link.name() + " is attached already, at "
                            + holder.report.getIdentity().getAddress())
                    .asRuntimeException();
        }
    }

    /** A process that has given its old link up may not have been able to say so. */
    void arrive(NodeLink link, long nowMillis) {
        arriving.add(link);
        NodeLink holder = links.get(link.name());
        String process = link.report.getIdentity().getProcess();
        if (holder != null
                && !process.isEmpty()
                && holder.report.getIdentity().getProcess().equals(process)) {
            broke(holder, nowMillis);
        }
    }

    void add(NodeLink link) {
        arriving.remove(link);
        if (!link.hasEnded()) {
            links.put(link.name(), link);
            leftMillis.remove(link.name());
            returning.remove(link.name());
        }
    }

    void broke(NodeLink link, long nowMillis) {
        if (link.equals(links.get(link.name()))) {
            returning.put(link.name(), link);
        }
        remove(link, Status.CANCELLED, nowMillis);
    }

    void remove(NodeLink link, Status why, long nowMillis) {
        link.end(why);
        arriving.remove(link);
        stalled.remove(link);
        leave(link, nowMillis);
    }

    private void leave(NodeLink link, long nowMillis) {
        if (links.remove(link.name(), link)) {
            leftMillis.put(link.name(), nowMillis);
            settle();
        }
    }

    /** After a pause of its own, the controller cannot tell who has been silent. */
    void pardon(long nowMillis) {
        followedMillis = nowMillis;
        links.values().forEach(link -> {
            link.heardMillis = nowMillis;
            link.keptUpMillis = nowMillis;
        });
    }

    /** Lets the nodes tell a quiet leader from one that has stalled. */
    void beat(long nowMillis) {
        if (nowMillis - beatMillis >= HEARTBEAT_MILLIS) {
            beatMillis = nowMillis;
            Stream.of(links.values(), arriving, stalled)
                    .flatMap(Collection::stream)
                    .toList()
                    .forEach(link -> link.send(Assignment.getDefaultInstance()));
        }
    }

    void cutOffSilent(long nowMillis) {
        leftMillis.values().removeIf(left -> nowMillis - left > RETURN_MILLIS);
        returning.keySet().removeIf(node -> !leftMillis.containsKey(node) && !isExpected(node, nowMillis));
        for (NodeLink link : List.copyOf(links.values())) {
            if (nowMillis - link.heardMillis > SILENCE_MILLIS) {
                remove(link, Status.UNAVAILABLE.withDescription("its heartbeats stopped"), nowMillis);
                // It has had its time to return.
                leftMillis.remove(link.name());
            } else if (nowMillis - link.keptUpMillis > STALL_MILLIS) {
                stalled.add(link);
                leave(link, nowMillis);
            }
        }
        for (NodeLink link : List.copyOf(stalled)) {
            if (link.hasApplied() || nowMillis - link.heardMillis > SILENCE_MILLIS) {
                remove(link, Status.UNAVAILABLE.withDescription("it was too slow to follow an assignment"), nowMillis);
            }
        }
    }

    boolean isAttached(String node) {
        return links.containsKey(node);
    }

    /** Whether it is not attached, and may only be on its way to this leader. */
    boolean isExpected(String node, long nowMillis) {
        return !isAttached(node)
                && (nowMillis - followedMillis <= NEW_LEADER_MILLIS
                        || arriving.stream().anyMatch(link -> link.name().equals(node)));
    }

    boolean isLost(String node, long nowMillis) {
        Long left = leftMillis.get(node);
        return !isAttached(node) && !isExpected(node, nowMillis) && (left == null || nowMillis - left > RETURN_MILLIS);
    }

    /** A failure of this deployment. One that needs a person comes before one that it may have caused. */
    Optional<GraphFailure> failureOf(GraphRecord graph) {
        return links.values().stream()
                .flatMap(link -> link.report.getFailuresList().stream())
                .filter(failure ->
                        failure.getGraph() == graph.getPlan().getId() && failure.getEpoch() == graph.getEpoch())
                .min(Comparator.comparing(GraphFailure::getRecoverable));
    }

    List<GroupReport> groupsServedBy(String node) {
        NodeLink link = links.get(node);
        return link == null ? List.of() : link.report.getGroupsList();
    }

    View view(ClusterState state) {
        Map<Integer, String> leaders = new TreeMap<>();
        Map<Integer, Map<String, Long>> entriesBehind = new TreeMap<>();
        state.groups().forEach((id, group) -> {
            Optional<GroupReport> served = groupsServedBy(group.getLeader()).stream()
                    .filter(report -> report.getGroup() == id && report.getSession() >= group.getSession())
                    .findFirst();
            leaders.put(id, served.isPresent() ? group.getLeader() : "");
            served.ifPresent(report -> entriesBehind.put(
                    id,
                    group.getMembersList().stream()
                            .filter(member -> report.containsEntriesBehind(member.getId()))
                            .collect(Collectors.toMap(
                                    GroupMember::getNode, member -> report.getEntriesBehindOrThrow(member.getId())))));
        });
        return new View(
                state,
                describe(links.values(), state),
                describe(returning.values(), state),
                identities(),
                leaders,
                entriesBehind);
    }

    private List<NodeIdentity> identities() {
        return links.values().stream().map(link -> link.report.getIdentity()).toList();
    }

    private List<NodeInfo> describe(Collection<NodeLink> nodes, ClusterState state) {
        Map<String, Integer> tasks = new HashMap<>();
        for (GraphRecord graph : state.liveGraphs()) {
            if (graph.getStatus() != GraphStatus.GRAPH_STATUS_STOPPED
                    && graph.getStatus() != GraphStatus.GRAPH_STATUS_ERROR) {
                graph.getPlan().getTasksList().forEach(task -> tasks.merge(task.getNode(), 1, Integer::sum));
            }
        }
        return nodes.stream()
                .map(link -> {
                    NodeIdentity node = link.report.getIdentity();
                    return NodeInfo.newBuilder()
                            .setName(node.getName())
                            .setRole(node.getRole())
                            .setAddress(node.getAddress())
                            .setComputeGroup(node.getComputeGroup())
                            .setStartedMillis(node.getStartedMillis())
                            .setAttached(true)
                            .setDrained(state.drained().containsKey(node.getName()))
                            .setLoad(link.report.getLoad())
                            .setTasks(tasks.getOrDefault(node.getName(), 0))
                            .build();
                })
                .toList();
    }

    boolean hasPublished(ClusterState state) {
        return publishedEntries == state.entries();
    }

    /** Tells every node what it should have. Completes once each has made it so, or has left. */
    CompletableFuture<Void> publish(ClusterState state) {
        CompletableFuture<Void> applied = new CompletableFuture<>();
        unapplied.put(++version, applied);
        publishedEntries = state.entries();
        Assignments assignments = new Assignments(state, version, identities());
        links.values().forEach(link -> link.send(assignments.of(link.report.getIdentity())));
        settle();
        return applied;
    }

    void settle() {
        long everywhere = links.values().stream()
                .mapToLong(link -> link.report.getAppliedVersion())
                .min()
                .orElse(version);
        while (!unapplied.isEmpty() && unapplied.firstKey() <= everywhere) {
            unapplied.pollFirstEntry().getValue().complete(null);
        }
    }
}
