package io.minke.integration.faults;

import io.minke.integration.faults.Node.Role;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/**
 * One thing that goes wrong.
 *
 * @param leader whether it picks the leader of the controllers or of a group, and not just any node of the role
 */
record Fault(Kind kind, Role role, Moment moment, boolean leader) {
    enum Kind {
        KILL("kill -9"),
        SHORT_PAUSE("short SIGSTOP"),
        LONG_PAUSE("long SIGSTOP"),
        TORN_TAIL("torn tail"),
        WIPE("wiped disk"),
        REPLACE("replace"),
        DRAIN("drain, restart"),
        ALL_CONTROLLERS("kill -9 of all");

        final String label;

        Kind(String label) {
            this.label = label;
        }

        /** The others start from a whole cluster: together with a second fault, no cluster could survive them. */
        boolean mayOverlap() {
            return this == KILL || this == SHORT_PAUSE || this == LONG_PAUSE;
        }
    }

    enum Moment {
        APPENDS,
        CHECKPOINT,
        /** Soon after the fault before, whose node is still down. */
        RECOVERY
    }

    static Fault of(Kind kind, Role role, Moment moment) {
        return new Fault(kind, role, moment, true);
    }

    /** Dealt from a shuffled deck, so that any 25 from the start have each kind for each role that it applies to. */
    static List<Fault> random(int count, long seed) {
        Random random = new Random(seed);
        List<Fault> faults = new ArrayList<>();
        while (faults.size() < count) {
            List<Map.Entry<Kind, Role>> deck = deck();
            Collections.shuffle(deck, random);
            for (Map.Entry<Kind, Role> card : deck) {
                Moment moment = Moment.values()[random.nextInt(Moment.values().length)];
                faults.add(new Fault(card.getKey(), card.getValue(), moment, random.nextInt(4) > 0));
            }
        }
        return faults.subList(0, count);
    }

    private static List<Map.Entry<Kind, Role>> deck() {
        List<Map.Entry<Kind, Role>> deck = new ArrayList<>();
        for (Role role : Role.values()) {
            deck.addAll(Collections.nCopies(role == Role.DATANODE ? 5 : 3, Map.entry(Kind.KILL, role)));
            deck.add(Map.entry(Kind.SHORT_PAUSE, role));
            deck.addAll(Collections.nCopies(role == Role.DATANODE ? 2 : 1, Map.entry(Kind.LONG_PAUSE, role)));
        }
        Stream.of(Kind.TORN_TAIL, Kind.WIPE, Kind.REPLACE, Kind.DRAIN)
                .forEach(kind -> deck.add(Map.entry(kind, Role.DATANODE)));
        deck.add(Map.entry(Kind.TORN_TAIL, Role.CONTROLLER));
        deck.add(Map.entry(Kind.ALL_CONTROLLERS, Role.CONTROLLER));
        deck.add(Map.entry(Kind.DRAIN, Role.COMPUTENODE));
        return deck;
    }
}
