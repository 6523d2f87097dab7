package io.minke.raft;

import static io.minke.raft.Journal.files;
import static io.minke.raft.Journal.write;
import static io.minke.raft.Journal.writeMany;
import static io.minke.raft.Waiting.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ThreeMembersTest extends GroupFixture {
    @BeforeEach
    void start() throws IOException {
        found("a", "b", "c");
    }

    @Test
    void aFollowerRefusesWritesAndReadsEveryEarlierOne() {
        Node leader = leader();
        Node follower = followersOf(leader).get(0);

        assertThatThrownBy(() -> write(follower.group, "refused"))
                .cause()
                .isInstanceOfSatisfying(NotLeaderException.class, refusal -> {
                    assertThat(refusal.leader()).contains(leader.id);
                    assertThat(refusal.mayStillCommit()).isFalse();
                });
        for (int count = 1; count <= 5; count++) {
            write(leader.group, "x");
            follower.group.readBarrier().join();
            assertThat(follower.journal.entries).hasSize(count);
        }
        write(leader.group, "x".repeat(RaftGroup.MAX_ENTRY_BYTES));
        await().until(() -> follower.journal.entries.size() == 6);
    }

    @Test
    void aNewLeaderHasEveryAcknowledgedEntry() throws IOException {
        Node first = leader();
        List<String> written = writeMany(first.group, 10);
        first.server.close();

        Node second = leader();
        assertThat(second.journal.entries).isEqualTo(written);
        assertThat(write(second.group, "after")).isEqualTo(11);
        assertThat(second.journal.leadership).endsWith(true);
        first.restart();
        await().until(() -> first.journal.entries.equals(second.journal.entries));
    }

    @Test
    void aLaggingFollowerCatchesUpFromASnapshotAndKeepsIt() throws IOException {
        Node leader = leader();
        Node follower = followersOf(leader).get(0);
        write(leader.group, "early");
        follower.group.readBarrier().join();
        follower.server.close();
        writeUntilPurged(leader);

        follower.restart();
        await().until(() -> follower.journal.entries.equals(leader.journal.entries));
        assertThat(follower.journal.snapshotsRead).hasPositiveValue();

        write(leader.group, "late");
        follower.restart();
        assertThat(follower.journal.snapshotsRead).hasPositiveValue();
        await().until(() -> follower.journal.entries.equals(leader.journal.entries));
    }

    @Test
    void aWipedFollowerCatchesUpWhileNothingIsWritten() throws IOException {
        Node leader = leader();
        Node follower = followersOf(leader).get(0);
        writeUntilPurged(leader);
        follower.group.readBarrier().join();

        follower.restartWiped();

        await().until(() -> follower.journal.entries.equals(leader.journal.entries));
        assertThat(follower.journal.snapshotsRead).hasPositiveValue();
    }

    @Test
    void aFollowerThatCannotReadTheSnapshotStopsAndSaysWhy() throws IOException {
        Node leader = leader();
        Node follower = followersOf(leader).get(0);
        follower.server.close();
        writeUntilPurged(leader);

        Journal refusing = new Journal();
        refusing.refusesSnapshots = true;
        follower.restart(refusing);

        assertThatThrownBy(follower.group.stopped()::join)
                .cause()
                .hasMessageContaining("the leader's snapshot: unreadable state");
        assertThat(write(leader.group, "after")).isEqualTo(leader.journal.entries.size());
    }

    @Test
    void aLeadersDamagedSnapshotIsReplacedAndNotInstalled() throws IOException {
        Node leader = leader();
        Node follower = followersOf(leader).get(0);
        follower.server.close();
        writeUntilPurged(leader);
        // Larger than the state, so that it brings on one last snapshot.
        write(leader.group, "x".repeat(50_000));
        await().until(
                        () -> files(leader.storage, "snapshot-").stream()
                                .map(file -> file.toFile().length() > 50_000)
                                .toList(),
                        List.of(true)::equals);
        Journal.flipBit(files(leader.storage, "snapshot-").get(0), 100);

        follower.restart();

        await().until(() -> follower.journal.entries.equals(leader.journal.entries));
        assertThat(follower.journal.snapshotsRead).hasValue(1);
    }

    @Test
    void membersAnswerEachOtherWithOrWithoutALeader() throws IOException {
        Node leader = leader();
        List<Node> followers = followersOf(leader);
        byte[] largest = new byte[RaftGroup.MAX_ENTRY_BYTES];
        new Random(1).nextBytes(largest);

        assertThat(leader.group.ask(followers.get(0).id, largest).join()).isEqualTo(largest);
        assertThat(followers.get(0).group.ask(leader.id, largest).join()).isEqualTo(largest);

        nodes.forEach(node -> node.server.close());
        leader.restart();
        assertThatThrownBy(leader.group.ask(followers.get(0).id, new byte[1])::join)
                .cause()
                .isInstanceOf(IOException.class)
                .hasMessageContainingAll("gave no answer", "Connection refused");
        assertThat(leader.group.ask(leader.id, new byte[] {7}).join()).containsExactly(7);
        assertThat(leader.group.leader()).isEmpty();
        followers.get(0).restart();
        assertThat(leader.group.ask(followers.get(0).id, new byte[] {8}).join()).containsExactly(8);
    }

    @Test
    void aQuestionThatCannotBeAnsweredSaysWhy() {
        RaftGroup group = nodes.get(0).group;

        assertThatThrownBy(group.ask("b", new byte[0])::join).hasMessageEndingWith("gave no answer: an empty question");
        assertThatThrownBy(group.ask("z", new byte[1])::join).hasMessageContaining("z is not a member");
        assertThatThrownBy(group.ask("b", new byte[RaftGroup.MAX_ENTRY_BYTES + 1])::join)
                .hasMessageContaining("over the limit");
    }

    @Test
    void theLeadGoesToAWantedMemberThatAnswers() {
        Node leader = leader();
        List<String> written = writeMany(leader.group, 10);
        Node heir = followersOf(leader).get(1);

        assertThatThrownBy(heir.group.handOver(List.of(leader.id))::join).hasCauseInstanceOf(NotLeaderException.class);
        assertThatThrownBy(leader.group.handOver(List.of(leader.id, "z"))::join)
                .hasMessageContaining("none is another member");
        leader.group.handOver(List.of("z", heir.id)).join();

        assertThat(leader()).isSameAs(heir);
        assertThat(heir.journal.entries).isEqualTo(written);
        await().untilAsserted(() -> assertThat(leader.journal.leadership).endsWith(true, false));
    }

    @Test
    void eachLostLeaderIsReplacedInOneTerm() throws IOException {
        for (int round = 1; round <= 3; round++) {
            Node lost = leader();
            assertThat(write(lost.group, "x")).isEqualTo(round);
            followersOf(lost).forEach(node -> node.group.readBarrier().join());
            long term = lost.storedTerm();
            lost.server.close();

            assertThat(leader().storedTerm()).isEqualTo(term + 1);
            lost.restart();
        }
    }

    @Test
    void withoutAMajorityWritesAndReadsFail() {
        Node leader = leader();
        write(leader.group, "before");
        leader.group.readBarrier().join();
        followersOf(leader).forEach(node -> node.server.close());

        CompletableFuture<Void> read = leader.group.readBarrier();
        CompletableFuture<byte[]> undecided = leader.group.propose(new byte[] {1});

        assertThatThrownBy(read::join).cause().isInstanceOf(NotLeaderException.class);
        assertThatThrownBy(undecided::join).cause().hasMessageContainingAll("majority", "may still commit");
        await().untilAsserted(() -> assertThat(leader.journal.leadership).endsWith(true, false));
        assertThatThrownBy(() -> write(leader.group, "later"))
                .cause()
                .hasMessageContainingAll("no leader is known", "nothing was written");
        assertThat(leader.journal.entries).containsExactly("before");
    }
}
