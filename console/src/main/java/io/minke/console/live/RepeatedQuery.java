package io.minke.console.live;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.minke.columnar.DataException;
import io.minke.console.api.DashboardFormat;
import io.minke.console.api.Fields;
import io.minke.console.api.Json;
import io.minke.console.api.Visitor;
import io.minke.proto.Ending;
import io.minke.proto.SessionReply;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** The last value of a script, run again and again, each time in a new session. */
final class RepeatedQuery implements Source {
    private static final int MAX_CELLS = 100_000;
    private static final int LIMIT_SECONDS = 60;
    private static final long LONGEST_PAUSE_NANOS = TimeUnit.MINUTES.toNanos(5);

    private final Visitor visitor;
    private final QueryPace pace;
    private final String script;
    private final String node;
    private final Map<String, String> variables;
    private final long everyNanos;
    private long nextRunNanos = System.nanoTime();
    private long lastCostNanos;
    private @Nullable ArrayNode lastSent;

    RepeatedQuery(Fields request, Visitor visitor, QueryPace pace) {
        request.allow("a query", List.of("type", "id", "query", "node", "variables", "every"));
        this.visitor = visitor;
        this.pace = pace;
        script = request.text("query");
        node = request.text("node", "");
        variables = request.textsByName("variables");
        everyNanos = TimeUnit.SECONDS.toNanos(request.integer("every", 1, DashboardFormat.MAX_PAUSE_SECONDS, 2));
    }

    /** An update has no parts if the value is as before. */
    @Override
    public ObjectNode next() throws InterruptedException {
        TimeUnit.NANOSECONDS.sleep(nextRunNanos - System.nanoTime());
        ArrayNode before = lastSent;
        lastSent = null;
        long started = System.nanoTime();
        try (NodeSession session = new NodeSession(visitor, node, variables)) {
            lastSent = run(session);
        } finally {
            // One slow run, as at a cold start or across a failover, says nothing of the next.
            long cost = System.nanoTime() - started;
            long pause = Math.min(LONGEST_PAUSE_NANOS, pace.pauseNanos(this, Math.min(cost, lastCostNanos)));
            lastCostNanos = cost;
            nextRunNanos =
                    System.nanoTime() + (lastSent == null ? Math.min(cost * 2, pause) : Math.max(everyNanos, pause));
        }
        ObjectNode update =
                Json.object().put("nextMillis", TimeUnit.NANOSECONDS.toMillis(nextRunNanos - System.nanoTime()));
        return lastSent.equals(before) ? update : update.set("parts", lastSent);
    }

    private ArrayNode run(NodeSession session) throws InterruptedException {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(LIMIT_SECONDS);
        session.run("query", script);
        ArrayNode value = Json.array();
        Parts parts = new Parts(MAX_CELLS);
        boolean complete = false;
        try {
            SessionReply reply = session.read(deadline - System.nanoTime());
            for (; !reply.hasEnded(); reply = session.read(deadline - System.nanoTime())) {
                if (reply.hasFailure()) {
                    throw new DataException(reply.getFailure().getReport());
                } else if (reply.hasValue()) {
                    if (complete) {
                        value.removeAll();
                        parts = new Parts(MAX_CELLS);
                    }
                    parts.addTo(value, reply.getValue().getPartsList());
                    complete = reply.getValue().getLast();
                }
                if (parts.isSpent()) {
                    throw new DataException(
                            "a panel shows at most " + MAX_CELLS + " cells; filter, aggregate or limit the query");
                }
            }
            if (reply.getEnded().getOutcome() != Ending.Outcome.OUTCOME_DONE) {
                throw new DataException(
                        "the query did not finish: " + reply.getEnded().getDetail());
            }
        } catch (TimeoutException slow) {
            throw new DataException("the query was cancelled after " + LIMIT_SECONDS + " seconds");
        }
        if (!complete) {
            throw new DataException("the query gives no value; end it with a select or an expression");
        }
        return value;
    }

    @Override
    public void close() {
        pace.forget(this);
    }
}
