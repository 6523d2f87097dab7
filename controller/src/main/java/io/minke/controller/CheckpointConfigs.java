package io.minke.controller;

import io.minke.columnar.DataException;
import io.minke.proto.CheckpointConfig;

/** The defaults and the ranges of a graph's checkpoint settings. */
final class CheckpointConfigs {
    private static final long SECOND = 1000;
    private static final long MINUTE = 60 * SECOND;
    private static final long HOUR = 60 * MINUTE;
    private static final long YEAR = 365 * 24 * HOUR;
    private static final long MANY = 102_400;

    static final CheckpointConfig DEFAULT = CheckpointConfig.newBuilder()
            .setEnable(true)
            .setIntervalMillis(HOUR)
            .setTimeoutMillis(10 * MINUTE)
            .setAlignedTimeoutMillis(10 * MINUTE)
            .setMinIntervalMillis(0)
            .setConsecutiveFailures(3)
            .setMaxConcurrent(1)
            .setMaxRetained(2)
            .build();

    private CheckpointConfigs() {}

    static CheckpointConfig changed(CheckpointConfig present, CheckpointConfig changes) {
        CheckpointConfig config = present.toBuilder().mergeFrom(changes).build();
        check("interval", config.getIntervalMillis(), 10 * SECOND, YEAR, " ms");
        check("timeout", config.getTimeoutMillis(), SECOND, HOUR, " ms");
        check("alignedTimeout", config.getAlignedTimeoutMillis(), 100, HOUR, " ms");
        check("minIntervalBetweenCkpt", config.getMinIntervalMillis(), 0, YEAR, " ms");
        check("consecutiveFailures", config.getConsecutiveFailures(), 0, MANY, "");
        check("maxConcurrentCheckpoints", config.getMaxConcurrent(), 1, MANY, "");
        check("maxRetainedCheckpoints", config.getMaxRetained(), 1, 1024, "");
        return config;
    }

    private static void check(String name, long value, long least, long most, String unit) {
        if (value < least || value > most) {
            throw new DataException("the checkpoint setting " + name + " is " + value + ", and must be from " + least
                    + " to " + most + unit);
        }
    }
}
