package io.minke.raft.files;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** One file on its way from another member, in a draft that counts for nothing until its checksum is right. */
final class Download implements AutoCloseable {
    private static final int CHUNK_BYTES = 2 << 20;

    final FileRecord wanted;
    private final Path draft;
    private long length;

    /** With {@code resume}, only what this member's own file lacks is fetched. */
    Download(NumberedFiles files, FileRecord wanted, boolean resume) throws IOException {
        this.wanted = wanted;
        this.draft = files.newDraft();
        if (resume && files.sizeOf(wanted.number()) > 0) {
            Files.copy(files.pathOf(wanted.number()), draft);
        } else {
            Files.createFile(draft);
        }
        try (FileChannel channel = FileChannel.open(draft, StandardOpenOption.WRITE)) {
            length = channel.truncate(wanted.length()).size();
        }
    }

    boolean isWhole() {
        return length >= wanted.length();
    }

    byte[] request() {
        return ByteBuffer.allocate(2 * Long.BYTES + Integer.BYTES)
                .putLong(wanted.number())
                .putLong(length)
                .putInt((int) Math.min(CHUNK_BYTES, wanted.length() - length))
                .array();
    }

    /** The other member's half. */
    static byte[] answer(NumberedFiles files, byte[] request) throws IOException {
        ByteBuffer fields = ByteBuffer.wrap(request);
        try (FileChannel channel = FileChannel.open(files.pathOf(fields.getLong()))) {
            return Channels.newInputStream(channel.position(fields.getLong()))
                    .readNBytes(Math.min(CHUNK_BYTES, fields.getInt()));
        }
    }

    void accept(byte[] answer) throws IOException {
        if (answer.length == 0) {
            throw new IOException("its copy of file " + wanted.number() + " is too short");
        }
        Files.write(draft, answer, StandardOpenOption.APPEND);
        length += answer.length;
    }

    Path verified() throws IOException {
        if (!wanted.isIn(draft)) {
            throw new IOException("its copy of file " + wanted.number() + " fails its checksum");
        }
        return draft;
    }

    @Override
    public void close() {
        // One that is left is removed at the next start.
        boolean unused = draft.toFile().delete();
    }
}
