package io.minke.ddb;

import io.minke.columnar.DataException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** A node's subscribers. A client unsubscribes on another connection, so each is found by its machine, table and action. */
final class Subscribers {
    record Name(String host, String table, String action) {}

    private final Set<Subscriber> all = new HashSet<>();
    private final Set<Subscriber> givenUp = new HashSet<>();

    /** Closes the subscriber if it is refused. */
    Subscriber add(Subscriber added, boolean replaces) {
        List<Subscriber> same;
        boolean accepted;
        synchronized (this) {
            same = find(added.name, other -> other.user.equals(added.user));
            accepted = replaces || givenUp.containsAll(same);
            if (accepted) {
                all.add(added);
            }
        }
        if (!accepted) {
            added.close();
            throw new DataException("the subscription " + added.topic
                    + " already exists for this machine; give another actionName, or unsubscribe first");
        }
        same.forEach(Subscriber::stop);
        return added;
    }

    synchronized void remove(Subscriber subscriber) {
        all.remove(subscriber);
        givenUp.remove(subscriber);
    }

    private synchronized List<Subscriber> find(Name name, Predicate<Subscriber> wanted) {
        return all.stream()
                .filter(subscriber -> subscriber.name.equals(name) && !subscriber.isGone())
                .filter(wanted)
                .toList();
    }

    /** It is no error if the subscriber has gone already. */
    void stop(Caller caller, Name name) {
        find(name, subscriber -> subscriber.user.equals(caller.user())).forEach(Subscriber::stop);
    }

    /** A caller who has not logged in ends nothing, and only lets the subscriber's own user take its place. */
    void giveUp(Caller caller, Name name) {
        if (caller.mayRun()) {
            stop(caller, name);
        }
        synchronized (this) {
            givenUp.addAll(find(name, subscriber -> true));
        }
    }
}
