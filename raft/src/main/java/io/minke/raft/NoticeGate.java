package io.minke.raft;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.apache.ratis.proto.RaftProtos.InstallSnapshotRequestProto;
import org.apache.ratis.proto.RaftProtos.LogEntryProto;
import org.apache.ratis.server.RaftServer.Division;
import org.apache.ratis.util.LifeCycle;

/**
 * Stands before Ratis for a leader's notices that this member needs a snapshot. Each notice carries the leader's
 * membership, which Ratis would drop, add and store again every time, with no lock, even from a deposed leader.
 */
final class NoticeGate {
    /** The leader sends the next as soon as it has a reply, and drops its streams if that comes too soon. */
    private static final long DELAY_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

    private volatile boolean admitted;

    void pass(Division division, InstallSnapshotRequestProto notice, Consumer<InstallSnapshotRequestProto> ratis) {
        LockSupport.parkNanos(DELAY_NANOS);
        synchronized (this) {
            admitted = notice.getLeaderTerm() >= division.getInfo().getCurrentTerm() && isIdle(division);
            ratis.accept(
                    admitted && !isStored(division, notice.getLastRaftConfigurationLogEntryProto())
                            ? notice
                            : notice.toBuilder()
                                    .clearLastRaftConfigurationLogEntryProto()
                                    .build());
        }
    }

    /** Whether the notice that is passing may lead to an install. */
    boolean isAdmitted() {
        return admitted;
    }

    /** The apply thread must be neither reading the log that would go, nor still reading the last snapshot. */
    private static boolean isIdle(Division division) {
        return division.getInfo().isAlive()
                && division.getStateMachine().getLifeCycleState() == LifeCycle.State.RUNNING
                && division.getStateMachine().getLastAppliedTermIndex().getIndex()
                        >= division.getRaftLog().getLastCommittedIndex();
    }

    private static boolean isStored(Division division, LogEntryProto membership) {
        Path file = division.getRaftStorage()
                .getStorageDir()
                .getCurrentDir()
                .toPath()
                .resolve("raft-meta.conf");
        try {
            return division.getRaftConf().getLogEntryIndex() == membership.getIndex()
                    && Arrays.equals(Files.readAllBytes(file), membership.toByteArray());
        } catch (IOException notYetWritten) {
            return false;
        }
    }
}
