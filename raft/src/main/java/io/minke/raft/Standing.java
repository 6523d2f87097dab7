package io.minke.raft;

import java.nio.ByteBuffer;
import org.apache.ratis.proto.RaftProtos.RoleInfoProto;
import org.apache.ratis.server.RaftServer.Division;
import org.apache.ratis.server.protocol.TermIndex;
import org.apache.ratis.statemachine.SnapshotInfo;

/** A member's state, as it bears on an election. Only a follower has a silence: the time since it heard a leader. */
record Standing(boolean leads, long term, TermIndex lastEntry, long silentMillis) {
    static Standing of(Division division) {
        RoleInfoProto role = division.getInfo().getRoleInfoProto();
        TermIndex last = division.getRaftLog().getLastEntryTermIndex();
        if (last == null) {
            SnapshotInfo snapshot = division.getStateMachine().getLatestSnapshot();
            last = snapshot == null ? TermIndex.INITIAL_VALUE : snapshot.getTermIndex();
        }
        return new Standing(
                division.getInfo().isLeader(),
                division.getInfo().getCurrentTerm(),
                last,
                role.getFollowerInfo().getLeaderInfo().getLastRpcElapsedTimeMs());
    }

    static Standing fromBytes(byte[] bytes) {
        ByteBuffer in = ByteBuffer.wrap(bytes);
        return new Standing(in.get() != 0, in.getLong(), TermIndex.valueOf(in.getLong(), in.getLong()), in.getLong());
    }

    byte[] toBytes() {
        return ByteBuffer.allocate(1 + 4 * Long.BYTES)
                .put((byte) (leads ? 1 : 0))
                .putLong(term)
                .putLong(lastEntry.getTerm())
                .putLong(lastEntry.getIndex())
                .putLong(silentMillis)
                .array();
    }
}
