package io.minke.planner;

import io.minke.columnar.Batch;
import io.minke.columnar.DataException;
import io.minke.columnar.Fitting;
import io.minke.columnar.Schema;
import io.minke.columnar.Spelling;
import io.minke.columnar.keys.KeyColumns;
import io.minke.proto.SinkSpec;
import io.minke.proto.SourceSpec;
import io.minke.proto.TableInfo;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the tables that one graph names, and notes those that it must create. */
final class GraphTables {
    private static final int DEFAULT_RETENTION_MINUTES = 1440;
    /** A private table's one reader holds what it still needs, however old. */
    private static final int PRIVATE_RETENTION_MINUTES = 10;

    /** A historical table takes the rows of its feed within seconds, but holds none back, so this must outlast a full disk over a holiday. */
    private static final int FEED_RETENTION_MINUTES = 7 * DEFAULT_RETENTION_MINUTES;

    private final Surroundings surroundings;
    private final Map<String, TableInfo> created = new LinkedHashMap<>();
    final Set<Long> declared = new LinkedHashSet<>();
    final Set<Long> used = new LinkedHashSet<>();

    /** A graph's new tables go beside the first one that it names, so that its rows cross the network least. */
    private @Nullable String home;

    private final boolean singleCopy;

    GraphTables(Surroundings surroundings, boolean singleCopy) {
        this.singleCopy = singleCopy;
        this.surroundings = surroundings;
    }

    List<TableInfo> created() {
        return List.copyOf(created.values());
    }

    boolean isNew(TableInfo table) {
        return table.getId() >= surroundings.nextId();
    }

    TableInfo existing(String name) {
        return use(find(name)
                .orElseThrow(() -> new DataException("there is no stream table " + name
                        + Spelling.hint(
                                name,
                                surroundings.tables().values().stream()
                                        .map(TableInfo::getName)
                                        .toList()))));
    }

    TableInfo declare(SourceSpec source) {
        return declare(source, Columns.schemaOf(source.getColumnsList()), true);
    }

    /** A sink that names no keys takes a table with any. */
    TableInfo declare(SinkSpec sink, Schema schema) {
        return declare(
                SourceSpec.newBuilder()
                        .setTable(sink.getTable())
                        .addAllKeyColumns(sink.getKeyColumnsList())
                        .addAllTimeColumns(sink.getTimeColumnsList())
                        .setRetentionMinutes(sink.getRetentionMinutes())
                        .setRaftGroup(sink.getRaftGroup())
                        .setCacheSize(sink.getCacheSize())
                        .build(),
                schema,
                sink.getKeyColumnsCount() + sink.getTimeColumnsCount() > 0);
    }

    private TableInfo declare(SourceSpec wanted, Schema schema, boolean keysMatter) {
        String name = wanted.getTable();
        if (wanted.getRetentionMinutes() < 0 || wanted.getRaftGroup() < 0 || wanted.getCacheSize() < 0) {
            throw new DataException("retentionMinutes and raftGroup are at most " + Integer.MAX_VALUE
                    + ", and cacheSize at most " + Long.MAX_VALUE);
        }
        if (wanted.getRaftGroup() == Surroundings.SNAPSHOT_GROUP) {
            throw new DataException("the Raft group 1 is kept for the state of engines; use a number from 2 up");
        }
        List<String> keys = new ArrayList<>();
        for (String key : wanted.getKeyColumnsList()) {
            keys.add(QualifiedName.key(schema.name(schema.indexOf(key))));
        }
        KeyColumns.check(schema, keys, wanted.getTimeColumnsList());
        TableInfo table = find(name).orElseGet(() -> create(wanted, schema, keys));
        Optional<String> difference = Columns.difference(Columns.schemaOf(table.getColumnsList()), schema)
                .or(() -> keysMatter ? differenceInKeys(table, keys, timeColumns(wanted)) : Optional.empty())
                .or(() -> differenceInStorage(table, wanted));
        if (difference.isPresent()) {
            throw new DataException(
                    "the table " + name + " exists, and " + difference.get() + "; drop it, or use another name");
        }
        declared.add(table.getId());
        return use(table);
    }

    private static Optional<String> differenceInKeys(TableInfo table, List<String> keys, List<String> times) {
        if (!Set.copyOf(keys).equals(Set.copyOf(table.getKeyColumnsList()))) {
            return differs("its key columns are " + table.getKeyColumnsList(), keys);
        } else if (!times.equals(table.getTimeColumnsList())) {
            return differs("its time columns are " + table.getTimeColumnsList(), times);
        }
        return Optional.empty();
    }

    /** A setting of 0 was not given, and takes a table with any. */
    private static Optional<String> differenceInStorage(TableInfo table, SourceSpec wanted) {
        if (wanted.getRetentionMinutes() != 0 && wanted.getRetentionMinutes() != table.getRetentionMinutes()) {
            return differs("its retentionMinutes is " + table.getRetentionMinutes(), wanted.getRetentionMinutes());
        } else if (wanted.getRaftGroup() != 0 && wanted.getRaftGroup() != table.getRaftGroup()) {
            return differs(
                    table.hasRaftGroup() ? "it is in the Raft group " + table.getRaftGroup() : "it is not replicated",
                    "the group " + wanted.getRaftGroup());
        } else if (wanted.getCacheSize() != 0 && wanted.getCacheSize() != table.getCacheSize()) {
            return differs("its cacheSize is " + table.getCacheSize(), wanted.getCacheSize());
        }
        return Optional.empty();
    }

