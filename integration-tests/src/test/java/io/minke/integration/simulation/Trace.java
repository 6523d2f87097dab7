package io.minke.integration.simulation;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** What happened in one run, for a person to read and for two runs to be compared by. */
final class Trace {
    private record Line(long millis, Object who, String text) {}

    private final Scheduler scheduler;
    private final List<Line> lines = new ArrayList<>();
    private final Set<Happening> happenings = EnumSet.noneOf(Happening.class);
    private long trafficHash;
    private boolean counting = true;

    Trace(Scheduler scheduler) {
        this.scheduler = scheduler;
    }

    void note(Object who, String text) {
        lines.add(new Line(scheduler.nowMillis(), who, text));
    }

    void note(Object who, Happening happening, String detail) {
        count(happening);
        note(who, happening + " " + detail);
    }

    void count(Happening happening) {
        if (counting) {
            happenings.add(happening);
        }
    }

    /** What every run ends with says nothing about the faults. */
    void stopCounting() {
        counting = false;
    }

    /** Messages are too many to list, but one that comes at another time or has another size changes the last line. */
    void noteMessage(int bytes) {
        trafficHash = (trafficHash * 31 + scheduler.nowMillis()) * 31 + bytes;
    }

    Set<Happening> happenings() {
        return happenings;
    }

    List<String> lines() {
        List<String> texts = new ArrayList<>();
        for (Line line : lines) {
            texts.add("%4d.%03d %-12s %s".formatted(line.millis / 1000, line.millis % 1000, line.who, line.text));
        }
        texts.add(scheduler.eventCount() + " events, traffic " + Long.toHexString(trafficHash));
        return texts;
    }
}
