package io.minke.worker;

/**
 * The first message of every channel: the region goes on after this many steps of its input.
 *
 * @param checkpoint the one that holds each task's state for that point
 */
public record Resume(long steps, long checkpoint) implements Message {
    /** The tasks start with no state. */
    public static final long NO_CHECKPOINT = 0;
}
