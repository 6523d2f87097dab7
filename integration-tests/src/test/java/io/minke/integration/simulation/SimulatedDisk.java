package io.minke.integration.simulation;

import io.minke.tablelog.disk.Disk;
import io.minke.tablelog.disk.StoredFiles;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * A data node's real files. A sync only notes how long the file is. When the process dies, its directory is copied for
 * the next one, so nothing that it still does counts; after a power cut the copy has lost or garbled what was not synced.
 * Names are taken to be durable at once.
 */
final class SimulatedDisk {
    private final World world;
    private final Path root;

    /** By the file's key, which a rename keeps. */
    private final Map<Object, Long> syncedBytes = new HashMap<>();

    private int generation;
    private int syncsLeft = -1;
    private Runnable interruption;

    SimulatedDisk(World world, Path root) {
        this.world = world;
        this.root = root;
    }

    private Path directory() {
        return root.resolve("life-" + generation);
    }

    Path mount(SimulatedProcess process) {
        process.onDeath(() -> {
            Path old = directory();
            generation++;
            try {
                copy(old, directory(), process.host);
            } catch (IOException failure) {
                world.scheduler().fail("cannot copy " + old, failure);
            }
        });
        return directory();
    }

    void wipe() {
        generation++;
    }

    /** Runs the action once, inside the sync that follows this many others. */
    void beforeSync(int others, Runnable action) {
        syncsLeft = others;
        interruption = action;
    }

    Disk forProcess(SimulatedProcess process) {
        return new Disk() {
            @Override
            public void sync(FileChannel file) throws IOException {
                if (process.isAlive() && syncsLeft-- == 0) {
                    interruption.run();
                }
                if (process.isAlive()) {
                    noteSynced(pathOf(file), file.size());
                }
            }
        };
    }

    private static Path pathOf(FileChannel file) {
        try {
            Field path = file.getClass().getDeclaredField("path");
            path.setAccessible(true);
            return Path.of((String) path.get(file));
        } catch (ReflectiveOperationException failure) {
            throw new LinkageError("this JDK's files do not keep their path", failure);
        }
    }

    private void noteSynced(Path file, long bytes) throws IOException {
        BasicFileAttributes found = Files.readAttributes(file, BasicFileAttributes.class);
        if (found.isRegularFile() && syncedBytes.put(found.fileKey(), bytes) == null) {
            // While it has a link, no other file can be given its key.
            Files.createLink(root.resolve("link-" + syncedBytes.size()), file);
        }
    }

    private void copy(Path from, Path to, Host host) throws IOException {
        Files.createDirectory(to);
        for (Path child : StoredFiles.list(from)) {
            Path target = to.resolve(child.getFileName());
            BasicFileAttributes found =
                    Files.readAttributes(child, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
            if (found.isSymbolicLink()) {
                Files.copy(child, target, LinkOption.NOFOLLOW_LINKS);
            } else if (found.isDirectory()) {
                copy(child, target, host);
            } else {
                copyFile(child, syncedBytes.getOrDefault(found.fileKey(), 0L), target, host);
            }
        }
    }

    private void copyFile(Path from, long syncedLength, Path to, Host host) throws IOException {
        byte[] bytes = Files.readAllBytes(from);
        int synced = (int) Math.min(bytes.length, syncedLength);
        if (!host.isPowered() && synced < bytes.length && world.dice().chance(0.7)) {
            world.trace().note(host, Happening.TORN_TAIL, "of " + directory().relativize(to));
            bytes = torn(bytes, synced);
        }
        Files.write(to, bytes);
        noteSynced(to, host.isPowered() ? synced : bytes.length);
    }

    /** The length may have reached the disk without the bytes, or later bytes without earlier ones. */
    private byte[] torn(byte[] bytes, int synced) {
        Dice dice = world.dice();
        byte[] left = Arrays.copyOf(bytes, dice.chance(0.5) ? bytes.length : dice.between(synced, bytes.length));
        int from = dice.between(synced, left.length);
        int to = dice.between(from, left.length);
        boolean zeros = dice.chance(0.5);
        for (int at = from; at < to; at++) {
            left[at] = (byte) (zeros ? 0 : dice.between(0, 255));
        }
        return left;
    }
}
