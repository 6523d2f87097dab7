package io.minke.session.streaming;

import io.minke.engines.joins.Side;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;

/**
 * How far an engine has come through its input, and how far its snapshot goes. It is changed under the engine's lock. The
 * figures of a join's inputs may be read without that.
 */
final class EngineProgress {
    private volatile SnapshotFiles.Mark saved;
    private volatile List<SnapshotFiles.Input> joinInputs;
    private long lastOffset;
    private long rows;

    EngineProgress(SnapshotFiles.Mark restored) {
        saved = restored;
        joinInputs = restored.inputs();
        lastOffset = restored.messageId();
        rows = restored.rows();
    }

    void noteRows(int count) {
        rows += count;
    }

    void noteOffset(long last) {
        lastOffset = last;
    }

    void noteInput(Side side, int count, OptionalLong last) {
        SnapshotFiles.Input before = input(side);
        List<SnapshotFiles.Input> moved = new ArrayList<>(joinInputs);
        moved.set(indexOf(side), new SnapshotFiles.Input(last.orElse(before.messageId()), before.rows() + count));
        joinInputs = moved;
    }

    void noteSaved(SnapshotFiles.Mark mark) {
        saved = mark;
    }

    /** For a snapshot that is taken now. All the engines of a cascade have the offset and time of the first. */
    SnapshotFiles.Mark mark(long offset, long epochMillis) {
        return new SnapshotFiles.Mark(offset, rows, epochMillis, joinInputs);
    }

    long rows() {
        return rows;
    }

    long unsavedRows() {
        return rows - saved.rows();
    }

    long lastOffset() {
        return lastOffset;
    }

    SnapshotFiles.Mark saved() {
        return saved;
    }

    SnapshotFiles.Input input(Side side) {
        return joinInputs.get(indexOf(side));
    }

    SnapshotFiles.Input savedInput(Side side) {
        return saved.inputs().get(indexOf(side));
    }

    private static int indexOf(Side side) {
        return side == Side.LEFT ? 0 : 1;
    }
}
