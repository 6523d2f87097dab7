package io.minke.node;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A directory that one process holds. The system frees the lock when that process ends, however it ends. */
public final class DataDirectory implements AutoCloseable {
    private static final String LOCK = "lock";
    private static final String OWNER = "owner";
    private static final String FORMAT = "format";
    private static final String MAGIC = "minke-data ";

    /** A release raises it before it stores anything in the directory that earlier ones cannot read. */
    private static final int VERSION = 1;

    /** Closing any descriptor of a file frees the process's lock on it, so a held file must not be opened again. */
    private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

    private final Path path;
    private final FileChannel lock;

    private DataDirectory(Path path, FileChannel lock) {
        this.path = path;
        this.lock = lock;
    }

    /**
     * Creates the directory if need be, and locks it.
     *
     * @param owner what its files belong to, as in "the data node d1"; it is refused to any other for ever
     * @param command what this process is, for the message that a second one gets
     * @throws IOException with a message for the user
     */
    public static DataDirectory claim(Path directory, String owner, String command) throws IOException {
        try {
            if (!Files.isDirectory(directory)) {
                Files.createDirectories(directory);
                // It holds everyone's rows, and on a controller the keys that tokens are signed with.
                if (directory.getFileSystem().supportedFileAttributeViews().contains("posix")) {
                    Files.setPosixFilePermissions(directory, PosixFilePermissions.fromString("rwx------"));
                }
            }
            // Before the lock, which writes.
            boolean marked = checkFormat(directory);
            DataDirectory held = lock(directory.toRealPath(), command);
            try {
                held.checkOwner(owner);
                if (!marked) {
                    Files.writeString(directory.resolve(FORMAT), MAGIC + VERSION + "\n");
                }
            } catch (IOException refused) {
                held.close();
                throw refused;
            }
            return held;
        } catch (Refusal refusal) {
            throw refusal;
        } catch (IOException failure) {
            throw new IOException("cannot write to the directory " + directory + ": " + reason(failure), failure);
        }
    }

    /** Returns whether the directory has a format yet. */
    private static boolean checkFormat(Path directory) throws IOException {
        Path file = directory.resolve(FORMAT);
        String stored = Files.exists(file)
                ? Files.readString(file, StandardCharsets.ISO_8859_1).strip()
                : "";
        if (stored.isEmpty() || stored.equals(MAGIC + VERSION)) {
            return !stored.isEmpty();
        }
        throw new Refusal(
                stored.matches(MAGIC + "\\d+")
                        ? "the directory " + directory + " has format " + stored.substring(MAGIC.length())
                                + ", and this release reads format " + VERSION + "; use the release that wrote it"
                        : file + " is damaged, or not Minke's: it should hold '" + MAGIC + VERSION + "'");
    }

    private static DataDirectory lock(Path path, String command) throws IOException {
        if (!HELD.add(path)) {
            throw inUse(path, "this process");
        }
        FileChannel file = null;
        try {
            file = FileChannel.open(path.resolve(LOCK), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if (file.tryLock() == null) {
                String holder = Files.readString(path.resolve(LOCK)).strip();
                throw inUse(path, holder.isEmpty() ? "another process" : holder);
            }
            String holder = "process " + ProcessHandle.current().pid() + " (" + command + ")\n";
            file.truncate(0).write(StandardCharsets.UTF_8.encode(holder));
            return new DataDirectory(path, file);
        } catch (IOException failure) {
            if (file != null) {
                file.close();
            }
            HELD.remove(path);
            throw failure;
        }
    }

    private void checkOwner(String owner) throws IOException {
        Path file = path.resolve(OWNER);
        String known = Files.exists(file) ? Files.readString(file).strip() : "";
        if (known.isEmpty()) {
            Files.writeString(file, owner + "\n");
        } else if (!known.equals(owner)) {
            throw new Refusal("the directory " + path + " belongs to " + known + ", so " + owner
                    + " cannot use it; choose another directory");
        }
    }

    private static Refusal inUse(Path path, String holder) {
        return new Refusal(
                "the directory " + path + " is in use by " + holder + "; stop that, or choose another directory");
    }

    private static String reason(IOException failure) {
        if (failure instanceof AccessDeniedException) {
            return "permission denied";
        }
        if (failure instanceof FileAlreadyExistsException taken) {
            return taken.getFile() + " is not a directory";
        }
        String reason = failure instanceof FileSystemException named ? named.getReason() : failure.getMessage();
        return reason == null ? "the system refused" : reason;
    }

    /** The real path, without symbolic links. */
    public Path path() {
        return path;
    }

    @Override
    public void close() {
        if (!lock.isOpen()) {
            return;
        }
        try {
            lock.close();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        } finally {
            HELD.remove(path);
        }
    }

    private static final class Refusal extends IOException {
        private static final long serialVersionUID = 1L;

        Refusal(String message) {
            super(message);
        }
    }
}
