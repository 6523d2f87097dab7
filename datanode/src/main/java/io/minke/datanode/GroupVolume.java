package io.minke.datanode;

import io.minke.raft.files.DirectorySession;
import io.minke.raft.files.ReplicatedDirectory;
import io.minke.tablelog.LogException;
import io.minke.tablelog.disk.Volume;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** A Raft group's directory, for as long as one session of this node lasts. */
record GroupVolume(int group, ReplicatedDirectory directory, DirectorySession session) implements Volume {
    /** Deleting takes an entry of the log and a snapshot, so a group that filled its disks could never make room. */
    private static final long RESERVE_BYTES = 512 << 20;

    @Override
    public void replace(Path file, ByteBuffer contents) {
        session.replace(file, List.of(contents));
    }

    @Override
    public void append(Path file, long position, Contents contents) throws IOException {
        List<ByteBuffer> bytes = new ArrayList<>();
        contents.writeTo(bytes::add);
        if (!bytes.isEmpty()
                && session.root().toFile().getUsableSpace() < RESERVE_BYTES
                && Files.isDirectory(session.root())) {
            throw new IOException(
                    "its disk has less than the " + (RESERVE_BYTES >> 20) + " MB free that a Raft group needs");
        }
        session.append(file, position, bytes);
    }

    @Override
    public void delete(Path path) {
        session.delete(path);
    }

    @Override
    public CompletableFuture<Void> settled() {
        return explained(session.committed(), "; what was being written may still commit");
    }

    /** Completes once it is certain that no other node has changed the group. */
    CompletableFuture<Void> confirm() {
        return explained(session.confirm(), "");
    }

    private CompletableFuture<Void> explained(CompletableFuture<Void> outcome, String consequence) {
        CompletableFuture<Void> explained = new CompletableFuture<>();
        CompletableFuture<Void> unused = outcome.whenComplete((done, failure) -> {
            if (failure == null) {
                explained.complete(null);
            } else {
                explained.completeExceptionally(new LogException(
                        LogException.Kind.CLOSED,
                        "no majority of the Raft group " + group + " has answered this node (" + failure.getMessage()
                                + ")" + consequence));
            }
        });
        return explained;
    }

    @Override
    public boolean canTear() {
        return false;
    }

    @Override
    public boolean appendUnsynced(Path file, long position, ByteBuffer bytes) {
        throw new IllegalStateException("a group's files do not tear");
    }

    @Override
    public LogException explain(LogException failure) {
        if (failure.damagedFile().isEmpty()) {
            return failure;
        }
        // Another leader may be changing the files.
        if (session.ended().isDone() || !directory.group().isLeader()) {
            return new LogException(LogException.Kind.CLOSED, "this node no longer leads the Raft group " + group);
        }
        return directory.suspect(failure.damagedFile().get())
                ? new LogException(
                        LogException.Kind.CLOSED,
                        "a damaged file of the Raft group " + group + " is being copied from another member")
                : failure;
    }
}
