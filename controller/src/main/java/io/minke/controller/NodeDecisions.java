package io.minke.controller;

import static java.util.Objects.requireNonNull;

import io.grpc.Status;
import io.minke.columnar.Spelling;
import io.minke.proto.DataNodeRecord;
import io.minke.proto.DrainRecord;
import io.minke.proto.DrainRequest;
import io.minke.proto.GroupMember;
import io.minke.proto.GroupRecord;
import io.minke.proto.MetadataChange;
import io.minke.proto.NodeIdentity;
import io.minke.proto.NodeRole;
import io.minke.proto.TableInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Turns a node's wish to join, or a request about a node, into the changes that carry it out, or refuses it. Pure. */
final class NodeDecisions {
    private NodeDecisions() {}

    /** Keeps a node from deleting another cluster's tables, and an empty directory from passing for a full one. */
    static List<MetadataChange> admit(View view, NodeIdentity node, Supplier<String> newClusterId) {
        ClusterState state = view.state();
        String name = node.getName();
        if (!name.matches("[\\w.-]{1,128}")
                || (node.getRole() != NodeRole.NODE_ROLE_DATA && node.getRole() != NodeRole.NODE_ROLE_COMPUTE)) {
            throw Refusals.because(
                    "'" + name
                            + "' cannot join: a node has a role, and a name of at most 128 letters, digits, dots, dashes and underscores");
        }
        if (!node.getClusterId().isEmpty() && !node.getClusterId().equals(state.clusterId())) {
            throw Refusals.because(
                    name
                            + " belongs to another cluster, or the controller has lost its directory; check the controllers' addresses and data directories");
        }
        List<MetadataChange> changes = new ArrayList<>();
        if (state.clusterId().isEmpty()) {
            changes.add(MetadataChange.newBuilder()
                    .setCreateCluster(newClusterId.get())
                    .build());
        }
        if (node.getStorageId().equals(state.storageIds().get(name))) {
            requireSameRaftAddress(state, node);
        } else {
            changes.addAll(admitDirectory(view, name, node.getStorageId()));
        }
        if (!state.drained().getOrDefault(name, node.getProcess()).equals(node.getProcess())) {
            changes.add(drain(name, ""));
        }
        return changes;
    }

    private static void requireSameRaftAddress(ClusterState state, NodeIdentity node) {
        for (GroupRecord group : state.groups().values()) {
            for (GroupMember member : group.getMembersList()) {
                if (member.getNode().equals(node.getName())
                        && !member.getRaftAddress().isEmpty()
                        && !member.getRaftAddress().equals(node.getRaftAddress())) {
                    throw Refusals.because(
                            "the Raft group " + group.getId() + " knows " + node.getName() + " at "
                                    + member.getRaftAddress()
                                    + "; start it with that --advertise host and --raft-port, or with an empty directory to make it a new member");
                }
            }
        }
    }

    private static List<MetadataChange> admitDirectory(View view, String name, String storage) {
        ClusterState state = view.state();
        List<String> held = onlyOn(state, name);
        if (!held.isEmpty()) {
            throw Refusals.because("the node " + name + " holds " + Refusals.firstFew(held)
                    + ", but not in this data directory; start it with its own, or drop those tables");
        }
        if (state.retired().contains(storage)) {
            throw Refusals.because("the data directory of " + name
                    + " has been replaced, and what it holds is out of date; start it with an empty one");
        }
        if (state.storageIds().containsValue(storage)) {
            throw Refusals.because(
                    "the data directory of " + name + " has joined under another name; start it with that name");
        }
        if (storage.isEmpty()) {
            if (state.storageIds().containsKey(name)) {
                throw Refusals.because(name + " is the name of a data node; choose another");
            }
            return List.of();
        }
        List<MetadataChange> changes =
                new ArrayList<>(state.storageIds().containsKey(name) ? retire(view, name, name) : List.of());
        changes.add(MetadataChange.newBuilder()
                .setRegisterDataNode(DataNodeRecord.newBuilder().setName(name).setStorageId(storage))
                .build());
        return changes;
    }

