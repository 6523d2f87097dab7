package io.minke.functions.scalar;

import io.minke.columnar.DataException;
import io.minke.columnar.DataType;
import io.minke.columnar.keys.Records;
import io.minke.functions.Call;
import io.minke.functions.ColumnFunction;
import io.minke.functions.Register;
import java.util.List;

/** Functions of the runs of equal neighbours. */
public final class EqualRuns {
    private EqualRuns() {}

    public static List<ColumnFunction> functions() {
        return List.of(
                ColumnFunction.stateful(
                        "valueChanged(X, [mode='prev'])",
                        "Whether X differs from the row before. Outside engines, mode may also be 'next', 'either' or 'both'.",
                        EqualRuns::changed),
                ColumnFunction.stateful(
                        "segment(X, [segmentOffset=true])",
                        "The index at which each row's run of equal values starts, or else the number of the run.",
                        EqualRuns::segment));
    }

    private static Register changed(Call call) {
        if (!call.constant(1).asText().equals("prev")) {
            throw call.wrong(1, "'prev' or, outside engines, 'next', 'either' or 'both'");
        }
        int[] differs = call.apply("ne", call.argument(0), call.apply("prev", call.argument(0)))
                .ints();
        Records.IntField started = call.intState("started", 0);
        Records records = call.records();
        int[] slots = call.slots();
        Register result = call.result(DataType.BOOL);
        int[] results = result.ints();
        call.emit(count -> {
            for (int row = 0; row < count; row++) {
                results[row] = differs[row] & records.getInt(slots[row], started);
                records.setInt(slots[row], started, 1);
            }
        });
        return result;
    }

    private static Register segment(Call call) {
        boolean offsets = call.flag(1);
        int[] changed = call.apply("valueChanged", call.argument(0)).ints();
        Records.LongField rows = call.longState("rows", 0);
        Records.LongField current = call.longState("segment", 0);
        Records records = call.records();
        int[] slots = call.slots();
        return RowResults.integers(call, DataType.INT, row -> {
            long index = records.getLong(slots[row], rows);
            long segment = records.getLong(slots[row], current);
            if (changed[row] == 1) {
                segment = offsets ? index : segment + 1;
            }
            if (segment > Integer.MAX_VALUE) {
                throw new DataException("the segment " + segment + " is out of the range of INT");
            }
            records.setLong(slots[row], rows, index + 1);
            records.setLong(slots[row], current, segment);
            return segment;
        });
    }
}
