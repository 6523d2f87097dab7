package io.minke.datanode;

/** A node's part in one Raft group: whether it takes part at all, and whether it serves the group. */
public record GroupFigures(int group, boolean open, boolean leading) {}
