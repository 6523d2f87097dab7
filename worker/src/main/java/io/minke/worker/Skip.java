package io.minke.worker;

import io.minke.proto.BadRow;

/** An entry of the region's order log. It comes just before the step that holds the row. */
public record Skip(BadRow row) implements Message {}
