package io.minke.worker;

/** Comes between two steps. Each task saves its state, as its part of this checkpoint. */
public record Barrier(long checkpoint) implements Message {}
