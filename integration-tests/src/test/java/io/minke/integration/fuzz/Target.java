package io.minke.integration.fuzz;

import java.io.IOException;
import java.util.List;

/** A reader of bytes that may be anything. */
interface Target {
    /** Valid inputs, from which mutations start. */
    List<byte[]> samples() throws IOException;

    /** Returns whether the input was taken, and not refused as documented. Anything that it throws is a fault. */
    boolean takes(byte[] input) throws IOException;

    static Target named(String name) {
        return switch (name) {
            case "parser" -> new ParserTarget();
            case "batch" -> new BatchTarget();
            case "log" -> new LogTarget();
            case "snapshot" -> new SnapshotTarget();
            case "ddb" -> new DdbTarget();
            default -> throw new IllegalArgumentException("the targets are parser, batch, log, snapshot and ddb");
        };
    }
}
