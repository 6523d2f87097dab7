package io.minke.functions.rows;

import io.minke.columnar.DataType;
import io.minke.columnar.Scalar;
import io.minke.functions.Call;
import io.minke.functions.ColumnFunction;
import io.minke.functions.Register;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** The row functions. Each runs an aggregate or a stateful function of the registry with every row as a group. */
public final class RowFunctions {
    private RowFunctions() {}

    public static List<ColumnFunction> functions() {
        List<ColumnFunction> functions = new ArrayList<>();
        for (String name :
                "Sum Sum2 Prod Avg Min Max Count Std Stdp Var Varp Imin Imax IminLast ImaxLast".split(" ", -1)) {
            functions.add(across(name, "`" + inner(name) + "` of", call -> CellProgram.ofAll(call, inner(name), null)));
        }
        functions.add(across("Size", "The number of", RowFunctions::size));
        functions.add(across("And", "Whether none is false of", call -> CellProgram.ofAll(call, "min", DataType.BOOL)));
        functions.add(across("Or", "Whether any is true of", call -> CellProgram.ofAll(call, "max", DataType.BOOL)));
        functions.add(across("Xor", "Whether an odd number are true of", RowFunctions::odd));
        for (String name : "Wavg Wsum Corr Covar Covarp Beta Cumwsum".split(" ", -1)) {
            functions.add(within(name, name.equals("Beta") ? "*Y, *X" : "*X, *Y", inner(name), 2));
        }
        functions.add(within("Dot", "*X, *Y", "wsum", 2));
        for (String name : "Cumsum Cummax Cummin Cumprod Prev".split(" ", -1)) {
            functions.add(within(name, "X", inner(name), 1));
        }
        functions.add(within("Skew", "X, [biased=true]", "skew", 1));
        functions.add(within("Kurtosis", "X, [biased=true]", "kurtosis", 1));
        functions.add(ColumnFunction.elementwise(
                        "fixedLengthArrayVector(args, ...)",
                        "An array vector with each row's values of the arguments.",
                        ArrayParts::join)
                .takingArrays());
        return functions;
    }

    private static String inner(String name) {
        return Character.toLowerCase(name.charAt(0)) + name.substring(1);
    }

    private static ColumnFunction across(String name, String what, Function<Call, Register> binder) {
        return ColumnFunction.elementwise("row" + name + "(args, ...)", what + " each row's values.", binder)
                .takingArrays();
    }

    private static ColumnFunction within(String name, String parameters, String function, int operands) {
        return ColumnFunction.elementwise(
                        "row" + name + "(" + parameters + ")",
                        "`" + function + "` along each row of an array vector or matrix.",
                        call -> CellProgram.ofCells(call, function, operands))
                .takingArrays();
    }

    private static Register size(Call call) {
        Register[] present = new Register[call.argumentCount()];
        Arrays.setAll(present, index -> {
            Register missing = call.apply("isNull", call.argument(index));
            return call.apply("eq", missing, missing);
        });
        return call.apply("rowCount", present);
    }

    private static Register odd(Call call) {
        Register trues = CellProgram.ofAll(call, "sum", DataType.BOOL);
        return call.cast(call.apply("mod", trues, call.constantOf(Scalar.of(2))), DataType.BOOL);
    }
}
