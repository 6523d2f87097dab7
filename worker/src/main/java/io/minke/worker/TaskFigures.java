package io.minke.worker;

/**
 * What a task has done since its graph was last deployed.
 *
 * @param lagRows the rows of the region's input that it has yet to read; for a later task, those that followed the last
 *     fragment that it took, when that was read
 * @param busyNanos the time spent on its fragments
 * @param blockedNanos the time spent waiting for a later task or a table to have room
 */
public record TaskFigures(
        String graph,
        int task,
        long inputRows,
        long lagRows,
        long fragments,
        long busyNanos,
        long blockedNanos,
        long stateBytes,
        long lateRows) {}
