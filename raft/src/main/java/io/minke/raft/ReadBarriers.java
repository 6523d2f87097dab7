package io.minke.raft;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.apache.ratis.client.RaftClient;
import org.apache.ratis.protocol.RaftClientReply;
import org.apache.ratis.protocol.RaftPeer;
import org.apache.ratis.protocol.RaftPeerId;
import org.apache.ratis.retry.RetryPolicies;
import org.apache.ratis.server.RaftServer.Division;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Linearizable reads, by committing an empty entry and waiting until it is applied here. Ratis's read index is not used:
 * it skips the round of heartbeats once a commit index has been confirmed, so an idle leader that was paused or cut
 * off would answer from stale state. One thread runs the rounds, and all who ask during one share the next.
 */
final class ReadBarriers implements AutoCloseable {
    private final Division division;
    private final AppliedIndex applied;
    private final Supplier<CompletableFuture<RaftClientReply>> commitLocally;
    private final ExecutorService rounds;
    private @Nullable CompletableFuture<Long> nextRound;
    private @Nullable RaftClient client;
    private @Nullable RaftPeerId clientTarget;

    ReadBarriers(
            Division division,
            AppliedIndex applied,
            Supplier<CompletableFuture<RaftClientReply>> commitLocally,
            ThreadFactory threads) {
        this.division = division;
        this.applied = applied;
        this.commitLocally = commitLocally;
        this.rounds = Executors.newSingleThreadExecutor(threads);
    }

    synchronized CompletableFuture<Void> request() {
        if (division.getRaftConf().getCurrentPeers().size() == 1
                && division.getInfo().isLeaderReady()) {
            return applied.reaching(division.getRaftLog().getLastCommittedIndex());
        }
        if (nextRound == null) {
            nextRound = CompletableFuture.supplyAsync(this::runRound, rounds);
        }
        return nextRound.thenCompose(applied::reaching);
    }

    private long runRound() {
        synchronized (this) {
            nextRound = null;
        }
        try {
            RaftPeerId leader = division.getInfo().getLeaderId();
            if (leader == null) {
                throw new IOException("no majority has answered");
            }
            if (leader.equals(division.getId())) {
                return indexOf(commitLocally
                        .get()
                        .orTimeout(RaftGroup.TIMEOUT_SECONDS, TimeUnit.SECONDS)
                        .join());
            }
            RaftClient leaderClient = clientOf(leader);
            long index = indexOf(leaderClient.io().send(Entries.BARRIER));
            if (applied.get() < index) {
                // News of a commit travels with the next entry, or else half a second later with a heartbeat.
                leaderClient.io().send(Entries.BARRIER);
            }
            return index;
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private static long indexOf(RaftClientReply reply) throws IOException {
        if (!reply.isSuccess()) {
            throw new IOException("the leader has changed");
        }
        return reply.getLogIndex();
    }

    private RaftClient clientOf(RaftPeerId leader) {
        if (client == null || !leader.equals(clientTarget)) {
            closeClient();
            RaftPeer peer = division.getRaftConf().getPeer(leader);
            client = RaftClient.newBuilder()
                    .setProperties(division.getRaftServer().getProperties())
                    .setRaftGroup(org.apache.ratis.protocol.RaftGroup.valueOf(
                            division.getMemberId().getGroupId(), peer))
                    .setLeaderId(leader)
                    .setRetryPolicy(RetryPolicies.noRetry())
                    .build();
            clientTarget = leader;
        }
        return client;
    }

    private void closeClient() {
        try {
            if (client != null) {
                client.close();
            }
        } catch (IOException failure) {
            LoggerFactory.getLogger(ReadBarriers.class)
                    .warn("cannot close the connection to {}: {}", clientTarget, Faults.reason(failure));
        }
        client = null;
    }

    @Override
    public void close() {
        rounds.execute(this::closeClient);
        rounds.shutdown();
    }
}
