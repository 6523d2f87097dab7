package io.minke.worker;

import io.minke.proto.BadRow;

/**
 * The last message of a channel: a task before it has failed. It travels behind the rows, so every step before the
 * failure still reaches its table.
 */
record Failure(String reason, BadRow row) implements Message {}
