package io.minke.session.history;

import io.minke.client.ClusterClient;
import io.minke.client.Databases;
import io.minke.columnar.Batch;
import io.minke.columnar.Column;
import io.minke.columnar.DataException;
import io.minke.columnar.DataType;
import io.minke.columnar.Scalar;
import io.minke.columnar.Schema;
import io.minke.columnar.Spelling;
import io.minke.columnar.history.Level;
import io.minke.formats.parquet.Parquet;
import io.minke.language.value.Arguments;
import io.minke.language.value.Builtin;
import io.minke.language.value.DictionaryValue;
import io.minke.language.value.PartitionedTable;
import io.minke.language.value.ScalarValue;
import io.minke.language.value.TableValue;
import io.minke.language.value.Value;
import io.minke.planner.Columns;
import io.minke.planner.HistoryNames;
import io.minke.planner.HistoryPlanner;
import io.minke.proto.CreateHistoryRequest;
import io.minke.proto.DatabaseInfo;
import io.minke.proto.DatabaseList;
import io.minke.session.Actions;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** The built-ins that make, open and drop databases and their tables. */
public final class DatabaseFunctions {
    private static final String STORAGE = "[compressMethods], [sortColumns], [keepDuplicates], ";
    private static final Set<String> COMPRESSIONS = Set.of("lz4", "delta", "zstd", "chimp");

    private final Supplier<ClusterClient> cluster;
    private final Runnable beforeReading;
    private final Consumer<String> warnings;

    public DatabaseFunctions(Supplier<ClusterClient> cluster, Runnable beforeReading, Consumer<String> warnings) {
        this.cluster = cluster;
        this.beforeReading = beforeReading;
        this.warnings = warnings;
    }

    public List<Builtin> builtins() {
        String plain = "(dbHandle, table, tableName, " + STORAGE + "[!softDelete], [!indexes], [!encryptMode])";
        return List.of(
                Builtin.of(
                        "database(directory, [partitionType], [partitionScheme], [!locations], [engine='OLAP'], [atomic='TRANS'], [chunkGranularity='TABLE'])",
                        "Opens a dfs:// database, which is created if a scheme is given. With an empty name, it is one level for a COMPO.",
                        this::database),
                Builtin.of(
                        "createPartitionedTable(dbHandle, table, tableName, partitionColumns, " + STORAGE
                                + "[!sortKeyMappingFunction], [!softDelete], [!indexes], [!latestKeyCache], [!compressHashSortKey], [!encryptMode])",
                        "Creates an empty table with the columns of another, and returns it.",
                        call -> create(call, call.texts("partitionColumns"))),
                Builtin.of(
                        "createDimensionTable" + plain,
                        "The same, for a table with no partitions.",
                        call -> create(call, List.of())),
                Builtin.of(
                        "createTable" + plain,
                        "Another name of `createDimensionTable`.",
                        call -> create(call, List.of())),
                Builtin.of(
                        "loadTable(database, tableName, [!partitions], [memoryMode=false])",
                        "A handle to a table. It reads no rows.",
                        call -> {
                            call.bool("memoryMode");
                            return TableValue.handle(open(tableName(call, "database")));
                        }),
                Builtin.of(
                        "existsDatabase(dbPath)",
                        "Whether there is such a database.",
                        call -> Value.of(list(call, "dbPath").getDatabasesCount() > 0)),
                Builtin.of(
                        "existsTable(dbUrl, tableName)",
                        "Whether there is such a table.",
                        call -> Value.of(exists(tableName(call, "dbUrl")))),
                Builtin.of(
                        "getTables(dbHandle)",
                        "The names of a database's tables.",
                        call -> texts(tablesOf(call, "dbHandle"))),
                Builtin.of(
                        "listTables(dbUrl)",
                        "The same, as a table.",
                        call -> Value.of(Batch.of(
                                List.of("tableName"),
                                List.of(Column.ofTexts(DataType.STRING, tablesOf(call, "dbUrl")))))),
                Builtin.of(
                        "getClusterDFSDatabases()",
                        "The names of all databases.",
                        call -> texts(databases().list("").getDatabasesList().stream()
                                .map(DatabaseInfo::getName)
                                .toList())),
                Actions.of(
                        "dropPartition(dbHandle, partitionPaths, tableName, [forceDelete=false], [deleteSchema=false])",
                        "Deletes the rows of some partitions, given by their paths or by values that they hold.",
                        this::dropPartition),
                Actions.of(
                        "dropTable(dbHandle, tableName)",
                        "Drops a table, with its files.",
                        call -> drop(tableName(call, "dbHandle"))),
                Actions.of(
                        "dropDatabase(dbDir)",
                        "Drops a database, with its tables.",
                        call -> databases().drop(nameIn(call, "dbDir"))));
    }

    private Databases databases() {
        return cluster.get().databases();
    }

    private static Value texts(List<String> names) {
        return Value.of(Column.ofTexts(DataType.STRING, names));
    }

    private static String nameIn(Arguments call, String parameter) {
        return HistoryNames.database(
                call.value(parameter) instanceof Database handle ? handle.info().getName() : call.text(parameter));
    }

    /** The full name, from the parameter that has the database and from {@code tableName}. */
    public static String tableName(Arguments call, String database) {
        return HistoryNames.table(nameIn(call, database), call.text("tableName"));
    }

