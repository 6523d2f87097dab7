package io.minke.client.api;

import io.minke.client.ClusterClient;
import io.minke.client.Connector;
import io.minke.client.NetworkConnector;
import io.minke.columnar.Batch;
import io.minke.proto.CheckpointConfig;
import io.minke.proto.CheckpointJob;
import io.minke.proto.GraphDescription;
import io.minke.proto.GraphInfo;
import io.minke.proto.GroupInfo;
import io.minke.proto.NodeInfo;
import io.minke.proto.TableDescription;
import io.minke.proto.TableInfo;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/**
 * A connection to a cluster, which any number of threads may share.
 *
 * <pre>{@code
 * try (MinkeClient client = MinkeClient.connect("127.0.0.1:7600")) {
 *     client.createCatalog("desk");
 *     Graph graph = new Graph("desk.orca_graph.totals");
 *     graph.source("fills", "sym SYMBOL", "qty LONG")
 *             .reactiveStateEngine("<cumsum(qty) as total>", "sym")
 *             .sink("totals");
 *     client.submit(graph);
 *     try (TableWriter fills = client.writer("desk.orca_table.fills")) {
 *         fills.addText("A").addLong(100).endRow();
 *     }
 *     Rows totals = client.query("desk.orca_table.totals");
 * }
 * }</pre>
 *
 * <p>Tables and graphs are named in full, in any letter case. Calls block, try for 7 seconds to get through, and fail
 * with a {@link MinkeException}.
 */
public final class MinkeClient implements AutoCloseable {
    private final NetworkConnector network;
    private final ClusterClient cluster;
    private final Set<TableWriter> writers = ConcurrentHashMap.newKeySet();
    private final Set<Subscriber> subscribers = ConcurrentHashMap.newKeySet();
    private volatile boolean closed;

    private MinkeClient(NetworkConnector network, Connector signed) {
        this.network = network;
        this.cluster = new ClusterClient(signed);
    }

    /**
     * Returns once the cluster has answered.
     *
     * @param servers the HOST:PORT of one or more controllers, with commas between them
     */
    public static MinkeClient connect(String servers) {
        return connect(servers, Credentials.none());
    }

    /** As {@link #connect(String)}, for a cluster that needs a login or TLS. */
    public static MinkeClient connect(String servers, Credentials credentials) {
        NetworkConnector network = new NetworkConnector(
                Arrays.stream(servers.split(",", -1)).map(String::strip).toList(), credentials.transport());
        try {
            MinkeClient client = new MinkeClient(network, MinkeException.from(() -> credentials.sign(network)));
            client.catalogs();
            return client;
        } catch (MinkeException refused) {
            network.close();
            throw refused;
        }
    }

    /** Refused if the catalog exists. */
    public void createCatalog(String catalog) {
        run(() -> cluster.createCatalog(catalog));
    }

    /** The names of all catalogs. */
    public List<String> catalogs() {
        return call(cluster::catalogs);
    }

    /** Refused while the catalog has tables or live graphs. */
    public void dropCatalog(String catalog) {
        run(() -> cluster.dropCatalog(catalog));
    }

    /** Returns the warnings, once the graph is running. A refused graph creates nothing. */
    public List<String> submit(Graph graph) {
        return call(() -> cluster.submit(graph.toSpec()));
    }

    /** Every graph as it stands now, dropped ones too. */
    public List<GraphInfo> graphs() {
        return call(() -> cluster.listGraphs(""));
    }

    /** A graph's status, its operators, and its tasks with their nodes. */
    public GraphDescription describeGraph(String graph) {
        return call(() -> cluster.describeGraph(graph));
    }

    /** Lets the graph finish what has been appended, and stops it. */
    public void stopGraph(String graph) {
        run(() -> cluster.stopGraph(graph));
    }

    /** Closes the graph's open windows and clears its engines' state, after what has been appended. */
    public void resetGraph(String graph) {
        run(() -> cluster.resetGraph(graph));
    }

    /** A stopped graph goes on from where it was, with its state. */
    public void startGraph(String graph) {
        run(() -> cluster.startGraph(graph));
    }

    /** A failed graph tries again from where it was, and a dropped one is submitted anew. Returns the warnings. */
    public List<String> resubmitGraph(String graph) {
        return call(() -> cluster.resubmitGraph(graph));
    }

    /** A graph that has failed on a row goes on without it. The offset is that of its {@link GraphInfo#getBadRow}. */
    public void skipRow(String graph, long offset) {
        run(() -> cluster.skipRow(graph, offset));
    }

