package io.minke.engines.windows;

import io.minke.columnar.Column;
import io.minke.columnar.DataType;
import io.minke.columnar.Scalar;
import io.minke.columnar.Temporals;
import io.minke.engines.Engine;
import io.minke.engines.parts.EngineArguments;
import io.minke.engines.parts.RowTimes;
import io.minke.engines.parts.WindowAlignment;
import io.minke.language.value.Arguments;
import io.minke.language.value.PairValue;
import io.minke.language.value.Values;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The checked arguments of a time-series engine that say where its windows lie and when they close. */
final class WindowRules {
    /** Stands for a length of time that was not given. */
    static final long UNSET = -1;

    private static final int MAX_PANES = 1_000_000;

    final long step;
    /** For each window size. */
    final int[] panes;

    final WindowGrid grid;
    final @Nullable SessionGrid sessions;
    final long delay;
    final long forceTime;
    final long updateTime;
    final long sessionWait;
    final long purgeMillis;
    final boolean purgesDaily;
    final boolean fills;
    final boolean closedOnRight;
    private final RowTimes times;
    private final boolean labelledByStart;
    private long subWindowFrom = UNSET;
    private long subWindowTo = UNSET;

    WindowRules(Arguments arguments, RowTimes times) {
        this.times = times;
        step = times.length(arguments, "step", 1);
        panes = panes(arguments);
        if (!List.of("left", "right").contains(arguments.text("closed"))) {
            throw arguments.wrong("closed", "'left' or 'right'");
        }
        closedOnRight = arguments.text("closed").equals("right");
        long alignment = WindowAlignment.sizeFor(times.type(), step, arguments.bool("roundTime"));
        boolean daily = arguments.takes("sessionBegin");
        sessions = daily ? new SessionGrid(arguments, times.type(), step, alignment, closedOnRight) : null;
        grid = sessions != null ? sessions : new RegularGrid(step, alignment, closedOnRight);
        labelledByStart = arguments.bool("useWindowStartTime");
        delay = times.length(arguments, "acceptedDelay", 0);
        forceTime = optionalLength(arguments, "forceTriggerTime", 0);
        updateTime = optionalLength(arguments, "updateTime", 0);
        sessionWait = optionalLength(arguments, "forceTriggerSessionEndTime", 1);
        purgesDaily = daily && arguments.bool("keyPurgeDaily");
        String purge = EngineArguments.nameIn(arguments, "keyPurgeFreqInSecond");
        purgeMillis =
                arguments.integer(purge) == UNSET ? UNSET : 1000L * arguments.integer(purge, 1, Integer.MAX_VALUE);
        fills = Fill.isAskedFor(arguments);
        if (arguments.has("subWindow")) {
            readSubWindow(arguments);
        }
        refuseConflicts(arguments, purge);
    }

    private long optionalLength(Arguments arguments, String parameter, int least) {
        return arguments.gives(parameter) ? times.length(arguments, parameter, least) : UNSET;
    }

    private long longest() {
        return times.type().largest() / 8;
    }

    private int[] panes(Arguments arguments) {
        String takes = "from 1 to " + MAX_PANES + " times the step, " + step + ", exactly";
        Column sizes = Values.asColumn(arguments.value("windowSize"))
                .filter(column -> column.type().isIntegral() && column.size() > 0)
                .orElseThrow(() -> arguments.wrong("windowSize", takes));
        int[] counts = new int[sizes.size()];
        for (int index = 0; index < counts.length; index++) {
            long size = sizes.getLong(index);
            if (size < step || size % step != 0 || size > longest() || size / step > MAX_PANES) {
                throw arguments.wrong("windowSize", takes);
            }
            counts[index] = (int) (size / step);
        }
        return counts;
    }

    private void readSubWindow(Arguments arguments) {
        PairValue range = arguments.pair("subWindow");
        subWindowFrom = offset(range.first());
        subWindowTo = offset(range.second());
        if (subWindowFrom < 0 || subWindowTo <= subWindowFrom || subWindowTo > step) {
            throw arguments.wrong("subWindow", "a rising pair of integers or durations, from 0 to the step");
        }
    }

