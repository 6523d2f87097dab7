package io.minke.datanode;

import io.grpc.Status;
import io.minke.proto.CheckpointPart;
import io.minke.proto.PruneRequest;
import io.minke.tablelog.disk.StoredFiles;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongPredicate;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The parts of checkpoints in one store. A file is an empty block, a checksummed block for each chunk, and an empty one. */
final class PartFiles {
    private static final String MAGIC = "MNKP";
    private static final Pattern DIRECTORY = Pattern.compile("(\\d{1,18})-\\d{1,9}");
    private static final Pattern FILE = Pattern.compile("(\\d{1,18})-\\d{1,9}\\.part");
    private static final byte[] EMPTY = new byte[0];

    private final StoreFiles files;
    /** Those that are still being written. Deleting one's file removes it, which refuses its next chunk. */
    private final Map<Path, Writer> writers = new HashMap<>();

    PartFiles(StoreFiles files) {
        this.files = files;
    }

    private Path directoryOf(CheckpointPart part) {
        return files.parts.resolve(
                part.getRegion().getGraph() + "-" + part.getRegion().getRegion());
    }

    private Path fileOf(CheckpointPart part) {
        return directoryOf(part).resolve(part.getCheckpoint() + "-" + part.getTask() + ".part");
    }

    synchronized Writer write(CheckpointPart part) {
        Writer writer = new Writer(fileOf(part));
        // Its checkpoint may be complete by now.
        if (Files.exists(writer.path) || writers.containsKey(writer.path)) {
            throw Status.ALREADY_EXISTS
                    .withDescription("that part has been sent before")
                    .asRuntimeException();
        }
        files.write(writer.path, MAGIC, EMPTY);
        writers.put(writer.path, writer);
        return writer;
    }

    /** The chunks of a part, one at each call, and then an empty one. */
    Supplier<byte[]> read(CheckpointPart part) {
        long[] position = {StoredFiles.BLOCK_OVERHEAD};
        return () -> {
            byte[] chunk = files.read(fileOf(part), MAGIC, position[0]);
            position[0] += StoredFiles.BLOCK_OVERHEAD + (long) chunk.length;
            return chunk;
        };
    }

    synchronized void prune(PruneRequest request) {
        deleteIn(
                directoryOf(request.getUpTo()),
                FILE,
                checkpoint -> checkpoint <= request.getUpTo().getCheckpoint()
                        && !request.getKeptList().contains(checkpoint));
    }

    synchronized void deleteOf(LongPredicate isDroppedGraph) {
        deleteIn(files.parts, DIRECTORY, isDroppedGraph);
    }

    private void deleteIn(Path directory, Pattern names, LongPredicate isUnwanted) {
        for (Path path : files.list(directory)) {
            Matcher name = names.matcher(path.getFileName().toString());
            if (name.matches() && isUnwanted.test(Long.parseLong(name.group(1)))) {
                writers.keySet().removeIf(file -> file.startsWith(path));
                files.delete(path);
            }
        }
    }

    final class Writer {
        private final Path path;
        private long position = StoredFiles.BLOCK_OVERHEAD;

        private Writer(Path path) {
            this.path = path;
        }

        /** An empty chunk ends the file. Completes when the chunk is durable. */
        CompletableFuture<Void> add(byte[] chunk) {
            ByteBuffer block = StoredFiles.block(MAGIC, chunk);
            synchronized (PartFiles.this) {
                if (!equals(writers.get(path))) {
                    throw Status.ABORTED
                            .withDescription("that checkpoint is no longer wanted")
                            .asRuntimeException();
                }
                try {
                    files.volume.append(path, position, sink -> sink.write(block));
                } catch (IOException failure) {
                    throw StoredFiles.unwritable(path, failure);
                }
                position += StoredFiles.BLOCK_OVERHEAD + (long) chunk.length;
                if (chunk.length == 0) {
                    writers.remove(path);
                }
                return files.volume.settled();
            }
        }

        /** Does nothing once the file has been ended. */
        void discard() {
            synchronized (PartFiles.this) {
                if (writers.remove(path, this)) {
                    files.delete(path);
                }
            }
        }
    }
}
