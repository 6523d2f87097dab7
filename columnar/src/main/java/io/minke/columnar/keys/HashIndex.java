package io.minke.columnar.keys;

import java.util.Arrays;
import java.util.function.IntToLongFunction;

/**
 * Open addressing from a hash to slots, at five bytes an entry. A group is one word of eight tags and then their eight
 * slots, so it is searched without a branch. It fills from its first entry, and overflows into the next group. The hash's
 * top bits choose a segment of groups, and segments grow one at a time, so growing never stops for long.
 */
final class HashIndex {
    private static final int SEGMENT_BITS = 12;

    /** Serial numbers that differ only in this many low bits are neighbours, and share this many bits' worth of segments. */
    private static final int NEIGHBOUR_BITS = 17;

    private static final int SPREAD_BITS = 3;
    private static final int GROUP_WORDS = 5;
    private static final int MEAN_ENTRIES_WHEN_FULL = 6;
    private static final int MEAN_ENTRIES_EXPECTED = 4;
    /** A smaller segment grows fourfold, which saves moves and wastes little. */
    private static final int SMALL_GROUPS = 48;

    private static final long LOW_BITS = 0x0101010101010101L;
    /** A tag has its high bit set, so a zero byte is an empty place. */
    private static final long HIGH_BITS = 0x8080808080808080L;

    private static final long[] UNUSED = new long[GROUP_WORDS];

    private final long[][] segments = new long[1 << SEGMENT_BITS][];
    private final int[] room = new int[1 << SEGMENT_BITS];
    private final IntToLongFunction hashOfSlot;
    private long words = segments.length;

    private int usedSegments;

    HashIndex(IntToLongFunction hashOfSlot) {
        this.hashOfSlot = hashOfSlot;
        Arrays.fill(segments, UNUSED);
    }

    /**
     * Sends keys with neighbouring serial numbers to the same few segments. Order numbers and times rise, so the segments in
     * use stay in the cache. The place within a segment still comes from the whole key, so no input makes searches long.
     */
    static long nearNeighbours(long hash, long serial) {
        long kept = -1L >>> (SEGMENT_BITS - SPREAD_BITS);
        return (hash & kept) | ((serial >> NEIGHBOUR_BITS) * 0x9E3779B97F4A7C15L & ~kept);
    }

    private static int segmentNumber(long hash) {
        return (int) (hash >>> (64 - SEGMENT_BITS));
    }

    /** The first word of a hash's own group, from the 32 bits below the segment's number. */
    private static int home(long hash, long[] segment) {
        return GROUP_WORDS * (int) ((((hash << SEGMENT_BITS) >>> 32) * (segment.length / GROUP_WORDS)) >>> 32);
    }

    private static int after(int group, long[] segment) {
        return group + GROUP_WORDS == segment.length ? 0 : group + GROUP_WORDS;
    }

    private static long tag(long hash) {
        return (hash >>> 12 | 0x80) & 0xff;
    }

    /** Sets the high bit of each byte that is the hash's tag, and seldom that of a later one. */
    private static long matches(long tags, long hash) {
        long differences = tags ^ (tag(hash) * LOW_BITS);
        return (differences - LOW_BITS) & ~differences & HIGH_BITS;
    }

    private static int firstSlot(long[] segment, int group, long matches) {
        int entry = Long.numberOfTrailingZeros(matches) >>> 3 & 7;
        return (int) (segment[group + 1 + (entry >>> 1)] >>> (entry << 5));
    }

    /**
     * For each hash, a slot that is nearly always its key's if there is one, and 0 if nothing suggests one. It has no branch,
     * so the cache misses overlap, and whether a key is new, which is a coin toss, costs nothing.
     */
    void guess(long[] hashes, int[] slots, int count) {
        for (int row = 0; row < count; row++) {
            long hash = hashes[row];
            long[] segment = segments[segmentNumber(hash)];
            int group = home(hash, segment);
            long matches = matches(segment[group], hash);
            slots[row] = firstSlot(segment, group, matches) & (int) ((matches | -matches) >> 63);
        }
    }

