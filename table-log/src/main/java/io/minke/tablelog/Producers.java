package io.minke.tablelog;

import io.minke.columnar.Batch;
import io.minke.columnar.DataException;
import io.minke.columnar.Fitting;
import io.minke.columnar.Fragments;
import io.minke.columnar.Schema;
import io.minke.tablelog.LogException.Kind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The writers of a log that have something under way, and the rule that takes each step once. The log locks it. */
final class Producers {
    private static final int MAX_UNDER_WAY = 100_000;
    private static final int MAX_NAME_LENGTH = 256;

    private final String table;
    private final Schema schema;
    private final LogStorage storage;
    private final Map<String, Producer> byName = new HashMap<>();
    /** The newest deployment that is known of each graph's producer. */
    private final Map<String, Long> epochs = new HashMap<>();

    Producers(String table, Schema schema, LogStorage storage) {
        this.table = table;
        this.schema = schema;
        this.storage = storage;
    }

    Producer named(String name) {
        Producer producer = byName.get(name);
        if (producer == null) {
            if (name.length() > MAX_NAME_LENGTH) {
                throw new LogException(
                        Kind.INVALID, "a producer's name has at most " + MAX_NAME_LENGTH + " characters");
            }
            if (byName.size() >= MAX_UNDER_WAY && !name.startsWith(Marks.LASTING_PREFIX)) {
                throw new LogException(
                        Kind.NO_ROOM, table + " has " + MAX_UNDER_WAY + " writers under way, which is the limit");
            }
            producer = new Producer(name);
            byName.put(name, producer);
        }
        return producer;
    }

    List<Producer> all() {
        return List.copyOf(byName.values());
    }

    /** Returns the newest that is known. */
    long noteEpoch(String name, long epoch) {
        return epochs.merge(name, epoch, Math::max);
    }

    /** Whether the fragment is the next one, and not a repeat. Throws if it leaves a gap. */
    boolean admits(Producer producer, FragmentLabel label) {
        if (producer.retired) {
            throw new DataException(table + " takes no more rows from this writer: its graph was dropped");
        }
        if (producer.name.isEmpty()) {
            return true;
        }
        // A task that was only paused would send the same rows, but would begin again the step that its successor is
        // in.
        if (producer.name.startsWith(Marks.LASTING_PREFIX) && label.epoch() < noteEpoch(producer.name, label.epoch())) {
            throw new DataException(table + " takes no more rows from this task: its graph has been deployed again");
        }
        long next = producer.unstored == null ? storage.stepsOf(producer.name) : producer.acceptedSteps;
        if (label.step() < next) {
            return false;
        }
        if (label.fragment() == 0 && (label.step() == next || (next == 0 && label.begins()))) {
            // A stream that a client has given up can still deliver, in the middle of the step that its next one sends.
            if (!producer.staged.isEmpty() && label.epoch() > 0 && label.epoch() <= producer.stagedEpoch) {
                return false;
            }
            discardStaged(producer);
            producer.stagedStep = label.step();
            producer.stagedEpoch = label.epoch();
            return true;
        }
        int staged = producer.staged.size();
        long expected = staged == 0 ? next : producer.stagedStep;
        if (label.step() != expected || label.fragment() > staged) {
            throw new LogException(
                    Kind.GAP,
                    table + " expects step " + expected + ", fragment " + staged + " from this writer, but got step "
                            + label.step() + ", fragment " + label.fragment() + "; send the missing ones first");
        }
        return label.fragment() == staged;
    }

    void stage(Producer producer, Batch rows) {
        try {
            for (Batch fitted : fit(rows, producer.name.isEmpty())) {
                long bytes = fitted.byteSize();
                storage.reserve(bytes);
                producer.stagedBytes += bytes;
                producer.staged.add(fitted);
            }
            producer.silent = false;
        } catch (DataException refused) {
            discardStaged(producer);
            String message = "cannot append to " + table + ": " + refused.getMessage();
            throw refused instanceof LogException known
                    ? new LogException(known.kind(), message)
                    : new DataException(message);
        }
    }

    private List<Batch> fit(Batch rows, boolean wholeStep) {
        if (!wholeStep && (rows.rowCount() > Fragments.MAX_ROWS || rows.byteSize() > Fragments.MAX_BYTES)) {
            throw new LogException(
                    Kind.INVALID,
                    "a fragment has at most " + Fragments.MAX_ROWS + " rows and " + Fragments.MAX_BYTES + " bytes");
        }
        try {
            Batch fitted = Fitting.fit(rows, schema);
            return wholeStep ? Fragments.cut(fitted) : List.of(fitted);
        } catch (DataException unfit) {
            throw new LogException(Kind.INVALID, unfit.getMessage());
        }
    }

    void discardStaged(Producer producer) {
        storage.release(producer.stagedBytes);
        producer.stagedBytes = 0;
        producer.staged.clear();
    }

    /** Ends its waits that are over, and forgets it if nothing is left. */
    void settle(Producer producer, List<Runnable> endings) {
        producer.settle(storage, endings);
        forgetIfIdle(producer);
    }

    void forgetIfIdle(Producer producer) {
        if (producer.isIdle()) {
            byName.remove(producer.name, producer);
        }
    }

    /** A graph may take long over one step, and its fragments go when it is dropped or sends the step again. */
    void sweep(List<Runnable> endings) {
        for (Producer producer : all()) {
            if (producer.silent && !producer.name.startsWith(Marks.LASTING_PREFIX)) {
                discardStaged(producer);
            }
            producer.silent = true;
            settle(producer, endings);
        }
    }
}
