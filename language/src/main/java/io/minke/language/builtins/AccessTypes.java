package io.minke.language.builtins;

import io.minke.columnar.Scalar;
import java.util.Optional;
import java.util.Set;

/** DolphinDB's privileges, each a constant that stands for its own name. {@code grant} refuses those that Minke lacks. */
final class AccessTypes {
    private static final Set<String> NAMES = Set.of("""
            SCRIPT_EXEC TEST_EXEC VIEW_EXEC VIEW_OWNER COMPUTE_GROUP_EXEC CREATE_SHARED_VAR
            QUERY_RESULT_MEM_LIMIT TASK_GROUP_MEM_LIMIT MAX_PARTITION_NUM_PER_QUERY
            CATALOG_MANAGE CATALOG_READ CATALOG_WRITE CATALOG_INSERT CATALOG_UPDATE CATALOG_DELETE
            ORCA_MANAGE ORCA_GRAPH_CREATE ORCA_GRAPH_CONTROL ORCA_GRAPH_DROP ORCA_ENGINE_MANAGE
            ORCA_TABLE_CREATE ORCA_TABLE_READ ORCA_TABLE_WRITE ORCA_TABLE_DROP
            DB_OWNER DB_MANAGE DBOBJ_CREATE DBOBJ_DELETE DB_READ DB_WRITE DB_INSERT DB_UPDATE DB_DELETE
            TABLE_READ TABLE_WRITE TABLE_INSERT TABLE_UPDATE TABLE_DELETE
            """.split("\\s"));

    private AccessTypes() {}

    static Optional<Scalar> constant(String name) {
        return NAMES.contains(name) ? Optional.of(Scalar.of(name)) : Optional.empty();
    }
}
