package io.minke.datanode;

import io.minke.client.wire.Schemas;
import io.minke.columnar.Schema;
import io.minke.proto.TableInfo;
import io.minke.tablelog.LogException;
import io.minke.tablelog.TableKeys;
import io.minke.tablelog.TableLog;
import io.minke.tablelog.disk.DiskStorage;
import io.minke.tablelog.disk.StoredFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A table in a directory of its own. Its description is written last and deleted first, so it vouches for the log. */
final class StoredTable implements HostedTable {
    private static final String DESCRIPTION = "table";
    private static final String MAGIC = "MNKT";

    private record Opened(TableLog log, Retention retention) {}

    private final TableInfo info;
    private final StoreFiles files;
    private final Regions regions;
    private final Path directory;
    private volatile @Nullable Opened opened;

    /** Why it will not open, if trying again would not help. */
    private @Nullable LogException refusal;

    StoredTable(TableInfo info, StoreFiles files, Regions regions) {
        this.info = info;
        this.files = files;
        this.regions = regions;
        this.directory = directoryOf(info.getId(), files);
        try {
            open();
        } catch (LogException failure) {
            files.warn(failure.getMessage());
        }
    }

    private static Path directoryOf(long table, StoreFiles files) {
        return files.tables.resolve(Long.toString(table));
    }

    static List<Long> idsIn(StoreFiles files) {
        return files.list(files.tables).stream()
                .map(path -> path.getFileName().toString())
                .filter(name -> name.matches("\\d{1,18}"))
                .map(Long::valueOf)
                .toList();
    }

    /** Empty if its description is missing or damaged, which the controller's copy then replaces. */
    static Optional<StoredTable> reopen(long table, StoreFiles files, Regions regions) {
        Path description = directoryOf(table, files).resolve(DESCRIPTION);
        if (!Files.exists(description)) {
            return Optional.empty();
        }
        try {
            TableInfo info = TableInfo.parseFrom(files.read(description, MAGIC, 0));
            return Optional.of(new StoredTable(info, files, regions));
        } catch (IOException failure) {
            files.warn(StoredFiles.unreadable(description, failure).getMessage());
        } catch (LogException damaged) {
            files.warn(damaged.getMessage());
        }
        return Optional.empty();
    }

    static void delete(long table, StoreFiles files) {
        files.delete(directoryOf(table, files).resolve(DESCRIPTION));
        files.delete(directoryOf(table, files));
    }

    private synchronized Opened open() {
        if (refusal != null) {
            throw new LogException(refusal.kind(), refusal.getMessage());
        }
        Opened open = opened;
        if (open == null) {
            try {
                open = openLog();
                opened = open;
            } catch (LogException failure) {
                LogException named = new LogException(
                        failure.kind(), "the table " + info.getName() + " cannot be opened: " + failure.getMessage());
                refusal = failure.kind() == LogException.Kind.NO_ROOM || failure.kind() == LogException.Kind.CLOSED
                        ? null
                        : named;
                throw named;
            }
        }
        return open;
    }

    private Opened openLog() {
        Schema schema = Schemas.of(info.getColumnsList());
        Path description = directory.resolve(DESCRIPTION);
        boolean described = isDescribed(description);
        DiskStorage storage = files.logs.open(directory, schema).orElseGet(() -> {
            if (Files.exists(description)) {
                throw StoredFiles.damaged(directory, "its segments are missing");
            }
            return files.logs.create(directory, schema);
        });
        if (!described) {
            files.write(description, MAGIC, info.toByteArray());
        }
        TableLog log = new TableLog(
                info.getName(),
                schema,
                new TableKeys(info.getKeyColumnsList(), info.getTimeColumnsList()),
                info.getCacheSize(),
                storage);
        Retention retention = new Retention(info, log, storage, files, () -> regions.reading(info.getId()));
        log.addListener(retention::requestIfNearCap);
        return new Opened(log, retention);
    }

    private static boolean isDescribed(Path description) {
        try {
            return StoredFiles.read(description, MAGIC).length > 0;
        } catch (IOException unusable) {
            return false;
        } catch (LogException unusable) {
            if (unusable.kind() == LogException.Kind.NEWER_FORMAT) {
                throw unusable;
            }
            return false;
        }
    }

    private Opened opened() {
        Opened open = opened;
        return open == null ? open() : open;
    }

    @Override
    public TableInfo info() {
        return info;
    }

    @Override
    public TableLog log() {
        return opened().log;
    }

    @Override
    public Optional<TableLog> logIfOpen() {
        return Optional.ofNullable(opened).map(Opened::log);
    }

    Retention retention() {
        return opened().retention;
    }

    void requestRetention() {
        Opened open = opened;
        if (open != null) {
            open.retention.request();
        }
    }

    @Override
    public long drop() {
        synchronized (this) {
            refusal = new LogException(LogException.Kind.DROPPED, info.getName() + " was dropped");
        }
        logIfOpen().ifPresent(TableLog::drop);
        delete(info.getId(), files);
        return 0;
    }
}
