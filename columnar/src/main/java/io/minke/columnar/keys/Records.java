package io.minke.columnar.keys;

import io.minke.columnar.DataException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.IntPredicate;

/**
 * Fixed-width records in pages of longs. Users declare named fields first; each new record then starts with the
 * fields' initial values. A slot is a record's address: its page, and its first word in that page.
 */
public final class Records {
    /** Stands for "no record". */
    public static final int NO_SLOT = -1;

    private static final int PAGE_SHIFT = 19;
    private static final int WORD_MASK = (1 << PAGE_SHIFT) - 1;
    /** Just under 4 MB with the array's header: the collector gives such an array whole regions and never moves it. */
    private static final int PAGE_WORDS = (1 << PAGE_SHIFT) - 8;

    private static final int MAX_PAGES = 1 << (31 - PAGE_SHIFT);
    private static final int PREPARED_RECORDS = 128;
    private static final long[] NO_BUFFER = new long[0];

    /** An array's header and the reference to it. */
    private static final int BUFFER_OVERHEAD_WORDS = 3;

    /** Eight bytes, for a long or a double. */
    public record LongField(int word) {}

    /** Half a word. */
    public record IntField(int word, int shift) {}

    /** A growable array of longs that belongs to one record, for windows. */
    public record BufferField(IntField id) {}

    final Map<String, LongField> longFields = new LinkedHashMap<>();
    final Map<String, IntField> intFields = new LinkedHashMap<>();
    final Map<String, BufferField> bufferFields = new LinkedHashMap<>();

    private long[] initial = new long[0];
    private int halfUsedWord = -1;
    private long[][] pages = {new long[0]};
    private int nextSlot;
    /** The records from {@link #nextSlot} up to this have their initial values. */
    private int preparedEnd;

    private int freeSlot = NO_SLOT;
    private int size;
    private long[][] buffers = {NO_BUFFER};
    private int bufferCount = 1;
    private long bufferWords;
    private final Deque<Integer> freeBuffers = new ArrayDeque<>();

    /** A snapshot finds a field by its name, so the name must be unique here and stay the same between releases. */
    public LongField declareLong(String name, long initialValue) {
        return register(longFields, name, new LongField(addWord(initialValue)));
    }

    public LongField declareDouble(String name, double initialValue) {
        return declareLong(name, Double.doubleToRawLongBits(initialValue));
    }

    public IntField declareInt(String name, int initialValue) {
        return register(intFields, name, addHalfWord(initialValue));
    }

    public BufferField declareBuffer(String name) {
        return register(bufferFields, name, new BufferField(addHalfWord(0)));
    }

    private <F> F register(Map<String, F> fields, String name, F field) {
        if (nextSlot != 0 || fields.put(name, field) != null) {
            throw new IllegalStateException("field " + name + " is declared twice, or after the first record");
        }
        return field;
    }

    private int addWord(long initialValue) {
        initial = Arrays.copyOf(initial, initial.length + 1);
        initial[initial.length - 1] = initialValue;
        return initial.length - 1;
    }

    private IntField addHalfWord(int initialValue) {
        if (halfUsedWord < 0) {
            halfUsedWord = addWord(Integer.toUnsignedLong(initialValue));
            return new IntField(halfUsedWord, 0);
        }
        IntField field = new IntField(halfUsedWord, 32);
        initial[halfUsedWord] |= (long) initialValue << 32;
        halfUsedWord = -1;
        return field;
    }

    /** The number of live records. */
    public int size() {
        return size;
    }

    public int allocate() {
        int slot = freeSlot;
        if (slot == NO_SLOT) {
            prepare(1);
            slot = nextSlot;
            nextSlot += stride();
        } else {
            freeSlot = (int) page(slot)[base(slot)];
            System.arraycopy(initial, 0, page(slot), base(slot), initial.length);
        }
        size++;
        return slot;
    }

    /**
     * Gives the next records their initial values, in a few long copies. Returns how many of the wanted ones, at least
     * one, lie side by side from {@link #nextSlot()}.
     */
    int prepare(int wanted) {
        if (preparedEnd - nextSlot >= (long) wanted * stride()) {
            return wanted;
        }
        if (base(nextSlot) + stride() > page(nextSlot).length) {
            grow();
            preparedEnd = nextSlot;
        }
        long[] page = page(nextSlot);
        int base = base(preparedEnd);
        int words = Math.min(wanted + PREPARED_RECORDS, (page.length - base) / stride()) * stride();
        System.arraycopy(initial, 0, page, base, Math.min(words, initial.length));
        for (int done = stride(); done < words; done *= 2) {
            System.arraycopy(page, base, page, base + done, Math.min(done, words - done));
        }
        preparedEnd += words;
        return Math.min(wanted, (preparedEnd - nextSlot) / stride());
    }

    int nextSlot() {
        return nextSlot;
    }

    /** Allocates the prepared records before this slot. */
    void takeUpTo(int slot) {
        size += (slot - nextSlot) / stride();
        nextSlot = slot;
    }

    /** Frees a record and its buffers for reuse. */
    public void release(int slot) {
        releaseBuffers(slot);
        page(slot)[base(slot)] = freeSlot;
        freeSlot = slot;
        size--;
    }

    private void releaseBuffers(int slot) {
        if (!hasBuffers()) {
            return;
        }
        for (BufferField field : bufferFields.values()) {
            int id = getInt(slot, field.id());
            if (id != 0) {
                bufferWords -= BUFFER_OVERHEAD_WORDS + buffers[id].length;
                buffers[id] = NO_BUFFER;
                freeBuffers.push(id);
            }
        }
    }

