package io.minke.engines;

import io.minke.columnar.DataException;
import io.minke.columnar.keys.FrozenRecords;
import io.minke.language.source.ScriptException;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Optional;

/** An engine's state as bytes, after a magic number and a format version. */
public final class Snapshots {
    /** "MNKS". */
    private static final int MAGIC = 0x4d4e4b53;

    private static final int VERSION = 2;

    private Snapshots() {}

    public static void write(Engine engine, DataOutput out) throws IOException {
        writeHeader(out);
        engine.writeState(out);
    }

    /** As {@link #write}, but the snapshot ends with the records that this may return, which the caller writes and closes. */
    public static Optional<FrozenRecords> freeze(Engine engine, DataOutput out) throws IOException {
        writeHeader(out);
        return engine.freezeState(out);
    }

    private static void writeHeader(DataOutput out) throws IOException {
        out.writeInt(MAGIC);
        out.writeInt(VERSION);
    }

    /** Fills a new engine that was made with the same arguments as the one that was written. */
    public static void read(Engine engine, DataInput in) throws IOException {
        if (in.readInt() != MAGIC) {
            throw new IOException("this is not an engine's snapshot");
        }
        int version = in.readInt();
        if (version != VERSION) {
            throw new IOException("the snapshot has format " + version + ", and this release reads format " + VERSION);
        }
        try {
            engine.readState(in);
        } catch (DataException
                | ScriptException
                | IndexOutOfBoundsException
                | IllegalArgumentException
                | ClassCastException unfit) {
            // The readers use stored numbers as indexes and codes, and leave the checks to what they index.
            throw new IOException("the state in the snapshot is not valid: " + unfit.getMessage(), unfit);
        }
    }
}
