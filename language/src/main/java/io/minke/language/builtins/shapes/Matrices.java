package io.minke.language.builtins.shapes;

import io.minke.columnar.CancellableThread;
import io.minke.columnar.Casts;
import io.minke.columnar.Column;
import io.minke.columnar.ColumnBuilder;
import io.minke.columnar.DataException;
import io.minke.columnar.DataType;
import io.minke.columnar.Nulls;
import io.minke.columnar.Scalar;
import io.minke.functions.Signature;
import io.minke.language.builtins.Columns;
import io.minke.language.value.Arguments;
import io.minke.language.value.Builtin;
import io.minke.language.value.MatrixValue;
import io.minke.language.value.ScalarValue;
import io.minke.language.value.TupleValue;
import io.minke.language.value.Types;
import io.minke.language.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Built-ins that make and label matrices, and multiply them. */
public final class Matrices {
    private Matrices() {}

    public static List<Builtin> builtins() {
        return List.of(
                Builtin.of(
                        "matrix(X, ...)",
                        "A matrix of the columns of vectors, tuples, tables and matrices. `matrix(type, rows, cols,"
                                + " [columnsCapacity], [defaultValue])` is a filled one; columnsCapacity is a hint.",
                        Matrices::create),
                Builtin.of(
                        "indexedSeries(index, value)", "A matrix of one column, aligned by its rising index.", call -> {
                            Column values = call.vector("value");
                            MatrixValue series =
                                    new MatrixValue(values, values.size(), 1).withLabels(call.vector("index"), null);
                            series.setIndex(MatrixValue.Index.SERIES);
                            return series;
                        }),
                indexing("Matrix", MatrixValue.Index.MATRIX),
                indexing("Series", MatrixValue.Index.SERIES),
                isIndexed("Matrix", MatrixValue.Index.MATRIX),
                isIndexed("Series", MatrixValue.Index.SERIES),
                Builtin.of(
                        "rowNames(X)",
                        "A matrix's row labels, or NULL.",
                        call -> matrix(call).rowLabels().<Value>map(Value::of).orElse(ScalarValue.NULL)),
                Builtin.of(
                        "dot(X, Y)",
                        "`X ** Y`: the product of matrices, or the inner product of vectors.",
                        Matrices::dot));
    }

    private static MatrixValue matrix(Arguments call) {
        return call.as("X", MatrixValue.class, "a matrix");
    }

    private static Builtin indexing(String name, MatrixValue.Index index) {
        return Builtin.of(
                "setIndexed" + name + "!(X, [on=true])",
                "Makes a matrix's rising row labels its index, or plain labels again.",
                call -> {
                    matrix(call).setIndex(call.bool("on") ? index : MatrixValue.Index.NONE);
                    return matrix(call);
                });
    }

    private static Builtin isIndexed(String name, MatrixValue.Index index) {
        return Builtin.of(
                "isIndexed" + name + "(X)",
                "Whether X is an indexed " + name.toLowerCase(Locale.ROOT) + ".",
                call -> Value.of(call.value("X") instanceof MatrixValue matrix && matrix.index() == index));
    }

    private static Value create(Arguments call) {
        List<Value> given = call.from(0);
        if (given.size() >= 3 && Types.of(given.get(0)).isPresent() && given.get(1) instanceof ScalarValue) {
            Signature form = Signature.of("matrix(dataType, rows, cols, [columnsCapacity], [defaultValue])", "");
            return filled(new Arguments(form, call.invocation(), call.context()));
        }
        List<Column> columns = new ArrayList<>();
        for (Value part : given) {
            columns.addAll(
                    part instanceof TupleValue tuple && !tuple.isColumnar()
                            ? tuple.elements().stream()
                                    .flatMap(element -> Axes.columns(element).stream())
                                    .toList()
                            : Axes.columns(part));
        }
        call.context().checkSize(columns.stream().mapToLong(Column::size).sum());
        if (columns.stream().anyMatch(column -> column.type().isText())) {
            DataType text = columns.stream().allMatch(column -> column.type() == DataType.SYMBOL)
                    ? DataType.SYMBOL
                    : DataType.STRING;
            columns.replaceAll(column -> Casts.cast(column, text));
        }
        return MatrixValue.ofColumns(columns);
    }

    private static Value filled(Arguments call) {
        DataType type = call.type("dataType");
        int rows = call.integer("rows", 0, Integer.MAX_VALUE);
        int columns = call.integer("cols", 0, Integer.MAX_VALUE);
        if (call.has("columnsCapacity")) {
            call.integer("columnsCapacity", 0, Integer.MAX_VALUE);
        }
        boolean given = call.bound().get(4) != null;
        Scalar fill =
                Casts.cast(given ? call.scalar("defaultValue") : type.isNumeric() ? Scalar.of(0) : Scalar.NULL, type);
        return new MatrixValue(Column.repeat(fill, call.context().checkSize((long) rows * columns)), rows, columns);
    }

    /** A vector is a row on the left and a column on the right. A null makes its sums null. */
    private static Value dot(Arguments call) {
        MatrixValue left = factor(call, "X");
        MatrixValue right = factor(call, "Y");
        boolean leftIsVector = !(call.value("X") instanceof MatrixValue);
        boolean rightIsVector = !(call.value("Y") instanceof MatrixValue);
        left = leftIsVector && (rightIsVector || right.rowCount() == left.rowCount()) ? left.transposed() : left;
        right = rightIsVector && right.rowCount() != left.columnCount() ? right.transposed() : right;
        if (left.columnCount() != right.rowCount() || (leftIsVector && rightIsVector && right.columnCount() != 1)) {
            throw new DataException("dot cannot multiply " + call.value("X").describe() + " by "
                    + call.value("Y").describe());
        }
        boolean whole = Stream.of(left, right)
                .noneMatch(side -> side.type().isFloating() || side.type().isDecimal());
        DataType type = whole ? DataType.LONG : DataType.DOUBLE;
        ColumnBuilder cells =
                new ColumnBuilder(type, call.context().checkSize((long) left.rowCount() * right.columnCount()));
        List<Column> rows =
                left.withCells(Casts.cast(left.cells(), type)).transposed().columns();
        for (Column column : right.withCells(Casts.cast(right.cells(), type)).columns()) {
            CancellableThread.checkpoint();
            for (Column row : rows) {
                addProduct(row, column, cells);
            }
        }
        MatrixValue product = new MatrixValue(cells.build(), left.rowCount(), right.columnCount());
        return leftIsVector && rightIsVector ? product.get(0, 0) : product;
    }

    private static MatrixValue factor(Arguments call, String parameter) {
        MatrixValue factor = call.value(parameter) instanceof MatrixValue matrix
                ? matrix
                : MatrixValue.ofColumns(List.of(Columns.argument(call, parameter)));
        if (!factor.type().isNumeric()) {
            throw call.wrong(parameter, "a vector or matrix of numbers");
        }
        return factor;
    }

    private static void addProduct(Column row, Column column, ColumnBuilder cells) {
        long whole = 0;
        double real = 0;
        for (int index = 0; index < row.size(); index++) {
            if (row.isNull(index) || column.isNull(index)) {
                cells.addNull();
                return;
            } else if (cells.type() == DataType.LONG) {
                whole += row.getLong(index) * column.getLong(index);
            } else {
                real += row.getDouble(index) * column.getDouble(index);
            }
        }
        cells.add(cells.type() == DataType.LONG ? Scalar.of(whole) : Scalar.of(Nulls.unlessFinite(real)));
    }
}
