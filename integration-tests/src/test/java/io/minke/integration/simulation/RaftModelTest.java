package io.minke.integration.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.minke.raft.Member;
import io.minke.raft.RaftGroup;
import io.minke.raft.ReplicatedMachine;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The model has to be right before it can find fault with anything else. */
class RaftModelTest {
    private static final class Journal implements ReplicatedMachine {
        final StringBuilder text = new StringBuilder(" ");

        @Override
        public byte[] apply(byte[] entry) {
            text.append(new String(entry, StandardCharsets.UTF_8)).append(' ');
            return entry;
        }

        @Override
        public void writeSnapshot(OutputStream out) throws IOException {
            out.write(text.toString().getBytes(StandardCharsets.UTF_8));
        }

        @Override
        public void readSnapshot(InputStream in) throws IOException {
            text.replace(0, text.length(), new String(in.readAllBytes(), StandardCharsets.UTF_8));
        }

        @Override
        public void leadershipChanged(boolean leader) {}
    }

    private final List<Host> hosts = new ArrayList<>();
    private final Map<Host, RaftGroup> groups = new LinkedHashMap<>();
    private final Map<Host, Journal> journals = new LinkedHashMap<>();
    private final List<String> acknowledged = new ArrayList<>();
    private World world;
    private Network network;
    private RaftModel model;
    private int proposals;

    private void start(long seed, int hostCount) {
        world = World.of(seed);
        network = new Network(world);
        model = new RaftModel(network);
        IntStream.range(0, hostCount).forEach(number -> hosts.add(network.addHost("host" + number)));
        hosts.forEach(this::boot);
    }

    private static List<Member> membersOn(List<Host> some) {
        return some.stream()
                .map(host -> new Member(host.name, host.raftAddress()))
                .toList();
    }

    private void boot(Host host) {
        journals.put(host, new Journal());
        try {
            groups.put(
                    host,
                    model.start(host.start(), host.name)
                            .open("journal", membersOn(hosts.subList(0, 3)), journals.get(host), 500));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private void writeFor(int millis) {
        for (int passed = 0; passed < millis; passed += 50) {
            for (Host host : hosts) {
                if (host.process().isRunning()) {
                    String entry = "entry" + proposals++;
                    CompletableFuture<Void> unused = groups.get(host)
                            .propose(entry.getBytes(StandardCharsets.UTF_8))
                            .thenRun(() -> acknowledged.add(entry));
                }
            }
            world.scheduler().runFor(50);
        }
    }

    private Host leader() {
        assertThat(world.scheduler().runUntil(() -> model.leaders().size() == 1, 10_000))
                .isTrue();
        return model.leaders().get(0);
    }

    private <T> T await(CompletableFuture<T> result) {
        assertThat(world.scheduler().runUntil(result::isDone, 20_000)).isTrue();
        return result.join();
    }

    private Runnable disturb(Host victim) {
        switch (world.dice().between(0, 2)) {
            case 0 -> {
                victim.kill();
                return () -> boot(victim);
            }
            case 1 -> {
                victim.process().pause();
                return victim.process()::resume;
            }
            default -> {
                return network.cut(hosts.stream()
                        .map(other -> new Network.Cut(victim, other))
                        .toList());
            }
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5})
    void everyMemberAppliesEveryAcknowledgedEntry(long seed) {
        start(seed, 3);
        world.dice().setRoughness(1);
        for (int round = 0; round < 20; round++) {
            Runnable repair = disturb(world.dice().pick(hosts));
            writeFor(world.dice().between(100, 5_000));
            repair.run();
            writeFor(world.dice().between(0, 3_000));
        }
        world.dice().setRoughness(0);
        world.scheduler().runFor(20_000);

        assertThat(journals.values().stream()
                        .map(journal -> journal.text.toString())
                        .distinct())
                .hasSize(1);
        assertThat(journals.get(hosts.get(0)).text.toString().strip().split(" "))
                .doesNotHaveDuplicates()
                .containsAll(acknowledged);
        assertThat(acknowledged).hasSizeGreaterThan(300);
        assertThat(world.trace().happenings())
                .contains(Happening.CATCH_UP_FROM_SNAPSHOT, Happening.RESTART_FROM_SNAPSHOT);
    }

    @Test
    void aLeaderThatWasPausedStillBelievesThatItLeads() {
        start(1, 3);
        Host first = leader();
        first.process().pause();
        world.scheduler().runFor(3_000);
        assertThat(model.leaders()).hasSize(2);

        CompletableFuture<byte[]> stale = groups.get(first).propose(new byte[] {'x'});
        first.process().resume();

        assertThatThrownBy(() -> await(stale)).hasMessageContaining("may still commit");
        assertThat(leader()).isNotEqualTo(first);
    }

    @Test
    void aNewMemberCatchesUpAndCanBeHandedTheLead() {
        start(1, 4);
        Host spare = hosts.get(3);
        writeFor(5_000);
        assertThat(groups.get(spare).members()).isEmpty();

        await(groups.get(leader()).changeMembers(membersOn(hosts)));
        await(groups.get(leader()).handOver(List.of(spare.name)));

        assertThat(leader()).isEqualTo(spare);
        assertThat(groups.get(spare).members()).isEqualTo(membersOn(hosts));
        await(groups.get(hosts.get(0)).readBarrier());
        assertThat(journals.get(spare).text.toString())
                .isEqualTo(journals.get(hosts.get(0)).text.toString())
                .contains(acknowledged);
    }
}
