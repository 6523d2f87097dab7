package io.minke.raft;

import static io.minke.raft.Journal.write;
import static io.minke.raft.Waiting.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MembershipTest extends GroupFixture {
    private static List<Member> members(Node... nodes) {
        return Stream.of(nodes)
                .map(node -> node.server.member())
                .sorted(Comparator.comparing(Member::id))
                .toList();
    }

    private Node waiting(String id, int port, Journal journal) throws IOException {
        Node node = listen(id, port);
        node.open(journal);
        return node;
    }

    @Test
    void aGroupGrowsFromOneToThreeAndRemembersIt() throws IOException {
        found("a");
        Node a = leader();
        write(a.group, "alone");
        Node b = waiting("b", 0, new Journal());
        Node c = waiting("c", 0, new Journal());
        assertThat(b.group.members()).isEmpty();

        a.group.changeMembers(members(a, b)).join();
        assertThat(a.group.members()).isEqualTo(members(a, b));
        writeUntilPurged(a);
        a.group.changeMembers(members(a, b, c)).join();
        await().until(() -> nodes.stream().allMatch(node -> node.group.members().equals(members(a, b, c))));
        List<String> written = List.copyOf(a.journal.entries);

        nodes.forEach(node -> node.server.close());
        a.restart();
        assertThat(a.group.members()).isEqualTo(members(a, b, c));
        assertThat(a.group.isLeader()).isFalse();
        a.server.close();
        b.restart();
        c.restart();
        assertThat(c.group.members()).isEqualTo(members(a, b, c));
        assertThat(leader().journal.entries).isEqualTo(written);
    }

    @Test
    void aDeadMemberIsReplacedByANewOneAtItsAddress() throws IOException {
        found("a", "b", "c");
        Node leader = leader();
        Node dead = followersOf(leader).get(0);
        Node kept = followersOf(leader).get(1);
        write(leader.group, "before");
        dead.server.close();
        Node fresh = waiting("d", dead.port, new Journal());
        writeUntilPurged(leader);

        leader.group.changeMembers(members(leader, kept)).join();
        assertThat(leader.group.members()).isEqualTo(members(leader, kept));
        assertThat(fresh.group.leader())
                .as("it took nothing meant for the dead one")
                .isEmpty();
        leader.group.changeMembers(members(leader, kept, fresh)).join();
        kept.server.close();

        write(leader.group, "after");
        await().until(() -> fresh.journal.entries.equals(leader.journal.entries));
    }

    @Test
    void anAdditionWaitsForALongCatchUpAndKeepsItsProgressAcrossALeader() throws Exception {
        found("a", "b");
        Node first = leader();
        Node second = followersOf(first).get(0);
        writeUntilPurged(first);
        CountDownLatch release = new CountDownLatch(1);
        AtomicInteger preparations = new AtomicInteger();
        Journal slow = new Journal();
        slow.preparation = (snapshot, peers) -> {
            preparations.incrementAndGet();
            release.await();
        };
        Node c = waiting("c", 0, slow);
        List<Member> all = members(first, second, c);

        CompletableFuture<Void> adding = first.group.changeMembers(all);
        // Longer than Ratis gives a member that is silent.
        assertThatThrownBy(() -> adding.get(7, TimeUnit.SECONDS)).isInstanceOf(TimeoutException.class);
        assertThat(first.group.members()).isEqualTo(members(first, second));
        assertThat(c.group.members()).isEmpty();
        assertThatThrownBy(first.group.changeMembers(members(first))::join).hasMessageContaining("under way");
        write(first.group, "meanwhile");
        first.restart();
        assertThat(adding).isCompletedExceptionally();

        CompletableFuture<Void> again = leader().group.changeMembers(all);
        release.countDown();
        again.join();
        await().until(() -> slow.entries.contains("meanwhile"));
        assertThat(preparations).hasValue(1);
    }

    @Test
    void aSilentMemberIsNotAddedEvenWhileTheLeaderIsBusy() throws IOException {
        found("a");
        Node a = leader();
        Node b = listen("b", 0);

        CompletableFuture<Void> adding = a.group.changeMembers(members(a, b));
        await().until(() -> write(a.group, "busy") > 0 && adding.isDone());

        assertThatThrownBy(adding::join).hasMessageContaining("has not opened the group");
        b.open(new Journal());
        a.group.changeMembers(members(a, b)).join();
        await().until(() -> b.journal.entries.equals(a.journal.entries));
    }

    @Test
    void aLiveMemberThatIsRemovedStopsAndDisturbsNobody() throws IOException {
        found("a", "b", "c");
        Node leader = leader();
        List<Node> followers = followersOf(leader);

        leader.group.changeMembers(members(leader, followers.get(0))).join();

        assertThatThrownBy(followers.get(1).group.stopped()::join).hasMessageContaining("no longer a member");
        assertThat(write(leader.group, "after")).isEqualTo(1);
        assertThat(leader.journal.leadership).containsExactly(true);
    }

    @Test
    void foundersElectALeaderAfterTheirFirstTriesHaveFailed() throws Exception {
        Node a = listen("a", 0);
        Node b = listen("b", 0);
        nameFounders();
        a.open(new Journal());
        // With no vote from b, each try fails.
        await().during(Duration.ofMillis(600)).until(() -> a.group.leader().isEmpty());
        b.open(new Journal());

        assertThat(write(leader().group, "first")).isEqualTo(1);
    }

    @Test
    void unsafeChangesAreRefused() throws IOException {
        found("a", "b");
        Node leader = leader();
        Node follower = followersOf(leader).get(0);
        Member twin = new Member("c", follower.server.member().address());

        assertThatThrownBy(follower.group.changeMembers(members(follower))::join)
                .hasCauseInstanceOf(NotLeaderException.class);
        assertThatThrownBy(leader.group.changeMembers(members(follower))::join).hasMessageContaining("must hand over");
        assertThatThrownBy(leader.group.changeMembers(List.of(leader.server.member(), twin))::join)
                .hasMessageContaining("one at a time");
        leader.group.changeMembers(members(leader, follower)).join();
        assertThat(leader.group.members()).isEqualTo(members(leader, follower));
    }
}
