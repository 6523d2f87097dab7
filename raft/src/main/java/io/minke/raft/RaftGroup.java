package io.minke.raft;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** One member's handle on a replicated log and the machine that it drives. */
public interface RaftGroup {
    /** The largest entry. A larger one would make Ratis depose each leader in turn. */
    int MAX_ENTRY_BYTES = 4_000_000;

    /** The longest that a proposal or a barrier waits. */
    int TIMEOUT_SECONDS = 10;

    /**
     * Appends an entry, and completes with the local machine's result once it is committed and applied. Entries are
     * logged in the order of the calls, if those do not overlap, but a later one can be accepted after an earlier one
     * failed. The array is kept, not copied, and must never be changed afterwards.
     *
     * <p>Fails with {@link NotLeaderException}; with {@link IllegalArgumentException} above {@link #MAX_ENTRY_BYTES};
     * or with {@link RejectedExecutionException} while 4,096 entries or 64 MB wait. The last two write nothing.
     */
    CompletableFuture<byte[]> propose(byte[] entry);

    /**
     * Completes, on a leader or a follower, once the local machine has applied all that was committed before the call;
     * or fails with {@link NotLeaderException}. With several members it costs a commit, which concurrent calls share.
     */
    CompletableFuture<Void> readBarrier();

    /** Whether this member leads and has applied all earlier entries. A deposed leader may not know yet. */
    boolean isLeader();

    /** The id of the leader, as far as this member knows. */
    Optional<String> leader();

    /**
     * Completes when the server closes, or fails with the reason if a fault of the disk or machine stops the group, or
     * this member finds that it has been removed.
     */
    CompletableFuture<Void> stopped();

    /** The members of the last change that this member knows to be committed, by id. None until it has been added. */
    List<Member> members();

    /** On the leader: how many committed entries each member that it has heard from is behind, by id. It is only shown. */
    default Map<String, Long> entriesBehind() {
        return Map.of();
    }

    /**
     * On the leader, adds or removes one member. A new one must have opened the group, and counts only once it has caught
     * up, which may take any time: the result waits for as long as the new member answers. If this fails, it is safe to
     * call again, and what has been copied is kept. It fails with {@link NotLeaderException}, or with {@link
     * IllegalStateException} if the new member is silent, another change is under way, more than one member differs or
     * the leader itself would go.
     */
    CompletableFuture<Void> changeMembers(List<Member> wanted);

    /**
     * On the leader, passes the lead to the most up-to-date of these members, and refuses proposals meanwhile. Fails with
     * {@link IllegalStateException} if none takes it, or while the members are being changed.
     */
    CompletableFuture<Void> handOver(List<String> memberIds);

    /**
     * What another member's machine {@linkplain ReplicatedMachine#answer answers}, within {@link #TIMEOUT_SECONDS}, or an
     * {@link java.io.IOException}. It needs no leader, and completes on a thread of the network, so a machine may wait
     * for it.
     */
    CompletableFuture<byte[]> ask(String memberId, byte[] request);
}
