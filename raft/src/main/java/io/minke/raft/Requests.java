package io.minke.raft;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.ratis.protocol.ClientId;
import org.apache.ratis.protocol.GroupManagementRequest;
import org.apache.ratis.protocol.Message;
import org.apache.ratis.protocol.RaftClientReply;
import org.apache.ratis.protocol.RaftClientRequest;
import org.apache.ratis.protocol.RaftGroupId;
import org.apache.ratis.protocol.RaftPeer;
import org.apache.ratis.protocol.RaftPeerId;
import org.apache.ratis.protocol.SetConfigurationRequest;
import org.apache.ratis.protocol.SnapshotManagementRequest;
import org.apache.ratis.protocol.TransferLeadershipRequest;

/** A group's requests to the Ratis server in this process. Each fails if Ratis's reply is not a success. */
final class Requests {
    private static final long SNAPSHOT_TIMEOUT_MILLIS = 60_000;

    /** Proposals are refused meanwhile. */
    private static final long HAND_OVER_MILLIS = 3000;

    private interface Call {
        CompletableFuture<RaftClientReply> send(long callId) throws IOException;
    }

    private final org.apache.ratis.server.RaftServer ratis;
    private final RaftGroupId group;
    private final ClientId client = ClientId.randomId();
    private final AtomicLong callIds = new AtomicLong();

    Requests(org.apache.ratis.server.RaftServer ratis, RaftGroupId group) {
        this.ratis = ratis;
        this.group = group;
    }

    RaftPeerId self() {
        return ratis.getId();
    }

    /** Returns once the entry has its place in the log. */
    CompletableFuture<RaftClientReply> write(Message message) {
        return send(callId -> ratis.submitClientRequestAsync(RaftClientRequest.newBuilder()
                .setClientId(client)
                .setServerId(self())
                .setGroupId(group)
                .setCallId(callId)
                .setMessage(message)
                .setType(RaftClientRequest.writeRequestType())
                .build()));
    }

    CompletableFuture<RaftClientReply> takeSnapshot() {
        return send(callId -> ratis.snapshotManagementAsync(
                SnapshotManagementRequest.newCreate(client, self(), group, callId, SNAPSHOT_TIMEOUT_MILLIS, 1)));
    }

    CompletableFuture<RaftClientReply> setMembers(List<Member> current, List<Member> wanted) {
        SetConfigurationRequest.Arguments change = SetConfigurationRequest.Arguments.newBuilder()
                .setMode(SetConfigurationRequest.Mode.COMPARE_AND_SET)
                .setServersInCurrentConf(peers(current))
                .setServersInNewConf(peers(wanted))
                .build();
        return send(callId ->
                ratis.setConfigurationAsync(new SetConfigurationRequest(client, self(), group, callId, change)));
    }

    CompletableFuture<RaftClientReply> handOver(RaftPeerId successor) {
        return send(callId -> ratis.transferLeadershipAsync(
                new TransferLeadershipRequest(client, self(), group, callId, successor, HAND_OVER_MILLIS)));
    }

    /** Creates the group or recovers it. With no members it waits to be added. */
    CompletableFuture<RaftClientReply> add(List<Member> members) {
        return send(callId -> ratis.groupManagementAsync(GroupManagementRequest.newAdd(
                client, self(), callId, org.apache.ratis.protocol.RaftGroup.valueOf(group, peers(members)), false)));
    }

    /** Keeps the files. */
    CompletableFuture<RaftClientReply> remove() {
        return send(callId -> ratis.groupManagementAsync(
                GroupManagementRequest.newRemove(client, self(), callId, group, false, false)));
    }

    private CompletableFuture<RaftClientReply> send(Call call) {
        try {
            return call.send(callIds.incrementAndGet()).thenApply(reply -> {
                if (!reply.isSuccess()) {
                    throw new CompletionException(reply.getException());
                }
                return reply;
            });
        } catch (IOException failure) {
            return CompletableFuture.failedFuture(failure);
        }
    }

    private static List<RaftPeer> peers(List<Member> members) {
        return members.stream()
                .map(member -> RaftPeer.newBuilder()
                        .setId(member.id())
                        .setAddress(member.address())
                        .build())
                .toList();
    }
}
