package io.minke.columnar.keys;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.minke.columnar.Batch;
import io.minke.columnar.Column;
import io.minke.columnar.ColumnBuilder;
import io.minke.columnar.DataType;
import io.minke.columnar.Nulls;
import io.minke.columnar.Scalar;
import io.minke.columnar.SymbolDictionary;
import io.minke.columnar.keys.Records.BufferField;
import io.minke.columnar.keys.Records.IntField;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KeyTableTest {
    /** Counts each key's rows, in a field that may share its word with the key. */
    private static final class Counter {
        private final KeyTable table;
        private final IntField seen;
        private final int[] keyColumns;

        Counter(List<DataType> types) {
            table = new KeyTable(types, new SymbolDictionary());
            seen = table.records().declareInt("seen", 0);
            keyColumns = IntStream.range(0, types.size()).toArray();
        }

        int[] count(Batch rows) {
            int[] counts = new int[rows.rowCount()];
            int[] slots = new int[KeyTable.BLOCK_ROWS];
            for (int from = 0; from < counts.length; from += slots.length) {
                Batch block = rows.slice(from, Math.min(counts.length, from + slots.length));
                table.lookUp(block, keyColumns, slots);
                for (int row = 0; row < block.rowCount(); row++) {
                    counts[from + row] = table.records().getInt(slots[row], seen) + 1;
                    table.records().setInt(slots[row], seen, counts[from + row]);
                }
            }
            return counts;
        }
    }

    private static byte[] snapshot(KeyTable table) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        table.writeTo(new DataOutputStream(bytes));
        return bytes.toByteArray();
    }

    private static void restore(KeyTable table, byte[] snapshot) throws IOException {
        table.readFrom(new DataInputStream(new ByteArrayInputStream(snapshot)));
    }

    private static Column keys(DataType type, SplittableRandom random, int distinct) {
        ColumnBuilder keys = new ColumnBuilder(type, 0);
        random.ints(1_500, -distinct / 2, distinct / 2)
                .forEach(key -> keys.add(key == 1 ? Scalar.NULL : Scalar.of(key)));
        return keys.build();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"INT", "LONG", "DOUBLE", "SYMBOL", "STRING", "SYMBOL LONG", "INT LONG DATE", "STRING SYMBOL INT"
            })
    void agreesWithAHashMapAcrossGrowthAndRestores(String typeNames) throws IOException {
        List<DataType> types =
                Stream.of(typeNames.split(" ")).map(DataType::valueOf).toList();
        List<String> names = List.of("a", "b", "c").subList(0, types.size());
        SplittableRandom random = new SplittableRandom(typeNames.hashCode());
        int distinct = (int) Math.pow(10_000, 1.0 / types.size());
        Map<List<Scalar>, Integer> expected = new HashMap<>();
        Counter counter = new Counter(types);
        for (int step = 0; step < 12; step++) {
            Batch rows = Batch.of(
                    names,
                    types.stream().map(type -> keys(type, random, distinct)).toList());
            int[] counts = IntStream.range(0, rows.rowCount())
                    .map(row -> expected.merge(
                            names.stream()
                                    .map(name -> rows.column(name).get(row))
                                    .toList(),
                            1,
                            Integer::sum))
                    .toArray();
            assertThat(counter.count(rows)).isEqualTo(counts);
            if (step % 3 == 0) {
                byte[] snapshot = snapshot(counter.table);
                counter = new Counter(types);
                restore(counter.table, snapshot);
            }
        }
        assertThat(counter.table.records().size()).isEqualTo(expected.size());
    }

    /** Spells of mostly new keys and of mostly known ones take different paths, over several pages of records. */
    @ParameterizedTest
    @ValueSource(longs = {0, 1, 37, 1 << 17, 0x2545F4914F6CDD1DL})
    void ordersGetRisingSlotsAndKeepThemWhateverTheStepBetweenTheirNumbers(long step) {
        SplittableRandom random = new SplittableRandom(step);
        KeyTable table = new KeyTable(List.of(DataType.INT, DataType.LONG), new SymbolDictionary());
        IntField mark = table.records().declareInt("mark", -7);
        table.records().declareLong("padding", 0);
        Map<List<Long>, Integer> known = new HashMap<>();
        int[] slots = new int[KeyTable.BLOCK_ROWS];
        int newest = 0;
        int highestSlot = -1;
        for (int block = 0; block < 2000; block++) {
            int rows = 1 + random.nextInt(slots.length);
            int[] symbols = new int[rows];
            long[] orders = new long[rows];
            for (int row = 0; row < rows; row++) {
                boolean fresh = random.nextInt(100) < (block % 10 < 7 ? 60 : 2);
                int order = fresh ? ++newest : newest - random.nextInt(1 + Math.min(newest, 1 << random.nextInt(18)));
                symbols[row] = step == 0 ? -order : order % 50;
                orders[row] = order * step;
            }
            table.lookUp(
                    Batch.of(
                            List.of("symbol", "order"),
                            List.of(Column.ofInts(DataType.INT, symbols), Column.ofLongs(DataType.LONG, orders))),
                    new int[] {0, 1},
                    slots);
            int wrong = 0;
            for (int row = 0; row < rows; row++) {
                Integer before = known.putIfAbsent(List.of((long) symbols[row], orders[row]), slots[row]);
                int marked = table.records().getInt(slots[row], mark);
                boolean right = before == null
                        ? slots[row] > highestSlot && marked == -7
                        : slots[row] == before && marked == before;
                wrong += right ? 0 : 1;
                table.records().setInt(slots[row], mark, slots[row]);
                highestSlot = Math.max(highestSlot, slots[row]);
            }
            assertThat(wrong).as("in block %d", block).isZero();
        }
        assertThat(table.records().hasOnePage()).isFalse();
        assertThat(table.slots())
                .isEqualTo(known.values().stream()
                        .mapToInt(Integer::intValue)
                        .sorted()
                        .toArray());
    }

    @Test
    void keysThatFillSeveralPagesAreAllFoundAgainAndStaySmall() throws IOException {
        int count = 700_000;
        long[] orders = LongStream.range(0, count).map(order -> order << 20).toArray();
        Batch rows = Batch.of(List.of("order"), List.of(Column.ofLongs(DataType.LONG, orders)));
        Counter counter = new Counter(List.of(DataType.LONG));
        assertThat(IntStream.of(counter.count(rows)).distinct()).containsExactly(1);
        assertThat(counter.table.byteSize()).isBetween(16L * count, 40L * count);
        Counter restored = new Counter(List.of(DataType.LONG));
        restore(restored.table, snapshot(counter.table));
        assertThat(IntStream.of(restored.count(rows)).distinct()).containsExactly(2);
    }

    @Test
    void bothZerosAreOneKey() {
        Batch rows = Batch.of(List.of("a"), List.of(Column.ofDoubles(0.0, -0.0, Nulls.DOUBLE)));
        assertThat(new Counter(List.of(DataType.DOUBLE)).count(rows)).containsExactly(1, 2, 1);
    }

    @Test
    void withoutKeyColumnsEveryRowHasOneKey() throws IOException {
        Batch rows = Batch.of(List.of("a"), List.of(Column.ofDoubles(1, 2)));
        Counter counter = new Counter(List.of());
        assertThat(counter.count(rows)).containsExactly(1, 2);
        Counter restored = new Counter(List.of());
        restore(restored.table, snapshot(counter.table));
        assertThat(restored.count(rows)).containsExactly(3, 4);
    }

    @Test
    void aSnapshotFindsFieldsByNameAndNotByPlace() throws IOException {
        KeyTable written = new KeyTable(List.of(), new SymbolDictionary());
        written.records().declareInt("a", 1);
        written.records().declareInt("b", -2);
        BufferField window = written.records().declareBuffer("window");
        written.records().setBuffer(written.records().allocate(), window, new long[] {3, 4});

        KeyTable read = new KeyTable(List.of(), new SymbolDictionary());
        BufferField movedWindow = read.records().declareBuffer("window");
        IntField second = read.records().declareInt("b", 0);
        IntField first = read.records().declareInt("a", 0);
        restore(read, snapshot(written));
        int slot = read.slots()[0];
        assertThat(read.records().getInt(slot, first)).isEqualTo(1);
        assertThat(read.records().getInt(slot, second)).isEqualTo(-2);
        assertThat(read.records().getBuffer(slot, movedWindow)).containsExactly(3, 4);
    }

    @Test
    void aSnapshotOfOtherStateOrACutOneIsRefused() throws IOException {
        List<DataType> types = List.of(DataType.INT);
        Counter counter = new Counter(types);
        counter.count(Batch.of(List.of("a"), List.of(Column.ofInts(DataType.INT, 1, 2))));
        byte[] snapshot = snapshot(counter.table);
        KeyTable plain = new KeyTable(types, new SymbolDictionary());
        assertThatThrownBy(() -> restore(plain, snapshot)).hasMessageContaining("the snapshot holds seen");
        assertThatThrownBy(() -> restore(new Counter(types).table, snapshot(plain)))
                .hasMessageContaining("lacks [seen]");
        for (int length = 0; length < snapshot.length; length++) {
            byte[] cut = Arrays.copyOf(snapshot, length);
            assertThatThrownBy(() -> restore(new Counter(types).table, cut)).isInstanceOf(IOException.class);
        }
    }

    @Test
    void eachFrozenSnapshotIsThatOfItsMomentWhileTheTableChangesAndGrows() throws IOException {
        Counter counter = new Counter(List.of(DataType.LONG));
        SplittableRandom random = new SplittableRandom(1);
        record Pending(byte[] expected, ByteArrayOutputStream bytes, FrozenRecords rest) {}
        List<Pending> pending = new ArrayList<>();
        for (int keys : new int[] {10, 5_000, 400_000, 900_000, 900_000}) {
            for (int piece = 0; piece < 20; piece++) {
                long[] values = random.longs(keys / 20 + 1, 0, keys).toArray();
                counter.count(Batch.of(List.of("key"), List.of(Column.ofLongs(DataType.LONG, values))));
                for (Pending snapshot : pending) {
                    snapshot.rest.writeMore(snapshot.bytes);
                }
            }
            ByteArrayOutputStream atOnce = new ByteArrayOutputStream();
            counter.table.writeTo(new DataOutputStream(atOnce));
            ByteArrayOutputStream late = new ByteArrayOutputStream();
            pending.add(new Pending(atOnce.toByteArray(), late, counter.table.freeze(new DataOutputStream(late))));
            // One that is given up leaves the others protected.
            counter.table
                    .freeze(new DataOutputStream(new ByteArrayOutputStream()))
                    .close();
        }
        assertThat(counter.table.records().hasOnePage()).isFalse();
        for (Pending snapshot : pending) {
            while (snapshot.rest.writeMore(snapshot.bytes)) {}
            assertThat(Arrays.mismatch(snapshot.bytes.toByteArray(), snapshot.expected))
                    .isEqualTo(-1);
        }
    }
}
