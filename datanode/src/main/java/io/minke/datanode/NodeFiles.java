package io.minke.datanode;

import io.minke.columnar.DataException;
import io.minke.node.Platform;
import io.minke.proto.NodeIdentity;
import io.minke.tablelog.disk.LogDisk;
import io.minke.tablelog.disk.StoredFiles;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Executor;

/** A durable node's directory: whose it is, and the threads and the cache that all its stores share. */
final class NodeFiles {
    private static final String MAGIC = "MNKD";
    /** A new leader reads each table's last segment through before it serves the table. */
    private static final long MAX_SEGMENT_BYTES = 32 << 20;

    private static final int MIN_SEGMENTS = 16;

    final Path directory;
    final DataNodeSettings settings;
    final Platform platform;
    final LogDisk logs;
    /** Apart from the threads that commit, so that neither a large checkpoint nor a sweep delays an acknowledgement. */
    final Executor checkpointing;

    final Executor retaining;

    private final Path identity;
    private final String storageId;
    private String clusterId = "";

    NodeFiles(Path directory, DataNodeSettings settings, Platform platform) {
        this.directory = directory;
        this.settings = settings;
        this.platform = platform;
        this.checkpointing = platform.threads("minke-checkpoint", 2);
        this.retaining = platform.threads("minke-retention", 1);
        this.identity = directory.resolve("identity");
        // Rows on their way to a group are held twice, the second time encoded.
        LogDisk.Limits limits = new LogDisk.Limits(
                settings.memoryBytes(),
                Runtime.getRuntime().maxMemory() / 4,
                Math.max(1, Math.min(MAX_SEGMENT_BYTES, settings.tableCapBytes() / MIN_SEGMENTS)));
        this.logs = new LogDisk(
                settings.disk(), platform.threads("minke-commit", 4), platform.clock(), settings.warnings(), limits);
        if (Files.exists(identity)) {
            String[] ids = readIdentity().split("\n", 2);
            storageId = ids[0];
            clusterId = ids[1];
        } else if (Files.exists(directory.resolve("tables")) || Files.exists(directory.resolve("groups"))) {
            throw new DataException(directory + " has tables, but " + identity + " is missing; restore it");
        } else {
            storageId = platform.newIdentity();
            writeIdentity("");
        }
    }

    private String readIdentity() {
        try {
            return new String(StoredFiles.read(identity, MAGIC), StandardCharsets.UTF_8);
        } catch (IOException failure) {
            throw StoredFiles.unreadable(identity, failure);
        }
    }

    private void writeIdentity(String cluster) {
        try {
            logs.volume()
                    .replace(
                            identity,
                            StoredFiles.block(MAGIC, (storageId + "\n" + cluster).getBytes(StandardCharsets.UTF_8)));
        } catch (IOException failure) {
            throw StoredFiles.unwritable(identity, failure);
        }
    }

    NodeIdentity identify(NodeIdentity node) {
        return node.toBuilder().setStorageId(storageId).setClusterId(clusterId).build();
    }

    /** Another cluster's assignment would list none of the tables, and so have them all deleted. */
    void requireCluster(String cluster) {
        if (clusterId.isEmpty() && !cluster.isEmpty()) {
            writeIdentity(cluster);
            clusterId = cluster;
        } else if (!clusterId.equals(cluster)) {
            throw new DataException(identity + " is of the cluster " + clusterId + ", and the controller is of "
                    + cluster + "; name that cluster's controllers, or use an empty directory");
        }
    }

    void warn(String warning) {
        settings.warnings().accept(warning);
    }
}
