package io.minke.datanode;

import static java.util.Objects.requireNonNull;

import com.google.protobuf.InvalidProtocolBufferException;
import io.minke.columnar.DataException;
import io.minke.proto.CheckpointJob;
import io.minke.proto.RegionRecord;
import io.minke.tablelog.LogException;
import io.minke.tablelog.disk.StoredFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A region's directory: the record of its start and its checkpoints, and its order log. Its region locks it. */
final class RegionFiles {
    private static final String MAGIC = "MNKR";

    private final StoreFiles files;
    private final Path directory;
    private final Path file;
    private @Nullable RegionRecord record;
    private @Nullable LogException damage;
    private @Nullable OrderLog order;

    RegionFiles(StoreFiles files, Path directory) {
        this.files = files;
        this.directory = directory;
        this.file = directory.resolve("record");
        try {
            record = Files.exists(file) ? RegionRecord.parseFrom(files.read(file, MAGIC, 0)) : null;
        } catch (LogException damaged) {
            damage = damaged;
        } catch (InvalidProtocolBufferException damaged) {
            damage = StoredFiles.unreadable(file, damaged);
        }
    }

    /** Empty until the region has first been deployed. */
    Optional<RegionRecord> record() {
        return Optional.ofNullable(record);
    }

    List<CheckpointJob> checkpoints() {
        return record == null ? List.of() : record.getCheckpointsList();
    }

    boolean isDamaged() {
        return damage != null;
    }

    /** Fixes where the region begins, unless that has been done. */
    RegionRecord begin(Place start) {
        if (damage != null) {
            throw damage.kind() == LogException.Kind.CLOSED || damage.kind() == LogException.Kind.NEWER_FORMAT
                    ? damage
                    : new DataException(damage.getMessage() + "; drop the graph and submit it again");
        }
        if (record == null) {
            // The order log is made after the record, and would be empty.
            if (Files.exists(directory.resolve("order"))) {
                throw new DataException(file + " is missing; restore it, or drop the graph and submit it again");
            }
            write(RegionRecord.newBuilder()
                    .setStartSteps(start.steps())
                    .setStartOffset(start.offset())
                    .build());
        }
        return requireNonNull(record);
    }

    void keep(List<CheckpointJob> checkpoints) {
        write(requireNonNull(record).toBuilder()
                .clearCheckpoints()
                .addAllCheckpoints(checkpoints)
                .build());
    }

    private void write(RegionRecord next) {
        files.write(file, MAGIC, next.toByteArray());
        record = next;
    }

    OrderLog order() {
        if (order == null) {
            Path log = directory.resolve("order");
            order = new OrderLog(
                    files.logs.open(log, OrderLog.SCHEMA).orElseGet(() -> files.logs.create(log, OrderLog.SCHEMA)));
        }
        return order;
    }

    void delete() {
        record = null;
        if (order != null) {
            order.drop();
        }
        files.delete(directory);
    }
}
