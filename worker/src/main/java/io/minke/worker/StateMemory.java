package io.minke.worker;

import io.minke.columnar.limits.Limit;
import io.minke.proto.EngineStatistics;
import io.minke.proto.GraphPlan;
import io.minke.proto.ScriptPlace;
import io.minke.proto.StagePlan;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps the state of one node's engines within its graphs' limits. Any thread may use it. */
final class StateMemory {
    /** Weighing can take as long as the state is large, so it is put off for as many rows as seem sure to fit. */
    private static final long ASSUMED_ROW_BYTES = 4096;

    private static final long MOST_UNWEIGHED_ROWS = 1 << 16;

    /** A fragment counts as this many more rows, since a function may keep much for each. */
    private static final long FRAGMENT_ROWS = 64;

    private final String node;
    private final long sharedLimit;
    /** Where nobody else's work is at stake, a graph's own limit may be above the shared one. */
    private final boolean isSharedLimitFirm = Limit.NODE_STATE.value() != Limit.UNSET;

    private final Set<Account> accounts = new HashSet<>();

    StateMemory(String node) {
        this.node = node;
        // A checkpoint copies the state, and tables and growing arrays need room too.
        this.sharedLimit = isSharedLimitFirm
                ? Limit.NODE_STATE.value()
                : Runtime.getRuntime().maxMemory() / 3;
    }

    synchronized Account open(GraphPlan graph) {
        Account account = new Account(graph);
        accounts.add(account);
        return account;
    }

    /** That of one deployment. */
    final class Account {
        private final GraphPlan graph;

        /** By operator, over all its branches. */
        private final Map<Integer, Long> engineBytes = new TreeMap<>();

        private long bytes;

        /** Its share of the heap, in which a join counts double: it copies its arrays whole to enlarge them. */
        private long claim;

        private final BitSet joins = new BitSet();
        private volatile boolean isOverdrawn;

        private Account(GraphPlan graph) {
            this.graph = graph;
            engines().filter(StagePlan::hasJoin).forEach(join -> joins.set(join.getOperator()));
        }

        private Stream<StagePlan> engines() {
            return graph.getTasksList().stream()
                    .flatMap(task -> task.getStagesList().stream())
                    .filter(StagePlan::hasEngine);
        }

        boolean isOverdrawn() {
            return isOverdrawn;
        }

        void close() {
            synchronized (StateMemory.this) {
                accounts.remove(this);
            }
        }

        Meter newMeter() {
            return new Meter(this);
        }

        private String excess(String limit) {
            isOverdrawn = true;
            Map.Entry<Integer, Long> largest = Collections.max(engineBytes.entrySet(), Map.Entry.comparingByValue());
            StagePlan operator = engines()
                    .filter(stage -> stage.getOperator() == largest.getKey())
                    .findFirst()
                    .orElseThrow();
            ScriptPlace place = operator.getPlace();
            String name = operator.getEngine().getName();
            return "the state of its engines on " + node + " takes " + sized(bytes) + ", " + limit + ". Of that, "
                    + sized(largest.getValue()) + " is in "
                    + operator.getEngine().getKind()
                    + (name.isEmpty() ? " (operator " + largest.getKey() + ")" : " " + name)
                    + (place.getLine() == 0 ? "" : " at " + place.getFile() + ":" + place.getLine())
                    + (operator.hasJoin()
                            ? ", a join, which keeps rows that may yet match; see whether one of its inputs has gone silent"
                            : "");
        }
    }

    /** That of one task. */
    final class Meter {
        private final Account account;
        private final Map<Integer, Long> reported = new HashMap<>();
        private final boolean isLimited;
        private long rowsUntilWeighing;

        private Meter(Account account) {
            this.account = account;
            isLimited = sharedLimit != Limit.NONE
                    || Limit.GRAPH_STATE.value() != Limit.NONE
                    || account.graph.getMemoryLimit() > 0;
        }

        /** Called after each fragment. Returns why the graph must fail, if it must. */
        @Nullable
        String check(int rows, Supplier<List<EngineStatistics>> engines) {
            rowsUntilWeighing -= rows + FRAGMENT_ROWS;
            if (rowsUntilWeighing > 0 || !isLimited) {
                return null;
            }
            List<EngineStatistics> weighed = engines.get();
            synchronized (StateMemory.this) {
                for (EngineStatistics engine : weighed) {
                    long growth = engine.getStateBytes() - reported.getOrDefault(engine.getOperator(), 0L);
                    reported.put(engine.getOperator(), engine.getStateBytes());
                    account.engineBytes.merge(engine.getOperator(), growth, Long::sum);
                    account.bytes += growth;
                    account.claim += account.joins.get(engine.getOperator()) ? 2 * growth : growth;
                }
                return judge();
            }
        }

        /** Why the graph fails if the heap cannot give a task what it asks for, such as a large array in one piece. */
        String exhaustion() {
            synchronized (StateMemory.this) {
                return "it ran out of memory; give Minke a larger heap"
                        + (account.bytes == 0
                                ? ""
                                : ". When last weighed, "
                                        + account.excess("in a heap of "
                                                + sized(Runtime.getRuntime().maxMemory())));
            }
        }

        private @Nullable String judge() {
            long own = account.graph.getMemoryLimit();
            LongSummaryStatistics all = accounts.stream()
                    .filter(other -> !other.isOverdrawn || other.equals(account))
                    .mapToLong(other -> other.claim)
                    .summaryStatistics();
            long graphLimit = Math.min(own > 0 ? own : Limit.NONE, Limit.GRAPH_STATE.value());
            long nodeLimit = own > 0 && !isSharedLimitFirm ? Limit.NONE : sharedLimit;
            long room = Math.min(graphLimit - account.bytes, nodeLimit - all.getSum());
            rowsUntilWeighing = Math.min(
                    MOST_UNWEIGHED_ROWS, Math.max(room, Math.min(graphLimit, nodeLimit) / 16) / ASSUMED_ROW_BYTES);
            if (room >= 0 || reported.isEmpty()) {
                return null;
            }
            if (account.bytes > graphLimit) {
                return account.excess(
                        graphLimit == own
                                ? "which is past its memoryLimit of " + sized(own)
                                : "which is past the " + sized(graphLimit) + " that one graph may have"
                                        + Limit.GRAPH_STATE.setting());
            }
            return account.claim < all.getMax()
                    ? null
                    : account.excess(
                            "the most of any graph there, and together they are past the node's memory limit of "
                                    + sized(nodeLimit) + Limit.NODE_STATE.setting()
                                    + ", by default a third of its heap, with joins counted double");
        }
    }

    private static String sized(long bytes) {
        return bytes < 10 << 20 ? (bytes >> 10) + " KB" : (bytes >> 20) + " MB";
    }
}
