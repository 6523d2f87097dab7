package io.minke.engines;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;

import io.minke.columnar.Batch;
import io.minke.columnar.BatchCollector;
import io.minke.columnar.Column;
import io.minke.columnar.DataType;
import io.minke.columnar.Schema;
import io.minke.columnar.keys.FrozenRecords;
import io.minke.columnar.keys.KeyTable;
import io.minke.columnar.keys.StableHash;
import io.minke.language.builtins.Sorting;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A plain host for an engine, or for copies of it that each have some of the values of a column. Causes number the rows. */
final class EngineCopies {
    private static final int MAX_TICKS = 100_000;

    private final Supplier<Engine> maker;
    private final Engine[] engines;
    private final int splitColumn;
    private final Schema output;
    private final List<Batch> results = new ArrayList<>();
    private final List<Long> causes = new ArrayList<>();
    private @Nullable Random disturbance;
    private long clock = Long.MIN_VALUE;
    private long rowsSoFar;
    private List<Runnable> frozen = List.of();

    EngineCopies(Supplier<Engine> maker, int count, int splitColumn) {
        this.maker = maker;
        this.splitColumn = splitColumn;
        engines = Stream.generate(maker).limit(count).toArray(Engine[]::new);
        output = first().outputSchema();
    }

    Engine first() {
        return engines[0];
    }

    /** From now on blocks are cut at random, and the engine is made again from its snapshot after each step. */
    void disturb(Random random) {
        disturbance = random;
    }

    void take(Step step) {
        for (int ticks = 0; nextTimer() <= step.now(); ticks++) {
            assertThat(ticks).as("ticks before one step").isLessThan(MAX_TICKS);
            begin(Math.max(clock, nextTimer()));
            inEach((copy, out) -> engines[copy].tick(out));
            end();
        }
        Batch rows = step.rows();
        if (rows.rowCount() == 0) {
            return;
        }
        int[] owners = new int[rows.rowCount()];
        if (splitColumn >= 0) {
            new StableHash(engines.length).partition(rows.column(splitColumn), owners);
        }
        begin(step.now());
        inEach((copy, out) -> feed(engines[copy], step, row -> owners[row] == copy, out));
        end();
        rowsSoFar += rows.rowCount();
    }

    void obey(Command command) {
        Arrays.stream(engines).forEach(engine -> engine.obey(command));
        end();
    }

    void closeWindows() {
        inEach((copy, out) -> engines[copy].closeWindows(out));
    }

    private long nextTimer() {
        return Arrays.stream(engines).mapToLong(Engine::nextTimer).min().orElseThrow();
    }

    private void begin(long now) {
        clock = now;
        inEach((copy, out) -> engines[copy].beginStep(engines[copy].usesClock() ? now : 0, out));
    }

    private void feed(Engine engine, Step step, IntPredicate isOwn, Output out) {
        for (int from = 0, to; from < step.rows().rowCount(); from = to) {
            int most = disturbance == null
                    ? KeyTable.BLOCK_ROWS
                    : 1 + disturbance.nextInt(disturbance.nextBoolean() ? 3 : KeyTable.BLOCK_ROWS);
            to = from + 1;
            while (to < Math.min(step.rows().rowCount(), from + most) && isOwn.test(to) == isOwn.test(from)) {
                to++;
            }
            Batch block = step.rows().slice(from, to);
            long[] labels = LongStream.range(rowsSoFar + from, rowsSoFar + to).toArray();
            if (step.warmsUp()) {
                engine.warmUp(block, labels);
            } else if (isOwn.test(from)) {
                engine.accept(block, labels, out);
            } else if (engine.broadcast().isPresent()) {
                engine.overhear(block, labels, out);
            }
        }
    }

    private void end() {
        inEach((copy, out) -> engines[copy].endStep(out));
        if (disturbance != null) {
            frozen.forEach(Runnable::run);
            Arrays.setAll(engines, copy -> restored(engines[copy]));
            frozen = Arrays.stream(engines).map(EngineCopies::freeze).toList();
        }
    }

    /** Merges what the copies give as a sync does: by cause, and then by the columns that break ties. */
    private void inEach(BiConsumer<Integer, Output> action) {

        BatchCollector collected = new BatchCollector(output, false);
        LongStream.Builder labels = LongStream.builder();
        for (int copy = 0; copy < engines.length; copy++) {
            action.accept(copy, (block, blockCauses) -> {
                assertThat(block.rowCount()).isBetween(1, KeyTable.BLOCK_ROWS);
                collected.add(block);
                Arrays.stream(blockCauses, 0, block.rowCount()).forEach(labels);
            });
        }
        Batch rows = collected.take();
        long[] all = labels.build().toArray();
        List<Column> keys = new ArrayList<>(List.of(Column.ofLongs(DataType.LONG, all)));
        IntStream.range(0, first().tieColumns()).mapToObj(rows::column).forEach(keys::add);
        int[] order =
                engines.length == 1 ? IntStream.range(0, all.length).toArray() : Sorting.order(Sorting.ascending(keys));
        results.add(rows.gather(order, order.length));
        Arrays.stream(order).forEach(row -> causes.add(all[row]));
    }

    /** Returns the check, for after the next step, that a snapshot which is finished late is the one of now. */
    private static Runnable freeze(Engine engine) {
        ByteArrayOutputStream atOnce = new ByteArrayOutputStream();
        ByteArrayOutputStream late = new ByteArrayOutputStream();
        try {
            Snapshots.write(engine, new DataOutputStream(atOnce));
            Optional<FrozenRecords> rest = Snapshots.freeze(engine, new DataOutputStream(late));
            return () -> {
                assertThatNoException().isThrownBy(() -> {
                    for (boolean more = rest.isPresent(); more; ) {
                        more = rest.get().writeMore(late);
                    }
                });
                assertThat(late.toByteArray()).as("a frozen snapshot").isEqualTo(atOnce.toByteArray());
            };
        } catch (IOException unwritable) {
            throw new UncheckedIOException(unwritable);
        }
    }

    private Engine restored(Engine engine) {
        try {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            Snapshots.write(engine, new DataOutputStream(bytes));
            Engine fresh = maker.get();
            ByteArrayInputStream stored = new ByteArrayInputStream(bytes.toByteArray());
            Snapshots.read(fresh, new DataInputStream(stored));
            assertThat(stored.available()).isZero();
            return fresh;
        } catch (IOException unreadable) {
            throw new UncheckedIOException(unreadable);
        }
    }

    Batch rows() {
        return Batch.concat(output, results);
    }

    List<String> labelledRows() {
        List<String> texts = EngineHarness.texts(rows());
        return IntStream.range(0, texts.size())
                .mapToObj(row -> causes.get(row) + ":" + texts.get(row))
                .toList();
    }
}
