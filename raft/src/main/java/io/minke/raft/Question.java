package io.minke.raft;

/** What one member asks of another, outside the log. The names travel between members. */
enum Question {
    /** For {@link ReplicatedMachine#answer}. */
    MACHINE,
    /** What it knows of the leader, and how long its log is. */
    STANDING,
    /** The name of its newest snapshot. */
    SNAPSHOT_NAME,
    /** Part of a snapshot, by name and offset. */
    SNAPSHOT_BYTES,
    /** That it take a new snapshot, because its last one arrived damaged. */
    NEW_SNAPSHOT
}
