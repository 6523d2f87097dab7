package io.minke.raft;

import static io.minke.raft.Journal.files;
import static io.minke.raft.Journal.write;
import static io.minke.raft.Waiting.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class CatchUpTest extends GroupFixture {
    private final CountDownLatch preparing = new CountDownLatch(1);
    private final CountDownLatch release = new CountDownLatch(1);
    private final Journal held = new Journal();
    private Node leader;
    private Node behind;
    private Node other;

    @BeforeEach
    void start() throws IOException {
        found("a", "b", "c");
        leader = leader();
        behind = followersOf(leader).get(0);
        other = followersOf(leader).get(1);
        write(leader.group, "early");
        behind.group.readBarrier().join();
        held.preparation = (snapshot, peers) -> {
            preparing.countDown();
            release.await();
        };
    }

    private void fallBehind() {
        behind.server.close();
        writeUntilPurged(leader);
    }

    @Test
    void aMemberKeepsItsLogAndCountsForNothingUntilItHasPrepared() throws Exception {
        fallBehind();
        behind.restart(held);
        preparing.await();
        other.server.close();

        CompletableFuture<byte[]> needsTwo = leader.group.propose("needs two".getBytes(StandardCharsets.UTF_8));
        assertThatThrownBy(() -> needsTwo.get(1, TimeUnit.SECONDS)).isInstanceOf(TimeoutException.class);
        assertThat(held.snapshotsRead).hasValue(0);
        assertThat(files(behind.storage, "snapshot-")).isEmpty();
        assertThat(files(behind.storage, "log_")).isNotEmpty();

        release.countDown();
        await().until(() -> held.entries.contains("needs two"));
        await().until(() -> held.entries.equals(leader.journal.entries));
    }

    @Test
    void aFailedPreparationIsRepeatedWithTheNewestSnapshot() throws Exception {
        fallBehind();
        List<String> asked = new CopyOnWriteArrayList<>();
        held.preparation = (snapshot, peers) -> {
            preparing.countDown();
            if (!new String(snapshot.readAllBytes(), StandardCharsets.UTF_8).contains("newer")) {
                throw new IOException("a file has gone");
            }
            for (String id : peers.ids()) {
                asked.add(new String(peers.ask(id, id.getBytes(StandardCharsets.UTF_8)), StandardCharsets.UTF_8));
            }
        };
        behind.restart(held);
        preparing.await();

        // It takes several chunks to send.
        write(leader.group, "x".repeat(3_000_000));
        write(leader.group, "newer" + "y".repeat(3_900_000));

        await().until(() -> held.entries.equals(leader.journal.entries));
        assertThat(asked).startsWith(leader.id, other.id);
    }

    @Test
    void aPreparationOutlastsAChangeOfLeaderAndFurtherPurges() throws Exception {
        fallBehind();
        behind.restart(held);
        preparing.await();

        leader.group.handOver(List.of(other.id, behind.id)).join();
        assertThat(leader()).isSameAs(other);
        writeUntilPurged(other);
        release.countDown();

        await().until(() -> held.entries.equals(other.journal.entries));
        assertThat(held.snapshotsRead).hasValueGreaterThan(1);
    }

    @Test
    void aRestartDuringAPreparationLosesNothing() throws Exception {
        fallBehind();
        behind.restart(held);
        preparing.await();

        behind.restart();

        await().until(() -> behind.journal.entries.equals(leader.journal.entries));
        assertThat(held.snapshotsRead).hasValue(0);
    }

    @Test
    void aCrashBetweenTakingTheSnapshotAndGivingUpTheLogIsRecovered() throws IOException {
        fallBehind();
        leader.server.close();
        Path snapshot = files(leader.storage, "snapshot-").get(0);
        Files.copy(snapshot, files(behind.storage, "sm").get(0).resolve(snapshot.getFileName()));

        behind.restart();
        write(leader().group, "after");

        await().until(() -> behind.journal.entries.equals(other.journal.entries));
        behind.restart();
        await().until(() -> behind.journal.entries.equals(other.journal.entries));
    }

    @Test
    void aDeposedLeaderKeepsNoneOfItsUncommittedEntries() throws IOException {
        behind.server.close();
        other.server.close();
        List<CompletableFuture<byte[]>> undecided = IntStream.range(0, 300)
                .mapToObj(count -> leader.group.propose("stale".getBytes(StandardCharsets.UTF_8)))
                .toList();
        leader.server.close();
        assertThat(undecided).allMatch(CompletableFuture::isCompletedExceptionally);
        behind.restart();
        other.restart();
        Node next = leader();
        writeUntilPurged(next);

        leader.restart();

        await().until(() -> leader.journal.entries.equals(next.journal.entries));
        write(next.group, "after");
        await().until(() -> leader.journal.entries.contains("after"));
        assertThat(leader.journal.entries).doesNotContain("stale");
        for (Path segment : files(leader.storage, "log_")) {
            assertThat(Files.readString(segment, StandardCharsets.ISO_8859_1)).doesNotContain("stale");
        }
    }
}