    /** Changes the settings that are present. */
    public void configureCheckpoints(String graph, CheckpointConfig changes) {
        run(() -> cluster.configureCheckpoints(graph, changes));
    }

    /** Returns once each region of a running graph has a checkpoint that covers what has been appended. */
    public List<CheckpointJob> checkpoint(String graph) {
        return call(() -> cluster.checkpoint(graph));
    }

    /** The checkpoints that a graph has, and its recent tries. */
    public List<CheckpointJob> checkpoints(String graph) {
        return call(() -> cluster.checkpoints(graph));
    }

    /** Drops a graph, and with {@code includeTables} the tables that its sources and sinks declare. */
    public void dropGraph(String graph, boolean includeTables) {
        run(() -> cluster.dropGraph(graph, includeTables));
    }

    /** Creates a table of no graph. A column is written as in {@link Graph#source}. */
    public void createTable(String table, String... columns) {
        createKeyedTable(table, List.of(), List.of(), columns);
    }

    /** With time columns it is as {@link Graph#latestKeyedSource} describes, and with none as {@link Graph#keyedSource} does. */
    public void createKeyedTable(String table, List<String> keyColumns, List<String> timeColumns, String... columns) {
        run(() -> cluster.createTable(Graph.tableOf(table, columns)
                .addAllKeyColumns(keyColumns)
                .addAllTimeColumns(timeColumns)
                .build()));
    }

    /** Creates a table of no graph in a Raft group, and returns the warnings. See {@link Graph#haSource}. */
    public List<String> createHaTable(
            String table, int raftGroup, long cacheSize, List<String> keyColumns, String... columns) {
        return call(() -> cluster.createTable(Graph.replicated(table, raftGroup, cacheSize, keyColumns, columns)));
    }

    /** Every table, with its columns and its node. */
    public List<TableInfo> tables() {
        return call(() -> cluster.tables("")).stream()
                .map(TableDescription::getTable)
                .toList();
    }

    /** Refused while a live graph uses the table. */
    public void dropTable(String table) {
        run(() -> cluster.dropTable(table));
    }

    /** The cluster's controllers, data nodes and compute nodes. */
    public List<NodeInfo> nodes() {
        return call(cluster::nodes);
    }

    /** The Raft groups of data nodes, with their leaders. */
    public List<GroupInfo> groups() {
        return call(cluster::groups);
    }

    /**
     * All of a table's rows, once the graphs that feed it have taken in what was flushed before this call. For a table
     * that may not fit in memory, subscribe.
     */
    public Rows query(String table) {
        List<Batch> parts = call(() -> cluster.read(table));
        return new Rows(Batch.concat(parts.get(0).schema(), parts));
    }

    /** A new writer, with a thread of its own. Close it. */
    public TableWriter writer(String table) {
        TableWriter writer = new TableWriter(table, call(() -> cluster.producer(table)), writers::remove);
        writers.add(writer);
        return writer;
    }

    /**
     * Starts to read a table. Close the subscriber.
     *
     * @param offset how many of the table's rows to leave out, or {@link Subscriber#EARLIEST} or {@link Subscriber#LATEST}
     */
    public Subscriber subscribe(String table, long offset) {
        if (offset < Subscriber.EARLIEST) {
            throw new IllegalArgumentException("an offset is at least 0, or EARLIEST or LATEST, not " + offset);
        }
        Subscriber subscriber = new Subscriber(
                call(() -> cluster.follow(cluster.describe(table).getTable(), offset)), subscribers::remove);
        subscribers.add(subscriber);
        return subscriber;
    }

    /** Closes the subscribers and writers that are still open, and throws if a writer's rows did not all arrive. */
    @Override
    public void close() {
        closed = true;
        subscribers.forEach(Subscriber::close);
        RuntimeException first = null;
        for (TableWriter writer : writers) {
            try {
                writer.close();
            } catch (RuntimeException failure) {
                if (first == null) {
                    first = failure;
                } else {
                    first.addSuppressed(failure);
                }
            }
        }
        network.close();
        if (first != null) {
            throw first;
        }
    }

    private <T> T call(Supplier<T> call) {
        if (closed) {
            throw new IllegalStateException("the client is closed");
        }
        return MinkeException.from(call);
    }

    private void run(Runnable call) {
        call(() -> {
            call.run();
            return this;
        });
    }
}
