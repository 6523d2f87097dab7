package io.minke.raft;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.ratis.server.protocol.TermIndex;
import org.apache.ratis.server.storage.FileInfo;
import org.apache.ratis.server.storage.RaftStorage;
import org.apache.ratis.statemachine.SnapshotRetentionPolicy;
import org.apache.ratis.statemachine.StateMachineStorage;
import org.apache.ratis.statemachine.impl.SingleFileSnapshotInfo;
import org.apache.ratis.util.MD5FileUtil;
import org.jspecify.annotations.Nullable;

/**
 * A group's snapshot: one file of a magic number, a version, a term, an index and the machine's bytes. Its name has the
 * MD5 taken as it was written, which a follower checks before it gives up its own state, so a file that rotted on the
 * leader is never installed. The caller keeps writes, restores and installs apart.
 */
final class Snapshots implements StateMachineStorage {
    private static final int MAGIC = 0x4D4B5253; // "MKRS"
    private static final int VERSION = 1;
    private static final int BUFFER_BYTES = 1 << 16;
    private static final Pattern NAME = Pattern.compile("snapshot-(\\d{1,18})-([0-9a-f]{32})");

    /** Reads the machine's bytes. */
    interface Reader {
        void read(InputStream state) throws IOException;
    }

    private final GroupDirectory files;
    private volatile @Nullable SingleFileSnapshotInfo latest;

    Snapshots(GroupDirectory files) {
        this.files = files;
    }

    void write(ReplicatedMachine machine, TermIndex position) throws IOException {
        Path draft = files.snapshots().resolve("draft");
        MessageDigest digest = MD5FileUtil.newMD5();
        try {
            try (DataOutputStream out = new DataOutputStream(new BufferedOutputStream(
                    new DigestOutputStream(Files.newOutputStream(draft), digest), BUFFER_BYTES))) {
                out.writeInt(MAGIC);
                out.writeInt(VERSION);
                out.writeLong(position.getTerm());
                out.writeLong(position.getIndex());
                machine.writeSnapshot(out);
            }
            byte[] checksum = digest.digest();
            Path file = files.snapshots()
                    .resolve("snapshot-" + position.getIndex() + "-"
                            + HexFormat.of().formatHex(checksum));
            DurableFiles.publish(draft, file);
            adopt(file, position);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    /** Verifies the newest snapshot, if there is one, and has the machine read it. */
    Optional<TermIndex> restore(ReplicatedMachine machine) throws IOException {
        Optional<Matcher> newest = DurableFiles.list(files.snapshots()).stream()
                .map(file -> NAME.matcher(file.getFileName().toString()))
                .filter(Matcher::matches)
                .max(Comparator.comparingLong(name -> Long.parseLong(name.group(1))));
        if (newest.isEmpty()) {
            return Optional.empty();
        }
        Path file = files.snapshots().resolve(newest.get().group());
        if (!isIntact(file, newest.get().group())) {
            throw new IOException("the snapshot " + file + " is damaged: its checksum is wrong" + Faults.DAMAGE_ADVICE);
        }
        TermIndex position = read(file, machine::readSnapshot);
        adopt(file, position);
        return Optional.of(position);
    }

    static TermIndex read(Path file, Reader reader) throws IOException {
        try (DataInputStream in =
                new DataInputStream(new BufferedInputStream(Files.newInputStream(file), BUFFER_BYTES))) {
            if (in.readInt() != MAGIC) {
                throw new IOException(file + " is not a snapshot that Minke wrote");
            }
            Formats.require("the snapshot " + file, in.readInt(), VERSION);
            TermIndex position = TermIndex.valueOf(in.readLong(), in.readLong());
            reader.read(in);
            return position;
        }
    }

    /** Whether the file has the checksum that a snapshot's name gives. */
    static boolean isIntact(Path file, String name) throws IOException {
        MessageDigest digest = MD5FileUtil.newMD5();
        try (InputStream in = new DigestInputStream(Files.newInputStream(file), digest)) {
            in.transferTo(OutputStream.nullOutputStream());
        }
        Matcher parts = NAME.matcher(name);
        return parts.matches() && parts.group(2).equals(HexFormat.of().formatHex(digest.digest()));
    }

    Path incoming() {
        return files.incoming();
    }

    /** Makes the leader's snapshot, which has been verified, the one that a restart reads. */
    void adoptIncoming(String name, TermIndex position) throws IOException {
        Path file = files.snapshots().resolve(name);
        DurableFiles.publish(files.incoming(), file);
        adopt(file, position);
    }

    /** An older snapshot is of no use, because the log that follows it is purged. */
    private void adopt(Path file, TermIndex position) throws IOException {
        latest = new SingleFileSnapshotInfo(new FileInfo(file, null), position);
        for (Path other : DurableFiles.list(files.snapshots())) {
            if (!other.equals(file)) {
                Files.delete(other);
            }
        }
    }

    long latestBytes() {
        SingleFileSnapshotInfo snapshot = latest;
        return snapshot == null ? 0 : snapshot.getFile().getFileSize();
    }

    String latestName() throws IOException {
        SingleFileSnapshotInfo snapshot = latest;
        if (snapshot == null) {
            throw new IOException("it has no snapshot");
        }
        return snapshot.getFile().getPath().getFileName().toString();
    }

    Path directory() {
        return files.snapshots();
    }

    @Override
    public @Nullable SingleFileSnapshotInfo getLatestSnapshot() {
        return latest;
    }

    @Override
    public void init(RaftStorage storage) {
        // The snapshot is restored before Ratis starts.
    }

    @Override
    public void format() {
        // Ratis creates the directory.
    }

    @Override
    public void cleanupOldSnapshots(SnapshotRetentionPolicy policy) {
        // Done as each one is adopted: Ratis makes this call with no guard against an install.
    }
}
