package io.minke.integration.simulation;

import io.minke.proto.ControllerGrpc;
import io.minke.proto.DrainRequest;
import io.minke.proto.ReplaceRequest;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** What can be done to a cluster. Each fault is repaired after a while, or when the cluster is healed. */
// An operator's request that fails is of no consequence.
@SuppressWarnings("FutureReturnValueIgnored")
final class Faults {
    private final Cluster cluster;
    private final Operator operator;
    private final World world;
    private final Dice dice;
    private final List<Host> clients;
    private final Set<Runnable> repairs = new LinkedHashSet<>();

    Faults(Cluster cluster, Operator operator, List<Host> clients) {
        this.cluster = cluster;
        this.operator = operator;
        this.clients = clients;
        this.world = cluster.world;
        this.dice = world.dice();
    }

    /** Shorter than an election, about as long, or longer than every timeout. */
    private int duration() {
        return dice.between(20, dice.pick(List.of(1_000, 4_000, 8_000, 20_000)));
    }

    private void repairLater(String what, Object victim, Runnable repair) {
        Runnable noted = () -> {
            world.trace().note(victim, what + " ends");
            repair.run();
        };
        repairs.add(noted);
        world.scheduler().after(duration(), () -> {
            if (repairs.remove(noted)) {
                noted.run();
            }
        });
    }

    void repairAll() {
        List<Runnable> due = List.copyOf(repairs);
        repairs.clear();
        due.forEach(Runnable::run);
    }

    private void note(Host victim, Happening fault, String detail) {
        world.trace().note(victim, fault, detail);
        world.trace()
                .count(
                        cluster.controllers.contains(victim)
                                ? Happening.FAULT_OF_CONTROLLER
                                : cluster.computeNodes.contains(victim)
                                        ? Happening.FAULT_OF_COMPUTE_NODE
                                        : Happening.FAULT_OF_DATA_NODE);
        if (cluster.raft.leaders().contains(victim)) {
            world.trace().count(Happening.FAULT_OF_LEADER);
        }
    }

    /** One of the faults that any node can have at any time. */
    void strike(Host victim) {
        if (victim.isUp()) {
            List<Consumer<Host>> kinds = List.of(
                    this::crash, this::crash, this::pause, this::isolate, this::cutSomeLinks, this::breakStreams);
            dice.pick(kinds).accept(victim);
        }
    }

    void crash(Host victim) {
        if (victim.isUp()) {
            stop(victim);
            repairLater("the crash", victim, () -> cluster.start(victim));
        }
    }

    private void stop(Host victim) {
        if (dice.chance(0.6)) {
            note(victim, Happening.KILL, "");
            victim.kill();
        } else {
            note(victim, Happening.POWER_CUT, "");
            victim.cutPower();
        }
    }

    /** In the middle of whatever it is doing when it is about to sync a file. */
    void crashWhileWriting(Host dataNode) {
        SimulatedDisk disk = cluster.diskOf(dataNode);
        disk.beforeSync(dice.between(0, 6), () -> {
            world.trace().count(Happening.CRASH_BEFORE_SYNC);
            crash(dataNode);
        });
        repairs.add(() -> disk.beforeSync(0, () -> {}));
    }

    void pause(Host victim) {
        SimulatedProcess process = victim.process();
        if (process.isRunning()) {
            note(victim, Happening.PAUSE, "");
            process.pause();
            repairLater("the pause", victim, process::resume);
        }
    }

    void isolate(Host victim) {
        // Clients often still reach it, so that a leader which has been deposed is given work.
        partition(victim, dice.chance(0.5) ? cluster.nodes() : everyone());
    }

    /** Its tasks run on and reach their peers, though the controller has given it up. */
    void cutFromControllers(Host victim) {
        partition(victim, cluster.controllers);
    }

    private void cutSomeLinks(Host victim) {
        partition(victim, everyone().stream().filter(other -> dice.chance(0.5)).toList());
    }

    private List<Host> everyone() {
        return Stream.concat(cluster.nodes().stream(), clients.stream()).toList();
    }

    private void partition(Host victim, List<Host> others) {
        boolean outward = dice.chance(0.8);
        boolean inward = !outward || dice.chance(0.75);
        List<Network.Cut> cuts = new ArrayList<>();
        for (Host other : others) {
            if (other != victim && outward) {
                cuts.add(new Network.Cut(victim, other));
            }
            if (other != victim && inward) {
                cuts.add(new Network.Cut(other, victim));
            }
        }
        Happening kind = outward && inward ? Happening.PARTITION : Happening.ONE_WAY_PARTITION;
        note(victim, kind, (outward ? "to " : "from ") + others);
        repairLater("the partition", victim, cluster.network.cut(cuts));
    }

    private void breakStreams(Host victim) {
        cluster.network.breakStreams(victim, dice.pick(List.of(0.2, 1.0)));
    }

    void breakStreamsForAWhile() {
        world.trace().note("network", "is flaky");
        cluster.network.setBreakChance(0.01);
        repairLater("the flakiness", "network", () -> cluster.network.setBreakChance(0));
    }

    void crashAllControllers() {
        world.trace().note("controllers", Happening.ALL_CONTROLLERS_DOWN, "");
        cluster.controllers.forEach(this::crash);
    }

    /** They start again at once. */
    void cutPowerToDataNodes() {
        world.trace().note("data nodes", "all lose power");
        cluster.dataNodes().forEach(Host::cutPower);
        cluster.dataNodes().forEach(cluster::start);
    }

    /** Raft survives the loss of one disk at a time. */
    private boolean mayLoseDisk(Host dataNode) {
        return dataNode.isUp() && cluster.raft.areGroupsWhole();
    }

    void wipe(Host dataNode) {
        if (mayLoseDisk(dataNode)) {
            note(dataNode, Happening.WIPE, "");
            crash(dataNode);
            cluster.wipe(dataNode);
        }
    }

    void replace(Host lost) {
        if (mayLoseDisk(lost)) {
            note(lost, Happening.REPLACEMENT, "");
            stop(lost);
            cluster.scrap(lost);
            Host replacement = cluster.addDataNode();
            operator.insist(
                    ControllerGrpc.getReplaceNodeMethod(),
                    ReplaceRequest.newBuilder()
                            .setLost(lost.name)
                            .setReplacement(replacement.name)
                            .build());
        }
    }

    /** As in a rolling restart, or one that is called off. */
    void drain(Host victim) {
        DrainRequest request = DrainRequest.newBuilder().setNode(victim.name).build();
        operator.tryOnce(ControllerGrpc.getDrainNodeMethod(), request).thenRun(() -> note(victim, Happening.DRAIN, ""));
        repairLater("the drain", victim, () -> {
            if (victim.isUp() && dice.chance(0.5)) {
                victim.kill();
                cluster.start(victim);
            } else {
                operator.tryOnce(
                        ControllerGrpc.getDrainNodeMethod(),
                        request.toBuilder().setUndo(true).build());
            }
        });
    }
}
