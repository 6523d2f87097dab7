package io.minke.integration.faults;

import io.minke.integration.faults.Fault.Kind;
import io.minke.integration.faults.Fault.Moment;
import io.minke.integration.faults.Node.Role;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The faults as they really fell. */
final class Tally {
    private final List<Fault> faults = new ArrayList<>();

    /** The time is as in the nodes' logs. */
    void add(Fault fault, Node victim, boolean leader, Moment moment) {
        faults.add(new Fault(fault.kind(), fault.role(), moment, leader));
        System.out.printf(
                "%s  %3d  %-15s %s%s, during %s%n",
                Instant.now().truncatedTo(ChronoUnit.MILLIS),
                faults.size(),
                fault.kind().label,
                fault.kind() == Kind.ALL_CONTROLLERS ? "controllers" : victim,
                leader ? " (leader)" : "",
                moment.name().toLowerCase(Locale.ROOT));
    }

    private long count(Predicate<Fault> wanted) {
        return faults.stream().filter(wanted).count();
    }

    @Override
    public String toString() {
        StringBuilder text =
                new StringBuilder("%d faults, of which %d hit a leader, %d a checkpoint and %d a recovery%n%-15s"
                        .formatted(
                                faults.size(),
                                count(Fault::leader),
                                count(fault -> fault.moment() == Moment.CHECKPOINT),
                                count(fault -> fault.moment() == Moment.RECOVERY),
                                ""));
        Stream.of(Role.values()).forEach(role -> text.append("%13s".formatted(role.word())));
        for (Kind kind : Kind.values()) {
            text.append("%n%-15s".formatted(kind.label));
            Stream.of(Role.values())
                    .forEach(role -> text.append(
                            "%13d".formatted(count(fault -> fault.kind() == kind && fault.role() == role))));
        }
        return text.toString();
    }
}
