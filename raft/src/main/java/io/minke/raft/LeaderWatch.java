package io.minke.raft;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.apache.ratis.proto.RaftProtos.RaftRpcRequestProto;
import org.apache.ratis.proto.RaftProtos.RequestVoteRequestProto;
import org.apache.ratis.proto.RaftProtos.StartLeaderElectionRequestProto;
import org.apache.ratis.protocol.RaftPeerId;
import org.apache.ratis.server.RaftServer.Division;
import org.apache.ratis.server.RaftServerRpc;
import org.apache.ratis.server.protocol.TermIndex;
import org.apache.ratis.thirdparty.io.grpc.Status;
import org.apache.ratis.thirdparty.io.grpc.StatusRuntimeException;
import org.apache.ratis.util.ProtoUtils;
import org.slf4j.LoggerFactory;

/**
 * Starts an election as soon as the leader is known to be gone. Ratis's timer can take twice its timeout to notice, and
 * can pick a member that must lose. Here a follower that misses a heartbeat, or knows no leader, asks the others. If the leader does not
 * claim the lead and a majority misses it too, the one with the longest log stands, alone. An election is always safe,
 * so a mistake here costs only time, and Ratis's timer remains for whatever this misses.
 */
final class LeaderWatch {
    private static final long TICK_MILLIS = 100;
    private static final long LEADERLESS_TICK_MILLIS = 300;
    private static final long ASK_MILLIS = 400;

    /** Enough if the leader's process is dead or has restarted. */
    private static final long MISSED_MILLIS = Appender.HEARTBEAT_MILLIS + 100;

    /** Needed if the leader gives no sign at all, since it may only be busy. */
    private static final long SILENT_MILLIS = 1500;

    /** No member can have this id. */
    private static final RaftPeerId NOBODY = RaftPeerId.valueOf("-");

    private final Division division;
    private final GroupPeers peers;
    private final Thread thread;

    LeaderWatch(String group, Division division, GroupPeers peers) {
        this.division = division;
        this.peers = peers;
        thread = Threads.named(group, "watch").newThread(this::run);
    }

    void start() {
        thread.start();
    }

    private void run() {
        try {
            while (division.getInfo().isAlive()) {
                Thread.sleep(division.getInfo().getLeaderId() == null ? LEADERLESS_TICK_MILLIS : TICK_MILLIS);
                try {
                    look();
                } catch (IOException | RuntimeException failure) {
                    LoggerFactory.getLogger(LeaderWatch.class).debug("no early election", failure);
                }
            }
        } catch (InterruptedException failure) {
            Thread.currentThread().interrupt();
        }
    }

    private void look() throws IOException {
        if (!division.getInfo().isAlive()
                || division.getInfo().isLeader()
                || division.getRaftConf().getPeer(division.getId()) == null) {
            return;
        }
        RaftPeerId leader = division.getInfo().getLeaderId();
        Standing own = Standing.of(division);
        if (leader != null && own.silentMillis() < MISSED_MILLIS) {
            return;
        }
        Map<String, CompletableFuture<Standing>> asked = new HashMap<>();
        for (String id : peers.otherIds()) {
            asked.put(
                    id,
                    peers.ask(id, Question.STANDING, new byte[0], ASK_MILLIS).thenApply(Standing::fromBytes));
        }
        Map<String, Standing> answers = new HashMap<>();
        long neededSilence = MISSED_MILLIS;
        for (Map.Entry<String, CompletableFuture<Standing>> answer : asked.entrySet()) {
            try {
                answers.put(answer.getKey(), answer.getValue().join());
            } catch (CompletionException failure) {
                boolean mayLead = leader == null || leader.toString().equals(answer.getKey());
                if (mayLead && !(failure.getCause() instanceof PeerCalls.AbsentException)) {
                    neededSilence = SILENT_MILLIS;
                }
            }
        }
        if (answers.values().stream().anyMatch(Standing::leads)) {
            return;
        }
        answers.keySet().forEach(this::mendConnection);
        if (shouldStand(own, answers, neededSilence)) {
            stand(leader == null ? division.getId() : leader, own);
        }
    }

    private boolean shouldStand(Standing own, Map<String, Standing> others, long neededSilence) {
        int supporters = 1;
        for (Map.Entry<String, Standing> other : others.entrySet()) {
            Standing standing = other.getValue();
            if (standing.term() > own.term()) {
                return false;
            }
            if (standing.silentMillis() >= neededSilence) {
                supporters++;
            }
            int lead = standing.lastEntry().compareTo(own.lastEntry());
            if (lead > 0
                    || (lead == 0 && other.getKey().compareTo(division.getId().toString()) < 0)) {
                return false;
            }
        }
        return own.silentMillis() >= neededSilence
                && 2 * supporters > peers.otherIds().size() + 1;
    }

    /** By the message with which a leader hands over, which skips the wait for its lease to end. */
    private void stand(RaftPeerId leader, Standing own) throws IOException {
        Standing now = Standing.of(division);
        TermIndex last = own.lastEntry();
        if (now.term() == own.term() && now.silentMillis() >= own.silentMillis()) {
            division.getRaftServer()
                    .startLeaderElection(StartLeaderElectionRequestProto.newBuilder()
                            .setServerRequest(envelope(leader, division.getId()))
                            // Ratis writes an empty log as (0, 0) here.
                            .setLeaderLastEntry(TermIndex.valueOf(last.getTerm(), Math.max(last.getIndex(), 0))
                                    .toProto())
                            .build());
        }
    }

    /**
     * Ratis's connection to a member that was once away fails every request for a vote until a back-off of up to two
     * minutes ends. The test is a pre-vote for a stranger. One that was granted would put off the next election.
     */
    private void mendConnection(String liveMemberId) {
        RaftPeerId member = RaftPeerId.valueOf(liveMemberId);
        RaftServerRpc connections = division.getRaftServer().getServerRpc();
        try {
            connections.requestVote(RequestVoteRequestProto.newBuilder()
                    .setServerRequest(envelope(NOBODY, member))
                    .setPreVote(true)
                    .setCandidateLastEntry(TermIndex.INITIAL_VALUE.toProto())
                    .build());
        } catch (IOException | StatusRuntimeException failure) {
            if (Status.fromThrowable(failure).getCode() == Status.Code.UNAVAILABLE) {
                connections.handleException(member, failure, true);
            }
        }
    }

    private RaftRpcRequestProto.Builder envelope(RaftPeerId from, RaftPeerId to) {
        return RaftRpcRequestProto.newBuilder()
                .setRequestorId(from.toByteString())
                .setReplyId(to.toByteString())
                .setRaftGroupId(ProtoUtils.toRaftGroupIdProtoBuilder(
                        division.getMemberId().getGroupId()));
    }
}
