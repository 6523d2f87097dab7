package io.minke.columnar.keys;

import io.minke.columnar.Batch;
import io.minke.columnar.Casts;
import io.minke.columnar.Column;
import io.minke.columnar.DataType;
import io.minke.columnar.Storage;
import io.minke.columnar.SymbolCache;
import io.minke.columnar.SymbolDictionary;
import io.minke.columnar.keys.Records.IntField;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;

/** A block's keys, packed as they are in the first words of a record, so that comparing keys is comparing words. */
final class KeyWords {
    private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

    private final Records records;
    private final List<DataType> types;
    private SymbolDictionary dictionary;
    /** For each key column, its word, and its shift in that word. */
    private final IntField[] places;

    private final SymbolCache[] translations;
    private final long[][] words;
    /** The key's bits in each word: the other half of a word may belong to state. */
    private final long[] masks;

    /** The word of the last key that is a long or a time held as one, or -1. */
    private int serialWord = -1;

    private final int[] codes = new int[KeyTable.BLOCK_ROWS];

    KeyWords(List<DataType> types, Records records, SymbolDictionary dictionary) {
        this.records = records;
        this.types = types;
        this.dictionary = dictionary;
        places = new IntField[types.size()];
        translations = new SymbolCache[types.size()];
        long[] bits = new long[types.size()];
        int wordCount = 0;
        for (int key = 0; key < types.size(); key++) {
            String name = "key " + key + " " + types.get(key);
            boolean wide = types.get(key).storage().bytes() == 8;
            places[key] = wide ? new IntField(records.declareLong(name, 0).word(), 0) : records.declareInt(name, 0);
            bits[places[key].word()] |= wide ? -1L : 0xffffffffL << places[key].shift();
            wordCount = Math.max(wordCount, places[key].word() + 1);
            translations[key] = SymbolCache.into(dictionary);
            serialWord = types.get(key).storage() == Storage.LONG ? places[key].word() : serialWord;
        }
        masks = Arrays.copyOf(bits, wordCount);
        words = new long[wordCount][KeyTable.BLOCK_ROWS];
    }

    static long mix(long hash, long word) {
        long mixed = (hash ^ word) * MULTIPLIER;
        return (mixed ^ (mixed >>> 32)) * MULTIPLIER;
    }

    /** Of each loaded key. */
    void hash(long[] hashes, int count) {
        if (words.length == 2 && serialWord >= 0) {
            long[] first = words[0];
            long[] second = words[1];
            long[] serials = words[serialWord];
            for (int row = 0; row < count; row++) {
                hashes[row] = HashIndex.nearNeighbours(mix(mix(0, first[row]), second[row]), serials[row]);
            }
            return;
        }
        Arrays.fill(hashes, 0, count, 0);
        for (long[] values : words) {
            for (int row = 0; row < count; row++) {
                hashes[row] = mix(hashes[row], values[row]);
            }
        }
        if (serialWord >= 0) {
            long[] serials = words[serialWord];
            for (int row = 0; row < count; row++) {
                hashes[row] = HashIndex.nearNeighbours(hashes[row], serials[row]);
            }
        }
    }

    /** The same of a record's key. */
    long hashOf(int slot) {
        long[] page = records.page(slot);
        int base = Records.base(slot);
        long hash = 0;
        if (words.length == 2) {
            hash = mix(mix(0, page[base] & masks[0]), page[base + 1] & masks[1]);
        } else {
            for (int word = 0; word < words.length; word++) {
                hash = mix(hash, page[base + word] & masks[word]);
            }
        }
        return serialWord < 0 ? hash : HashIndex.nearNeighbours(hash, page[base + serialWord]);
    }

    boolean isNarrow() {
        return words.length == 1 || words.length == 2;
    }

    int wordCount() {
        return words.length;
    }

    long mask(int word) {
        return masks[word];
    }

    long[] word(int word) {
        return words[word];
    }

    void load(Batch block, int[] keyColumns) {
        int count = block.rowCount();
        for (int key = 0; key < places.length; key++) {
            Column column = block.column(keyColumns[key]);
            long[] target = words[places[key].word()];
            if (isCoded(column.type())) {
                loadCodes(column, translations[key]);
                pack(codes, 0, count, target, places[key].shift());
            } else if (column.type().isFloating()) {
                for (int row = 0; row < count; row++) {
                    // Adding zero makes -0.0 the same key as 0.0.
                    target[row] = Double.doubleToLongBits(column.getDouble(row) + 0.0);
                }
            } else if (column.type().storage() == Storage.INT) {
                pack(column.ints(), column.offset(), count, target, places[key].shift());
            } else {
                column.copyInto(target, 0);
            }
        }
    }

    private void loadCodes(Column column, SymbolCache translation) {
        if (column.type() == DataType.SYMBOL) {
            translation.map(column, codes, 0);
        } else {
            Casts.castInto(column, DataType.SYMBOL, codes, dictionary);
        }
    }

    /** A word's low half is always packed before its high half. */
    private static void pack(int[] values, int offset, int count, long[] target, int shift) {
        long kept = shift == 0 ? 0 : -1;
        for (int row = 0; row < count; row++) {
            target[row] = (target[row] & kept) | (Integer.toUnsignedLong(values[offset + row]) << shift);
        }
    }

    /** Zero if the record has the row's key. */
    long difference(int row, int slot) {
        long[] page = records.page(slot);
        int base = Records.base(slot);
        if (words.length == 2) {
            // A symbol and an order number: the usual wide key.
            return ((page[base] & masks[0]) ^ words[0][row]) | ((page[base + 1] & masks[1]) ^ words[1][row]);
        }
        long difference = 0;
        for (int word = 0; word < words.length; word++) {
            difference |= (page[base + word] & masks[word]) ^ words[word][row];
        }
        return difference;
    }

    void store(int row, int slot) {
        long[] page = records.page(slot);
        int base = Records.base(slot);
        for (int word = 0; word < words.length; word++) {
            page[base + word] = (page[base + word] & ~masks[word]) | words[word][row];
        }
    }

    private long storedWord(int slot, int word) {
        return records.page(slot)[Records.base(slot) + word] & masks[word];
    }

    private static boolean isCoded(DataType type) {
        return type.isText() || type.storage() == Storage.OBJECT;
    }

    SymbolDictionary dictionary() {
        return dictionary;
    }

    /** One of the key columns, for these records. */
    Column read(int key, int[] slots, int count) {
        DataType type = types.get(key);
        if (isCoded(type) || type.storage() == Storage.INT) {
            int[] values = new int[count];
            Arrays.setAll(values, row -> records.getInt(slots[row], places[key]));
            return isCoded(type)
                    ? Casts.cast(new Column(DataType.SYMBOL, values, 0, count, dictionary), type)
                    : Column.ofInts(type, values);
        }
        LongStream values = Arrays.stream(slots, 0, count).mapToLong(slot -> storedWord(slot, places[key].word()));
        return type.isFloating()
                ? new Column(type, values.mapToDouble(Double::longBitsToDouble).toArray(), 0, count, null)
                : Column.ofLongs(type, values.toArray());
    }

    /** Goes over to a new dictionary, which has only the texts of these records. */
    void recode(int[] slots) {
        SymbolDictionary former = dictionary;
        dictionary = new SymbolDictionary();
        for (int key = 0; key < places.length; key++) {
            translations[key] = SymbolCache.into(dictionary);
            for (int index = 0; isCoded(types.get(key)) && index < slots.length; index++) {
                String text = former.text(records.getInt(slots[index], places[key]));
                records.setInt(slots[index], places[key], dictionary.intern(text));
            }
        }
    }
}
