package io.minke.raft;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.ratis.proto.RaftProtos.CommitInfoProto;
import org.apache.ratis.protocol.RaftPeer;
import org.apache.ratis.protocol.RaftPeerId;
import org.apache.ratis.protocol.exceptions.ReconfigurationInProgressException;
import org.apache.ratis.protocol.exceptions.ReconfigurationTimeoutException;
import org.apache.ratis.protocol.exceptions.TransferLeadershipException;
import org.apache.ratis.server.RaftServer.Division;
import org.apache.ratis.thirdparty.com.google.protobuf.ByteString;

/** A leader's changes to who is in its group and who leads it. */
// The barrier's outcome is of no interest.
@SuppressWarnings("FutureReturnValueIgnored")
final class Membership {
    private static final long ANSWERING_MILLIS = 3 * Appender.HEARTBEAT_MILLIS;

    /** This member leads, but can't do what was asked. */
    static final class Refusal extends IllegalStateException {
        private static final long serialVersionUID = 1;

        Refusal(String message) {
            super(message);
        }
    }

    private final String group;
    private final Division division;
    private final Requests requests;
    private final AppliedIndex applied;
    private Set<Member> pendingMembers = Set.of();
    private CompletableFuture<Void> pending = CompletableFuture.completedFuture(null);

    Membership(String group, Division division, Requests requests, AppliedIndex applied) {
        this.group = group;
        this.division = division;
        this.requests = requests;
        this.applied = applied;
    }

    static List<Member> members(Collection<RaftPeer> peers) {
        return peers.stream()
                .map(peer -> new Member(peer.getId().toString(), peer.getAddress()))
                .sorted(Comparator.comparing(Member::id))
                .toList();
    }

    static boolean areDistinct(List<Member> members) {
        return members.stream().map(Member::id).distinct().count() == members.size()
                && members.stream().map(Member::address).distinct().count() == members.size();
    }

    synchronized CompletableFuture<Void> change(List<Member> wanted) {
        if (!pending.isDone() && pendingMembers.equals(Set.copyOf(wanted))) {
            return pending.copy();
        }
        List<Member> current = members(division.getRaftConf().getCurrentPeers());
        String action = "change the members from " + current + " to " + wanted;
        long differences = Stream.concat(current.stream(), wanted.stream())
                .filter(member -> current.contains(member) != wanted.contains(member))
                .count();
        if (!areDistinct(wanted) || differences > 1) {
            return CompletableFuture.failedFuture(
                    new Refusal(cannot(action, "add or remove one at a time, and repeat no id or address")));
        }
        if (wanted.stream()
                .noneMatch(member -> member.id().equals(division.getId().toString()))) {
            return CompletableFuture.failedFuture(
                    new Refusal(cannot(action, "the leader must hand over before it is removed")));
        }
        CompletableFuture<Void> change = explained(requests.setMembers(current, wanted), action)
                .thenCompose(done -> applied.reaching(division.getRaftConf().getLogEntryIndex()));
        if (!change.isDone()) {
            pendingMembers = Set.copyOf(wanted);
            pending = change;
            // A new member that has every entry from an earlier try can prove it only by acknowledging another.
            requests.write(Entries.BARRIER);
        }
        return change.copy();
    }

    CompletableFuture<Void> handOver(List<String> memberIds) {
        String action = "hand the lead to one of " + memberIds;
        Set<ByteString> answering = division.getInfo().getRoleInfoProto().getLeaderInfo().getFollowerInfoList().stream()
                .filter(follower -> follower.getLastRpcElapsedTimeMs() < ANSWERING_MILLIS)
                .map(follower -> follower.getId().getId())
                .collect(Collectors.toSet());
        // Trying one that can't take over would only stop the writes for a while.
        Optional<RaftPeerId> successor = division.getCommitInfos().stream()
                .filter(follower -> answering.contains(follower.getServer().getId())
                        && memberIds.contains(follower.getServer().getId().toStringUtf8())
                        && follower.getCommitIndex() + 1
                                >= division.getRaftLog().getStartIndex())
                .max(Comparator.comparingLong(CommitInfoProto::getCommitIndex))
                .map(follower -> RaftPeerId.valueOf(follower.getServer().getId()));
        if (successor.isEmpty()) {
            return CompletableFuture.failedFuture(
                    new Refusal(cannot(action, "none is another member that answers and is up to date")));
        }
        return explained(requests.handOver(successor.get()), action);
    }

    /** Any other failure means that this member has lost the lead. */
    private CompletableFuture<Void> explained(CompletableFuture<?> outcome, String action) {
        return outcome.handle((reply, fault) -> {
            Throwable cause = Faults.unwrap(fault);
            if (cause instanceof ReconfigurationInProgressException) {
                throw new Refusal(cannot(action, "another change is under way"));
            } else if (cause instanceof ReconfigurationTimeoutException) {
                throw new Refusal(cannot(action, "the new member does not answer, or has not opened the group"));
            } else if (cause instanceof TransferLeadershipException) {
                throw new Refusal(cannot(action, "it did not take over in time, or the members are being changed"));
            } else if (cause != null) {
                throw new CompletionException(cause);
            }
            return null;
        });
    }

    private String cannot(String action, String reason) {
        return "the Raft group " + group + " cannot " + action + ": " + reason;
    }
}
