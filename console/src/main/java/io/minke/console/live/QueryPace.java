package io.minke.console.live;

import java.util.HashSet;
import java.util.Set;

/** Spaces repeated queries out, so that all of a console's together are running for a small part of the time. */
final class QueryPace {
    private static final int PAUSE_FOR_EACH_RUN = 20;

    private final Set<RepeatedQuery> queries = new HashSet<>();

    /** Each query gets an equal share of the time, so a dear one is slowed and a cheap one is not. */
    synchronized long pauseNanos(RepeatedQuery query, long tookNanos) {
        queries.add(query);
        return tookNanos * PAUSE_FOR_EACH_RUN * queries.size();
    }

    synchronized void forget(RepeatedQuery query) {
        queries.remove(query);
    }
}
