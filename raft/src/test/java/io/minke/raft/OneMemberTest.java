package io.minke.raft;

import static io.minke.raft.Journal.files;
import static io.minke.raft.Journal.flipBit;
import static io.minke.raft.Journal.write;
import static io.minke.raft.Journal.writeMany;
import static io.minke.raft.Waiting.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OneMemberTest {
    private static final String HOST = "127.0.0.1";

    @TempDir
    Path directory;

    private RaftServer server;
    private Journal journal;

    @BeforeEach
    void start() throws IOException {
        server = RaftServer.start("a", HOST, 0, directory, RaftSecurity.NONE);
    }

    @AfterEach
    void stop() {
        server.close();
    }

    private RaftGroup open(String name) throws IOException {
        journal = new Journal();
        RaftGroup group = server.open(name, List.of(server.member()), journal, 4096);
        await().until(group::isLeader);
        return group;
    }

    private RaftGroup reopen() throws IOException {
        stop();
        start();
        return open("catalog");
    }

    private void writeUntilPurged(RaftGroup group) {
        writeMany(group, 100);
        await().until(() -> files(directory, "log_0-").isEmpty()
                && files(directory, "snapshot-").size() == 1);
    }

    @Test
    void aRestartOnAnotherPortRecoversFromTheSnapshotAndTheLog() throws IOException {
        RaftGroup group = open("catalog");
        writeUntilPurged(group);
        assertThat(write(group, "last")).isEqualTo(101);
        Journal before = journal;

        group = reopen();

        assertThat(before.leadership).containsExactly(true, false);
        assertThat(journal.snapshotsRead).hasValue(1);
        assertThat(journal.entries).isEqualTo(before.entries);
        assertThat(group.leader()).contains("a");
        assertThat(write(group, "")).isEqualTo(102);
        assertThat(group.readBarrier()).succeedsWithin(Duration.ofSeconds(30));
    }

    @Test
    void groupsOnOneServerKeepApart() throws IOException {
        write(open("catalog"), "x");
        write(open("tables"), "y");

        reopen();
        assertThat(journal.entries).containsExactly("x");
        open("tables");
        assertThat(journal.entries).containsExactly("y");
    }

    @Test
    void anOversizedEntryIsRefusedAndTheLargestIsKept() throws IOException {
        RaftGroup group = server.open("catalog", List.of(server.member()), new Journal());
        await().until(group::isLeader);

        assertThatThrownBy(group.propose(new byte[RaftGroup.MAX_ENTRY_BYTES + 1])::join)
                .cause()
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("over the limit of 4000000");
        assertThat(write(group, "x".repeat(RaftGroup.MAX_ENTRY_BYTES))).isEqualTo(1);
        reopen();
        assertThat(journal.entries.get(0)).hasSize(RaftGroup.MAX_ENTRY_BYTES);
    }

    @Test
    void aClosedGroupRefusesWork() throws IOException {
        RaftGroup group = open("catalog");
        server.close();

        assertThat(group.stopped()).isCompleted();
        assertThatThrownBy(() -> write(group, "x"))
                .cause()
                .hasMessageContainingAll("has stopped", "nothing was written");
        assertThatThrownBy(group.readBarrier()::join).cause().isInstanceOf(NotLeaderException.class);
    }

    @Test
    void aMachineThatThrowsStopsOnlyItsOwnGroup() throws IOException {
        RaftGroup healthy = open("tables");
        RaftGroup group = open("catalog");

        assertThatThrownBy(() -> write(group, Journal.POISON))
                .cause()
                .hasMessageContainingAll("bad entry", "may still commit");
        assertThatThrownBy(group.stopped()::join).cause().hasMessageContaining("applying entry 1: bad entry");
        assertThat(journal.leadership).containsExactly(true, false);
        assertThat(write(healthy, "x")).isEqualTo(1);
    }

    @Test
    void aMachineGetsTheSnapshotThatItWants() throws IOException {
        RaftGroup group = open("catalog");
        write(group, "first");
        journal.wantsSnapshot = true;
        write(group, "second");

        await().until(() -> journal.durableSnapshots.get() == 1);
        assertThat(files(directory, "snapshot-2-")).hasSize(1);
    }

    @Test
    void aGroupThatStoppedForItsDiskOpensAgain() throws IOException {
        RaftGroup group = open("catalog");
        write(group, "x".repeat(1500));
        assertThatThrownBy(() -> open("catalog")).hasMessageContaining("already open");
        // The next entry needs a new segment, of this name.
        Path obstacle = Files.createSymbolicLink(
                files(directory, "current").get(0).resolve("log_inprogress_2"), directory.resolve("no/such"));

        assertThatThrownBy(() -> write(group, "y".repeat(1500))).hasCauseInstanceOf(NotLeaderException.class);
        assertThatThrownBy(group.stopped()::join).hasMessageContaining("stopped while writing the log");
        Files.delete(obstacle);

        assertThat(write(open("catalog"), "z")).isEqualTo(2);
    }

    @Test
    void aGroupThatIsSlowToOpenHoldsUpNoOther() throws Exception {
        writeUntilPurged(open("catalog"));
        stop();
        start();
        CompletableFuture<Void> reading = new CompletableFuture<>();
        CompletableFuture<Void> release = new CompletableFuture<>();
        Journal slow = new Journal();
        slow.beforeRead = () -> {
            reading.complete(null);
            release.join();
        };
        FutureTask<RaftGroup> opening = new FutureTask<>(() -> server.open("catalog", List.of(server.member()), slow));
        new Thread(opening).start();
        reading.join();

        assertThat(write(open("tables"), "x")).isEqualTo(1);

        release.complete(null);
        await().until(opening.get()::isLeader);
    }

    @Test
    void aDamagedOrMissingSnapshotIsReported() throws IOException {
        writeUntilPurged(open("catalog"));
        stop();
        Path snapshot = files(directory, "snapshot-").get(0);

        flipBit(snapshot, 100);
        assertThatThrownBy(this::reopen).hasMessageContaining("the snapshot " + snapshot + " is damaged");
        assertThat(journal.snapshotsRead).hasValue(0);
        Files.delete(snapshot);
        assertThatThrownBy(this::reopen).hasMessageContaining("in neither the log nor a snapshot");
    }

    @Test
    void noFlippedBitInTheLogPassesForATornTail() throws IOException {
        RaftGroup group = open("catalog");
        write(group, "first");
        write(group, "second");
        stop();
        start();
        Path log = files(directory, "log_inprogress").get(0);

        for (int position = 0; position < Files.size(log) - Integer.BYTES; position++) {
            flipBit(log, position);
            assertThatThrownBy(() -> open("catalog")).hasMessageContaining("the log " + log + " is damaged");
            flipBit(log, position);
        }
        open("catalog");
        assertThat(journal.entries).containsExactly("first", "second");
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 20, 130})
    void aTornTailIsCut(int lostBytes) throws IOException {
        RaftGroup group = open("catalog");
        write(group, "whole");
        write(group, "x".repeat(100));
        stop();
        Path log = files(directory, "log_inprogress").get(0);
        byte[] bytes = Files.readAllBytes(log);
        Files.write(log, Arrays.copyOf(Arrays.copyOf(bytes, bytes.length - lostBytes), 2048));

        assertThat(write(reopen(), "next")).isEqualTo(2);
        assertThat(journal.entries).containsExactly("whole", "next");
    }

    @Test
    void aGroupIsNotReopenedWithOtherMembers() throws IOException {
        open("catalog");
        stop();
        server = RaftServer.start("b", HOST, 0, directory, RaftSecurity.NONE);

        assertThatThrownBy(() -> open("catalog")).hasMessageContaining("created for member a alone, not for member b");
    }

    @Test
    void badNamesAndMembersAreRefused() {
        assertThatThrownBy(() -> open("a/b")).hasMessageContaining("not a valid group name");
        assertThatThrownBy(() -> new Member("a", HOST)).hasMessageContaining("host:port");
        assertThatThrownBy(() -> server.open("catalog", List.of(), new Journal()))
                .hasMessageContaining("name at least one");
    }

    @Test
    void aBusyPortIsReportedAndLeavesTheDirectoryFree(@TempDir Path other) throws IOException {
        try (ServerSocket busy = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            assertThatThrownBy(() -> RaftServer.start("b", HOST, busy.getLocalPort(), other, RaftSecurity.NONE))
                    .isInstanceOf(IOException.class)
                    .hasMessageContainingAll(HOST + ":" + busy.getLocalPort(), "Address already in use");
        }
        RaftServer.start("b", HOST, 0, other, RaftSecurity.NONE).close();
    }

    @Test
    void aDirectoryThatIsTakenOrUnwritableIsReported() throws IOException {
        Path file = Files.createFile(directory.resolve("file"));

        assertThatThrownBy(() -> RaftServer.start("b", HOST, 0, directory, RaftSecurity.NONE))
                .hasMessageContaining("in use by another server");
        assertThatThrownBy(() -> RaftServer.start("b", HOST, 0, file.resolve("raft"), RaftSecurity.NONE))
                .hasMessageContainingAll("cannot write to the Raft directory", file + " is not a directory");
    }

    @Test
    void anEntryWhosePagesReachedTheDiskOutOfOrderIsCut() throws IOException {
        RaftGroup group = server.open("large", List.of(server.member()), new Journal());
        await().until(group::isLeader);
        write(group, "whole");
        write(group, "x".repeat(20_000));
        stop();
        start();
        Path log = files(directory.resolve("group-large"), "log_inprogress").get(0);
        byte[] bytes = Files.readAllBytes(log);
        Arrays.fill(bytes, 4096, 8192, (byte) 0);
        Files.write(log, bytes);
        Journal recovered = new Journal();
        RaftGroup reopened = server.open("large", List.of(server.member()), recovered);
        await().until(reopened::isLeader);
        write(reopened, "next");
        assertThat(recovered.entries).containsExactly("whole", "next");
    }
}
