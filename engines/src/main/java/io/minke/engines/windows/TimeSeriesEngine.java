package io.minke.engines.windows;

import io.minke.columnar.Batch;
import io.minke.columnar.Nulls;
import io.minke.columnar.Schema;
import io.minke.columnar.SymbolDictionary;
import io.minke.columnar.Temporals;
import io.minke.columnar.keys.KeyTable;
import io.minke.engines.Engine;
import io.minke.engines.Output;
import io.minke.engines.parts.EngineArguments;
import io.minke.engines.parts.KeyColumns;
import io.minke.engines.parts.RowTimes;
import io.minke.engines.parts.Timekeeper;
import io.minke.language.value.Arguments;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/**
 * Aggregates over windows of time, for the plain engine and the daily one. A row whose window has closed, that comes after
 * the day's last session, or that has no time is late: it is counted and left out.
 */
public final class TimeSeriesEngine implements Engine {
    private static final Output NOWHERE = (block, causes) -> {};

    private final RowTimes times;
    private final KeyColumns keys;
    private final WindowRules rules;
    private final Timekeeper timekeeper;
    private final SessionTimers sessionTimers;
    private final SymbolDictionary dictionary;
    private final Panes[] tracks;
    private final Schema outputSchema;
    private final WindowRows rows;
    private final KeyedWindows windows;
    private final int[] keySlots = new int[KeyTable.BLOCK_ROWS];
    private long now;
    /** The clock at the last purge, or for a daily one the latest time then. */
    private long purged = Nulls.LONG;

    private long purgedDay = Nulls.LONG;

    public static Engine create(Arguments arguments, Schema input) {
        return Arrays.stream(KeyColumns.named(arguments, "keyColumn", input))
                        .anyMatch(key -> input.type(key).isArray())
                ? new Flattening(input, flat -> new TimeSeriesEngine(arguments, flat))
                : new TimeSeriesEngine(arguments, input);
    }

    private TimeSeriesEngine(Arguments arguments, Schema input) {
        EngineArguments.checkHints(arguments);
        times = new RowTimes(arguments, input, arguments.bool("useSystemTime"));
        keys = new KeyColumns(arguments, input);
        rules = new WindowRules(arguments, times);
        timekeeper = new Timekeeper(keys, times);
        sessionTimers = new SessionTimers(rules, times.type());
        WindowMetrics metrics = new WindowMetrics(arguments, input, rules.panes, rules.grid, keys);
        dictionary = metrics.dictionary;
        tracks = metrics.tracks.stream().map(WindowMetrics.Track::panes).toArray(Panes[]::new);
        outputSchema = EngineArguments.outputSchema(arguments, times, keys, metrics.fields);
        rows = new WindowRows(outputSchema, keys, metrics.tracks, Fill.listed(arguments, metrics.fields), timekeeper);
        windows = new KeyedWindows(rules, keys, timekeeper, sessionTimers, tracks, rows);
    }

    @Override
    public Schema outputSchema() {
        return outputSchema;
    }

    @Override
    public BitSet columnsRead() {
        return Panes.columnsRead(tracks, times, keys);
    }

    @Override
    public int outputColumnOf(int inputColumn) {
        return keys.placeAfterTime(inputColumn);
    }

    @Override
    public Optional<String> obstacleToSplitting(int column) {
        return keys.obstacleToSplitting(column)
                .or(() -> rules.sweeps() && rules.labelsWrap()
                        ? Optional.of(
                                "its times have no date, so the branches' windows could not be put in order across midnight")
                        : Optional.empty());
    }

    @Override
    public Optional<Broadcast> broadcast() {
        boolean hearsTime = rules.forceTime != WindowRules.UNSET || rules.sessionWait != WindowRules.UNSET;
        if (!hearsTime && !rules.grid.dependsOnFirstRow()) {
            return Optional.empty();
        }
        // For the alignment alone, it is enough to hear of the first row that has a time.
        long granule = hearsTime ? rules.granule() : Long.MAX_VALUE / 2;
        List<Long> granules = switch (times.columns().length) {
            case 0 -> List.of();
            case 1 -> List.of(granule);
            default ->
                List.of(
                        1L,
                        hearsTime ? WindowGrid.commonDivisor(granule, Temporals.unitsPerDay(times.type())) : granule);
        };
        return Optional.of(new Broadcast(Arrays.stream(times.columns()).boxed().toList(), granules));
    }

    @Override
    public int tieColumns() {
        return 1 + keys.columns().length;
    }

    @Override
    public boolean usesClock() {
        return times.isFromClock()
                || rules.updateTime > 0
                || rules.sessionWait != WindowRules.UNSET
                || rules.purgeMillis != WindowRules.UNSET;
    }

