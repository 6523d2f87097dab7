package io.minke.raft.files;

import io.minke.raft.Formats;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The state of the group, apart from the contents of its files. It is the snapshot. */
final class Manifest {
    /** "MNKF". */
    private static final int MAGIC = 0x4d4e4b46;

    private static final byte VERSION = 1;

    /** By their paths in the directory, with slashes. */
    final NavigableMap<String, FileRecord> files = new TreeMap<>();
    /** The bytes of a change that spans entries. They reach their file only with its last one. */
    final List<ByteBuffer> held = new ArrayList<>();

    long nextNumber;
    long session;
    /** How many entries of that session have been applied. */
    long sequence;

    void writeTo(OutputStream stream) throws IOException {
        DataOutputStream out = new DataOutputStream(stream);
        out.writeInt(MAGIC);
        out.writeByte(VERSION);
        out.writeLong(nextNumber);
        out.writeLong(session);
        out.writeLong(sequence);
        out.writeInt(files.size());
        for (Map.Entry<String, FileRecord> file : files.entrySet()) {
            out.writeUTF(file.getKey());
            out.writeLong(file.getValue().number());
            out.writeLong(file.getValue().length());
            out.writeInt(file.getValue().checksum());
        }
        out.writeInt(held.size());
        for (ByteBuffer piece : held) {
            out.writeInt(piece.remaining());
            Channels.newChannel(out).write(piece.duplicate());
        }
    }

    static Manifest read(InputStream stream) throws IOException {
        DataInputStream in = new DataInputStream(stream);
        if (in.readInt() != MAGIC) {
            throw new IOException("the group's snapshot is not a list of files");
        }
        Formats.require("the group's list of files", in.readUnsignedByte(), VERSION);
        Manifest manifest = new Manifest();
        manifest.nextNumber = in.readLong();
        manifest.session = in.readLong();
        manifest.sequence = in.readLong();
        for (int left = in.readInt(); left > 0; left--) {
            manifest.files.put(in.readUTF(), new FileRecord(in.readLong(), in.readLong(), in.readInt()));
        }
        for (int left = in.readInt(); left > 0; left--) {
            manifest.held.add(ByteBuffer.wrap(in.readNBytes(in.readInt())));
        }
        return manifest;
    }
}
