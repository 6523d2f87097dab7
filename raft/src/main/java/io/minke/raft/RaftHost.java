package io.minke.raft;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** A process's place in its Raft groups. */
public interface RaftHost extends AutoCloseable {
    /** Starts a host once its id is known. */
    @FunctionalInterface
    interface Starter {
        /** Fails with a message for the user. */
        RaftHost start(String memberId, Path directory) throws IOException;
    }

    /** Its id, and the address at which it listens. */
    Member member();

    /**
     * Creates a group or recovers it. On return the machine has read the snapshot, and the log behind it is applied once
     * there is a leader. A group that has {@linkplain RaftGroup#stopped stopped} for a fault may be opened again.
     *
     * @param founders the members that the group was created with, the same at every start. A host that is not among
     *     them waits, with no vote, until the leader adds it.
     * @param snapshotBytes the bytes of entries between snapshots, or the size of the last snapshot if that is more
     * @throws IOException with a message for the user
     */
    RaftGroup open(String groupName, List<Member> founders, ReplicatedMachine machine, long snapshotBytes)
            throws IOException;

    @Override
    void close();
}
