package io.minke.language.interpreter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.minke.columnar.CancellableThread;
import io.minke.columnar.Casts;
import io.minke.columnar.Column;
import io.minke.columnar.DataType;
import io.minke.language.Scripts;
import io.minke.language.builtins.Sorting;
import io.minke.language.sql.matching.Matches;
import io.minke.language.sql.matching.Pairs;
import io.minke.language.value.Arguments;
import io.minke.language.value.Builtin;
import io.minke.language.value.Invocation;
import io.minke.language.value.TableValue;
import io.minke.language.value.Value;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The first checkpoint that a cancelled thread meets here is inside the one large operation. */
class CancellationTest {
    private static final int ROWS = 2_000_000;

    private static void assertCancelled(Runnable work) {
        FutureTask<Void> task = new FutureTask<>(work, null);
        CancellableThread thread = new CancellableThread(task, "cancelled");
        thread.cancelGently();
        thread.start();
        assertThatThrownBy(task::get).hasCauseInstanceOf(CancellationException.class);
    }

    @Test
    void aCopyASortAndAJoinStop() {
        Column numbers = Column.ofInts(DataType.INT, IntStream.range(0, ROWS).toArray());
        Column few = numbers.slice(0, 20_000);
        Column texts = Casts.cast(few, DataType.STRING);
        Matches all = Matches.ofEqual(List.of(), ROWS, List.of(), ROWS);
        assertCancelled(() -> numbers.gather(new int[ROWS], ROWS));
        assertCancelled(() -> Column.concat(DataType.INT, List.of(numbers, numbers)));
        assertCancelled(() -> Sorting.order(Sorting.ascending(List.of(texts))));
        assertCancelled(() -> Matches.ofEqual(List.of(few), few.size(), List.of(few), few.size()));
        assertCancelled(() -> Pairs.of(all, candidates -> new int[0], false, Math::toIntExact));
    }

    @Test
    void aProductOfMatricesAndACopyOfATupleStop() {
        Value matrix = Scripts.value("1..4$2:2");
        Interpreter interpreter = new Interpreter(new Scripts());
        Builtin dot = (Builtin) interpreter.function("dot").orElseThrow();
        Value tuple = Scripts.value("(1, `a)");
        assertCancelled(() ->
                dot.body().call(new Arguments(dot.signature(), Invocation.of(List.of(matrix, matrix)), interpreter)));
        assertCancelled(() -> tuple.copy());
    }

    @Test
    void anAppendToAKeyedTableIsNotLeftHalfDone() {
        TableValue table = (TableValue) Scripts.value("keyedTable(`k, 0..599999 as k, take(0l, 600000) as v)");
        TableValue more = (TableValue) Scripts.value("table(0..599999 as k, take(1l, 600000) as v)");
        assertCancelled(() -> {
            table.append(more, true);
            CancellableThread.checkpoint();
        });
        assertThat(table.column("v").getLong(599_999)).isEqualTo(1);
    }
}
