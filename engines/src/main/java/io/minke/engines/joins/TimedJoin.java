package io.minke.engines.joins;

import io.minke.columnar.Batch;
import io.minke.columnar.Column;
import io.minke.columnar.DataType;
import io.minke.columnar.Nulls;
import io.minke.columnar.Temporals;
import io.minke.columnar.keys.Records;
import io.minke.engines.BadRowException;
import io.minke.engines.Output;
import io.minke.engines.parts.EngineArguments;
import io.minke.engines.parts.Timekeeper;
import io.minke.language.builtins.Sorting;
import io.minke.language.value.Arguments;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;

/**
 * A join whose left row waits until no right row can come that it would need: until its key has a later right row, or the
 * horizon, which all keys share, has passed it.
 */
abstract class TimedJoin extends Join {

    final DataType timeType;
    final boolean byClock;
    final boolean isSorted;
    final Records.LongField latestRight;
    /** The end of what the key's last result covers. */
    final Records.LongField completed;

    /** Over all keys. */
    long newestLeft = Nulls.LONG;

    long newestRight = Nulls.LONG;

    private final Records.LongField latestLeft;
    private final Deadlines ends;
    private boolean leavesOutFailures;

    TimedJoin(Arguments arguments, JoinTables tables, String delayParameter) {
        super(arguments, tables);
        byClock = arguments.bool("useSystemTime");
        isSorted = arguments.has("sortByTime") && arguments.bool("sortByTime");
        if (byClock == (layout.time >= 0)) {
            throw EngineArguments.refusal(arguments, "give either a timeColumn or useSystemTime=true");
        }
        if (arguments.has(delayParameter) && (byClock || isSorted)) {
            throw arguments.wrong(delayParameter, "left out with " + (byClock ? "useSystemTime" : "sortByTime"));
        }
        timeType = byClock ? DataType.TIMESTAMP : layout.schema.type(layout.time);
        latestLeft = records.declareLong("latest left", Nulls.LONG);
        latestRight = records.declareLong("latest right", Nulls.LONG);
        completed = records.declareLong("completed", Nulls.LONG);
        ends = new Deadlines("time", records, slot -> lefts.isEmpty(slot) ? NEVER : endOf(lefts.first(slot)));
    }

    /** The latest right time that a left row needs. */
    abstract long endOf(int left);

    abstract boolean hasHorizon();

    /** A left row goes, whatever its key has had, if it needs only times before this. */
    abstract long horizon();

    /** Frees the right rows that no left row from this time on can need. */
    abstract void trim(int slot, long leftTime);

    /** Gives the result of a left row. The right rows have been trimmed to its time. */
    abstract void match(int slot, int left, long cause);

    @Override
    void take(Side side, int slot, int row, long cause) {
        if (omissions.leavesOutTimeless(side, row)) {
            return;
        }
        long time = pool.times[row];
        Records.LongField latest = side == Side.LEFT ? latestLeft : latestRight;
        long newest = isSorted ? (side == Side.LEFT ? newestLeft : newestRight) : records.getLong(slot, latest);
        if (time < newest) {
            leaveOut(side, row, newest);
            return;
        }
        records.setLong(slot, latest, time);
        note(side, time);
        queue(side).add(slot, row);
        if (side == Side.RIGHT) {
            if (!byClock && time <= records.getLong(slot, completed)) {
                omissions.note(side, row, "came after a delay had run out, so a result lacks it");
            }
            trim(slot, lefts.isEmpty(slot) ? earliestToCome(slot) : pool.times[lefts.first(slot)]);
        }
        advance(slot, cause);
    }

    private void leaveOut(Side side, int row, long newest) {
        boolean isNewDay = timeType.isTemporal()
                && Temporals.isTimeOfDay(timeType)
                && (newest - pool.times[row]) * Lengths.unitNanos(timeType) >= Timekeeper.HOUR_NANOS;
        omissions.note(
                side,
                row,
                isNewDay
                        ? "is hours earlier than the one before, and is left out; " + Timekeeper.NEW_DAY
                        : "is earlier than the one before, and is left out");
        pool.release(row);
    }

    private long earliestToCome(int slot) {
        return byClock ? now : isSorted ? newestLeft : records.getLong(slot, latestLeft);
    }

    private void note(Side side, long time) {
        if (side == Side.LEFT) {
            newestLeft = Math.max(newestLeft, time);
        } else {
            newestRight = Math.max(newestRight, time);
        }
    }

