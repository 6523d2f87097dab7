package io.minke.functions.rows;

import io.minke.columnar.ArrayCells;
import io.minke.columnar.Batch;
import io.minke.columnar.Casts;
import io.minke.columnar.Column;
import io.minke.columnar.ColumnBuilder;
import io.minke.columnar.DataException;
import io.minke.columnar.DataType;
import io.minke.columnar.Field;
import io.minke.columnar.RowException;
import io.minke.columnar.Scalar;
import io.minke.columnar.Schema;
import io.minke.columnar.SymbolDictionary;
import io.minke.columnar.keys.Records;
import io.minke.functions.Call;
import io.minke.functions.Program;
import io.minke.functions.ProgramBuilder;
import io.minke.functions.Register;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs a function of the registry over the elements of each row, in a record that lasts for one block. */
final class CellProgram {
    private final Records records = new Records();
    private final Schema schema;
    private final Program program;
    private final Register inner;
    private final boolean aggregate;
    private final int[] rowSlots;

    private CellProgram(Call call, String name, List<DataType> types, List<Scalar> constants) {
        schema = new Schema(IntStream.range(0, types.size())
                .mapToObj(index -> new Field(Integer.toString(index), types.get(index)))
                .toList());
        ProgramBuilder builder = new ProgramBuilder(schema, records, new SymbolDictionary());
        List<Register> arguments = new ArrayList<>();
        IntStream.range(0, types.size()).forEach(index -> arguments.add(builder.input(index)));
        constants.forEach(constant -> arguments.add(builder.constant(constant)));
        try {
            inner = builder.call(name, arguments.toArray(new Register[0]));
        } catch (DataException refused) {
            throw call.refusal(refused.getMessage());
        }
        program = builder.build(List.of(inner));
        aggregate = inner.level() == Register.Level.GROUP;
        rowSlots = new int[call.slots().length];
    }

    /** An aggregate of each row's values in all the arguments, as this type or else as the one that holds them. */
    static Register ofAll(Call call, String name, @Nullable DataType type) {
        List<Register> sources = ArrayParts.sources(call, type == null ? ArrayParts.elementType(call) : type);
        CellProgram cells =
                new CellProgram(call, name, List.of(sources.get(0).type().elementType()), List.of());
        Register result = call.result(cells.inner.type());
        Object results = result.array();
        SymbolDictionary dictionary = call.dictionary();
        call.emit(count -> {
            cells.open(count);
            for (Register source : sources) {
                cells.add(List.of(source.view(count)), null);
            }
            cells.close(count, results, dictionary);
        });
        return result;
    }

    /** A function of the cells of the first arguments, which pair their elements. Any others are constants. */
    static Register ofCells(Call call, String name, int operands) {
        List<Register> sources = new ArrayList<>();
        List<Scalar> constants = new ArrayList<>();
        for (int index = 0; index < call.argumentCount(); index++) {
            if (index >= operands) {
                constants.add(call.constant(index));
            } else if (call.type(index).isArray()) {
                call.argument(index).array();
                sources.add(call.argument(index));
            } else {
                throw call.wrong(index, "an array vector, a matrix or a tuple of columns");
            }
        }
        CellProgram cells = new CellProgram(
                call,
                name,
                sources.stream().map(source -> source.type().elementType()).toList(),
                constants);
        Register result = call.result(
                cells.aggregate ? cells.inner.type() : cells.inner.type().arrayOf());
        Object results = result.array();
        SymbolDictionary dictionary = call.dictionary();
        call.emit(count -> {
            List<Column> columns = ArrayCells.paired(
                    sources.stream().map(source -> source.view(count)).toList());
            ColumnBuilder elements = cells.aggregate ? null : new ColumnBuilder(cells.inner.type(), count);
            cells.open(count);
            cells.add(columns, elements);
            cells.close(count, results, dictionary);
            if (elements != null) {
                ArrayCells.cut(elements.build(), ArrayCells.ends(columns.get(0)))
                        .copyInto(results, 0);
            }
        });
        return result;
    }

    private void open(int count) {
        for (int row = 0; row < count; row++) {
            rowSlots[row] = records.allocate();
        }
    }

    private void add(List<Column> columns, @Nullable ColumnBuilder results) {
        Column first = columns.get(0);
        int[] ends = first.type().isArray() ? ArrayCells.ends(first) : null;
        Batch elements = Batch.generate(schema, index -> columns.get(index).flatten());
        int[] slots = program.slots();
        int row = 0;
        for (int from = 0; from < elements.rowCount(); from += slots.length) {
            Batch block = elements.slice(from, Math.min(elements.rowCount(), from + slots.length));
            int firstRow = row;
            for (int index = 0; index < block.rowCount(); index++) {
                row = rowOf(from + index, ends, row);
                slots[index] = rowSlots[row];
            }
            try {
                program.run(block);
            } catch (RowException bad) {
                throw new RowException(rowOf(from + bad.row(), ends, firstRow), bad.getMessage());
            }
            if (results != null) {
                results.addAll(Program.result(inner, block));
            }
        }
    }

    private static int rowOf(int element, int @Nullable [] ends, int earliest) {
        if (ends == null) {
            return element;
        }
        int row = earliest;
        while (ends[row] <= element) {
            row++;
        }
        return row;
    }

    private void close(int count, Object results, SymbolDictionary dictionary) {
        if (aggregate) {
            System.arraycopy(rowSlots, 0, program.slots(), 0, count);
            program.finish(count);
            if (inner.type() == DataType.SYMBOL) {
                Casts.castInto(inner.view(count), DataType.SYMBOL, results, dictionary);
            } else {
                inner.view(count).copyInto(results, 0);
            }
        }
        for (int row = 0; row < count; row++) {
            records.release(rowSlots[row]);
        }
    }
}
