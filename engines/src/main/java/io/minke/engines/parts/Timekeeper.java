package io.minke.engines.parts;

import io.minke.columnar.Batch;
import io.minke.columnar.DataType;
import io.minke.columnar.Nulls;
import io.minke.columnar.Temporals;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Follows the latest time of all keys, counts the rows that come too late, and warns of a key that runs ahead. */
public final class Timekeeper {
    public static final String NEW_DAY =
            "if a new day has begun, a graph needs minke graph reset or a daily reset, and a classic engine must be made again";

    public static final long HOUR_NANOS = 3_600_000_000_000L;
    private static final int MAX_WARNINGS = 100;
    /** A key that has had this many rows to itself since it leapt is believed. */
    private static final int MAX_LONE_ROWS = 10_000;

    private final KeyColumns keys;
    private final RowTimes times;
    /** An hour, or a year for times that count in days or months. */
    private final long leap;

    private final Set<String> warned = new HashSet<>();
    private final List<String> warnings = new ArrayList<>();
    private long latest = Long.MIN_VALUE;
    private long lateRows;
    /** The key that made time leap, until another has followed it. It may be the first of a morning, or may be wrong. */
    private @Nullable String leaper;

    private long leapTime;
    private int loneRows;

    public Timekeeper(KeyColumns keys, RowTimes times) {
        this.keys = keys;
        this.times = times;
        DataType type = times.type();
        leap = type == DataType.MONTH ? 12 : type == DataType.DATE ? 366 : HOUR_NANOS / Temporals.nanosPerUnit(type);
    }

    /** The least long until there has been a row. */
    public long latest() {
        return latest;
    }

    /** Notes the time, which is not null, of one of its own rows. */
    public void note(long time, Batch block, int row) {
        if (time >= latest + leap) {
            leaper = keys.describe(block, row);
            leapTime = time;
            loneRows = 0;
            latest = time;
        } else if (leaper != null
                && time > leapTime - leap
                && ++loneRows < MAX_LONE_ROWS
                && leaper.equals(keys.describe(block, row))) {
            latest = Math.max(latest, time);
        } else {
            note(time);
        }
    }

    /** Notes a time that the clock or another copy's row gives. */
    public void note(long time) {
        latest = Math.max(latest, time);
        if (leaper == null) {
            return;
        }
        if (time <= leapTime - leap) {
            warn(
                    leaper,
                    leaper + " has the time " + times.shown(leapTime).asText() + ", far ahead of a later row's "
                            + times.shown(time).asText()
                            + "; rows for the times that it has closed will be left out as late");
        }
        leaper = null;
    }

    public void leaveOut(long time, Batch block, int row) {
        lateRows++;
        if (time != Nulls.LONG
                && time <= latest - leap
                && Temporals.isTimeOfDay(times.type())
                && !warned.contains(NEW_DAY)) {
            warn(
                    NEW_DAY,
                    "the time has gone back from " + times.shown(latest).asText() + " to "
                            + times.shown(time).asText() + ", so rows are left out as late; " + NEW_DAY);
        } else if (!warned.contains("")) {
            String when = time == Nulls.LONG
                    ? " has no time"
                    : " at " + times.shown(time).asText() + " is late";
            warn("", keys.describe(block, row) + when + ", and is left out; further late rows are only counted");
        }
    }

    /** Counts a window that the user has skipped. */
    public void leaveOutResult(String failure) {
        lateRows++;
        warn(
                "a failed result",
                "a window is skipped, since it failed in " + failure
                        + "; further such windows are only counted as late");
    }

    private void warn(String subject, String warning) {
        if (warned.size() < MAX_WARNINGS && warned.add(subject)) {
            warnings.add(warning);
        }
    }

    public long lateRows() {
        return lateRows;
    }

    public List<String> takeWarnings() {
        List<String> taken = List.copyOf(warnings);
        warnings.clear();
        return taken;
    }

    public void writeTo(DataOutput out) throws IOException {
        out.writeLong(latest);
        out.writeLong(lateRows);
    }

    public void readFrom(DataInput in) throws IOException {
        latest = in.readLong();
        lateRows = in.readLong();
    }
}
