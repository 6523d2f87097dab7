package io.minke.language.value;

import io.minke.columnar.Batch;
import io.minke.columnar.Scalar;
import io.minke.columnar.Schema;
import io.minke.columnar.history.PartitionFile;
import io.minke.columnar.history.Partitioning;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** A partitioned table on disk, which may be larger than the heap. A query reads only the files and columns that it needs. */
public interface PartitionedTable extends TableValue.Remote, Described {
    /** The table as it is at one moment. */
    interface Version {
        /** By partition, and then oldest first. */
        List<PartitionFile> files();

        /**
         * A batch for each file, in order, each read only shortly before it is asked for.
         *
         * @param columns to give, by position, of which there is at least one
         * @param filter empty, or a script that gives the metacode of a list of conditions on {@code filterColumns}
         */
        Iterator<Batch> scan(
                List<PartitionFile> files, List<Integer> columns, String filter, List<Integer> filterColumns);
    }

    /** Nothing shows until all of it is committed. */
    interface Change {
        void add(Batch rows);

        /** The rows that are added to its partition take its place. */
        void remove(PartitionFile file);
    }

    Partitioning partitioning();

    Version version();

    /** Commits what the work asks for, whole. If another change has replaced the same files meanwhile, it runs the work again. */
    void change(BiConsumer<Version, Change> work);

    /** The same table with only some partitions to read, chosen by their keys. */
    PartitionedTable partitions(Predicate<List<Scalar>> chosen);

    static Optional<PartitionedTable> of(Value value) {
        return value instanceof TableValue table
                ? table.remote().filter(PartitionedTable.class::isInstance).map(PartitionedTable.class::cast)
                : Optional.empty();
    }

    @Override
    default Schema schema() {
        return partitioning().schema();
    }

    @Override
    default List<Batch> read() {
        Version version = version();
        List<Batch> rows = new ArrayList<>();
        readWhole(version, version.files()).forEachRemaining(rows::add);
        return rows;
    }

    default Iterator<Batch> readWhole(Version version, List<PartitionFile> files) {
        return version.scan(files, IntStream.range(0, schema().size()).boxed().toList(), "", List.of());
    }

    @Override
    default String typeName() {
        return "SEGMENTED DFS TABLE";
    }

    @Override
    default boolean hasRowsToShow() {
        return false;
    }

    @Override
    default String refusal() {
        return "a dfs:// table changes only through appends, dropPartition and the statements update and delete";
    }
}
