package io.minke.integration.simulation;

import io.minke.client.Connector;
import io.minke.computenode.ComputeNode;
import io.minke.controller.AdminPassword;
import io.minke.controller.ControllerMember;
import io.minke.controller.ControllerNode;
import io.minke.datanode.CheckpointPace;
import io.minke.datanode.DataNode;
import io.minke.datanode.DataNodeSettings;
import io.minke.proto.NodeIdentity;
import io.minke.proto.NodeRole;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The production roles, each in a process of its own on a host of its own. */
// The futures that are dropped here report a failure to the scheduler.
@SuppressWarnings("FutureReturnValueIgnored")
final class Cluster {
    /** A segment is a sixteenth of this. No table gets near it, so every row can be read again at the end. */
    private static final long TABLE_CAP_BYTES = 96 << 10;

    final World world;
    final Network network;
    final RaftModel raft;
    final List<Host> controllers;
    final List<Host> computeNodes;
    private final List<Host> dataNodes = new ArrayList<>();
    private final Map<Host, SimulatedDisk> disks = new HashMap<>();
    private final Path directory;
    private final CheckpointPace pace;
    private final long cacheBytes;

    Cluster(World world, Path directory) {
        this.world = world;
        this.directory = directory;
        network = new Network(world);
        raft = new RaftModel(network);
        pace = new CheckpointPace(Long.MAX_VALUE, world.dice().between(3, 15));
        cacheBytes = world.dice().pick(List.of(1_000L, 1_000_000L));
        controllers = hosts("controller", 3);
        computeNodes = hosts("compute", 2);
        controllers.forEach(this::start);
        computeNodes.forEach(this::start);
        for (int left = world.dice().chance(0.25) ? 4 : 3; left > 0; left--) {
            addDataNode();
        }
    }

    private List<Host> hosts(String role, int count) {
        return IntStream.rangeClosed(1, count)
                .mapToObj(number -> network.addHost(role + number))
                .toList();
    }

    Host addDataNode() {
        Host host = network.addHost("data" + (disks.size() + 1));
        dataNodes.add(host);
        disks.put(host, new SimulatedDisk(world, directory.resolve(host.name)));
        start(host);
        return host;
    }

    List<Host> dataNodes() {
        return dataNodes;
    }

    List<Host> nodes() {
        return Stream.of(controllers, dataNodes, computeNodes)
                .flatMap(List::stream)
                .toList();
    }

    SimulatedDisk diskOf(Host dataNode) {
        return disks.get(dataNode);
    }

    /** It has died, and is never started again. */
    void scrap(Host dataNode) {
        dataNodes.remove(dataNode);
        raft.wipe(dataNode);
    }

    /** It has died. */
    void wipe(Host dataNode) {
        disks.get(dataNode).wipe();
        raft.wipe(dataNode);
    }

    SimulatedProcess startClient(String name) {
        SimulatedProcess process = network.addHost(name).start();
        network.serve(process, List.of());
        return process;
    }

    Connector connectorFor(SimulatedProcess process) {
        return new SimulatedConnector(network, process, controllers);
    }

    void start(Host host) {
        SimulatedProcess process = host.start();
        world.trace().note(host, "starts");
        if (controllers.contains(host)) {
            startController(process);
        } else if (computeNodes.contains(host)) {
            ComputeNode node = new ComputeNode(
                    identity(process, NodeRole.NODE_ROLE_COMPUTE).build(),
                    process,
                    connectorFor(process),
                    process::log);
            network.serve(process, node.services());
            failOnRefusal(process, node.refusal());
            node.join();
        } else {
            startDataNode(process);
        }
    }

    private void startController(SimulatedProcess process) {
        List<ControllerMember> members = controllers.stream()
                .map(host -> new ControllerMember(host.name, host.address(), host.raftAddress()))
                .toList();
        String name = process.host.name;
        try {
            ControllerNode node = ControllerNode.durable(
                    process,
                    raft.start(process, name),
                    members,
                    name,
                    address -> network.channel(process, address),
                    AdminPassword.UNSET);
            network.serve(process, node.services());
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private void startDataNode(SimulatedProcess process) {
        SimulatedDisk disk = disks.get(process.host);
        DataNodeSettings settings = DataNodeSettings.durable(disk.mount(process), cacheBytes, TABLE_CAP_BYTES)
                .withRaft((memberId, unused) -> raft.start(process, memberId))
                .withPace(pace)
                .withDisk(disk.forProcess(process))
                .withWarnings(warning -> onWarning(process, warning));
        NodeIdentity identity = identity(process, NodeRole.NODE_ROLE_DATA)
                .setRaftAddress(process.host.raftAddress())
                .build();
        DataNode node = new DataNode(identity, process, connectorFor(process), settings);
        network.serve(process, node.services());
        failOnRefusal(process, node.refusal());
        node.join();
    }

    /** No fault touches what has been synced, so whatever seems damaged or lost was never complete. */
    private void onWarning(SimulatedProcess process, String warning) {
        world.trace().note(process, "warns: " + warning);
        if (process.isAlive() && (warning.contains("damaged") || warning.contains("falls back"))) {
            world.scheduler().fail(process + " warns: " + warning);
        }
    }

    private static NodeIdentity.Builder identity(SimulatedProcess process, NodeRole role) {
        return NodeIdentity.newBuilder()
                .setName(process.host.name)
                .setRole(role)
                .setAddress(process.host.address());
    }

    private void failOnRefusal(SimulatedProcess process, CompletableFuture<String> refusal) {
        refusal.thenAccept(reason -> {
            if (process.isAlive()) {
                world.scheduler().fail(process + " gives up: " + reason);
            }
        });
    }
}