    /**
     * Finds or adds the keys of some rows, for keys of at most two words, and returns the first row that needs
     * {@link #find}. New and known keys take one path: each key is written into the next free record, which is then kept or not.
     */
    int findOrAddPlainly(long[] hashes, KeyWords keys, Records records, int[] slots, int from, int count) {
        int end = from + records.prepare(count - from);
        int firstFree = records.nextSlot();
        long[] freePage = records.page(firstFree);
        int stride = records.stride();
        int second = keys.wordCount() - 1;
        long[] firstWords = keys.word(0);
        long[] secondWords = keys.word(second);
        long firstMask = keys.mask(0);
        long secondMask = keys.mask(second);
        long firstState = records.initialWord(0) & ~firstMask;
        long secondState = records.initialWord(second) & ~secondMask;
        int free = firstFree;
        int row = from;
        for (; row < end; row++) {
            long hash = hashes[row];
            int number = segmentNumber(hash);
            long[] segment = segments[number];
            int group = home(hash, segment);
            long tags = segment[group];
            long matches = matches(tags, hash);
            long isNew = ~(matches | -matches) >> 63;
            int slot = (firstSlot(segment, group, matches) & ~(int) isNew) | (free & (int) isNew);
            freePage[Records.base(free)] = firstState | firstWords[row];
            freePage[Records.base(free) + second] = secondState | secondWords[row];
            long[] page = records.page(slot);
            long difference = ((page[Records.base(slot)] & firstMask) ^ firstWords[row])
                    | ((page[Records.base(slot) + second] & secondMask) ^ secondWords[row]);
            int left = room[number] + (int) isNew;
            if ((difference | ((tags & isNew) >> 63) | (left >> 31)) != 0) {
                break;
            }
            int entry = Long.bitCount(tags & HIGH_BITS) & 7;
            segment[group] = tags | (tag(hash) & isNew) << (entry << 3);
            segment[group + 1 + (entry >>> 1)] |= (free & isNew) << (entry << 5);
            room[number] = left;
            slots[row] = slot;
            free += stride & (int) isNew;
        }
        records.takeUpTo(free);
        return row;
    }

    /** The slot of the key that has been loaded for this row, or {@link Records#NO_SLOT}. */
    int find(long hash, KeyWords keys, int row) {
        long[] segment = segments[segmentNumber(hash)];
        for (int group = home(hash, segment); ; group = after(group, segment)) {
            long tags = segment[group];
            for (long matches = matches(tags, hash); matches != 0; matches &= matches - 1) {
                int slot = firstSlot(segment, group, matches);
                if (keys.difference(row, slot) == 0) {
                    return slot;
                }
            }
            if (!isFull(tags)) {
                return Records.NO_SLOT;
            }
        }
    }

    private static boolean isFull(long tags) {
        return tags < 0;
    }

    /** The key is not here yet. */
    void add(long hash, int slot, int keyCount) {
        int number = segmentNumber(hash);
        if (room[number] == 0) {
            grow(number, keyCount);
        }
        room[number]--;
        insert(segments[number], hash, slot);
    }

    private static void insert(long[] segment, long hash, int slot) {
        int group = home(hash, segment);
        while (isFull(segment[group])) {
            group = after(group, segment);
        }
        int entry = Long.bitCount(segment[group] & HIGH_BITS);
        segment[group] |= tag(hash) << (entry << 3);
        segment[group + 1 + (entry >>> 1)] |= (long) slot << (entry << 5);
    }

    private void grow(int number, int keyCount) {
        long[] old = segments[number];
        int groups = old == UNUSED ? 0 : old.length / GROUP_WORDS;
        // Sizes differ between segments, so that they do not all fill in the same batch.
        int more = groups == 0 ? 1 : groups == 1 ? 2 + number % 9 : groups < SMALL_GROUPS ? 3 * groups : groups;
        usedSegments += groups == 0 ? 1 : 0;
        // A range of serial numbers will get about as many keys as the earlier ones, so it skips the sizes between.
        more = groups == 0 ? more : Math.max(more, keyCount / usedSegments / MEAN_ENTRIES_EXPECTED - groups);
        long[] grown = new long[GROUP_WORDS * (groups + more)];
        for (int group = 0; group < old.length; group += GROUP_WORDS) {
            for (long taken = old[group] & HIGH_BITS; taken != 0; taken &= taken - 1) {
                int slot = firstSlot(old, group, taken);
                insert(grown, hashOfSlot.applyAsLong(slot), slot);
            }
        }
        segments[number] = grown;
        room[number] = MEAN_ENTRIES_WHEN_FULL * more;
        words += (long) GROUP_WORDS * more;
    }

    long byteSize() {
        return 8 * words;
    }
}
