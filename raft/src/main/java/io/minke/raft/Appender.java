package io.minke.raft;

import org.apache.ratis.client.impl.ClientProtoUtils;
import org.apache.ratis.conf.Parameters;
import org.apache.ratis.grpc.GrpcFactory;
import org.apache.ratis.grpc.server.GrpcLogAppender;
import org.apache.ratis.proto.RaftProtos.AppendEntriesRequestProto;
import org.apache.ratis.proto.RaftProtos.InstallSnapshotRequestProto;
import org.apache.ratis.proto.RaftProtos.InstallSnapshotRequestProto.NotificationProto;
import org.apache.ratis.rpc.RpcFactory;
import org.apache.ratis.rpc.RpcType;
import org.apache.ratis.server.RaftConfiguration;
import org.apache.ratis.server.RaftServer.Division;
import org.apache.ratis.server.leader.FollowerInfo;
import org.apache.ratis.server.leader.LeaderState;
import org.apache.ratis.server.leader.LogAppender;
import org.apache.ratis.server.protocol.TermIndex;
import org.apache.ratis.server.raftlog.LogProtoUtils;
import org.apache.ratis.server.raftlog.RaftLogBase;
import org.apache.ratis.server.raftlog.RaftLogIOException;
import org.apache.ratis.statemachine.SnapshotInfo;
import org.apache.ratis.util.AutoCloseableLock;
import org.jspecify.annotations.Nullable;

/** The leader's thread for one follower: Ratis's own, made fit for a catch-up that takes hours. */
final class Appender extends GrpcLogAppender {
    static final long HEARTBEAT_MILLIS = 400;
    private static final int NOTICES_PER_PROBE = 60;

    /** Ratis's gRPC transport with this appender. Ratis creates it from its name. */
    static final class Transport implements RpcType {
        @Override
        public String name() {
            return Transport.class.getName();
        }

        @Override
        public RpcFactory newFactory(Parameters parameters) {
            return new GrpcFactory(parameters) {
                @Override
                public LogAppender newLogAppender(Division division, LeaderState leader, FollowerInfo follower) {
                    return new Appender(division, leader, follower);
                }
            };
        }
    }

    private final long term;
    private long notices;

    private Appender(Division division, LeaderState leader, FollowerInfo follower) {
        super(division, leader, follower);
        term = division.getInfo().getCurrentTerm();
        // A new member needs a snapshot only if it is behind the log, like any other.
        follower.setAttemptedToInstallSnapshot();
    }

    /** Ratis would beat only twice in an election timeout, which leaves little slack and makes a silence slow to tell. */
    @Override
    public long getHeartbeatWaitTimeMs() {
        long untilDue =
                HEARTBEAT_MILLIS - getFollower().getLastRpcResponseTime().elapsedTimeMs();
        long untilAllowed =
                HEARTBEAT_MILLIS / 2 - getFollower().getLastHeartbeatSendTime().elapsedTimeMs();
        return Math.min(super.getHeartbeatWaitTimeMs(), Math.max(untilDue, untilAllowed));
    }

    /** Called before each send. The notice has the snapshot's term, and the index that follows it. */
    @Override
    public @Nullable TermIndex shouldNotifyToInstallSnapshot() {
        if (isJoining()) {
            // Has the leader review the change. A busy one would never notice that the new member had died.
            getLeaderState().onFollowerSuccessAppendEntries(getFollower());
        }
        SnapshotInfo snapshot = shouldInstallSnapshot();
        if (snapshot == null) {
            return null;
        }
        if (notices++ % NOTICES_PER_PROBE == 0) {
            // The leader's idea of a follower's log can be far too low, and only an append corrects it.
            getFollower().setNextIndex(snapshot.getIndex() + 1);
            return null;
        }
        // Ratis's choice, the start of the log, lets a follower stop at an entry whose term the leader has purged.
        return TermIndex.valueOf(snapshot.getTerm(), snapshot.getIndex() + 1);
    }

    /** Ratis's own waits for a lock that a leader holds as it steps down, and then claims its successor's term. */
    @Override
    public InstallSnapshotRequestProto newInstallSnapshotNotificationRequest(TermIndex next) {
        RaftConfiguration members = getServer().getRaftConf();
        return InstallSnapshotRequestProto.newBuilder()
                .setServerRequest(ClientProtoUtils.toRaftRpcRequestProtoBuilder(
                        getServer().getMemberId(), getFollowerId()))
                .setLeaderTerm(term)
                .setNotification(NotificationProto.newBuilder().setFirstAvailableTermIndex(next.toProto()))
                .setLastRaftConfigurationLogEntryProto(
                        LogProtoUtils.toLogEntryProto(members, null, members.getLogEntryIndex()))
                .build();
    }

    @Override
    public @Nullable AppendEntriesRequestProto newAppendEntriesRequest(long callId, boolean heartbeat)
            throws RaftLogIOException {
        // A purge halfway would end this thread, and Ratis would then admit a new member and send it nothing.
        try (AutoCloseableLock ignored = isJoining() ? ((RaftLogBase) getRaftLog()).readLock() : null) {
            return super.newAppendEntriesRequest(callId, heartbeat);
        }
    }

    private boolean isJoining() {
        return getLeaderState().isFollowerBootstrapping(getFollower());
    }
}
