package io.minke.session.streaming;

import io.grpc.Status;
import io.minke.client.ClusterClient;
import io.minke.client.ClusterException;
import io.minke.client.wire.Schemas;
import io.minke.columnar.DataException;
import io.minke.columnar.Schema;
import io.minke.planner.QualifiedName;
import io.minke.proto.SourceSpec;
import io.minke.proto.TableInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The persistent and highly available tables, which are in the cluster under a catalog of their own. */
final class StoredTables {
    /** Stored clusters hold this name. */
    static final String CATALOG = "sharedStreams";

    private final Supplier<ClusterClient> cluster;
    private final Consumer<String> warnings;

    StoredTables(Supplier<ClusterClient> cluster, Consumer<String> warnings) {
        this.cluster = cluster;
        this.warnings = warnings;
    }

    static String fullName(String name) {
        return new QualifiedName(CATALOG, QualifiedName.Kind.TABLE, QualifiedName.checked(name, "table")).toString();
    }

    Optional<ClusterRows> find(String fullName) {
        try {
            return Optional.of(new ClusterRows(
                    cluster.get(), cluster.get().describe(fullName).getTable()));
        } catch (ClusterException refused) {
            if (refused.code() == Status.Code.NOT_FOUND) {
                return Optional.empty();
            }
            throw refused;
        }
    }

    /** By short name. */
    List<String> names() {
        String prefix = fullName("a").substring(0, fullName("a").length() - 1);
        return cluster.get().tables("").stream()
                .map(table -> table.getTable().getName())
                .filter(name -> name.startsWith(prefix))
                .map(name -> name.substring(prefix.length()))
                .toList();
    }

    /** Makes the table, or takes the one that an earlier run made with the same settings. */
    ClusterRows open(SourceSpec wanted) {
        ClusterClient client = cluster.get();
        requireCatalog();
        boolean made = find(wanted.getTable()).isEmpty()
                && unlessItExists(() -> client.createTable(wanted)
                        .forEach(warning -> warnings.accept(wanted.getTable() + ": " + warning)));
        TableInfo found = client.describe(wanted.getTable()).getTable();
        if (!made) {
            requireSame(found, wanted);
        }
        return new ClusterRows(client, found);
    }

    void requireCatalog() {
        // A user who may only use what is there already must not be refused for it.
        if (cluster.get().catalogs().stream().noneMatch(CATALOG::equalsIgnoreCase)) {
            unlessItExists(() -> cluster.get().createCatalog(CATALOG));
        }
    }

    /** Whether it was made now. Looking first is not enough, since another script may be making the same. */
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
        if (!found.getName().equals(wanted.getTable())) {
            differences.add("its name in another letter case");
        }
        Schema columns = Schemas.of(found.getColumnsList());
        if (!DeclaredTypes.describe(columns)
                .equalsIgnoreCase(DeclaredTypes.describe(Schemas.of(wanted.getColumnsList())))) {
            differences.add("the columns " + DeclaredTypes.describe(columns));
        }
        if (!found.getKeyColumnsList()
                .toString()
                .equalsIgnoreCase(wanted.getKeyColumnsList().toString())) {
            differences.add("keyColumn " + found.getKeyColumnsList());
        }
        if (!found.getTimeColumnsList()
                .toString()
                .equalsIgnoreCase(wanted.getTimeColumnsList().toString())) {
            differences.add("timeColumn " + found.getTimeColumnsList());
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
            throw new DataException("the table " + found.getName() + " exists, with "
                    + String.join(" and ", differences) + "; give the same, or first call dropStreamTable(\""
                    + found.getName().substring(found.getName().lastIndexOf('.') + 1) + "\")");
        }
    }
}