    /** The tables whose one copy is on a node. */
    private static List<String> onlyOn(ClusterState state, String node) {
        return state.tables().values().stream()
                .filter(table -> table.getNode().equals(node))
                .map(TableInfo::getName)
                .toList();
    }

    private static List<MetadataChange> retire(View view, String node, String successor) {
        ClusterState state = view.state();
        List<MetadataChange> changes = new ArrayList<>(GroupDecisions.without(state, node, successor));
        for (GroupRecord group : state.groupsOf(node)) {
            // The directory may only be unmounted, and be what the group needs for a majority.
            if (view.leaderOf(group.getId()).isEmpty()) {
                throw Status.UNAVAILABLE
                        .withDescription("the Raft group " + group.getId()
                                + " has no leader, so the data directory that " + node + " had cannot be given up yet")
                        .asRuntimeException();
            }
        }
        changes.add(MetadataChange.newBuilder()
                .setRetireDataNode(DataNodeRecord.newBuilder()
                        .setName(node)
                        .setStorageId(requireNonNull(state.storageIds().get(node))))
                .build());
        return changes;
    }

    static List<MetadataChange> replace(View view, String lost, String replacement) {
        ClusterState state = view.state();
        if (!state.storageIds().containsKey(lost)) {
            throw Refusals.notFound("there is no data node " + lost
                    + Spelling.hint(lost, List.copyOf(state.storageIds().keySet())));
        }
        if (view.identityOf(lost).isPresent()) {
            throw Refusals.because("the node " + lost + " is running; drain it and stop it first");
        }
        if (view.identityOf(replacement)
                .filter(node -> !node.getRaftAddress().isEmpty())
                .isEmpty()) {
            throw Refusals.because(
                    "no data node " + replacement + " is attached; start it first, with an empty directory");
        }
        List<String> held = onlyOn(state, lost);
        if (!held.isEmpty()) {
            throw Refusals.because("the node " + lost + " holds the only copy of " + Refusals.firstFew(held)
                    + "; drop those tables first");
        }
        for (GroupRecord group : state.groupsOf(lost)) {
            if (GroupDecisions.has(group, replacement)) {
                throw Refusals.because(
                        replacement + " is in the Raft group " + group.getId() + " already; name a new data node");
            }
        }
        return retire(view, lost, replacement);
    }

    static Decision drain(View view, DrainRequest request) {
        String name = request.getNode();
        if (request.getUndo() && view.state().drained().containsKey(name)) {
            return Decision.of(List.of(drain(name, "")));
        }
        List<String> attached =
                view.identities().stream().map(NodeIdentity::getName).toList();
        NodeIdentity node = view.identityOf(name)
                .orElseThrow(() -> Refusals.notFound(
                        "no data or compute node is attached as " + name + Spelling.hint(name, attached)));
        if (request.getUndo()) {
            return Decision.of(List.of());
        }
        List<String> warnings = new ArrayList<>();
        List<String> held = onlyOn(view.state(), name);
        if (!held.isEmpty()) {
            warnings.add(name + " holds the only copy of " + Refusals.firstFew(held)
                    + ". Those tables and their tasks cannot move, and will wait while it is down.");
        }
        for (GroupRecord group : view.state().groupsOf(name)) {
            long others = group.getMembersList().stream()
                    .filter(member -> !member.getNode().equals(name)
                            && view.identityOf(member.getNode()).isPresent())
                    .count();
            if (2 * others <= group.getMembersCount() || !group.getSettled()) {
                warnings.add("the Raft group " + group.getId() + " has no sure majority without " + name
                        + ", so its tables may wait while that is down.");
            }
        }
        return new Decision(List.of(drain(name, node.getProcess())), warnings, "");
    }

    private static MetadataChange drain(String node, String process) {
        return MetadataChange.newBuilder()
                .setDrain(DrainRecord.newBuilder().setNode(node).setProcess(process))
                .build();
    }
}