    /** The levels of the database that is to hold a table. */
    public List<Level> levelsOf(String table) {
        String name = table.substring(0, table.lastIndexOf('/'));
        return HistoryPlanner.levelsOf(
                databases().list(name).getDatabasesList().stream().findFirst().orElseThrow(() -> missing(name)));
    }

    private DatabaseList list(Arguments call, String parameter) {
        return databases().list(nameIn(call, parameter));
    }

    private List<String> tablesOf(Arguments call, String parameter) {
        DatabaseList found = list(call, parameter);
        if (found.getDatabasesCount() == 0) {
            throw missing(nameIn(call, parameter));
        }
        return found.getTablesList().stream().map(HistoryNames::shortName).toList();
    }

    private DataException missing(String name) {
        return new DataException("there is no database " + name
                + Spelling.hint(
                        name,
                        databases().list("").getDatabasesList().stream()
                                .map(DatabaseInfo::getName)
                                .toList()));
    }

    public boolean exists(String table) {
        return databases().list(table.substring(0, table.lastIndexOf('/'))).getTablesList().stream()
                .anyMatch(known -> known.getName().equalsIgnoreCase(table));
    }

    public PartitionedTable open(String table) {
        return new DfsTable(databases().open(table), beforeReading, null);
    }

    public void drop(String table) {
        cluster.get().dropTable(table);
    }

    private Value database(Arguments call) {
        requireOneOf(call, "engine", "OLAP", "TSDB");
        requireOneOf(call, "atomic", "TRANS", "CHUNK");
        requireOneOf(call, "chunkGranularity", "TABLE", "DATABASE");
        boolean isLevel = !call.has("directory") || call.text("directory").isEmpty();
        boolean hasScheme = isLevel || call.has("partitionType") || call.has("partitionScheme");
        DatabaseInfo.Builder wanted = DatabaseInfo.newBuilder()
                .setEngine(call.text("engine").toUpperCase(Locale.ROOT))
                .addAllLevels(hasScheme ? Database.levelsOf(call) : List.of());
        if (isLevel) {
            return new Database(wanted.build());
        }
        String name = nameIn(call, "directory");
        Optional<Database> found =
                databases().list(name).getDatabasesList().stream().findFirst().map(Database::new);
        if (found.isPresent() && hasScheme && !found.get().hasLevels(wanted.getLevelsList())) {
            throw new DataException(
                    "the database " + name + " exists, with other partitions; drop it, or open it by its name alone");
        } else if (found.isPresent() || !hasScheme) {
            return found.orElseThrow(() -> missing(name));
        }
        databases().create(wanted.setName(name).build());
        return new Database(wanted.build());
    }

    private static void requireOneOf(Arguments call, String parameter, String first, String second) {
        if (!call.text(parameter).equalsIgnoreCase(first)
                && !call.text(parameter).equalsIgnoreCase(second)) {
            throw call.wrong(parameter, "'" + first + "' or '" + second + "'");
        }
    }

    private Value create(Arguments call, List<String> partitionColumns) {
        Schema schema = call.table("table").schema();
        checkStorage(call, schema);
        if (partitionColumns.isEmpty() && call.signature().name().equals("createPartitionedTable")) {
            throw call.wrong("partitionColumns", "one name for each level of the database");
        }
        return TableValue.handle(create(tableName(call, "dbHandle"), schema, partitionColumns));
    }

    public PartitionedTable create(String table, Schema schema, List<String> partitionColumns) {
        Parquet.requireWritable(schema);
        int slash = table.lastIndexOf('/');
        databases()
                .createTable(CreateHistoryRequest.newBuilder()
                        .setDatabase(table.substring(0, slash))
                        .setTable(table.substring(slash + 1))
                        .addAllColumns(Columns.specsOf(schema))
                        .addAllPartitionColumns(
                                partitionColumns.stream().map(schema::indexOf).toList())
                        .build())
                .forEach(warning -> warnings.accept(table + ": " + warning));
        return open(table);
    }

    private static void checkStorage(Arguments call, Schema schema) {
        if (call.has("compressMethods")) {
            call.as("compressMethods", DictionaryValue.class, "a dictionary")
                    .entries()
                    .forEach((column, method) -> {
                        schema.indexOf(column.asText());
                        if (!(method instanceof ScalarValue name)
                                || !COMPRESSIONS.contains(name.scalar().asText())) {
                            throw call.wrong(
                                    "compressMethods",
                                    "a dictionary from columns to 'lz4', 'delta', 'zstd' or 'chimp'");
                        }
                    });
        }
        if (call.has("sortColumns")) {
            call.texts("sortColumns").forEach(schema::indexOf);
        }
        if (call.has("keepDuplicates") && call.integer("keepDuplicates") != 0) {
            throw call.wrong("keepDuplicates", "ALL, since a table keeps every row");
        }
    }

    private void dropPartition(Arguments call) {
        call.bool("forceDelete");
        call.bool("deleteSchema");
        PartitionedTable table = open(tableName(call, "dbHandle"));
        Predicate<List<Scalar>> chosen = PartitionChoice.of(call, table.partitioning());
        table.change((version, change) -> version.files().stream()
                .filter(file -> chosen.test(table.partitioning().keyOf(file)))
                .forEach(change::remove));
    }
}
