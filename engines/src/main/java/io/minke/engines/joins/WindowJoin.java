package io.minke.engines.joins;

import io.minke.columnar.Nulls;
import io.minke.engines.Output;
import io.minke.language.value.Arguments;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.IntPredicate;

/** Joins each left row with the right rows of its key that lie in a window around it, or since the left row before. */
public final class WindowJoin extends TimedJoin {
    /** A purge waits until one key in this many can go. */
    private static final int PURGE_SHARE = 10;

    private final WindowResults results;
    private final boolean sincePrevious;
    private final long first;
    private final long last;
    private final long delay;
    private final long purgeMillis;
    private long purgedAt = Nulls.LONG;

    public WindowJoin(Arguments arguments, JoinTables tables) {
        super(arguments, tables, "maxDelayedTime");
        first = Lengths.of(arguments.pair("window").first(), timeType, arguments, "window");
        long second = Lengths.of(arguments.pair("window").second(), timeType, arguments, "window");
        if (first > second) {
            throw arguments.wrong("window", "a pair whose first end is not after its second");
        }
        sincePrevious = first == 0 && second == 0;
        boolean isOpenAtEnd = !isClosedRight(arguments) && sincePrevious;
        last = isOpenAtEnd ? -1 : second;
        delay = Lengths.shifted(Lengths.maxDelay(arguments, timeType), isOpenAtEnd ? 1 : 0);
        if (arguments.gives("cachedTableCapacity")) {
            arguments.integer("cachedTableCapacity", 1, Integer.MAX_VALUE);
        }
        purgeMillis = arguments.gives("keyPurgeFreqInSec")
                ? 1000L * arguments.integer("keyPurgeFreqInSec", 1, Integer.MAX_VALUE)
                : 0;
        results = new WindowResults(this, arguments, sincePrevious);
    }

    private boolean isClosedRight(Arguments arguments) {
        String closed = arguments.has("closed") ? arguments.text("closed") : "left";
        if (!closed.equals("left") && (byClock || !closed.equals("right"))) {
            throw arguments.wrong("closed", byClock ? "'left' with useSystemTime" : "'left' or 'right'");
        }
        return closed.equals("right");
    }

    @Override
    Results results() {
        return results;
    }

    @Override
    long endOf(int left) {
        return Lengths.shifted(pool.times[left], last);
    }

    @Override
    boolean hasHorizon() {
        return true;
    }

    @Override
    long horizon() {
        return byClock ? now : isSorted ? newestRight : Lengths.shifted(newestRight, -delay);
    }

    @Override
    void trim(int slot, long leftTime) {
        long start =
                sincePrevious ? Lengths.shifted(records.getLong(slot, completed), 1) : Lengths.shifted(leftTime, first);
        while (!rights.isEmpty(slot) && pool.times[rights.first(slot)] < start) {
            rights.removeFirst(slot);
        }
    }

    @Override
    void match(int slot, int left, long cause) {
        results.add(left, rights.first(slot), endOf(left), cause);
    }

    @Override
    public boolean usesClock() {
        return byClock || purgeMillis > 0;
    }

    @Override
    public long nextTimer() {
        return clockDeadline();
    }

    @Override
    public void endStep(Output output) {
        if (purgeMillis == 0 || sincePrevious || (purgedAt != Nulls.LONG && now - purgedAt < purgeMillis)) {
            return;
        }
        purgedAt = now;
        long stale = Lengths.shifted(horizon(), first - last);
        IntPredicate isIdle =
                slot -> lefts.isEmpty(slot) && (rights.isEmpty(slot) || records.getLong(slot, latestRight) < stale);
        int[] idle = Arrays.stream(keys.slots()).filter(isIdle).toArray();
        if (idle.length > 0 && (long) idle.length * PURGE_SHARE >= records.size()) {
            Arrays.stream(idle).forEach(rights::clear);
            keys.retain(isIdle.negate());
            listDeadlines();
        }
    }

    @Override
    public void writeState(DataOutput out) throws IOException {
        super.writeState(out);
        out.writeLong(purgedAt);
    }

    @Override
    public void readState(DataInput in) throws IOException {
        super.readState(in);
        purgedAt = in.readLong();
    }
}
