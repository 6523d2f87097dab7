package io.minke.integration.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.minke.integration.Run;
import io.minke.integration.faults.Fault.Kind;
import io.minke.integration.faults.Fault.Moment;
import io.minke.integration.faults.Node.Role;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * Puts a cluster through faults while the capital flow runs, and then compares its rows with an undisturbed run. The
 * seed fixes the trades and the faults; where each fault lands among the messages is up to the machine.
 */
final class Ordeal {
    private static final int SHORT_PAUSE_MILLIS = 600;

    /** Longer than the controllers wait for a silent node. */
    private static final int LONG_PAUSE_MILLIS = 8000;

    private static final int RECOVERY_MILLIS = 2500;
    private static final int INTO_CHECKPOINT_MILLIS = 25;

    private interface Repair {
        void run() throws IOException;
    }

    private final Cluster cluster;
    private final Traffic traffic;
    private final Random random;
    private final Tally tally = new Tally();

    /** Undoes the fault before, if that is still in force. */
    private @Nullable Repair outstanding;

    private Ordeal(Cluster cluster, Traffic traffic, long seed) {
        this.cluster = cluster;
        this.traffic = traffic;
        this.random = new Random(seed);
    }

    /** Prints each fault as it comes, and the counts at the end. */
    static void run(Path folder, String name, long seed, List<Fault> faults, String script) throws IOException {
        try (Cluster cluster = new Cluster(folder, name);
                Traffic traffic = new Traffic(cluster, seed)) {
            cluster.start();
            traffic.start(script);
            Ordeal ordeal = new Ordeal(cluster, traffic, seed);
            for (int index = 0; index < faults.size(); index++) {
                Fault fault = faults.get(index);
                ordeal.suffer(fault, index + 1 < faults.size() && overlaps(fault, faults.get(index + 1)));
            }
            cluster.awaitWhole();
            traffic.awaitOutput();
            String compared = traffic.compare();
            System.out.printf("%nseed %d: %s%n%s%n", seed, ordeal.tally, compared);
        }
    }

    private static boolean overlaps(Fault first, Fault second) {
        return second.moment() == Moment.RECOVERY
                && second.kind().mayOverlap()
                && (first.kind() == Kind.KILL || first.kind() == Kind.LONG_PAUSE);
    }

    private void suffer(Fault fault, boolean nextOverlaps) throws IOException {
        if (!fault.kind().mayOverlap()) {
            cluster.awaitWhole();
            traffic.awaitOutput();
        } else if (outstanding == null) {
            cluster.awaitReady(cluster.nodes(fault.role()));
        }
        Optional<Node> leader = fault.role() == Role.COMPUTENODE
                ? Optional.empty()
                : cluster.leader(fault.role(), random.nextInt(4) == 0 ? 1 : 0);
        List<Node> running =
                cluster.nodes(fault.role()).stream().filter(Node::isRunning).toList();
        Node anyone = running.get(random.nextInt(running.size()));
        Node victim = fault.leader() ? leader.orElse(anyone) : anyone;
        tally.add(fault, victim, leader.equals(Optional.of(victim)), reach(fault));

        Repair repair = strike(fault.kind(), victim);
        // The two together may have cost a majority.
        repairOutstanding();
        outstanding = repair;
        if (nextOverlaps) {
            Traffic.pass(random.nextInt(RECOVERY_MILLIS));
        } else {
            cluster.await(
                    "a controller to lead",
                    () -> fault.kind() == Kind.ALL_CONTROLLERS || cluster.view().isPresent());
            traffic.awaitOutput();
            repairOutstanding();
        }
    }

    private void repairOutstanding() throws IOException {
        if (outstanding != null) {
            outstanding.run();
            outstanding = null;
        }
    }

    /** The moment that it has come to, which may be less special than the one that was wanted. */
    private Moment reach(Fault fault) {
        if (outstanding != null) {
            return Moment.RECOVERY;
        }
        if (fault.moment() == Moment.CHECKPOINT) {
            Future<?> checkpoint = traffic.beginCheckpoint();
            Traffic.pass(random.nextInt(INTO_CHECKPOINT_MILLIS));
            return checkpoint.isDone() ? Moment.APPENDS : Moment.CHECKPOINT;
        }
        return Moment.APPENDS;
    }

    private Repair strike(Kind kind, Node victim) throws IOException {
        return switch (kind) {
            case KILL -> {
                victim.kill();
                yield victim::start;
            }
            case SHORT_PAUSE -> {
                victim.pause();
                Traffic.pass(1 + random.nextInt(SHORT_PAUSE_MILLIS));
                victim.resume();
                yield () -> {};
            }
            case LONG_PAUSE -> {
                victim.pause();
                CompletableFuture<Void> longEnough = Traffic.after(LONG_PAUSE_MILLIS);
                yield () -> {
                    longEnough.join();
                    victim.resume();
                };
            }
            case TORN_TAIL -> {
                victim.kill();
                Damage.tearTails(victim, new Random(random.nextLong()));
                yield () -> rejoin(victim);
            }
            case WIPE -> {
                victim.kill();
                Damage.empty(victim.directory);
                yield () -> rejoin(victim);
            }
            case REPLACE -> replace(victim);
            case DRAIN -> {
                succeed("cluster", "drain", victim.name);
                assertThat(victim.terminate())
                        .as("the exit status of %s", victim)
                        .isZero();
                yield victim::start;
            }
            case ALL_CONTROLLERS -> killControllers();
        };
    }

    private Repair replace(Node victim) {
        cluster.forget(victim);
        Node successor = cluster.add(Role.DATANODE);
        successor.start();
        return () -> {
            cluster.awaitReady(List.of(successor));
            cluster.await(
                    victim + " to be missed",
                    () -> cluster.view()
                            .filter(view -> view.getNodesList().stream()
                                    .noneMatch(node -> node.getName().equals(victim.name) && node.getAttached()))
                            .isPresent());
            succeed("cluster", "replace", victim.name, successor.name);
            cluster.awaitWhole();
        };
    }

    private Repair killControllers() {
        cluster.nodes(Role.CONTROLLER).forEach(Node::kill);
        // Rows must still flow after the nodes have noticed.
        Traffic.pass(LONG_PAUSE_MILLIS);
        return () -> {
            cluster.nodes(Role.CONTROLLER).forEach(Node::start);
            cluster.awaitWhole();
        };
    }

    private void rejoin(Node node) {
        node.start();
        cluster.awaitWhole();
    }

    private void succeed(String... command) {
        Run run = cluster.minke(command);
        assertThat(run.status()).as(run.err()).isZero();
    }
}