    @Override
    public void beginStep(long time, Output output) {
        now = time;
        purged = purged == Nulls.LONG ? now : purged;
        if (times.isFromClock()) {
            timekeeper.note(now - rules.delay);
            windows.force(Output.NO_CAUSE, output);
            rows.flush(output);
        }
    }

    @Override
    public long nextTimer() {
        long windowEnd =
                times.isFromClock() && windows.forcingTime() != NEVER ? windows.forcingTime() + rules.delay : NEVER;
        return Math.min(windowEnd, Math.min(sessionTimers.next(), windows.updateTimer()));
    }

    /** One kind of timer in a tick, so that its rows are in order. The other stays due. */
    @Override
    public void tick(Output output) {
        if (sessionTimers.fire(now)) {
            windows.sweep(Output.NO_CAUSE, output);
        } else {
            windows.showOverdue(now, output);
        }
        rows.flush(output);
    }

    private long[] timesOf(Batch block) {
        long[] read = times.read(block, now - rules.delay);
        if (rules.sessions != null && Temporals.isTimeOfDay(times.type())) {
            rules.sessions.unwrap(read, block.rowCount());
        }
        return read;
    }

    @Override
    public void overhear(Batch block, long[] causes, Output output) {
        long[] read = timesOf(block);
        for (int row = 0; row < block.rowCount(); row++) {
            if (read[row] != Nulls.LONG) {
                timekeeper.note(read[row]);
                sessionTimers.note(rules.grid.paneOf(read[row]), now);
                windows.force(causes[row], output);
            }
        }
        rows.flush(output);
    }

    @Override
    public void accept(Batch block, long[] causes, Output output) {
        long[] read = timesOf(block);
        keys.lookUp(block, keySlots);
        windows.intake.begin(block, causes);
        for (int row = 0; row < block.rowCount(); row++) {
            long time = read[row];
            if (time != Nulls.LONG) {
                timekeeper.note(time, block, row);
            }
            if (!windows.takeIfUsual(keySlots[row], time)) {
                place(block, row, time, causes[row], output);
            }
        }
        windows.intake.settle();
        rows.flush(output);
    }

    @Override
    public void warmUp(Batch block, long[] causes) {
        accept(block, causes, NOWHERE);
    }

    private void place(Batch block, int row, long time, long cause, Output output) {
        int key = keySlots[row];
        long pane = WindowGrid.NONE;
        if (time != Nulls.LONG) {
            pane = rules.grid.paneOf(time);
            sessionTimers.note(pane, now);
            windows.advance(key, time, cause, output);
        }
        if (pane != WindowGrid.NONE && !rules.takes(pane, time)) {
            windows.intake.pass();
        } else if (pane == WindowGrid.NONE || windows.isClosed(key, pane)) {
            timekeeper.leaveOut(time, block, row);
            windows.intake.pass();
        } else if (output == NOWHERE) {
            windows.take(key, pane, time);
        } else {
            windows.takeAndUpdate(key, pane, time, now, cause, output);
        }
    }

    @Override
    public void endStep(Output output) {
        if (rules.purgeMillis != WindowRules.UNSET && now - purged >= rules.purgeMillis) {
            purged = now;
            windows.purge(last -> true);
        }
        SessionGrid sessions = rules.sessions;
        long latest = timekeeper.latest();
        if (sessions != null
                && rules.purgesDaily
                && rules.sweeps()
                && latest != Nulls.LONG
                && (purgedDay == Nulls.LONG || sessions.isOfEarlierDay(purgedDay, latest))) {
            purgedDay = latest;
            windows.purge(last -> last == Nulls.LONG || sessions.isOfEarlierDay(last, latest));
        }
    }

    @Override
    public void closeWindows(Output output) {
        windows.closeAll(output);
        rows.flush(output);
    }

    @Override
    public void leaveOutFailedResults(boolean leaveOut) {
        rows.leavesOutFailures = leaveOut;
    }

    @Override
    public Figures figures() {
        return new Figures(
                timekeeper.lateRows(),
                keys.table().records().size(),
                keys.table().byteSize() + Panes.byteSize(tracks));
    }

    @Override
    public List<String> takeWarnings() {
        return timekeeper.takeWarnings();
    }

    @Override
    public void writeState(DataOutput out) throws IOException {
        out.writeLong(purged);
        out.writeLong(purgedDay);
        dictionary.writeTo(out);
        timekeeper.writeTo(out);
        rules.grid.writeTo(out);
        sessionTimers.writeTo(out);
        windows.writeTo(out);
    }

    @Override
    public void readState(DataInput in) throws IOException {
        purged = in.readLong();
        purgedDay = in.readLong();
        dictionary.readFrom(in);
        timekeeper.readFrom(in);
        rules.grid.readFrom(in);
        sessionTimers.readFrom(in);
        windows.readFrom(in);
    }
}
