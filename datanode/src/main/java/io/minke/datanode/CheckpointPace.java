package io.minke.datanode;

/**
 * A region takes a checkpoint once a restart would replay this many bytes of rows, or this many steps.
 *
 * @param rest how many times as long as one took it waits before the next, so that saving stays a share of the work
 */
public record CheckpointPace(long bytes, long steps, int rest) {
    public static final CheckpointPace DEFAULT = new CheckpointPace(8 << 20, 5_000, 4);

    /** Replaying a step costs about as much as this many bytes of rows, however few it has. */
    private static final long BYTES_PER_STEP = 4096;

    public CheckpointPace(long bytes, long steps) {
        this(bytes, steps, 0);
    }

    /** A large state waits longer: replaying a quarter of its size costs about as much as loading it. */
    boolean isDue(long replayBytes, long replaySteps, long lastCheckpointBytes) {
        return (replayBytes >= bytes || replaySteps >= steps)
                && replayBytes + replaySteps * BYTES_PER_STEP >= lastCheckpointBytes / 4;
    }
}
