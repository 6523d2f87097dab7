package io.minke.language.builtins;

import io.minke.columnar.Column;
import io.minke.columnar.DataType;
import io.minke.language.builtins.vectors.Parts;
import io.minke.language.builtins.vectors.VectorBuiltins;
import io.minke.language.value.Arguments;
import io.minke.language.value.Builtin;
import io.minke.language.value.CallContext;
import io.minke.language.value.DictionaryValue;
import io.minke.language.value.FunctionValue;
import io.minke.language.value.HostObject;
import io.minke.language.value.MatrixValue;
import io.minke.language.value.MetacodeValue;
import io.minke.language.value.Nothing;
import io.minke.language.value.PairValue;
import io.minke.language.value.ScalarValue;
import io.minke.language.value.SetValue;
import io.minke.language.value.TableValue;
import io.minke.language.value.TupleValue;
import io.minke.language.value.Value;
import io.minke.language.value.Values;
import io.minke.language.value.VectorValue;
import java.util.List;
import java.util.function.Predicate;

/** Built-ins that ask about a value's size, type and form. */
final class Inspection {
    /** DolphinDB's numbers for the types of what holds no scalars. */
    private static final int FUNCTION_TYPE = 20;

    private static final int CODE_TYPE = 21;
    private static final int RESOURCE_TYPE = 23;
    private static final int TABLE_TYPE = 26;

    private Inspection() {}

    static List<Builtin> builtins() {
        return List.of(
                Builtin.of(
                        "size(X)",
                        "The number of elements, cells, rows or keys.",
                        call -> Value.of(Values.size(call.value("X")))),
                Builtin.of(
                        "rows(X)",
                        "The number of rows or elements.",
                        call -> Value.of(Parts.rowCount(call.value("X")))),
                Builtin.of(
                        "cols(X)",
                        "The number of columns of a table or matrix; 1 for anything else.",
                        call -> Value.of(columnCount(call.value("X")))),
                Builtin.of(
                        "type(X)",
                        "The number of the type of a scalar, or of what a value holds.",
                        call -> Value.of(typeCode(call.value("X")))),
                Builtin.of("typestr(X)", "The type and form in words.", call -> Value.of(typeName(call.value("X")))),
                Builtin.of(
                        "form(X)",
                        "The number of the form, from 0: SCALAR, VECTOR, PAIR, MATRIX, SET, DICT or TABLE.",
                        call -> Value.of(VectorBuiltins.constant(formName(call.value("X")))
                                .orElseThrow())),
                Builtin.of(
                        "defined(names, [type='VAR'])",
                        "Whether each name is that of a variable, such as one from `--set`; or with DEF, of a function;"
                                + " or with SHARED, of a shared variable.",
                        Inspection::defined),
                Builtin.of(
                        "isVoid(X)",
                        "Whether X is a NULL without a type.",
                        call -> Value.of(
                                call.value("X").equals(ScalarValue.NULL) || call.value("X") instanceof Nothing)));
    }

    private static int columnCount(Value value) {
        if (value instanceof MatrixValue matrix) {
            return matrix.columnCount();
        }
        return value instanceof TableValue table ? table.schema().size() : 1;
    }

    private static String formName(Value value) {
        if (value instanceof VectorValue || value instanceof TupleValue) {
            return "VECTOR";
        } else if (value instanceof PairValue) {
            return "PAIR";
        } else if (value instanceof MatrixValue) {
            return "MATRIX";
        } else if (value instanceof SetValue) {
            return "SET";
        } else if (value instanceof DictionaryValue) {
            return "DICT";
        }
        return value instanceof TableValue ? "TABLE" : "SCALAR";
    }

    private static DataType elementType(Value value) {
        if (value instanceof ScalarValue single) {
            return single.scalar().type();
        } else if (value instanceof VectorValue vector) {
            return vector.type();
        } else if (value instanceof PairValue pair) {
            return pair.type();
        } else if (value instanceof MatrixValue matrix) {
            return matrix.type();
        } else if (value instanceof SetValue set) {
            return set.type();
        } else if (value instanceof DictionaryValue dictionary) {
            return dictionary.valueType().orElse(DataType.ANY);
        }
        return value instanceof TupleValue ? DataType.ANY : DataType.VOID;
    }

    private static int typeCode(Value value) {
        if (value instanceof TableValue) {
            return TABLE_TYPE;
        } else if (value instanceof FunctionValue) {
            return FUNCTION_TYPE;
        } else if (value instanceof MetacodeValue) {
            return CODE_TYPE;
        }
        return value instanceof HostObject ? RESOURCE_TYPE : elementType(value).code();
    }

    private static String typeName(Value value) {
        DataType type = elementType(value);
        String name = type.elementType().kind() + (type.isArray() ? "[]" : "");
        if (value instanceof VectorValue || value instanceof TupleValue || value instanceof MatrixValue) {
            boolean fixedWidth = type != DataType.STRING && type != DataType.BLOB && type != DataType.ANY;
            return (fixedWidth ? "FAST " : "") + name + " " + formName(value);
        } else if (value instanceof PairValue || value instanceof SetValue) {
            return name + " " + formName(value);
        } else if (value instanceof DictionaryValue dictionary) {
            return dictionary.keyType().kind() + "->" + name + " DICTIONARY";
        } else if (value instanceof TableValue table) {
            return table.remote().map(TableValue.Remote::typeName).orElse("IN-MEMORY TABLE");
        } else if (value instanceof FunctionValue) {
            return "FUNCTIONDEF";
        } else if (value instanceof MetacodeValue) {
            return "CODE";
        }
        return value instanceof HostObject object ? object.typeName() : name;
    }

    private static Value defined(Arguments call) {
        CallContext context = call.context();
        Predicate<String> isDefined = switch (call.value("type").display()) {
            case "VAR" -> name -> context.variable(name).isPresent();
            case "SHARED" -> context::isShared;
            case "DEF" -> context::hasFunction;
            default -> throw call.wrong("type", "VAR, SHARED or DEF");
        };
        int[] answers = call.texts("names").stream()
                .mapToInt(name -> isDefined.test(name) ? 1 : 0)
                .toArray();
        return Columns.shapedLike(call.value("names"), Column.ofInts(DataType.BOOL, answers));
    }
}
