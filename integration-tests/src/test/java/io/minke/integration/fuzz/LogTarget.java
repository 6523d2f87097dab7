package io.minke.integration.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import io.minke.columnar.Batch;
import io.minke.tablelog.FragmentLabel;
import io.minke.tablelog.LogCursor;
import io.minke.tablelog.LogEntry;
import io.minke.tablelog.LogException;
import io.minke.tablelog.TableLog;
import io.minke.tablelog.disk.Disk;
import io.minke.tablelog.disk.LogDisk;
import io.minke.tablelog.disk.Salvage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32C;

/**
 * A segment is reported as damaged, or gives each offset of its extent once and in order. Salvage reads any segment.
 * The checksums of an input of even length are put right, or few changes would get past them.
 */
final class LogTarget implements Target {
    private static final Batch ROWS = BatchTarget.table("table(symbol(`a`b) as k, 1 2 as n)");
    private static final int BLOCK_HEAD_BYTES = 9;
    private static final int RECORD_HEAD_BYTES = 25;

    private static final Disk UNSYNCED = new Disk() {
        @Override
        public void sync(FileChannel file) {}
    };

    private final Path directory;
    private final Path segment;

    LogTarget() {
        try {
            directory = Files.createTempDirectory("minke-fuzz");
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        segment = directory.resolve("0".repeat(18) + ".log");
        directory.toFile().deleteOnExit();
        segment.toFile().deleteOnExit();
    }

    private TableLog open() {
        LogDisk disk = new LogDisk(
                UNSYNCED,
                Runnable::run,
                Clock.fixed(Instant.EPOCH, ZoneOffset.UTC),
                warning -> {},
                new LogDisk.Limits(0, 1 << 20, 1 << 20));
        return new TableLog(
                "t",
                ROWS.schema(),
                List.of(),
                disk.open(directory, ROWS.schema()).orElseGet(() -> disk.create(directory, ROWS.schema())));
    }

    @Override
    public List<byte[]> samples() throws IOException {
        Files.deleteIfExists(segment);
        TableLog log = open();
        List<byte[]> samples = new ArrayList<>();
        for (int step = 0; step < 3; step++) {
            log.append(new FragmentLabel("p", step, 0, false, false), ROWS).join();
            log.append(new FragmentLabel("p", step, 1, true, false), ROWS.slice(0, step))
                    .join();
            byte[] bytes = Files.readAllBytes(segment);
            samples.add(bytes);
            samples.add(Arrays.copyOf(bytes, bytes.length + 1));
        }
        return samples;
    }

    @Override
    public boolean takes(byte[] input) throws IOException {
        Files.write(segment, input.length % 2 == 0 ? withChecksums(input) : input);
        Salvage.read(directory, rows -> {}, loss -> {});
        try {
            TableLog log = open();
            long offset = log.extent().first().rows();
            LogCursor cursor = log.readFrom(offset);
            for (LogEntry entry = cursor.next(); entry != null; entry = cursor.next()) {
                assertThat(entry.firstOffset()).isEqualTo(offset);
                offset += entry.rows().rowCount();
            }
            assertThat(offset).isEqualTo(log.extent().end().rows());
            return true;
        } catch (LogException refusal) {
            assertThat(refusal).hasMessageContaining(directory.toString());
            return false;
        }
    }

    private static byte[] withChecksums(byte[] input) {
        ByteBuffer file = ByteBuffer.wrap(input.clone());
        long blockEnd = input.length < BLOCK_HEAD_BYTES
                ? input.length
                : BLOCK_HEAD_BYTES + Integer.toUnsignedLong(file.getInt(5));
        if (blockEnd + Integer.BYTES > input.length) {
            return input;
        }
        file.putInt((int) blockEnd, checksum(file.slice(0, (int) blockEnd)));
        for (int at = (int) blockEnd + Integer.BYTES; at + RECORD_HEAD_BYTES <= input.length; ) {
            int body = at + RECORD_HEAD_BYTES;
            int length = (int) Math.min(Integer.toUnsignedLong(file.getInt(at + 5)), input.length - body);
            file.putInt(at + 9, checksum(file.slice(body, length)));
            file.putInt(
                    at + 21,
                    checksum(ByteBuffer.allocate(Long.BYTES + 21)
                            .putLong(at)
                            .put(file.slice(at, 21))
                            .flip()));
            at = body + length;
        }
        return file.array();
    }

    private static int checksum(ByteBuffer bytes) {
        CRC32C checksum = new CRC32C();
        checksum.update(bytes);
        return (int) checksum.getValue();
    }
}
