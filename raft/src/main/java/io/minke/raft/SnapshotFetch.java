package io.minke.raft;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** Both ends of copying a snapshot from one member to another, a chunk at a time. */
final class SnapshotFetch {
    private static final int CHUNK_BYTES = 2 << 20;

    private SnapshotFetch() {}

    /** Copies and syncs it. It fails if the sender replaces the snapshot meanwhile. */
    static void copy(CatchUpSources sources, String name, Path target) throws IOException {
        byte[] nameBytes = name.getBytes(StandardCharsets.UTF_8);
        try (OutputStream out = Files.newOutputStream(target)) {
            byte[] chunk;
            long offset = 0;
            do {
                byte[] request = ByteBuffer.allocate(Long.BYTES + nameBytes.length)
                        .putLong(offset)
                        .put(nameBytes)
                        .array();
                chunk = sources.askSender(Question.SNAPSHOT_BYTES, request);
                out.write(chunk);
                offset += chunk.length;
            } while (chunk.length == CHUNK_BYTES);
        }
        DurableFiles.sync(target);
    }

    static byte[] serve(Snapshots snapshots, byte[] request) throws IOException {
        ByteBuffer fields = ByteBuffer.wrap(request);
        long offset = fields.getLong();
        String name = StandardCharsets.UTF_8.decode(fields).toString();
        if (!name.equals(snapshots.latestName())) {
            throw new IOException("it has taken a newer snapshot");
        }
        try (InputStream in = Files.newInputStream(snapshots.directory().resolve(name))) {
            in.skipNBytes(offset);
            return in.readNBytes(CHUNK_BYTES);
        }
    }
}
