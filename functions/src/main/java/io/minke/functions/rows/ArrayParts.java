package io.minke.functions.rows;

import io.minke.columnar.ArrayCells;
import io.minke.columnar.Casts;
import io.minke.columnar.Column;
import io.minke.columnar.ColumnBuilder;
import io.minke.columnar.DataType;
import io.minke.columnar.Scalar;
import io.minke.functions.Call;
import io.minke.functions.ColumnFunction;
import io.minke.functions.Register;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes the cells of array vectors, and takes them apart. */
public final class ArrayParts {
    /** {@code bid[2]}: each row's element at a place, or null. */
    public static final ColumnFunction ELEMENT = ColumnFunction.elementwise(
                    "element(X, index)", "", ArrayParts::element)
            .takingArrays();

    /** {@code bid[0:5]}: each row's elements in a range, filled up with nulls. Without an end, all from the start. */
    public static final ColumnFunction RANGE = ColumnFunction.elementwise(
                    "elements(X, start, end)", "", ArrayParts::range)
            .takingArrays();

    /** A slice is filled up to its length in every row. */
    private static final int LONGEST_RANGE = 65_536;

    private ArrayParts() {}

    /** The type that holds the elements of all a call's arguments. */
    static DataType elementType(Call call) {
        DataType type = DataType.VOID;
        for (int index = 0; index < call.argumentCount(); index++) {
            if (!call.has(index)) {
                throw call.refusal("argument " + (index + 1) + " is missing");
            }
            type = Casts.commonType(type, call.type(index).elementType()).orElseThrow(call::unsupportedTypes);
        }
        return type == DataType.SYMBOL ? DataType.STRING : type;
    }

    /** All the arguments, with elements of this type. */
    static List<Register> sources(Call call, DataType type) {
        elementType(call);
        List<Register> sources = new ArrayList<>();
        for (int index = 0; index < call.argumentCount(); index++) {
            sources.add(call.argument(index, call.type(index).isArray() ? type.arrayOf() : type));
            sources.get(index).array();
        }
        return sources;
    }

    static Register join(Call call) {
        DataType type = elementType(call);
        List<Register> sources = sources(call, type);
        Register result = call.result(type.arrayOf());
        Object results = result.array();
        call.emit(count -> {
            List<Column> columns =
                    sources.stream().map(source -> source.view(count)).toList();
            ColumnBuilder elements = new ColumnBuilder(type, count * columns.size());
            int[] ends = new int[count];
            for (int row = 0; row < count; row++) {
                for (Column column : columns) {
                    elements.addAll(column.type().isArray() ? column.getArray(row) : column.slice(row, row + 1));
                }
                ends[row] = elements.size();
            }
            ArrayCells.cut(elements.build(), ends).copyInto(results, 0);
        });
        return result;
    }

    private static Register arrays(Call call) {
        if (!call.type(0).isArray()) {
            throw call.wrong(0, "an array vector");
        }
        call.argument(0).array();
        return call.argument(0);
    }

    private static Register element(Call call) {
        Register source = arrays(call);
        if (!call.type(1).isIntegral()) {
            throw call.wrong(1, "an integer");
        }
        long[] places = call.argument(1, DataType.LONG).longs();
        Register result = call.result(source.type().elementType());
        Object results = result.array();
        Column missing = Column.repeat(Scalar.nullOf(result.type()), 1);
        call.emit(count -> {
            Column cells = source.view(count);
            for (int row = 0; row < count; row++) {
                Column cell = cells.getArray(row);
                if (places[row] >= 0 && places[row] < cell.size()) {
                    System.arraycopy(cell.array(), cell.offset() + (int) places[row], results, row, 1);
                } else {
                    missing.copyInto(results, row);
                }
            }
        });
        return result;
    }

    private static Register range(Call call) {
        Register source = arrays(call);
        int start = call.constant(1).isNull() ? 0 : call.integer(1, 0, LONGEST_RANGE);
        int end = call.constant(2).isNull() ? -1 : call.integer(2, start, LONGEST_RANGE);
        Register result = call.result(source.type());
        @Nullable Object[] results = result.objects();
        call.emit(count -> {
            Column cells = source.view(count);
            for (int row = 0; row < count; row++) {
                Column cell = cells.getArray(row);
                if (end <= cell.size()) {
                    results[row] = cell.slice(Math.min(start, cell.size()), end < 0 ? cell.size() : end);
                } else {
                    results[row] = cell.gatherOrNull(IntStream.range(start, end)
                            .map(place -> place < cell.size() ? place : -1)
                            .toArray());
                }
            }
        });
        return result;
    }
}
