package io.minke.columnar.limits;

import org.jspecify.annotations.Nullable;

/**
 * What one call holds. Its large arrays are added up, and when they pass the limit, a collection shows how much of that the
 * heap has kept. Weak references would be exact, but would keep G1 from freeing those arrays early.
 *
 * <p>A call that makes much of anything is also stopped when the heap is nearly full. Otherwise the next thread to ask,
 * whoever's it is, would be refused.
 */
final class HeldMemory {
    /** A call that has made less than this is not what fills the heap. */
    private static final long HARMLESS_BYTES = 16 << 20;
    /** The share of the heap that must be free after a collection. Graphs may go further, so scripts give way first. */
    private static final int SCRIPT_SPARE_PERCENT = 25;

    private static final int GRAPH_SPARE_PERCENT = 10;
    private static final long UNREAD = -1;
    private static final int MIXED_COLLECTIONS = 9;
    private static final int SCRAP_BYTES = 256 << 10;

    @SuppressWarnings("UnusedVariable") // Keeps the compiler from leaving out the garbage that brings on a collection.
    private static volatile byte @Nullable [] scrap;

    /** The bytes of large arrays that it held when last weighed, and those that it has made since. */
    private long held;

    private long made;
    /** When it was last weighed or, if it held nothing, before it made the next. */
    private long freeBefore;

    private long allocatedBefore = UNREAD;

    static String describeLimit() {
        return (Limit.QUERY_MEMORY.value() >> 20) + " MB of memory that one statement may take"
                + Limit.QUERY_MEMORY.setting();
    }

    void add(long bytes) {
        freeBefore = held + made == 0 ? freeBytes() + bytes : freeBefore;
        made += bytes;
    }

    void forget() {
        held = 0;
        made = 0;
        allocatedBefore = UNREAD;
    }

    void check(long wanted, boolean inGraph) {
        long limit = Limit.QUERY_MEMORY.value();
        if (held + made + wanted > limit) {
            if (wanted <= limit) {
                weigh();
            }
            if (held + wanted > limit) {
                throw new Allowance.Exceeded("this needs " + ((held + wanted) >> 20) + " MB or more, which is past the "
                        + describeLimit() + "; work in pieces");
            }
        }
        long allocated = ThreadCounters.allocatedBytes();
        allocatedBefore = allocatedBefore == UNREAD ? allocated : allocatedBefore;
        if (wanted > 0 || made > 0 || allocated - allocatedBefore > HARMLESS_BYTES) {
            checkHeap(wanted, inGraph ? GRAPH_SPARE_PERCENT : SCRIPT_SPARE_PERCENT);
        }
    }

    /** If most of what it has made is gone, it is working in pieces, and any growth is taken for another's. */
    private void weigh() {
        System.gc();
        long free = freeBytes();
        long growth = Math.min(made, freeBefore - free);
        held = made > 0 && growth <= made / 2 ? 0 : Math.max(0, held + growth);
        freeBefore = free;
        made = 0;
    }

    private static void checkHeap(long wanted, int sparePercent) {
        long heap = Runtime.getRuntime().maxMemory();
        long spare = heap / 100 * sparePercent;
        // It collects only well past the mark, so that a heap that stays near it is not collected again and again.
        if (freeBytes() - wanted < spare / 3 * 2) {
            System.gc();
            for (int round = 0; round < MIXED_COLLECTIONS && freeBytes() - wanted < spare; round++) {
                awaitYoungCollection();
            }
            if (freeBytes() - wanted < spare) {
                throw new Allowance.Exceeded(
                        "this would fill the node's heap of " + (heap >> 20) + " MB, of which " + sparePercent
                                + "% is kept for other work; free some variables, or give the node more with -Xmx");
            }
        }
    }

    /** On a server, asking for a collection only marks what is dead. G1 frees old regions in the young collections that follow. */
    private static void awaitYoungCollection() {
        long free = freeBytes();
        for (long left = free / SCRAP_BYTES; left > 0; left--) {
            scrap = new byte[SCRAP_BYTES];
            long before = free;
            free = freeBytes();
            if (free > before) {
                return;
            }
        }
    }

    private static long freeBytes() {
        Runtime runtime = Runtime.getRuntime();
        return runtime.maxMemory() - runtime.totalMemory() + runtime.freeMemory();
    }
}
