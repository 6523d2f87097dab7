package io.minke.language.builtins;

import io.minke.columnar.Batch;
import io.minke.columnar.Column;
import io.minke.columnar.keys.KeyNumbers;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Rows with equal keys, and a number for each such group.
 *
 * @param groupOfRow each row's group
 * @param firstRows each group's first row
 */
public record Grouping(int[] groupOfRow, int[] firstRows) {
    /** Groups by one or more columns of one length, and numbers the groups in order of first appearance. */
    public static Grouping of(List<Column> keys) {
        KeyNumbers numbers =
                KeyNumbers.cancellable(keys.stream().map(Column::type).toList());
        int[] groupOfRow = numbers.add(keys);
        int[] firstRows = new int[numbers.size()];
        for (int row = 0, found = 0; found < firstRows.length; row++) {
            if (groupOfRow[row] == found) {
                firstRows[found++] = row;
            }
        }
        return new Grouping(groupOfRow, firstRows);
    }

    /** As {@link #of}, but numbers the groups in the order of their keys. */
    public static Grouping inKeyOrder(List<Column> keys) {
        Grouping found = of(keys);
        int[] order = Sorting.order(Sorting.ascending(found.keys(keys)));
        int[] ranks = new int[order.length];
        int[] firstRows = new int[order.length];
        for (int rank = 0; rank < order.length; rank++) {
            ranks[order[rank]] = rank;
            firstRows[rank] = found.firstRows[order[rank]];
        }
        int[] groupOfRow = found.groupOfRow;
        for (int row = 0; row < groupOfRow.length; row++) {
            groupOfRow[row] = ranks[groupOfRow[row]];
        }
        return new Grouping(groupOfRow, firstRows);
    }

    /** Columns as a batch whose names do not matter. */
    public static Batch numbered(List<Column> columns) {
        return Batch.of(
                IntStream.range(0, columns.size()).mapToObj(Integer::toString).toList(), columns);
    }

    public int groupCount() {
        return firstRows.length;
    }

    /** Each group's first row of these columns. */
    public List<Column> keys(List<Column> columns) {
        return columns.stream()
                .map(column -> column.gather(firstRows, firstRows.length))
                .toList();
    }

    public Runs runs() {
        return Runs.of(groupOfRow, groupCount());
    }

    /** The rows of each group, in their order. */
    public int[][] members() {
        Runs runs = runs();
        int[][] members = new int[groupCount()][];
        Arrays.setAll(members, group -> Arrays.copyOfRange(runs.rows(), runs.start(group), runs.end(group)));
        return members;
    }
}
