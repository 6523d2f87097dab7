package io.minke.language.sql.matching;

import io.minke.columnar.CancellableThread;
import io.minke.columnar.ColumnBuilder;
import io.minke.language.builtins.Runs;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.LongToIntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The rows of a join: for each, its row of the left table and of the right, or {@link Matches#NONE}. */
public record Pairs(int[] left, int[] right) {
    private static final int BLOCK_PAIRS = 32_768;
    private static final int LONG_RUN = 256;

    /** A further condition of a join. */
    public interface Filter {
        /** The places, in rising order, of the candidates that meet it. */
        int[] keep(Pairs candidates);
    }

    /** The matches that pass the filter, in the order of the left rows and then of the right. */
    public static Pairs of(Matches matches, @Nullable Filter filter, boolean firstOnly, LongToIntFunction sizeCheck) {
        int most = firstOnly && filter == null ? 1 : Integer.MAX_VALUE;
        long total = 0;
        for (int group : matches.groupOfLeft) {
            total += group == Matches.NONE ? 0 : Math.min(most, matches.right.end(group) - matches.right.start(group));
        }
        // A filter may leave few of very many candidates, so it gets them a block at a time.
        int blockSize = filter == null ? sizeCheck.applyAsInt(total) : (int) Math.min(total, BLOCK_PAIRS);
        CancellableThread.beforeTaking(2L * Integer.BYTES * blockSize);
        Pairs block = new Pairs(new int[blockSize], new int[blockSize]);
        Kept kept = filter == null ? null : new Kept(filter, firstOnly, sizeCheck);
        int count = 0;
        for (int row = 0; row < matches.groupOfLeft.length; row++) {
            int group = matches.groupOfLeft[row];
            int start = group == Matches.NONE ? 0 : matches.right.start(group);
            int end = group == Matches.NONE ? 0 : start + Math.min(most, matches.right.end(group) - start);
            if (end - start >= LONG_RUN) {
                CancellableThread.checkpoint();
            }
            for (int place = start; place < end; place++) {
                if (count == blockSize && kept != null) {
                    kept.add(block);
                    count = 0;
                }
                block.left[count] = row;
                block.right[count++] = matches.right.rows()[place];
            }
        }
        if (kept == null) {
            return block;
        }
        kept.add(new Pairs(Arrays.copyOf(block.left, count), Arrays.copyOf(block.right, count)));
        return new Pairs(kept.left.build().toArray(), kept.right.build().toArray());
    }

    public int size() {
        return left.length;
    }

    public Pairs inOrder(int[] places) {
        return new Pairs(Runs.pick(left, places), Runs.pick(right, places));
    }

    /** Puts each left row that has no partner in its place. The left rows must be in rising order. */
    public Pairs withEveryLeftRow(int leftCount) {
        int size = ColumnBuilder.checkedSize(
                (long) size() + leftCount - present(left).cardinality());
        Pairs all = new Pairs(new int[size], new int[size]);
        int next = 0;
        int nextRow = 0;
        for (int place = 0; place < size; place++) {
            boolean paired = next < size() && left[next] <= nextRow;
            all.left[place] = paired ? left[next] : nextRow;
            all.right[place] = paired ? right[next++] : Matches.NONE;
            nextRow = all.left[place] + 1;
        }
        return all;
    }

    /** The pairs in the order of the right rows, with each of those that has no partner in its place. */
    public Pairs withEveryRightRow(int rightCount) {
        return inOrder(Runs.of(right, rightCount).rows())
                .mirrored()
                .withEveryLeftRow(rightCount)
                .mirrored();
    }

    private Pairs mirrored() {
        return new Pairs(/* left= */ right, /* right= */ left);
    }

    /** Adds the right rows that have no partner at the end. */
    public Pairs followedByOtherRightRows(int rightCount) {
        BitSet alone = present(right);
        alone.flip(0, rightCount);
        int[] rows = alone.stream().toArray();
        int size = ColumnBuilder.checkedSize((long) size() + rows.length);
        Pairs all = new Pairs(Arrays.copyOf(left, size), Arrays.copyOf(right, size));
        Arrays.fill(all.left, size(), size, Matches.NONE);
        System.arraycopy(rows, 0, all.right, size(), rows.length);
        return all;
    }

    private static BitSet present(int[] rows) {
        BitSet present = new BitSet();
        for (int row : rows) {
            if (row != Matches.NONE) {
                present.set(row);
            }
        }
        return present;
    }

    /** The candidates that have passed a filter. */
    private static final class Kept {
        final IntStream.Builder left = IntStream.builder();
        final IntStream.Builder right = IntStream.builder();
        private final Filter filter;
        private final boolean firstOnly;
        private final LongToIntFunction sizeCheck;
        private int lastLeft = Matches.NONE;
        private long count;

        Kept(Filter filter, boolean firstOnly, LongToIntFunction sizeCheck) {
            this.filter = filter;
            this.firstOnly = firstOnly;
            this.sizeCheck = sizeCheck;
        }

        void add(Pairs candidates) {
            CancellableThread.checkpoint();
            for (int place : filter.keep(candidates)) {
                if (!firstOnly || candidates.left[place] != lastLeft) {
                    lastLeft = candidates.left[place];
                    left.add(lastLeft);
                    right.add(candidates.right[place]);
                    count++;
                }
            }
            count = sizeCheck.applyAsInt(count);
        }
    }
}
