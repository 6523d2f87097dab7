package io.minke.session;

import io.minke.client.ClusterClient;
import io.minke.client.wire.Schemas;
import io.minke.columnar.Batch;
import io.minke.columnar.DataException;
import io.minke.columnar.Schema;
import io.minke.functions.Signature;
import io.minke.language.value.Builtin;
import io.minke.language.value.TableValue;
import io.minke.planner.QualifiedName;
import io.minke.planner.Surroundings;
import io.minke.proto.NodeRole;
import io.minke.proto.SourceSpec;
import io.minke.proto.TableDescription;
import io.minke.proto.TableInfo;
import io.minke.session.charts.ChartFunctions;
import io.minke.session.history.DatabaseFunctions;
import io.minke.session.replay.ReplayFunction;
import io.minke.session.sources.SourceFunctions;
import io.minke.session.streaming.Streaming;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One script's connection to a cluster, and the catalog that it is using. */
public final class ClusterSession {
    private final Streaming streaming;
    private final Supplier<ClusterClient> cluster;
    private final Consumer<String> warnings;
    private volatile @Nullable String catalog;

    /** {@code cluster} is called only if the script needs the cluster. */
    public ClusterSession(Streaming streaming, Supplier<ClusterClient> cluster, Consumer<String> warnings) {
        this.streaming = streaming;
        this.cluster = cluster;
        this.warnings = warnings;
    }

    public List<Builtin> builtins() {
        List<Builtin> builtins = new ArrayList<>(CatalogFunctions.of(this));
        builtins.addAll(GraphFunctions.of(this));
        builtins.addAll(OrcaEngineFunctions.of(this));
        builtins.addAll(TableFunctions.of(this));
        builtins.add(Lineage.builtin(this));
        builtins.add(VariableDeclarations.LOOK_UP);
        builtins.addAll(databases().builtins());
        builtins.addAll(ReplicationFunctions.of(this));
        builtins.addAll(ChartFunctions.builtins());
        builtins.addAll(CheckpointFunctions.of(this));
        builtins.addAll(SourceFunctions.of(streaming::writes));
        builtins.add(ReplayFunction.of(name -> handle(tableName(name)), streaming::writes));
        return builtins;
    }

    /** The methods of each kind of object that the built-ins return, by its type's name, for the manual. */
    public static Map<String, List<Signature>> methods() {
        Map<String, List<Signature>> methods = new LinkedHashMap<>();
        methods.put(GraphBuilder.TYPE_NAME, GraphBuilder.SIGNATURES);
        methods.put(StreamBuilder.TYPE_NAME, StreamBuilder.signatures());
        return methods;
    }

    public DatabaseFunctions databases() {
        return new DatabaseFunctions(cluster, streaming::settle, warnings);
    }

    public void useCatalog(String name) {
        catalog = findCatalog(name)
                .orElseThrow(() -> new DataException(
                        "there is no catalog '" + name + "'; make it with createCatalog(\"" + name + "\")"));
    }

    /** A stream table's rows, once the graphs that feed it have caught up. A null catalog is the one in use. */
    public TableValue table(@Nullable String tableCatalog, String name) {
        String prefix = tableCatalog == null ? "" : tableCatalog + ".";
        List<Batch> rows = read(tableName(prefix + QualifiedName.Kind.TABLE.schema() + "." + name));
        return new TableValue(rows.get(0).schema(), rows);
    }

    /** The columns of a catalog's tables, by their short names. The empty string is the catalog in use. */
    public Map<String, Schema> tablesOf(String catalogName) {
        String prefix = (catalogName.isEmpty() ? catalog().orElse("") : catalogName) + "."
                + QualifiedName.Kind.TABLE.schema() + ".";
        Map<String, Schema> tables = new LinkedHashMap<>();
        for (TableDescription description : client().tables("")) {
            String name = description.getTable().getName();
            if (QualifiedName.key(name).startsWith(QualifiedName.key(prefix))) {
                tables.put(
                        name.substring(prefix.length()),
                        Schemas.of(description.getTable().getColumnsList()));
            }
        }
        return tables;
    }

    TableValue handle(String table) {
        return streaming.handle(table);
    }

    void append(String table, Batch rows) {
        client().append(table, rows);
        streaming.noteClusterWrite();
    }

    private List<Batch> read(String table) {
        streaming.settle();
        return BadRows.explaining(client(), table, client()::read);
    }

    void createTable(SourceSpec table) {
        client().createTable(table).forEach(warning -> warn(table.getTable() + ": " + warning));
    }

    ClusterClient client() {
        return cluster.get();
    }

    /** Enough of the cluster to derive a graph's columns, though not to place its tasks. */
    Surroundings surroundings() {
        Map<String, TableInfo> tables = client().tables("").stream()
                .map(TableDescription::getTable)
                .collect(Collectors.toMap(table -> QualifiedName.key(table.getName()), table -> table));
        return new Surroundings(
                client().catalogs().stream().map(QualifiedName::key).collect(Collectors.toSet()),
                tables,
                List.of(),
                client().nodes().stream()
                        .filter(node -> node.getRole() == NodeRole.NODE_ROLE_DATA)
                        .toList(),
                List.of(),
                Map.of(),
                1 + tables.values().stream().mapToLong(TableInfo::getId).max().orElse(0));
    }

    Optional<String> findCatalog(String name) {
        return client().catalogs().stream()
                .filter(known -> QualifiedName.key(known).equals(QualifiedName.key(name)))
                .findFirst();
    }

    Optional<String> catalog() {
        return Optional.ofNullable(catalog);
    }

    void leaveCatalog() {
        catalog = null;
    }

    String tableName(String name) {
        return QualifiedName.parse(name, QualifiedName.Kind.TABLE, catalog).toString();
    }

    QualifiedName graphName(String name) {
        return QualifiedName.parse(name, QualifiedName.Kind.GRAPH, catalog);
    }

    void warn(String warning) {
        warnings.accept(warning);
    }
}
