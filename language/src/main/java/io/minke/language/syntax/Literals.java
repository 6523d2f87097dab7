package io.minke.language.syntax;

import io.minke.columnar.DataException;
import io.minke.columnar.DataType;
import io.minke.columnar.DurationUnit;
import io.minke.columnar.Scalar;
import io.minke.columnar.TextForms;
import io.minke.language.source.ScriptException;
import io.minke.language.source.Span;
import java.math.BigDecimal;
import java.util.List;
import org.antlr.v4.runtime.Token;

/** The values that literal tokens spell. */
final class Literals {
    /** {@code 00} and one of these letters is the null of the type at the same place. */
    private static final String NULL_LETTERS = "bchilfFdMtmsDTnN";

    private static final List<DataType> NULL_TYPES = List.of(
            DataType.BOOL,
            DataType.CHAR,
            DataType.SHORT,
            DataType.INT,
            DataType.LONG,
            DataType.FLOAT,
            DataType.DOUBLE,
            DataType.DATE,
            DataType.MONTH,
            DataType.TIME,
            DataType.MINUTE,
            DataType.SECOND,
            DataType.DATETIME,
            DataType.TIMESTAMP,
            DataType.NANOTIME,
            DataType.NANOTIMESTAMP);

    private Literals() {}

    static Expression read(Token token, Span span) {
        String text = token.getText();
        try {
            return switch (token.getType()) {
                case ScriptLexer.NUMBER -> number(text, span);
                case ScriptLexer.TEMPORAL -> new Expression.Literal(span, TextForms.parse(temporalType(text), text));
                case ScriptLexer.STRING -> new Expression.Literal(span, quoted(text));
                case ScriptLexer.SYMBOL -> new Expression.Literal(span, Scalar.of(text.substring(1)));
                default ->
                    new Expression.Literal(
                            span,
                            text.equalsIgnoreCase("null") ? Scalar.NULL : Scalar.of(text.equalsIgnoreCase("true")));
            };
        } catch (DataException invalid) {
            throw new ScriptException(span, invalid.getMessage());
        }
    }

    /** A backslash before anything but a quote, a backslash, n, r or t is itself, as regular expressions need. */
    static String unquote(String quoted) {
        StringBuilder text = new StringBuilder();
        int index = 1;
        while (index < quoted.length() - 1) {
            int escape = quoted.charAt(index) == '\\' ? "\"'\\nrt".indexOf(quoted.charAt(index + 1)) : -1;
            text.append(escape < 0 ? quoted.charAt(index) : "\"'\\\n\r\t".charAt(escape));
            index += escape < 0 ? 1 : 2;
        }
        return text.toString();
    }

    private static Scalar quoted(String quoted) {
        String text = unquote(quoted);
        boolean character = quoted.charAt(0) == '\'' && text.length() == 1 && text.charAt(0) <= Byte.MAX_VALUE;
        return character ? Scalar.ofInteger(DataType.CHAR, text.charAt(0)) : Scalar.of(text);
    }

    private static DataType temporalType(String text) {
        int colon = text.lastIndexOf(':');
        boolean dated = text.charAt(4) == '.';
        if (colon < 0) {
            return text.indexOf('T') < 0 ? DataType.DATE : DataType.DATEHOUR;
        }
        if (text.endsWith("m")) {
            return DataType.MINUTE;
        }
        int point = text.indexOf('.', colon);
        if (point < 0) {
            return dated ? DataType.DATETIME : DataType.SECOND;
        }
        if (text.length() - point - 1 <= 3) {
            return dated ? DataType.TIMESTAMP : DataType.TIME;
        }
        return dated ? DataType.NANOTIMESTAMP : DataType.NANOTIME;
    }

    private static Expression number(String text, Span span) {
        if (text.length() == 3 && text.startsWith("00") && NULL_LETTERS.indexOf(text.charAt(2)) >= 0) {
            return new Expression.Literal(span, Scalar.nullOf(NULL_TYPES.get(NULL_LETTERS.indexOf(text.charAt(2)))));
        }
        int first = text.startsWith("-") ? 1 : 0;
        if (text.regionMatches(true, first, "0x", 0, 2) && Character.digit(text.charAt(text.length() - 1), 16) >= 0) {
            return new Expression.Literal(span, hexadecimal(text));
        }
        int end = text.length();
        while (Character.isLetter(text.charAt(end - 1))) {
            end--;
        }
        String digits = text.substring(0, end);
        String suffix = text.substring(end);
        if (suffix.equals("P")) {
            int scale = Math.max(0, scaleOf(digits));
            return new Expression.Literal(
                    span,
                    TextForms.parse(
                            DataType.decimal(
                                    scale > DataType.Kind.DECIMAL64.largestScale()
                                            ? DataType.Kind.DECIMAL128
                                            : DataType.Kind.DECIMAL64,
                                    scale),
                            digits));
        }
        if (suffix.length() == 4 && Character.isUpperCase(suffix.charAt(0))) {
            return new Expression.UnsupportedLiteral(span, "durations in trading days");
        }
        return new Expression.Literal(span, number(digits, suffix));
    }

    private static int scaleOf(String digits) {
        try {
            return new BigDecimal(digits).scale();
        } catch (NumberFormatException huge) {
            throw new DataException("the exponent of " + digits + " is out of the range of a decimal");
        }
    }

    private static Scalar number(String digits, String suffix) {
        boolean whole = digits.indexOf('.') < 0 && digits.indexOf('e') < 0 && digits.indexOf('E') < 0;
        if (suffix.equals("f") || suffix.equals("F") || (suffix.isEmpty() && !whole)) {
            return TextForms.parse(suffix.equals("f") ? DataType.FLOAT : DataType.DOUBLE, digits);
        }
        if (suffix.equals("M") && digits.indexOf('.') == 4) {
            return TextForms.parse(DataType.MONTH, digits);
        }
        if (whole && DurationUnit.withSuffix(suffix).isPresent()) {
            return TextForms.parse(DataType.DURATION, digits + suffix);
        }
        if (whole && suffix.isEmpty()) {
            return narrowest(TextForms.parse(DataType.LONG, digits).asLong());
        }
        int letter = suffix.length() == 1 ? "bchil".indexOf(suffix.equals("L") ? "l" : suffix) : -1;
        if (!whole || letter < 0) {
            throw new DataException("'" + digits + suffix + "' is not a number or a duration;"
                    + " the units of a duration are ns, us, ms, s, m, H, d, w, M, y and B");
        }
        long value = TextForms.parse(DataType.LONG, digits).asLong();
        return letter == 0 ? Scalar.of(value != 0) : Scalar.ofInteger(NULL_TYPES.get(letter), value);
    }

    private static Scalar hexadecimal(String text) {
        try {
            return narrowest(Long.decode(text));
        } catch (NumberFormatException tooLarge) {
            throw new DataException(text + " is not a hexadecimal number in the range of LONG");
        }
    }

    private static Scalar narrowest(long value) {
        return value > Integer.MIN_VALUE && value <= Integer.MAX_VALUE ? Scalar.of((int) value) : Scalar.of(value);
    }
}
