package io.minke.raft;

import java.util.Collection;
import java.util.List;
import org.apache.ratis.proto.RaftProtos.RaftConfigurationProto;
import org.apache.ratis.protocol.RaftPeer;
import org.apache.ratis.server.RaftConfiguration;
import org.apache.ratis.server.RaftServer.Division;
import org.apache.ratis.util.ProtoUtils;

/** The last membership known to be committed. Ratis itself goes by the last in its log. */
final class CommittedMembers {
    private long index;
    private volatile List<Member> members = List.of();

    /** Before Ratis reads its log, when it has only the founders or what it stored as it applied a change. */
    synchronized void start(Division division) {
        RaftConfiguration stored = division.getRaftConf();
        index = stored.getLogEntryIndex();
        set(division, stored.getPreviousPeers(), stored.getCurrentPeers());
    }

    /** Also called for a change that is replayed after a restart, and for one that a leader has only reported. */
    synchronized void onChange(Division division, long changeIndex, RaftConfigurationProto change) {
        if (changeIndex <= division.getRaftLog().getLastCommittedIndex()
                && changeIndex >= Math.min(index, division.getRaftConf().getLogEntryIndex())) {
            index = changeIndex;
            set(
                    division,
                    ProtoUtils.toRaftPeers(change.getOldPeersList()),
                    ProtoUtils.toRaftPeers(change.getPeersList()));
        }
    }

    /** A change takes two entries, and the first has the old members too. */
    private void set(Division division, Collection<RaftPeer> old, Collection<RaftPeer> latest) {
        Collection<RaftPeer> peers = old.isEmpty() ? latest : old;
        boolean added = peers.stream().anyMatch(peer -> peer.getId().equals(division.getId()));
        members = added ? Membership.members(peers) : List.of();
    }

    List<Member> get() {
        return members;
    }
}