    /** Whether a record can grow. */
    public boolean hasBuffers() {
        return !bufferFields.isEmpty();
    }

    /** Frees the other records and closes the gaps, which changes the slots. None may have been released. */
    void retain(IntPredicate isKept) {
        int last = NO_SLOT;
        for (int left = size, slot = 0; left > 0; left--, slot = slotAfter(slot)) {
            if (isKept.test(slot)) {
                last = last == NO_SLOT ? 0 : slotAfter(last);
                System.arraycopy(page(slot), base(slot), page(last), base(last), stride());
            } else {
                releaseBuffers(slot);
                size--;
            }
        }
        nextSlot = last == NO_SLOT ? 0 : last + stride();
        preparedEnd = nextSlot;
        pages = Arrays.copyOf(pages, (nextSlot >>> PAGE_SHIFT) + 1);
        if (pages.length == 1 && pages[0].length > 2 * nextSlot) {
            pages[0] = Arrays.copyOf(pages[0], 2 * nextSlot);
        }
    }

    /** Records to be read only, in the same pages and buffers as these. */
    Records share() {
        Records view = new Records();
        view.longFields.putAll(longFields);
        view.intFields.putAll(intFields);
        view.bufferFields.putAll(bufferFields);
        view.initial = initial;
        view.pages = pages.clone();
        view.buffers = buffers.clone();
        return view;
    }

    /** Copies the pages and buffers of these slots, where a view still has the same ones. */
    void unshare(Records view, int[] slots, int count) {
        for (int row = 0; row < count; row++) {
            unshare(pages, view.pages, slots[row] >>> PAGE_SHIFT);
        }
        for (BufferField field : bufferFields.values()) {
            for (int row = 0; row < count; row++) {
                unshare(buffers, view.buffers, getInt(slots[row], field.id));
            }
        }
    }

    private static void unshare(long[][] own, long[][] others, int index) {
        if (index < others.length && own[index] == others[index]) {
            own[index] = own[index].clone();
        }
    }

    /** Only the first page is ever copied, so that a small table is small and a large one grows without pauses. */
    private void grow() {
        int last = pages.length - 1;
        int needed = base(nextSlot) + stride();
        if (needed <= PAGE_WORDS) {
            pages[last] = Arrays.copyOf(pages[last], Math.min(PAGE_WORDS, 2 * needed));
            return;
        }
        if (pages.length == MAX_PAGES) {
            throw new DataException("one engine holds at most 16 GB of keyed state; spread the keys with parallelize");
        }
        pages = Arrays.copyOf(pages, pages.length + 1);
        pages[last + 1] = new long[PAGE_WORDS];
        nextSlot = (last + 1) << PAGE_SHIFT;
    }

    /** The slot that was allocated after this one, if none has been released. The first is 0. */
    int slotAfter(int slot) {
        int next = slot + stride();
        return base(next) + stride() <= PAGE_WORDS ? next : ((slot >>> PAGE_SHIFT) + 1) << PAGE_SHIFT;
    }

    long initialWord(int word) {
        return initial[word];
    }

    int stride() {
        return Math.max(1, initial.length);
    }

    /** The page of a slot. A field is at {@code page(slot)[base(slot) + field.word()]} until the next allocation. */
    public long[] page(int slot) {
        return pages[slot >>> PAGE_SHIFT];
    }

    /** Whether every record is in the first page, where a slot is its own base. */
    public boolean hasOnePage() {
        return pages.length == 1;
    }

    public static int base(int slot) {
        return slot & WORD_MASK;
    }

    public long getLong(int slot, LongField field) {
        return page(slot)[base(slot) + field.word];
    }

    public void setLong(int slot, LongField field, long value) {
        page(slot)[base(slot) + field.word] = value;
    }

    public double getDouble(int slot, LongField field) {
        return Double.longBitsToDouble(getLong(slot, field));
    }

    public void setDouble(int slot, LongField field, double value) {
        setLong(slot, field, Double.doubleToRawLongBits(value));
    }

    public int getInt(int slot, IntField field) {
        return (int) (page(slot)[base(slot) + field.word] >>> field.shift);
    }

    public void setInt(int slot, IntField field, int value) {
        long[] page = page(slot);
        int at = base(slot) + field.word;
        page[at] = (page[at] & ~(0xffffffffL << field.shift)) | (Integer.toUnsignedLong(value) << field.shift);
    }

    /** The record's buffer, which is empty until one is set. */
    public long[] getBuffer(int slot, BufferField field) {
        return buffers[getInt(slot, field.id)];
    }

    public void setBuffer(int slot, BufferField field, long[] buffer) {
        int id = getInt(slot, field.id);
        if (id == 0) {
            id = freeBuffers.isEmpty() ? bufferCount++ : freeBuffers.pop();
            if (id == buffers.length) {
                buffers = Arrays.copyOf(buffers, 2 * id);
            }
            setInt(slot, field.id, id);
            buffers[id] = NO_BUFFER;
            bufferWords += BUFFER_OVERHEAD_WORDS;
        }
        bufferWords += buffer.length - buffers[id].length;
        buffers[id] = buffer;
    }

    /** The memory that the records and their buffers take. */
    public long byteSize() {
        return 8 * (pages[0].length + (pages.length - 1L) * PAGE_WORDS + bufferWords);
    }
}