    private static Optional<String> differs(String existing, Object wanted) {
        return Optional.of(existing + ", where this graph has " + wanted);
    }

    private static List<String> timeColumns(SourceSpec table) {
        return table.getTimeColumnsList().stream().map(QualifiedName::key).toList();
    }

    private Optional<TableInfo> find(String name) {
        QualifiedName parsed = QualifiedName.parse(name, QualifiedName.Kind.TABLE, null);
        GraphPlanner.requireCatalog(parsed, surroundings);
        String key = QualifiedName.key(name);
        return Optional.ofNullable(surroundings.tables().getOrDefault(key, created.get(key)));
    }

    private TableInfo use(TableInfo table) {
        if (!table.hasRaftGroup() && !surroundings.isServed(table)) {
            throw new DataException("the table " + table.getName() + " is on the data node " + table.getNode()
                    + ", which is away; start that node first");
        }
        used.add(table.getId());
        if (home == null && !table.hasRaftGroup()) {
            home = table.getNode();
        }
        return table;
    }

    /** The table that orders a join's inputs, as safe as the safer of the two. No script can spell its name. */
    TableInfo forJoin(String graph, int operator, Schema schema, TableInfo left, TableInfo right) {
        return createPrivate(
                graph, "-join-" + operator, schema, right.hasRaftGroup() && !left.hasRaftGroup() ? right : left);
    }

    /** The table that orders the inputs of functions which share variables. */
    TableInfo forGathering(String graph, int operator, Gathering gathering) {
        return createPrivate(graph, "-shared-" + operator, gathering.schema(), gathering.safestTable);
    }

    /** For an engine that feeds no table: one that takes no rows, and shows those who wait how far the engine has got. */
    TableInfo forEnd(String graph, int operator, Schema schema, TableInfo input) {
        return createPrivate(graph, "-end-" + operator, schema, input);
    }

    private TableInfo createPrivate(String graph, String suffix, Schema schema, TableInfo beside) {
        QualifiedName owner = QualifiedName.parse(graph, QualifiedName.Kind.GRAPH, null);
        TableInfo.Builder draft = TableInfo.newBuilder()
                .setId(surroundings.nextId() + 1 + created.size())
                .setName(new QualifiedName(owner.catalog(), QualifiedName.Kind.TABLE, owner.name() + suffix).toString())
                .addAllColumns(Columns.specsOf(schema))
                .setRetentionMinutes(PRIVATE_RETENTION_MINUTES)
                .setPrivateTo(surroundings.nextId());
        TableInfo table = (beside.hasRaftGroup()
                        ? draft.setRaftGroup(beside.getRaftGroup())
                        : draft.setNode(beside.getNode()))
                .build();
        created.put(QualifiedName.key(table.getName()), table);
        return use(table);
    }

    private TableInfo create(SourceSpec wanted, Schema schema, List<String> keys) {
        Columns.requireFewEnough(wanted.getTable(), schema);
        TableInfo.Builder draft = TableInfo.newBuilder()
                .setId(surroundings.nextId() + 1 + created.size())
                .setName(wanted.getTable())
                .addAllColumns(Columns.specsOf(schema))
                .addAllKeyColumns(keys)
                .addAllTimeColumns(timeColumns(wanted))
                .setCacheSize(wanted.getCacheSize())
                .setRetentionMinutes(
                        wanted.getRetentionMinutes() == 0 ? DEFAULT_RETENTION_MINUTES : wanted.getRetentionMinutes());
        if (wanted.getRaftGroup() != 0
                || (!singleCopy && surroundings.leaders().containsKey(Surroundings.DEFAULT_GROUP))) {
            draft.setRaftGroup(wanted.getRaftGroup());
        } else {
            draft.setNode(home == null ? Placement.nodeForTable(surroundings) : home);
        }
        TableInfo table = draft.build();
        created.put(QualifiedName.key(table.getName()), table);
        return table;
    }

    /** The historical table that a sink names. */
    TableInfo historical(SinkSpec sink, Schema rows) {
        TableInfo table = surroundings.tables().get(QualifiedName.key(sink.getTable()));
        if (table == null) {
            throw new DataException("there is no table " + sink.getTable()
                    + "; a dfs:// table must be created before a graph can write it");
        }
        if (!sink.toBuilder().clearTable().build().equals(SinkSpec.getDefaultInstance())) {
            throw new DataException("a sink that is a dfs:// table takes no keys, retention, Raft group or cache size");
        }
        try {
            Fitting.fit(Batch.empty(rows), Columns.schemaOf(table.getHistory().getColumnsList()));
        } catch (DataException unfit) {
            throw new DataException("the rows do not fit " + table.getName() + ": " + unfit.getMessage());
        }
        return use(table);
    }

    /** The table from which a historical one takes a sink's rows. It lies beside that one's manifest. */
    TableInfo feeding(TableInfo historical, String graph, int operator) {
        TableInfo table = createPrivate(
                        graph,
                        "-sink-" + operator,
                        Columns.schemaOf(historical.getHistory().getColumnsList()),
                        historical)
                .toBuilder()
                .setRetentionMinutes(FEED_RETENTION_MINUTES)
                .setFeedsHistory(historical.getId())
                .build();
        created.put(QualifiedName.key(table.getName()), table);
        return table;
    }
}
