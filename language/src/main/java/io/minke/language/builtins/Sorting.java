package io.minke.language.builtins;

import io.minke.columnar.CancellableThread;
import io.minke.columnar.Column;
import io.minke.columnar.DataType;
import io.minke.columnar.Nulls;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A stable sort of row numbers, which boxes nothing. */
public final class Sorting {
    /** Without {@code nullsFirst}, a null is the least value. */
    public record Key(
            Column column, boolean descending, @Nullable Boolean nullsFirst) {}

    private Sorting() {}

    public static List<Key> ascending(List<Column> columns) {
        return columns.stream().map(column -> new Key(column, false, null)).toList();
    }

    /** The rows in the order of the keys, of which there is at least one. */
    public static int[] order(List<Key> keys) {
        // The rows and their ranks, and a second copy of each.
        CancellableThread.beforeTaking(
                2L * (Integer.BYTES + Long.BYTES) * keys.get(0).column().size());
        int[] rows = new int[keys.get(0).column().size()];
        Arrays.setAll(rows, row -> row);
        // Each pass is stable, so the last key is sorted first.
        for (int index = keys.size() - 1; index >= 0; index--) {
            rows = sort(rows, ranks(keys.get(index), rows));
        }
        return rows;
    }

    /** For each of these rows, a number whose unsigned order is the key's. */
    private static long[] ranks(Key key, int[] rows) {
        DataType type = key.column().type();
        Column column = type.isText()
                ? textRanks(key.column())
                : type.kind() == DataType.Kind.DECIMAL128 ? wideRanks(key.column()) : key.column();
        boolean floating = column.type().isFloating();
        Boolean nullsFirst = key.nullsFirst();
        long[] ranks = new long[rows.length];
        for (int index = 0; index < rows.length; index++) {
            int row = rows[index];
            long signed = floating ? orderedBits(column.getDouble(row)) : column.getLong(row);
            long rank = signed ^ Long.MIN_VALUE;
            if (nullsFirst != null && column.isNull(row)) {
                ranks[index] = nullsFirst ? 0 : -1;
            } else if (key.descending()) {
                // With the nulls placed, no value may share the rank 0 or -1 with them.
                ranks[index] = Boolean.TRUE.equals(nullsFirst) ? -rank : ~rank;
            } else {
                ranks[index] = Boolean.FALSE.equals(nullsFirst) ? rank - 1 : rank;
            }
        }
        return ranks;
    }

    private static long orderedBits(double value) {
        // Adding zero turns -0.0 into 0.0.
        long bits = Double.doubleToLongBits(value + 0.0);
        return bits ^ ((bits >> 63) & Long.MAX_VALUE);
    }

    /** Each text's place among the different texts, so that each is compared only a few times. */
    private static Column textRanks(Column texts) {
        Grouping groups = Grouping.of(List.of(texts));
        String[] different =
                Arrays.stream(groups.firstRows()).mapToObj(texts::getText).toArray(String[]::new);
        String[] sorted = different.clone();
        Comparator<String> order = new CancellableOrder<>();
        Arrays.sort(sorted, order);
        int[] ranks = Arrays.stream(different)
                .mapToInt(text -> text.isEmpty() ? Nulls.INT : Arrays.binarySearch(sorted, text, order))
                .toArray();
        return Column.ofInts(DataType.INT, ranks).gather(groups.groupOfRow(), texts.size());
    }

    /** Each decimal's place among the others, since it may have too many digits for a long. */
    private static Column wideRanks(Column decimals) {
        Comparator<BigDecimal> order = new CancellableOrder<>();
        BigDecimal[] sorted = IntStream.range(0, decimals.size())
                .mapToObj(decimals::getDecimal)
                .filter(Objects::nonNull)
                .sorted(order)
                .toArray(BigDecimal[]::new);
        int[] ranks = new int[decimals.size()];
        Arrays.setAll(
                ranks,
                row -> decimals.isNull(row) ? Nulls.INT : Arrays.binarySearch(sorted, decimals.getDecimal(row), order));
        return Column.ofInts(DataType.INT, ranks);
    }

    /** A radix sort by bytes, which skips those in which no two ranks differ. */
    private static int[] sort(int[] rows, long[] ranks) {
        long differing = 0;
        for (long rank : ranks) {
            differing |= rank ^ ranks[0];
        }
        int[] otherRows = new int[rows.length];
        long[] otherRanks = new long[rows.length];
        for (int shift = 0; shift < Long.SIZE; shift += Byte.SIZE) {
            if (((differing >>> shift) & 0xff) != 0) {
                CancellableThread.checkpoint();
                distribute(rows, ranks, shift, otherRows, otherRanks);
                System.arraycopy(otherRows, 0, rows, 0, rows.length);
                System.arraycopy(otherRanks, 0, ranks, 0, ranks.length);
            }
        }
        return rows;
    }

    private static void distribute(int[] rows, long[] ranks, int shift, int[] sortedRows, long[] sortedRanks) {
        int[] starts = new int[257];
        for (long rank : ranks) {
            starts[(int) ((rank >>> shift) & 0xff) + 1]++;
        }
        for (int digit = 1; digit < starts.length; digit++) {
            starts[digit] += starts[digit - 1];
        }
        for (int index = 0; index < rows.length; index++) {
            int place = starts[(int) ((ranks[index] >>> shift) & 0xff)]++;
            sortedRows[place] = rows[index];
            sortedRanks[place] = ranks[index];
        }
    }

    /** The natural order, with a checkpoint now and then. */
    private static final class CancellableOrder<T extends Comparable<T>> implements Comparator<T> {
        private static final int COMPARISONS_PER_CHECKPOINT = 1 << 14;
        private int comparisons;

        @Override
        public int compare(T first, T second) {
            if (++comparisons % COMPARISONS_PER_CHECKPOINT == 0) {
                CancellableThread.checkpoint();
            }
            return first.compareTo(second);
        }
    }
}
