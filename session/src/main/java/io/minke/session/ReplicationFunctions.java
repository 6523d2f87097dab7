package io.minke.session;

import io.grpc.Status;
import io.minke.client.ClusterException;
import io.minke.columnar.DataException;
import io.minke.language.value.Arguments;
import io.minke.language.value.Builtin;
import io.minke.language.value.TableValue;
import io.minke.language.value.Value;
import io.minke.planner.Columns;
import io.minke.planner.QualifiedName;
import io.minke.proto.ColumnSpec;
import io.minke.proto.GroupInfo;
import io.minke.proto.NodeRole;
import io.minke.proto.SourceSpec;
import io.minke.proto.TableInfo;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The built-ins for Raft groups, and for the tables of no graph that name one. */
final class ReplicationFunctions {
    /** Holds the tables of {@code haStreamTable}, which takes no catalog. */
    private static final String CATALOG = "haStreamTables";

    private final ClusterSession session;

    private ReplicationFunctions(ClusterSession session) {
        this.session = session;
    }

    static List<Builtin> of(ClusterSession session) {
        ReplicationFunctions functions = new ReplicationFunctions(session);
        return List.of(
                Builtin.of(
                        "createOrcaHaStreamTable(name, colNames, colTypes, " + TableOptions.FOR_REPLICATED + ")",
                        "As createOrcaStreamTable, in a Raft group of data nodes.",
                        arguments -> functions.create(arguments, List.of())),
                Builtin.of(
                        "createOrcaHaKeyedStreamTable(name, keyColumn, colNames, colTypes, "
                                + TableOptions.FOR_REPLICATED + ")",
                        "As createOrcaHaStreamTable, for a table that keeps only the first row of each key.",
                        arguments -> functions.create(arguments, arguments.texts("keyColumn"))),
                Builtin.of(
                        "haStreamTable(raftGroup, table, tableName, cacheSize, [keyColumn], [retentionMinutes], [preCache])",
                        "Makes a stream table in a Raft group, with the columns of an empty table, unless it exists. Sets the variable of that name to a handle, and returns it.",
                        functions::share),
                Builtin.of(
                        "getStreamingLeader(groupId)",
                        "The name of the data node that leads a Raft group.",
                        functions::leader),
                Builtin.of(
                        "getStreamingRaftGroups()",
                        "A row for each Raft group of the cluster, with its data nodes as HOST:PORT:NAME.",
                        arguments -> functions.groups()));
    }

    private Value create(Arguments arguments, List<String> keyColumns) {
        String table = session.tableName(arguments.text("name"));
        session.createTable(TableOptions.declared(table, arguments)
                .addAllKeyColumns(keyColumns)
                .build());
        return session.handle(table);
    }

    private Value share(Arguments arguments) {
        TableValue model = arguments.table("table");
        if (model.rowCount() > 0) {
            throw arguments.wrong("table", "an empty table, such as table(1:0, colNames, colTypes)");
        }
        String variable = QualifiedName.checked(arguments.text("tableName"), "table");
        SourceSpec wanted = TableOptions.stored(
                        new QualifiedName(CATALOG, QualifiedName.Kind.TABLE, variable).toString(), arguments)
                .addAllColumns(Columns.specsOf(model.schema()))
                .addAllKeyColumns(arguments.has("keyColumn") ? arguments.texts("keyColumn") : List.of())
                .build();
        unlessItExists(() -> session.client().createCatalog(CATALOG));
        if (!unlessItExists(() -> session.createTable(wanted))) {
            requireSame(session.client().describe(wanted.getTable()).getTable(), wanted);
        }
        TableValue handle = session.handle(wanted.getTable());
        arguments.context().setVariable(variable, handle);
        return handle;
    }

    /** Whether it was made now. Looking first would not do, since another script may be making the same. */
    private static boolean unlessItExists(Runnable creation) {
        try {
            creation.run();
            return true;
        } catch (ClusterException refused) {
            if (refused.code() != Status.Code.ALREADY_EXISTS) {
                throw refused;
            }
            return false;
        }
    }

    private static void requireSame(TableInfo found, SourceSpec wanted) {
        List<String> differences = new ArrayList<>();
        if (!columns(found.getColumnsList()).equalsIgnoreCase(columns(wanted.getColumnsList()))) {
            differences.add("the columns " + columns(found.getColumnsList()));
        }
        if (!found.getKeyColumnsList()
                .toString()
                .equalsIgnoreCase(wanted.getKeyColumnsList().toString())) {
            differences.add("keyColumn " + found.getKeyColumnsList());
        }
        if (found.getRaftGroup() != wanted.getRaftGroup()) {
            differences.add("raftGroup " + found.getRaftGroup());
        }
        if (found.getCacheSize() != wanted.getCacheSize()) {
            differences.add("cacheSize " + found.getCacheSize());
        }
        if (wanted.getRetentionMinutes() != 0 && found.getRetentionMinutes() != wanted.getRetentionMinutes()) {
            differences.add("retentionMinutes " + found.getRetentionMinutes());
        }
        if (!differences.isEmpty()) {
            throw new DataException(
                    "the table " + found.getName() + " exists, with " + String.join(" and ", differences)
                            + "; give the same, or first call dropOrcaStreamTable(\"" + found.getName() + "\")");
        }
    }

    private static String columns(List<ColumnSpec> columns) {
        return columns.stream()
                .map(column -> column.getName() + " " + column.getType())
                .collect(Collectors.joining(", "));
    }

    private Value leader(Arguments arguments) {
        int id = arguments.integer("groupId", 0, Integer.MAX_VALUE);
        GroupInfo group = session.client().groups().stream()
                .filter(known -> known.getId() == id)
                .findFirst()
                .orElseThrow(() ->
                        new DataException("there is no Raft group " + id + "; getStreamingRaftGroups() lists them"));
        if (group.getLeader().isEmpty()) {
            throw new DataException("the Raft group " + id + " has no leader now; it needs a majority of "
                    + String.join(", ", group.getMembersList()));
        }
        return Value.of(group.getLeader());
    }

    private Value groups() {
        Map<String, String> addresses = new HashMap<>();
        session.client().nodes().stream()
                .filter(node -> node.getRole() == NodeRole.NODE_ROLE_DATA
                        && !node.getAddress().isEmpty())
                .forEach(node -> addresses.put(node.getName(), node.getAddress() + ":"));
        return new Report<>(session.client().groups())
                .number("id", GroupInfo::getId)
                .text(
                        "sites",
                        group -> group.getMembersList().stream()
                                .map(member -> addresses.getOrDefault(member, "") + member)
                                .collect(Collectors.joining(",")))
                .build();
    }
}
