package io.minke.datanode;

import io.minke.raft.RaftHost;
import io.minke.raft.RaftSecurity;
import io.minke.raft.RaftServer;
import io.minke.tablelog.disk.Disk;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Where a data node keeps its tables, and within what limits.
 *
 * @param directory null if they are on the heap
 * @param memoryBytes for all rows if they are on the heap, and otherwise for the cache
 * @param tableCapBytes the most that one table keeps on disk
 * @param warnings is told, on any thread, what an operator should know
 * @param raft is started when the node first belongs to a group. By default no other node can reach it.
 */
public record DataNodeSettings(
        @Nullable Path directory,
        long memoryBytes,
        long tableCapBytes,
        CheckpointPace pace,
        Disk disk,
        Consumer<String> warnings,
        RaftHost.Starter raft) {
    public static DataNodeSettings temporary(long memoryBytes) {
        return of(null, memoryBytes, Long.MAX_VALUE);
    }

    /** The caller keeps other processes out of the directory. */
    public static DataNodeSettings durable(Path directory, long cacheBytes, long tableCapBytes) {
        return of(directory, cacheBytes, tableCapBytes);
    }

    private static DataNodeSettings of(@Nullable Path directory, long memoryBytes, long tableCapBytes) {
        return new DataNodeSettings(
                directory,
                memoryBytes,
                tableCapBytes,
                CheckpointPace.DEFAULT,
                Disk.REAL,
                warning -> System.err.println("minke: warning: " + warning),
                (id, files) -> RaftServer.start(id, "127.0.0.1", 0, files, RaftSecurity.SEALED));
    }

    public DataNodeSettings withPace(CheckpointPace other) {
        return new DataNodeSettings(directory, memoryBytes, tableCapBytes, other, disk, warnings, raft);
    }

    public DataNodeSettings withDisk(Disk other) {
        return new DataNodeSettings(directory, memoryBytes, tableCapBytes, pace, other, warnings, raft);
    }

    public DataNodeSettings withWarnings(Consumer<String> other) {
        return new DataNodeSettings(directory, memoryBytes, tableCapBytes, pace, disk, other, raft);
    }

    public DataNodeSettings withRaft(RaftHost.Starter other) {
        return new DataNodeSettings(directory, memoryBytes, tableCapBytes, pace, disk, warnings, other);
    }
}
