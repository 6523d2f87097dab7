package io.minke.raft;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;

/** State that is a pure function of a group's entries. Calls never overlap, but come from more than one thread. */
public interface ReplicatedMachine {
    /**
     * Applies a committed entry, on every member and again after a restart. The result goes to the proposer. To refuse
     * an entry, say so in the result: an exception stops the group on this member, whose state can't be trusted.
     */
    byte[] apply(byte[] entry);

    /** Refuses a stored entry of a newer format. It is asked of each as the group opens, before anything is written. */
    default void checkFormat(byte[] entry) throws IOException {}

    /** Writes the whole state. No entry is applied meanwhile. */
    void writeSnapshot(OutputStream out) throws IOException;

    /** Replaces the whole state, at start or when this member has fallen behind. The checksum has been verified. */
    void readSnapshot(InputStream in) throws IOException;

    /**
     * Called with true once this member leads and has applied all earlier entries, then with false when it no longer
     * does or the group stops. It may propose, but must not wait for the result.
     */
    void leadershipChanged(boolean leader);

    /** The other members of a group, as one that is catching up asks them. */
    interface Peers {
        /** The one that has sent the snapshot is first. */
        List<String> ids();

        /** Waits for what that member's machine {@linkplain #answer answers}. */
        byte[] ask(String memberId, byte[] request) throws IOException;
    }

    /**
     * Fetches, durably, whatever another member's snapshot refers to and does not hold. Only after that does this member
     * give up its log and read the snapshot; if it throws, a newer snapshot is tried. Unlike the other calls it may
     * overlap them, and it may take hours. It is interrupted if the group stops.
     *
     * <p>{@link #readSnapshot} does not follow if the entries arrive after all. {@link #writeSnapshot} is not called until
     * the machine has reached this snapshot, by one way or the other.
     */
    default void prepare(InputStream snapshot, Peers peers) throws IOException {}

    /** Answers another member, in at most {@link RaftGroup#MAX_ENTRY_BYTES}. It may overlap the other calls. */
    default byte[] answer(byte[] request) throws IOException {
        throw new IOException("this group's members answer no questions");
    }

    /** Asked after each entry. If true, a snapshot is taken soon, however little has been logged. */
    default boolean wantsSnapshot() {
        return false;
    }

    /** Follows {@link #writeSnapshot} with no entry between, once no restart could go back to an older snapshot. */
    default void snapshotIsDurable() {}
}