    private long offset(Scalar bound) {
        if (bound.type() == DataType.DURATION) {
            return Temporals.lengthIn(bound.asLong(), times.type());
        }
        return bound.type().isIntegral() ? bound.asLong() : UNSET;
    }

    private void refuseConflicts(Arguments arguments, String purge) {
        BiConsumer<Boolean, String> refuseIf = (conflict, problem) -> {
            if (conflict) {
                throw EngineArguments.refusal(arguments, problem);
            }
        };
        boolean subWindow = subWindowTo != UNSET;
        refuseIf.accept(labelledByStart && panes.length > 1, "useWindowStartTime needs a single windowSize");
        refuseIf.accept(updateTime > 0 && step % updateTime != 0, "the step must be a multiple of updateTime");
        refuseIf.accept(updateTime != UNSET && forceTime != UNSET, "give updateTime or forceTriggerTime, not both");
        refuseIf.accept(
                times.isFromClock() && (updateTime != UNSET || forceTime != UNSET || subWindow),
                "with useSystemTime=true there can be no updateTime, forceTriggerTime or subWindow");
        refuseIf.accept(
                purgeMillis != UNSET && (forceTime == UNSET || fills), purge + " needs forceTriggerTime, and no fill");
        refuseIf.accept(
                subWindow && (slides() || updateTime > 0),
                "a subWindow needs a windowSize equal to the step, and no updateTime above 0");
        refuseIf.accept(
                subWindow && sessions != null && arguments.bool("mergeLastWindow"),
                "give subWindow or mergeLastWindow, not both");
    }

    private boolean slides() {
        return Arrays.stream(panes).anyMatch(count -> count > 1);
    }

    /** Whether the time of one key closes the windows of all. */
    boolean sharesTime() {
        return forceTime != UNSET || times.isFromClock();
    }

    /** Whether anything but a key's own row can make its results come out. */
    boolean sweeps() {
        return sharesTime() || sessionWait != UNSET || updateTime > 0;
    }

    /** Whether a later window can show an earlier time of day. */
    boolean labelsWrap() {
        return Temporals.isTimeOfDay(times.type())
                && (updateTime > 0
                        || (labelledByStart && slides())
                        || (sessions != null && sessions.reachesMidnight()));
    }

    /** How long after its end a window stays open for rows. With the clock, it is rows that are put back instead. */
    long patience() {
        return times.isFromClock() ? 0 : delay;
    }

    /** Whether a row of a pane is inside the subWindow, if there is one. */
    boolean takes(long end, long time) {
        return subWindowTo == UNSET
                || (time < limit(end)
                        && (subWindowFrom == 0
                                || time >= grid.start(end, 1) + subWindowFrom + (closedOnRight ? 1 : 0)));
    }

    private long edge(long end) {
        return subWindowTo == UNSET ? end : Math.min(end, grid.start(end, 1) + subWindowTo);
    }

    /** The first time that is past a window. */
    long limit(long end) {
        long edge = edge(end);
        return (edge == end ? grid.includesEnd(end) : closedOnRight) ? edge + 1 : edge;
    }

    /** The time of its own key that closes a window. */
    long closingTime(long end) {
        return limit(end) + patience();
    }

    /** The time of any key that closes a window. */
    long forcingTime(long end) {
        return sharesTime() ? Math.max(closingTime(end), edge(end) + forceTime) : Engine.NEVER;
    }

    /** The time that the output shows for a window. */
    long label(long end) {
        return times.wrapped(labelledByStart && subWindowTo == UNSET ? grid.start(end, panes[0]) : edge(end));
    }

    /** A time matters to other keys only for which multiples of this it reaches or passes. */
    long granule() {
        return LongStream.of(delay, forceTime, subWindowTo)
                .filter(length -> length > 0)
                .reduce(grid.granule(), WindowGrid::commonDivisor);
    }

    /** A length of the time column's, or a time of it, in milliseconds. */
    long inMillis(long units) {
        return times.inMillis(units);
    }
}
