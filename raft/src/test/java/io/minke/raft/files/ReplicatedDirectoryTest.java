package io.minke.raft.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.minke.raft.Member;
import io.minke.raft.RaftSecurity;
import io.minke.raft.RaftServer;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Three members on loopback. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ReplicatedDirectoryTest {
    @TempDir
    Path root;

    private final List<Copy> copies = new ArrayList<>();
    private final List<String> warnings = new CopyOnWriteArrayList<>();
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    private List<Member> founders;

    private final class Copy {
        final String id;
        final ExecutorService events = Executors.newSingleThreadExecutor();
        RaftServer server;
        volatile ReplicatedDirectory directory;
        volatile DirectorySession session;

        Copy(String id) throws IOException {
            this.id = id;
            server = RaftServer.start(id, "127.0.0.1", 0, root.resolve(id + "-raft"), RaftSecurity.NONE);
            var unused = timer.scheduleWithFixedDelay(
                    () -> events.execute(() -> Optional.ofNullable(directory).ifPresent(ReplicatedDirectory::upkeep)),
                    20,
                    20,
                    TimeUnit.MILLISECONDS);
        }

        void open() throws Exception {
            events.submit(() -> directory = new ReplicatedDirectory(
                            server,
                            "files",
                            founders,
                            root.resolve(id),
                            new ReplicatedDirectory.Owner(
                                    events, events, file -> {}, warnings::add, begun -> session = begun)))
                    .get();
        }

        void stop() {
            directory = null;
            server.close();
        }

        void restart() throws Exception {
            stop();
            server = RaftServer.start(
                    id,
                    "127.0.0.1",
                    Integer.parseInt(server.member().address().split(":", -1)[1]),
                    root.resolve(id + "-raft"),
                    RaftSecurity.NONE);
            open();
        }

        Path file(String path) {
            return root.resolve(id).resolve("view").resolve(path);
        }

        void append(String path, long position, byte[] bytes) {
            session.append(file(path), position, List.of(ByteBuffer.wrap(bytes)));
            session.committed().join();
        }

        void replace(String path, byte[] bytes) {
            session.replace(file(path), List.of(ByteBuffer.wrap(bytes)));
            session.committed().join();
        }

        void awaitContents(String path, byte[] expected) {
            await().atMost(Duration.ofSeconds(60))
                    .ignoreExceptions()
                    .until(() -> Arrays.equals(Files.readAllBytes(file(path)), expected));
        }

        void flipBit(String path) throws IOException {
            byte[] bytes = Files.readAllBytes(file(path));
            bytes[7] ^= 1;
            Files.write(file(path), bytes);
        }
    }

    @BeforeEach
    void start() throws Exception {
        for (String id : List.of("a", "b", "c")) {
            copies.add(new Copy(id));
        }
        founders = copies.stream().map(copy -> copy.server.member()).toList();
        for (Copy copy : copies) {
            copy.open();
        }
    }

    @AfterEach
    void stop() {
        timer.shutdownNow();
        copies.parallelStream().forEach(Copy::stop);
        copies.forEach(copy -> copy.events.shutdown());
    }

    private Copy leader() {
        return await().atMost(Duration.ofSeconds(60))
                .until(
                        () -> copies.stream()
                                .filter(copy -> copy.session != null
                                        && !copy.session.ended().isDone())
                                .findAny(),
                        Optional::isPresent)
                .orElseThrow();
    }

    private List<Copy> others(Copy leader) {
        return copies.stream().filter(copy -> copy != leader).toList();
    }

    private static byte[] noise(int count) {
        byte[] bytes = new byte[count];
        new Random(count).nextBytes(bytes);
        return bytes;
    }

    /** Enough for a snapshot and a purge of the log, after which the deleted bytes are freed too. */
    private void churn(Copy leader) {
        for (int round = 0; round < 12; round++) {
            leader.replace("churn", noise(8 << 20));
        }
        await().atMost(Duration.ofSeconds(60))
                .until(() -> root.resolve(leader.id + "/files").toFile().list().length < 9);
    }

    @Test
    void aMemberThatWasAwayCopiesOnlySoundBytes() throws Exception {
        Copy leader = leader();
        byte[] whole = noise(9 << 20);
        leader.replace("t/log", Arrays.copyOf(whole, 1000));
        leader.replace("gone/file", noise(10));
        Copy away = others(leader).get(0);
        away.awaitContents("gone/file", noise(10));
        away.stop();
        away.flipBit("t/log");
        // Over the limit on an entry.
        leader.append("t/log", 1000, Arrays.copyOfRange(whole, 1000, whole.length));
        leader.session.delete(leader.file("gone"));
        churn(leader);
        timer.shutdownNow();
        leader.flipBit("t/log");
        away.restart();
        away.awaitContents("t/log", whole);
        await().until(() -> !Files.exists(away.file("gone")));
    }

    @Test
    void damageIsFoundAndMendedFromAnotherMember() throws Exception {
        Copy leader = leader();
        leader.replace("log", noise(5000));
        for (Copy copy : copies) {
            copy.awaitContents("log", noise(5000));
        }
        DirectorySession before = leader.session;
        others(leader).get(0).flipBit("log");
        Files.write(leader.file("log"), new byte[0]);
        for (Copy copy : copies) {
            copy.awaitContents("log", noise(5000));
        }
        await().untilAsserted(() ->
                assertThat(warnings).hasSize(2).allMatch(warning -> warning.contains("has been copied again")));
        assertThat(before.ended()).succeedsWithin(Duration.ofSeconds(60));
    }

    @Test
    void withoutAMajorityAChangeFailsAndAnOldSessionChangesNothing() throws Exception {
        Copy first = leader();
        first.replace("log", noise(3));
        DirectorySession old = first.session;
        // As if its owner had not heard that it has ended.
        DirectorySession zombie = new DirectorySession(old.number(), first.directory.group(), old.root(), first.events);
        others(first).forEach(Copy::stop);
        assertThatThrownBy(() -> first.replace("undecided", noise(1))).hasCauseInstanceOf(IOException.class);
        others(first).get(0).restart();
        // Its log is the longer, so it alone can win.
        assertThat(leader()).isSameAs(first);
        assertThat(first.session.number()).isGreaterThan(old.number());
        zombie.delete(first.file("log"));
        assertThatThrownBy(zombie.committed()::join).hasMessageContaining("superseded");
        assertThat(first.file("log")).hasBinaryContent(noise(3));
    }
}
