package io.minke.datanode;

import io.minke.tablelog.LogException;
import io.minke.tablelog.disk.LogDisk;
import io.minke.tablelog.disk.StoredFiles;
import io.minke.tablelog.disk.Volume;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Where one store's files lie, and the volume through which they change. */
final class StoreFiles {
    final NodeFiles node;
    final Volume volume;
    final LogDisk logs;
    final Path tables;
    final Path regions;
    final Path parts;

    StoreFiles(NodeFiles node, Path root, Volume volume) {
        this.node = node;
        this.volume = volume;
        this.logs = new LogDisk(node.logs, volume);
        this.tables = root.resolve("tables");
        this.regions = root.resolve("regions");
        this.parts = root.resolve("parts");
    }

    long nowMillis() {
        return node.platform.clock().millis();
    }

    List<Path> list(Path directory) {
        try {
            return StoredFiles.list(directory);
        } catch (IOException failure) {
            throw volume.explain(StoredFiles.unreadable(directory, failure));
        }
    }

    /** The contents of the block at a position of a file. */
    byte[] read(Path file, String magic, long position) {
        try {
            return StoredFiles.read(file, magic, position);
        } catch (IOException failure) {
            throw volume.explain(StoredFiles.unreadable(file, failure));
        } catch (LogException damaged) {
            throw volume.explain(damaged);
        }
    }

    /** Makes a file of one block. */
    void write(Path file, String magic, byte[] contents) {
        try {
            volume.replace(file, StoredFiles.block(magic, contents));
        } catch (IOException failure) {
            throw StoredFiles.unwritable(file, failure);
        }
    }

    /** What cannot be deleted now is found again when the store is next opened. */
    void delete(Path path) {
        try {
            volume.delete(path);
        } catch (IOException failure) {
            warn("cannot delete " + path + ": " + StoredFiles.reasonOf(failure));
        }
    }

    void warn(String warning) {
        node.warn(warning);
    }
}
