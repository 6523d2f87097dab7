package io.minke.language.builtins.vectors;

import io.minke.columnar.Column;
import io.minke.columnar.DataType;
import io.minke.columnar.Nulls;
import io.minke.language.builtins.Columns;
import io.minke.language.value.Arguments;
import io.minke.language.value.Builtin;
import io.minke.language.value.ScalarValue;
import io.minke.language.value.TupleValue;
import io.minke.language.value.Value;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** Built-ins that make one text of many values, or many texts of one. */
final class Strings {
    private Strings() {}

    static List<Builtin> builtins() {
        return List.of(
                Builtin.of(
                        "concat([X], [Y])",
                        "Two strings joined, or a vector of strings joined with Y between them.",
                        Strings::concat),
                Builtin.of(
                        "split(str, [delimiter])",
                        "The parts of a string between its delimiters, or else its bytes as CHARs. A vector gives a row for each string.",
                        Strings::split),
                Builtin.of(
                        "stringFormat(format, ...)",
                        "Fills in placeholders such as %W for a string, %i for an integer, %.2F for a number and %d for a date.",
                        Placeholders::fill),
                Builtin.of(
                        "toStdJson(obj)",
                        "A value as JSON. A table is an array with an object for each row.",
                        call -> Value.of(new JsonText(call).write())),
                Builtin.of(
                        "fromStdJson(X)",
                        "The value that a JSON text spells, or of each of several. Numbers are DOUBLE, and texts that spell a time are times.",
                        JsonReading::of));
    }

    private static Value concat(Arguments call) {
        String second = call.scalar("Y").asText();
        Column parts = Columns.argument(call, "X");
        StringJoiner text = new StringJoiner(second, "", call.value("X") instanceof ScalarValue ? second : "");
        for (int row = 0; row < parts.size(); row++) {
            call.context().checkSize(text.add(parts.getText(row)).length());
        }
        return Value.of(text.toString());
    }

    private static Value split(Arguments call) {
        if (call.has("delimiter") && call.text("delimiter").isEmpty()) {
            throw call.wrong("delimiter", "at least one character");
        }
        Pattern delimiter = call.has("delimiter") ? Pattern.compile(call.text("delimiter"), Pattern.LITERAL) : null;
        List<Value> rows = new ArrayList<>();
        for (String text : call.texts("str")) {
            rows.add(Value.of(
                    delimiter == null
                            ? bytesOf(text)
                            : Column.ofTexts(DataType.STRING, List.of(delimiter.split(text, -1)))));
        }
        if (call.value("str") instanceof ScalarValue) {
            return rows.get(0);
        }
        TupleValue tuple = new TupleValue(rows);
        tuple.setColumnar(true);
        return tuple;
    }

    private static Column bytesOf(String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        int[] codes = new int[bytes.length];
        Arrays.setAll(codes, index -> bytes[index] == Byte.MIN_VALUE ? Nulls.INT : bytes[index]);
        return Column.ofInts(DataType.CHAR, codes);
    }
}
