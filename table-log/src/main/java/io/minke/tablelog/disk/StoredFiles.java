package io.minke.tablelog.disk;

import io.minke.tablelog.LogException;
import io.minke.tablelog.LogException.Kind;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.CRC32C;

/** Files that start with a block: magic, version, length, contents, checksum. */
public final class StoredFiles {
    public static final String UNFINISHED = ".tmp";

    /** What a block takes beside its contents. */
    public static final int BLOCK_OVERHEAD = 13;

    private static final byte VERSION = 1;
    private static final int HEAD_BYTES = 9;

    private StoredFiles() {}

    public static ByteBuffer block(String magic, byte[] contents) {
        ByteBuffer block = ByteBuffer.allocate(BLOCK_OVERHEAD + contents.length);
        block.put(magic.getBytes(StandardCharsets.US_ASCII)).put(VERSION);
        block.putInt(contents.length).put(contents);
        return block.putInt(checksum(block.array(), block.position())).flip();
    }

    /** The contents of a file's first block. */
    public static byte[] read(Path path, String magic) throws IOException {
        return read(path, magic, 0);
    }

    /** The contents of the block at a position. */
    public static byte[] read(Path path, String magic, long position) throws IOException {
        try (FileChannel file = FileChannel.open(path)) {
            byte[] head = readFully(file, path, position, HEAD_BYTES);
            if (!new String(head, 0, 4, StandardCharsets.US_ASCII).equals(magic)) {
                throw damaged(path, "it lacks the magic number " + magic + " at byte " + position);
            }

            int length = ByteBuffer.wrap(head).getInt(5);
            byte[] block = readFully(file, path, position, BLOCK_OVERHEAD + Integer.toUnsignedLong(length));
            if (ByteBuffer.wrap(block).getInt(HEAD_BYTES + length) != checksum(block, HEAD_BYTES + length)) {
                throw damaged(path, "the block at byte " + position + " fails its checksum");
            }
            // After the checksum, which tells a later release from a flipped bit. So no version may change the frame.
            if (head[4] != VERSION) {
                throw new LogException(
                        Kind.NEWER_FORMAT,
                        path + " has format " + Byte.toUnsignedInt(head[4]) + ", and this release reads format "
                                + VERSION + "; use the release that wrote it");
            }
            return Arrays.copyOfRange(block, HEAD_BYTES, HEAD_BYTES + length);
        }
    }

    private static byte[] readFully(FileChannel file, Path path, long position, long length) throws IOException {
        if (length > Math.min(Integer.MAX_VALUE, file.size() - position)) {
            throw damaged(path, "it ends too soon");
        }
        ByteBuffer bytes = ByteBuffer.allocate((int) length);
        while (bytes.hasRemaining()) {
            if (file.read(bytes, position + bytes.position()) < 0) {
                throw damaged(path, "it ends too soon");
            }
        }
        return bytes.array();
    }

    static int checksum(byte[] bytes, int length) {
        CRC32C checksum = new CRC32C();
        checksum.update(bytes, 0, length);
        return (int) checksum.getValue();
    }

    /** In the order of their names; none if the directory does not exist. */
    public static List<Path> list(Path directory) throws IOException {
        if (!Files.isDirectory(directory)) {
            return List.of();
        }
        try (Stream<Path> children = Files.list(directory)) {
            return children.sorted().toList();
        }
    }

    public static LogException damaged(Path path, String problem) {
        return new LogException(path, path + " is damaged: " + problem);
    }

    public static LogException unwritable(Path path, IOException failure) {
        return new LogException(
                Kind.NO_ROOM,
                "cannot write to " + path + ": " + reasonOf(failure) + "; make room or allow writing, and try again");
    }

    public static LogException unreadable(Path path, IOException failure) {
        return new LogException(path, "cannot read " + path + ": " + reasonOf(failure));
    }

    /** Java's message for the commonest failures is only the file's name. */
    public static String reasonOf(IOException failure) {
        if (failure instanceof AccessDeniedException) {
            return "permission denied";
        }
        if (failure instanceof NoSuchFileException) {
            return failure.getMessage() + " does not exist";
        }
        String reason = failure instanceof FileSystemException named ? named.getReason() : failure.getMessage();
        return reason == null ? failure.toString() : reason;
    }
}