    private void advance(int slot, long cause) {
        long own = records.getLong(slot, latestRight);
        if (!hasHorizon()) {
            completeBefore(slot, own, cause);
            return;
        }
        long horizon = horizon();
        int other = ends.takeBefore(horizon);
        if (other == Records.NO_SLOT) {
            completeBefore(slot, Math.max(own, horizon), cause);
            ends.watch(slot);
            return;
        }
        List<Integer> due = new ArrayList<>(List.of(slot, other));
        due.addAll(ends.takeAllBefore(horizon));
        completeInOrder(due, (key, left) -> endOf(left) < Math.max(horizon, records.getLong(key, latestRight)), cause);
    }

    private void completeBefore(int slot, long time, long cause) {
        while (!lefts.isEmpty(slot) && endOf(lefts.first(slot)) < time) {
            completeFirst(slot, cause);
        }
    }

    private void completeFirst(int slot, long cause) {
        int left = lefts.removeFirst(slot);
        trim(slot, pool.times[left]);
        if (leavesOutFailures) {
            matchOrLeaveOut(slot, left, cause);
        } else {
            try {
                match(slot, left, cause);
            } catch (BadRowException bad) {
                throw bad.ofResult();
            }
        }
        records.setLong(slot, completed, endOf(left));
    }

    private void matchOrLeaveOut(int slot, int left, long cause) {
        try {
            match(slot, left, cause);
            results().flush();
        } catch (BadRowException bad) {
            results().discard();
            omissions.note(Side.LEFT, left, "has a result that fails, and is skipped");
        }
    }

    @Override
    public final void leaveOutFailedResults(boolean leaveOut) {
        leavesOutFailures = leaveOut;
    }

    /** Several keys' rows go by time and then by key, which is the same wherever the keys are kept. */
    final void completeInOrder(List<Integer> slots, BiPredicate<Integer, Integer> isDue, long cause) {
        IntStream.Builder foundRows = IntStream.builder();
        IntStream.Builder foundSlots = IntStream.builder();
        for (int slot : new LinkedHashSet<>(slots)) {
            for (int left = lefts.first(slot); left != RowPool.NONE && isDue.test(slot, left); left = pool.next[left]) {
                foundRows.add(left);
                foundSlots.add(slot);
            }
        }
        int[] rows = foundRows.build().toArray();
        int[] owners = foundSlots.build().toArray();
        List<Column> order = new ArrayList<>(List.of(pool.timesOf(rows, rows.length, DataType.LONG)));
        Arrays.stream(layout.keys).forEach(key -> order.add(pool.column(key).gather(rows, rows.length)));
        for (int index : Sorting.order(Sorting.ascending(order))) {
            completeFirst(owners[index], cause);
        }
        if (hasHorizon()) {
            slots.forEach(ends::watch);
        }
    }

    final void passHorizon(long cause) {
        long horizon = horizon();
        List<Integer> due = ends.takeAllBefore(horizon);
        if (!due.isEmpty()) {
            completeInOrder(due, (slot, left) -> endOf(left) < horizon, cause);
        }
    }

    @Override
    public void closeWindows(Output output) {
        results().begin(output);
        completeInOrder(Arrays.stream(keys.slots()).boxed().toList(), (slot, left) -> true, Output.NO_CAUSE);
        results().flush();
    }

    /** When the clock will pass a row that waits for it. */
    final long clockDeadline() {
        return byClock ? Lengths.shifted(ends.earliest(), 1) : NEVER;
    }

    @Override
    public boolean usesClock() {
        return byClock;
    }

    @Override
    public void beginStep(long time, Output output) {
        super.beginStep(time, output);
        if (byClock) {
            results().begin(output);
            passHorizon(Output.NO_CAUSE);
            results().flush();
        }
    }

    @Override
    public Optional<Broadcast> broadcast() {
        return hasHorizon() && !byClock
                ? Optional.of(new Broadcast(List.of(JoinLayout.FLAG, layout.time), List.of(1L, 1L)))
                : Optional.empty();
    }

    @Override
    public void overhear(Batch block, long[] causes, Output output) {
        results().begin(output);
        Column flags = block.column(JoinLayout.FLAG);
        Column times = block.column(layout.time);
        for (int row = 0; row < block.rowCount(); row++) {
            note(flags.getLong(row) > 0 ? Side.LEFT : Side.RIGHT, times.getLong(row));
            passHorizon(causes[row]);
        }
        results().flush();
    }

    @Override
    public int tieColumns() {
        return 1 + layout.keys.length;
    }

    /** For when the slots have changed. */
    void listDeadlines() {
        if (hasHorizon()) {
            ends.rebuild(keys.slots());
        }
    }

    @Override
    public void writeState(DataOutput out) throws IOException {
        super.writeState(out);
        out.writeLong(newestLeft);
        out.writeLong(newestRight);
    }

    @Override
    public void readState(DataInput in) throws IOException {
        super.readState(in);
        newestLeft = in.readLong();
        newestRight = in.readLong();
        listDeadlines();
    }
}
