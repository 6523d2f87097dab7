package io.minke.raft;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;
import org.apache.ratis.proto.RaftProtos.LogEntryProto;
import org.apache.ratis.thirdparty.com.google.protobuf.CodedInputStream;
import org.apache.ratis.thirdparty.com.google.protobuf.InvalidProtocolBufferException;
import org.apache.ratis.thirdparty.com.google.protobuf.WireFormat;
import org.slf4j.LoggerFactory;

/**
 * Checks a group's log before Ratis reads it. Ratis refuses a last entry that a crash left half written, takes a damaged
 * length for the end of the log, and misses a hole after the snapshot. A segment is a header, then entries of a varint
 * length, a protobuf message and a CRC32C of both, then the zeros with which the file was extended.
 */
final class LogCheck {
    private static final Pattern NAME = Pattern.compile("log_(?:inprogress_(\\d{1,18})|(\\d{1,18})-(\\d{1,18}))");
    private static final byte[] HEADER = "RaftLog1".getBytes(StandardCharsets.US_ASCII);

    /** Room for an entry's lengths, term and index, and too little for a whole entry. */
    private static final int PREAMBLE_BYTES = 24;

    private static final int PAGE_BYTES = 4096;

    /** The open segment has no last index. */
    private record Segment(Path file, long first, OptionalLong last) {}

    private LogCheck() {}

    /** Cuts a torn tail, and throws for any other damage or a newer format. The index is -1 if there is no snapshot. */
    static void run(Path directory, long snapshotIndex, ReplicatedMachine machine) throws IOException {
        long next = snapshotIndex + 1;
        long logEnd = -1;
        List<Segment> segments = segments(directory);
        for (Segment segment : segments) {
            if (segment.first() > next) {
                throw new IOException("entries " + next + " to " + (segment.first() - 1)
                        + " are in neither the log nor a snapshot: a file is missing" + Faults.DAMAGE_ADVICE);
            }
            long count = checkEntries(segment, machine);
            if (segment.last().isPresent()
                    && segment.first() + count - 1 != segment.last().getAsLong()) {
                throw damaged(segment, "it has only " + count + " entries");
            }
            logEnd = segment.first() + count - 1;
            next = Math.max(next, logEnd + 1);
        }
        if (logEnd < snapshotIndex) {
            // A crash came between taking the leader's snapshot and giving up the log. Ratis would append to its stump.
            for (Segment segment : segments) {
                Files.delete(segment.file());
            }
        }
    }

    private static List<Segment> segments(Path directory) throws IOException {
        List<Segment> segments = new ArrayList<>();
        for (Path file : DurableFiles.list(directory)) {
            Matcher name = NAME.matcher(file.getFileName().toString());
            if (name.matches()) {
                segments.add(
                        name.group(1) != null
                                ? new Segment(file, Long.parseLong(name.group(1)), OptionalLong.empty())
                                : new Segment(
                                        file,
                                        Long.parseLong(name.group(2)),
                                        OptionalLong.of(Long.parseLong(name.group(3)))));
            }
        }
        segments.sort(Comparator.comparingLong(Segment::first));
        return segments;
    }

    /** Returns their number. */
    private static long checkEntries(Segment segment, ReplicatedMachine machine) throws IOException {
        byte[] bytes = Files.readAllBytes(segment.file());
        int written = bytes.length;
        while (written > 0 && bytes[written - 1] == 0) {
            written--;
        }
        int headerBytes = Math.min(written, HEADER.length);
        if (!Arrays.equals(bytes, 0, headerBytes, HEADER, 0, headerBytes)) {
            throw damaged(segment, "its header is wrong");
        }
        long count = 0;
        for (int start = HEADER.length; start < written; count++) {
            long end = entryEnd(bytes, start, written);
            if (end > 0 && end <= bytes.length && checksumMatches(bytes, start, (int) end, Integer.BYTES)) {
                checkFormat(new ByteArrayInputStream(bytes, start, (int) end - start), machine);
                start = (int) end;
            } else if (segment.last().isEmpty() && (isTorn(bytes, start, end, written) || hasHole(bytes, start, end))) {
                cut(segment.file(), start, written);
                break;
            } else {
                throw damaged(segment, "the entry at byte " + start + " fails its checksum");
            }
        }
        return count;
    }

    private static void checkFormat(InputStream stored, ReplicatedMachine machine) throws IOException {
        LogEntryProto entry = LogEntryProto.parseDelimitedFrom(stored);
        if (entry.hasStateMachineLogEntry()) {
            Optional<byte[]> payload =
                    Entries.payload(entry.getStateMachineLogEntry().getLogData());
            if (payload.isPresent()) {
                machine.checkFormat(payload.get());
            }
        }
    }

    /** Where the entry ends, or -1 if its length disagrees with the length of the body inside it. */
    private static long entryEnd(byte[] bytes, int start, int written) throws IOException {
        CodedInputStream in = CodedInputStream.newInstance(bytes, start, written - start);
        try {
            long length = in.readRawVarint32();
            length += in.getTotalBytesRead();
            while (WireFormat.getTagWireType(in.readRawVarint32()) == WireFormat.WIRETYPE_VARINT) {
                in.readRawVarint64();
            }
            long bodyLength = in.readRawVarint32();
            return bodyLength >= 0 && in.getTotalBytesRead() + bodyLength == length
                    ? start + length + Integer.BYTES
                    : -1;
        } catch (InvalidProtocolBufferException failure) {
            return -1;
        }
    }

    /** Whether the written bytes are just the beginning of an entry, which then was never acknowledged. */
    private static boolean isTorn(byte[] bytes, int start, long end, int written) {
        if (end < 0) {
            return written - start < PREAMBLE_BYTES;
        }
        long checksumBytes = written - (end - Integer.BYTES);
        return checksumBytes <= 0
                || (checksumBytes < Integer.BYTES && checksumMatches(bytes, start, (int) end, (int) checksumBytes));
    }

    /** After a loss of power, any page of an unsynced write may still hold the zeros with which the file was extended. */
    private static boolean hasHole(byte[] bytes, int start, long end) {
        long limit = Math.min(bytes.length, end < 0 ? start + (long) PREAMBLE_BYTES : end);
        for (int from = start; from < limit; from += PAGE_BYTES - from % PAGE_BYTES) {
            int to = Math.min(bytes.length, from + PAGE_BYTES - from % PAGE_BYTES);
            if (IntStream.range(from, to).allMatch(index -> bytes[index] == 0)) {
                return true;
            }
        }
        return false;
    }

    private static boolean checksumMatches(byte[] bytes, int start, int end, int checksumBytes) {
        int stored = end - Integer.BYTES;
        CRC32C checksum = new CRC32C();
        checksum.update(bytes, start, stored - start);
        byte[] expected = ByteBuffer.allocate(Integer.BYTES)
                .putInt((int) checksum.getValue())
                .array();
        return Arrays.equals(bytes, stored, stored + checksumBytes, expected, 0, checksumBytes);
    }

    private static void cut(Path file, int start, int written) throws IOException {
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
            channel.truncate(start).force(true);
        }
        LoggerFactory.getLogger(LogCheck.class)
                .warn("cut {} bytes of a half-written entry from the end of {}", written - start, file);
    }

    private static IOException damaged(Segment segment, String detail) {
        return new IOException("the log " + segment.file() + " is damaged: " + detail + Faults.DAMAGE_ADVICE);
    }
}
