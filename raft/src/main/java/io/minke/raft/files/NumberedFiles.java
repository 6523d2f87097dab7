package io.minke.raft.files;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/**
 * One member's copy: each file under its number, and a tree of symbolic links that gives the live ones their paths. A
 * deleted file keeps its number until no snapshot lists it. A file may be longer than the log has yet made it.
 */
final class NumberedFiles {
    final Path view;
    private final Path contents;
    private final Path drafts;
    private final Set<Long> unsynced = new TreeSet<>();
    private final AtomicLong draftCount = new AtomicLong();
    private final ReplicatedDirectory.Syncer syncer;

    NumberedFiles(Path root, ReplicatedDirectory.Syncer syncer) throws IOException {
        this.view = root.resolve("view");
        this.contents = root.resolve("files");
        this.drafts = root.resolve("drafts");
        this.syncer = syncer;
        Files.createDirectories(contents);
        empty(drafts);
        empty(view);
        sync(root);
        sync(requireNonNull(root.toAbsolutePath().getParent()));
    }

    Path pathOf(long number) {
        return contents.resolve(Long.toString(number));
    }

    Path newDraft() {
        return drafts.resolve(Long.toString(draftCount.incrementAndGet()));
    }

    long sizeOf(long number) {
        return pathOf(number).toFile().length();
    }

    /** Not synced: until the next snapshot, the log can make it again. */
    FileRecord append(FileRecord file, List<ByteBuffer> pieces) throws IOException {
        FileRecord longer = file;
        try (FileChannel channel =
                FileChannel.open(pathOf(file.number()), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            channel.position(file.length());
            for (ByteBuffer piece : pieces) {
                longer = longer.after(piece);
                while (piece.hasRemaining()) {
                    channel.write(piece);
                }
            }
        }
        unsynced.add(file.number());
        return longer;
    }

    /** Puts a verified draft in the place of a file, and keeps whatever that has beyond the draft's end. */
    void adopt(Path draft, long number) throws IOException {
        try (FileChannel target = FileChannel.open(draft, StandardOpenOption.APPEND)) {
            if (sizeOf(number) > target.size()) {
                try (FileChannel old = FileChannel.open(pathOf(number))) {
                    while (target.size() < old.size()) {
                        old.transferTo(target.size(), old.size(), target);
                    }
                }
            }
            syncer.sync(target);
        }
        Files.move(draft, pathOf(number), StandardCopyOption.ATOMIC_MOVE);
        sync(contents);
    }

    void cutTo(FileRecord file) throws IOException {
        try (FileChannel channel = FileChannel.open(pathOf(file.number()), StandardOpenOption.WRITE)) {
            channel.truncate(file.length());
        }
    }

    void link(String path, long number) throws IOException {
        Path link = view.resolve(path);
        Path parent = Files.createDirectories(requireNonNull(link.getParent()));
        Files.deleteIfExists(link);
        Files.createSymbolicLink(link, parent.relativize(pathOf(number)));
    }

    void unlink(String path) throws IOException {
        deleteTree(view.resolve(path));
    }

    void relink(Manifest manifest) throws IOException {
        empty(view);
        for (Map.Entry<String, FileRecord> file : manifest.files.entrySet()) {
            link(file.getKey(), file.getValue().number());
        }
    }

    void syncAll() throws IOException {
        for (long number : unsynced) {
            if (Files.exists(pathOf(number))) {
                sync(pathOf(number));
            }
        }
        sync(contents);
        unsynced.clear();
    }

    /** Numbers that the log has not reached are left: they have been fetched ahead, or will be written again. */
    void removeDeleted(Manifest manifest) throws IOException {
        Set<Long> live = new HashSet<>();
        manifest.files.values().forEach(file -> live.add(file.number()));
        for (Path file : list(contents)) {
            String name = file.getFileName().toString();
            if (name.matches("\\d{1,18}")
                    && Long.parseLong(name) < manifest.nextNumber
                    && !live.contains(Long.valueOf(name))) {
                Files.delete(file);
            }
        }
    }

    private void sync(Path path) throws IOException {
        try (FileChannel channel = FileChannel.open(path)) {
            syncer.sync(channel);
        }
    }

    private static void empty(Path directory) throws IOException {
        deleteTree(directory);
        Files.createDirectories(directory);
    }

    private static void deleteTree(Path path) throws IOException {
        if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
            for (Path child : list(path)) {
                deleteTree(child);
            }
        }
        Files.deleteIfExists(path);
    }

    private static List<Path> list(Path directory) throws IOException {
        try (Stream<Path> children = Files.list(directory)) {
            return children.toList();
        }
    }
}
