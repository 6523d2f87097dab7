package io.minke.integration.faults;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.CodedInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** What a power cut or a new disk does to the files of a node that is not running. */
final class Damage {
    private static final String SEGMENT = ".*\\.log";
    private static final int RAFT_HEADER_BYTES = 8;
    private static final int RAFT_CHECKSUM_BYTES = 4;
    private static final int MOST_TORN_BYTES = 200;

    private Damage() {}

    static void empty(Path directory) throws IOException {
        try (Stream<Path> all = Files.walk(directory)) {
            for (Path path : all.skip(1).sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        }
    }

    static void tearTails(Node node, Random random) throws IOException {
        List<Path> logs = files(node, "log_inprogress_\\d+");
        assertThat(logs).as("the open Raft logs of %s", node).isNotEmpty();
        for (Path log : logs) {
            tearRaftLog(log, random);
        }
        if (node.role == Node.Role.DATANODE) {
            List<Path> segments = files(node, SEGMENT);
            assertThat(segments).as("the segments of %s", node).isNotEmpty();
            for (Path segment : segments) {
                tearSegment(segment, random);
            }
        }
    }

    private static List<Path> files(Node node, String name) throws IOException {
        try (Stream<Path> all = Files.walk(node.directory)) {
            return all.filter(path -> Files.isRegularFile(path)
                            && path.getFileName().toString().matches(name))
                    .sorted()
                    .toList();
        }
    }

    /** Adds the first part of one more entry. Ratis writes into zeros, so the end is found by walking the entries. */
    private static void tearRaftLog(Path log, Random random) throws IOException {
        byte[] bytes = Files.readAllBytes(log);
        int last = RAFT_HEADER_BYTES;
        int end = RAFT_HEADER_BYTES;
        while (end < bytes.length && bytes[end] != 0) {
            CodedInputStream entry = CodedInputStream.newInstance(bytes, end, bytes.length - end);
            last = end;
            end += entry.readRawVarint32() + entry.getTotalBytesRead() + RAFT_CHECKSUM_BYTES;
        }
        if (last < end && end <= bytes.length) {
            try (FileChannel file = FileChannel.open(log, StandardOpenOption.WRITE)) {
                file.write(ByteBuffer.wrap(bytes, last, 1 + random.nextInt(end - last - 1)), end);
            }
        }
    }

    /** Either loses the last bytes, or adds some that mean nothing. */
    private static void tearSegment(Path segment, Random random) throws IOException {
        byte[] noise = new byte[1 + random.nextInt(MOST_TORN_BYTES)];
        random.nextBytes(noise);
        try (FileChannel file = FileChannel.open(segment, StandardOpenOption.WRITE)) {
            if (random.nextBoolean()) {
                file.truncate(Math.max(0, file.size() - noise.length));
            } else {
                file.write(ByteBuffer.wrap(noise), file.size());
            }
        }
    }
}
