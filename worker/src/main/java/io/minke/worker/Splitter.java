package io.minke.worker;

import io.minke.columnar.Batch;
import io.minke.columnar.Column;
import io.minke.columnar.Schema;
import io.minke.columnar.keys.StableHash;
import io.minke.proto.SplitPlan;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Deals rows to branches by the hash of a column. Every branch hears of every fragment. */
final class Splitter implements Outlet {
    private final int keyColumn;
    private final int[] keptColumns;
    private final Schema keptSchema;
    private final List<Outlet> branches;
    private final StableHash hash;
    private final @Nullable Broadcasts broadcasts;
    private int[] partitions = new int[0];

    Splitter(SplitPlan plan, Schema input, List<Outlet> branches) {
        this.keyColumn = plan.getColumn();
        this.keptColumns =
                plan.getKeptColumnsList().stream().mapToInt(Integer::intValue).toArray();
        this.keptSchema = new Schema(
                plan.getKeptColumnsList().stream().map(input.fields()::get).toList());
        this.branches = branches;
        this.broadcasts = plan.hasBroadcast() ? new Broadcasts(plan.getBroadcast()) : null;
        this.hash = new StableHash(branches.size());
    }

    @Override
    public void connect() {
        branches.forEach(Outlet::connect);
    }

    @Override
    public boolean hasRoom() {
        return Outlet.haveRoom(branches);
    }

    @Override
    public void send(Message message) {
        if (broadcasts != null && message instanceof Skip skip) {
            broadcasts.note(skip);
        }
        if (!(message instanceof Fragment fragment)) {
            branches.forEach(branch -> branch.send(message));
            return;
        }
        Batch rows = fragment.ownRows();
        long[][] shares = deal(rows.column(keyColumn), fragment.causes());
        if (broadcasts != null) {
            BitSet picked = broadcasts.pick(fragment, rows);
            Arrays.setAll(shares, branch -> withOverheard(shares[branch], picked, fragment.causes()));
        }
        Batch kept = Batch.generate(keptSchema, column -> rows.column(keptColumns[column]));
        long bytesPerRow = kept.byteSize() / Math.max(1, rows.rowCount());
        for (int branch = 0; branch < shares.length; branch++) {
            branches.get(branch).send(fragment.selecting(kept, shares[branch], bytesPerRow * shares[branch].length));
        }
    }

    private static long causeOf(int row, long @Nullable [] causes) {
        return Fragment.cause(row, causes == null ? row : Fragment.inputRow(causes[row]));
    }

    /** A share, with the picked rows that it lacks put in their places. */
    private static long[] withOverheard(long[] share, BitSet picked, long @Nullable [] causes) {
        long[] all = new long[share.length + picked.cardinality()];
        int count = 0;
        int own = 0;
        for (int row = picked.nextSetBit(0); row >= 0; row = picked.nextSetBit(row + 1)) {
            while (own < share.length && Fragment.position(share[own]) < row) {
                all[count++] = share[own++];
            }
            if (own == share.length || Fragment.position(share[own]) > row) {
                all[count++] = causeOf(row, causes) | Fragment.OVERHEARD;
            }
        }
        System.arraycopy(share, own, all, count, share.length - own);
        return Arrays.copyOf(all, count + share.length - own);
    }

    private long[][] deal(Column keys, long @Nullable [] causes) {
        int rowCount = keys.size();
        if (partitions.length < rowCount) {
            partitions = new int[rowCount];
        }
        hash.partition(keys, partitions);
        int[] counts = new int[branches.size()];
        for (int row = 0; row < rowCount; row++) {
            counts[partitions[row]]++;
        }
        long[][] shares = new long[counts.length][];
        Arrays.setAll(shares, branch -> new long[counts[branch]]);
        Arrays.fill(counts, 0);
        for (int row = 0; row < rowCount; row++) {
            int branch = partitions[row];
            shares[branch][counts[branch]++] = causeOf(row, causes);
        }
        return shares;
    }

    @Override
    public void close() {
        branches.forEach(Outlet::close);
    }
}
