package io.minke.console.live;

import io.minke.columnar.DataException;
import io.minke.columnar.limits.Limit;
import io.minke.console.api.Visitor;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** The feeds that are in use. One login's tails of one table share one, however many tabs and panels it has. */
final class Feeds {

    private record Key(String token, String table) {}

    private final Map<Key, Feed> feeds = new HashMap<>();
    private final Map<Feed, Integer> users = new HashMap<>();

    synchronized Feed open(Visitor visitor, String table) {
        Key key = new Key(visitor.token(), table.toLowerCase(Locale.ROOT));
        if (!feeds.containsKey(key) && feeds.size() >= Limit.CONSOLE_TABLES.value()) {
            throw new DataException("this console follows at most " + Limit.CONSOLE_TABLES.value()
                    + " tables at once, over all its users" + Limit.CONSOLE_TABLES.setting());
        }
        Feed feed = feeds.computeIfAbsent(key, absent -> new Feed(visitor.client(), table, this::count));
        users.merge(feed, 1, Integer::sum);
        return feed;
    }

    synchronized void release(Feed feed) {
        if (users.merge(feed, -1, Integer::sum) == 0) {
            users.remove(feed);
            feeds.values().remove(feed);
        }
    }

    private synchronized int count() {
        return feeds.size();
    }
}
