package io.minke.integration.simulation;

import io.minke.integration.simulation.Stragglers.Prey;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Chooses the faults of one run: which, when and to whom. They may overlap, and so take away any majority. */
final class Storm {
    /** It waits for one of these calls, and strikes either end of it. */
    private record Ambush(Set<String> methods, Happening happening) {}

    private static final Ambush CHECKPOINT = new Ambush(Set.of("Save"), Happening.FAULT_DURING_CHECKPOINT);
    private static final Ambush RECOVERY = new Ambush(Set.of("Load"), Happening.FAULT_DURING_RECOVERY);

    private final Cluster cluster;
    private final Faults faults;
    private final World world;
    private final Dice dice;
    private final List<Ambush> ambushes = new ArrayList<>();
    private int electionAmbushes;
    private boolean over;

    Storm(Cluster cluster, Faults faults) {
        this.cluster = cluster;
        this.faults = faults;
        this.world = cluster.world;
        this.dice = world.dice();
        cluster.network.observe(this::onCall);
        cluster.raft.onElection(this::onElection);
    }

    void begin(int millis) {
        dice.setRoughness(dice.pick(List.of(0.1, 0.3, 1.0)));
        List<Runnable> kinds = List.of(
                () -> faults.strike(dice.pick(cluster.nodes())),
                () -> faults.strike(leader()),
                () -> faults.strike(leader()),
                () -> faults.strike(dice.pick(cluster.computeNodes)),
                () -> faults.pause(leader()),
                () -> faults.cutFromControllers(worker()),
                () -> faults.crashWhileWriting(dice.pick(cluster.dataNodes())),
                () -> ambushes.add(CHECKPOINT),
                () -> ambushes.add(RECOVERY),
                () -> electionAmbushes++,
                () -> cluster.raft.stageComeback(entry -> dice.chance(0.2)),
                () -> cluster.raft.stageComeback(Storm::replacesRecordOfRegion),
                faults::breakStreamsForAWhile,
                faults::crashAllControllers,
                () -> faults.wipe(dice.pick(cluster.dataNodes())),
                () -> faults.replace(dice.pick(cluster.dataNodes())),
                () -> faults.drain(worker()));
        // Runs that each have a few kinds often reach states that an even mixture hardly ever does.
        List<Runnable> chosen = Stream.generate(() -> dice.pick(kinds))
                .limit(dice.between(2, 8))
                .toList();
        for (int left = dice.between(2, 10); left > 0; left--) {
            after(dice.between(0, millis), dice.pick(chosen));
        }
        List<Prey> fenced = List.of(Prey.STEP_OF_GRAPH, Prey.CHANNEL, Prey.REPORT_OF_PART);
        for (int left = dice.chance(0.6) ? dice.between(2, 6) : 0; left > 0; left--) {
            Prey prey = dice.pick(dice.chance(0.6) ? fenced : List.of(Prey.values()));
            after(dice.between(0, millis / 2), () -> cluster.network.stragglers.catchOne(prey));
        }
    }

    void end() {
        world.trace().note("storm", "ends");
        over = true;
        dice.setRoughness(0);
        cluster.network.stragglers.releaseAll();
        cluster.raft.stageComeback(entry -> false);
        faults.repairAll();
    }

    private void after(int millis, Runnable fault) {
        world.scheduler().after(millis, () -> {
            if (!over) {
                fault.run();
            }
        });
    }

    /** A late append is refused for its position anyway. An entry that replaces a whole file is not. */
    private static boolean replacesRecordOfRegion(byte[] entry) {
        return new String(entry, StandardCharsets.ISO_8859_1).contains("/record");
    }

    private Host leader() {
        List<Host> leaders = cluster.raft.leaders();
        return dice.pick(leaders.isEmpty() ? cluster.nodes() : leaders);
    }

    private Host worker() {
        return dice.pick(dice.chance(0.5) ? cluster.dataNodes() : cluster.computeNodes);
    }

    private void onCall(String method, Host client, Host server) {
        for (Ambush ambush : ambushes) {
            if (ambush.methods.contains(method)) {
                ambushes.remove(ambush);
                Host victim = dice.chance(0.5) ? client : server;
                after(dice.between(0, 8), () -> {
                    world.trace().note(victim, ambush.happening, "");
                    faults.strike(victim);
                });
                return;
            }
        }
    }

    private void onElection(Host leader) {
        if (electionAmbushes > 0) {
            electionAmbushes--;
            after(dice.between(0, 30), () -> faults.strike(leader));
        }
    }
}
