package io.minke.worker;

import io.minke.proto.GraphRecord;

/** A worker's way to the tables of its own node. */
@FunctionalInterface
public interface TableReaders {
    /** For a node that holds no tables. The planner gives it no task that reads one. */
    TableReaders NONE = (graph, region, wake) -> {
        throw new IllegalStateException("this node holds no tables");
    };

    /**
     * Reads a region's input from where the region should resume, and runs {@code wake} whenever there may be more. A
     * {@link DataException}, here or from the inlet, fails the graph with its message. An UNAVAILABLE status has it deployed again.
     */
    Inlet open(GraphRecord graph, int region, Runnable wake);
}
