package io.minke.client;

import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.MethodDescriptor;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.minke.proto.ControllerGrpc;
import io.minke.proto.GroupInfo;
import io.minke.proto.GroupMember;
import io.minke.proto.GroupRecord;
import io.minke.proto.ListNodesRequest;
import io.minke.proto.NodeList;
import io.minke.proto.TableInfo;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/**
 * The way to whichever node serves a table. For a replicated one, a call that fails as UNAVAILABLE is not repeated here,
 * but the next goes to another member of its group, so a new leader is found even with no controller up.
 */
public final class Routes {
    public static final int SNAPSHOT_GROUP = 1;

    /** What is known already is not waited for long. */
    private static final int REFRESH_MILLIS = 1000;

    /** {@code misses} counts the members that have failed since the group was last heard of. */
    private record Known(List<String> members, int current, int misses) {
        String node() {
            return members.get(current);
        }
    }

    private final Connector connector;
    private final boolean asks;
    private final Map<Integer, Known> groups = new ConcurrentHashMap<>();

    private Routes(Connector connector, boolean asks) {
        this.connector = connector;
        this.asks = asks;
    }

    /** For a client. Starting a call may block. */
    static Routes askingTheController(Connector connector) {
        return new Routes(connector, true);
    }

    /** For a node, which must never block, and calls {@link #learn}. */
    public static Routes told(Connector connector) {
        return new Routes(connector, false);
    }

    public static GroupInfo infoOf(GroupRecord group) {
        return GroupInfo.newBuilder()
                .setId(group.getId())
                .setLeader(group.getLeader())
                .addAllMembers(group.getMembersList().stream()
                        .map(GroupMember::getNode)
                        .toList())
                .build();
    }

    /** With {@code optional} it is quick, and lists nothing if no controller answers. */
    static NodeList listNodes(Channel controller, boolean optional) {
        ControllerGrpc.ControllerBlockingStub stub = ControllerGrpc.newBlockingStub(controller);
        try {
            return (optional ? stub.withDeadlineAfter(REFRESH_MILLIS, TimeUnit.MILLISECONDS) : stub)
                    .listNodes(ListNodesRequest.getDefaultInstance());
        } catch (StatusRuntimeException unanswered) {
            if (!optional) {
                throw unanswered;
            }
            return NodeList.getDefaultInstance();
        }
    }

    public void learn(List<GroupInfo> listed) {
        for (GroupInfo group : listed) {
            groups.compute(group.getId(), (id, before) -> {
                String first = group.getLeader().isEmpty() && before != null ? before.node() : group.getLeader();
                return new Known(
                        group.getMembersList(),
                        Math.max(0, group.getMembersList().indexOf(first)),
                        0);
            });
        }
    }

    public Channel to(TableInfo table) {
        return table.hasRaftGroup() ? toGroup(table.getRaftGroup()) : connector.node(table.getNode());
    }

    public Channel toGroup(int group) {
        return new Channel() {
            @Override
            public <Q, R> ClientCall<Q, R> newCall(MethodDescriptor<Q, R> method, CallOptions options) {
                String node = choose(group);
                try {
                    return new WatchedCall<>(connector.node(node).newCall(method, options), status -> {
                        if (status.getCode() == Status.Code.UNAVAILABLE) {
                            missed(group, node);
                        }
                        return status;
                    });
                } catch (StatusRuntimeException away) {
                    missed(group, node);
                    throw away;
                }
            }

            @Override
            public String authority() {
                return "group-" + group;
            }
        };
    }

    private String choose(int group) {
        Known known = groups.get(group);
        // One more than a round, so that a leader that the controller still names, and has gone, hides no member.
        if (asks && (known == null || known.misses > known.members.size())) {
            groups.computeIfPresent(group, (id, stale) -> new Known(stale.members, stale.current, 0));
            learn(listNodes(connector.controller(), known != null).getGroupsList());
            known = groups.get(group);
        }
        if (known == null) {
            throw Status.UNAVAILABLE
                    .withDescription("the Raft group " + group + " is not known yet")
                    .asRuntimeException();
        }
        return known.node();
    }

    private void missed(int group, String node) {
        groups.computeIfPresent(
                group,
                (id, known) -> known.node().equals(node)
                        ? new Known(known.members, (known.current + 1) % known.members.size(), known.misses + 1)
                        : known);
    }
}
