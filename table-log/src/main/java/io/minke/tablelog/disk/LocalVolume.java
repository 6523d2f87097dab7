package io.minke.tablelog.disk;

import static java.util.Objects.requireNonNull;

import io.minke.tablelog.LogException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.CompletableFuture;

/** One disk. Each change is durable when its call returns. */
public record LocalVolume(Disk disk) implements Volume {
    @Override
    public void replace(Path path, ByteBuffer contents) throws IOException {
        createDirectory(parentOf(path));
        Path unfinished = path.resolveSibling(path.getFileName() + StoredFiles.UNFINISHED);
        try {
            try (FileChannel file = FileChannel.open(
                    unfinished,
                    StandardOpenOption.CREATE,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.TRUNCATE_EXISTING)) {
                disk.write(file, contents, 0);
                disk.sync(file);
            }
            Files.move(unfinished, path, StandardCopyOption.ATOMIC_MOVE);
            disk.syncDirectory(parentOf(path));
        } finally {
            Files.deleteIfExists(unfinished);
        }
    }

    private void createDirectory(Path directory) throws IOException {
        if (!Files.isDirectory(directory)) {
            createDirectory(parentOf(directory));
            Files.createDirectories(directory);
            disk.syncDirectory(parentOf(directory));
        }
    }

    private static Path parentOf(Path path) {
        return requireNonNull(path.toAbsolutePath().getParent());
    }

    @Override
    public void append(Path path, long position, Contents contents) throws IOException {
        try (FileChannel file = FileChannel.open(path, StandardOpenOption.WRITE)) {
            cutLeftovers(path, file, position);
            long[] end = {position};
            try {
                contents.writeTo(bytes -> {
                    long start = end[0];
                    end[0] += bytes.remaining();
                    disk.write(file, bytes, start);
                });
                disk.sync(file);
            } catch (IOException failure) {
                try {
                    cutLeftovers(path, file, position);
                } catch (IOException again) {
                    failure.addSuppressed(again);
                }
                throw failure;
            }
        }
    }

    /** What a failed write has left must be gone for good before other bytes take its place. */
    private void cutLeftovers(Path path, FileChannel file, long length) throws IOException {
        long size = file.size();
        if (size < length) {
            throw StoredFiles.damaged(path, "something has cut it short");
        }
        if (size > length) {
            file.truncate(length);
            disk.sync(file);
        }
    }

    @Override
    public boolean appendUnsynced(Path path, long position, ByteBuffer bytes) {
        try (FileChannel file = FileChannel.open(path, StandardOpenOption.WRITE)) {
            disk.write(file, bytes, position);
            return true;
        } catch (IOException full) {
            // The next append cuts off any part of them.
            return false;
        }
    }

    @Override
    public void delete(Path path) throws IOException {
        if (deleteTree(path)) {
            disk.syncDirectory(parentOf(path));
        }
    }

    private static boolean deleteTree(Path path) throws IOException {
        if (!Files.isSymbolicLink(path)) {
            for (Path child : StoredFiles.list(path)) {
                deleteTree(child);
            }
        }
        return Files.deleteIfExists(path);
    }

    @Override
    public CompletableFuture<Void> settled() {
        return CompletableFuture.completedFuture(null);
    }

    @Override
    public boolean canTear() {
        return true;
    }

    @Override
    public LogException explain(LogException failure) {
        return failure;
    }
}
