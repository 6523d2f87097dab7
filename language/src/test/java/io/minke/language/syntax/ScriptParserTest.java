package io.minke.language.syntax;

import static org.assertj.core.api.Assertions.assertThat;

import io.minke.columnar.DataType;
import io.minke.language.Scripts;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScriptParserTest {
    /** The tree in prefix form. */
    private static String shape(Expression expression) {
        List<Expression> children = Trees.children(expression);
        if (children.isEmpty()) {
            return expression.span().text();
        }
        String head = expression instanceof Expression.Binary binary
                ? binary.operator().symbol()
                : expression.getClass().getSimpleName();
        return children.stream().map(ScriptParserTest::shape).collect(Collectors.joining(" ", "(" + head + " ", ")"));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " # ", quoteCharacter = '~', textBlock = """
            a - b - c * d                       # (- (- a b) (* c d))
            a + 60 * 0..6                       # (+ a (* 60 (.. 0 6)))
            a < b || c && !d                    # (|| (< a b) (&& c (Unary d)))
            a -1                                # (- a 1)
            x pow 2 + sum y                     # (+ (Call pow x 2) (Call sum y))
            c ? 1 : 2                           # (Conditional c 1 2)
            <a > b>                             # (Metacode (> a b))
            [<f(x) as `a`b>, <y>]               # (ListLiteral (Metacode (Alias (Call f x))) (Metacode y))
            g.map(m -> m).sink()                # (MethodCall (MethodCall g map (Lambda m)) sink)
            f(1, select a, b from t)            # (Call f 1 (Select a b t))
            select last from t where end = 1    # (Select last t (== end 1))
            """)
    void groupsAsDolphinDbDoes(String text, String expected) {
        assertThat(shape(ScriptParser.parseExpression(Scripts.source(text)))).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " # ", quoteCharacter = '~', textBlock = """
            2147483647 # INT
            2147483648 # LONG
            1l # LONG
            2.5f # FLOAT
            1e3 # DOUBLE
            00d # DATE
            'a' # CHAR
            'ab' # STRING
            `000001 # STRING
            5m # DURATION
            09:30m # MINUTE
            09:30:00 # SECOND
            09:30:00.000 # TIME
            2024.10M # MONTH
            2024.10.09 09:30:00 # DATETIME
            2024.10.09T09:30:00.000000001 # NANOTIMESTAMP
            """)
    void aLiteralHasTheTypeThatItSpells(String literal, DataType type) {
        assertThat(((Expression.Literal) ScriptParser.parseExpression(Scripts.source(literal)))
                        .value()
                        .type())
                .isEqualTo(type);
    }

    @Test
    void aLineBreakEndsAStatementOnlyWhereOneCanEnd() {
        List<Statement> statements = ScriptParser.parse(Scripts.source("""
                a = 1 +
                    2
                g.source()
                    .sink() /* two
                lines */
                select x
                from t
                where x > 1
                if (a) b = 1
                else b = 2
                f(1,
                  2); c = 3
                """));

        assertThat(statements).extracting(statement -> statement.span().line()).containsExactly(1, 3, 6, 9, 11, 12);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " # ", quoteCharacter = '~', textBlock = """
            x = (1 + 2               # 5: this '(' is never closed; add the matching ')'
            x = [1, 2)               # 5: this '[' is never closed; add the matching ']'
            x = "abc                 # 5: this string is never closed; add the closing
            x = 1 +                  # 8: syntax error: unexpected end of the script; a value must follow '+'
            x = 5min                 # 5: '5min' is not a number or a duration; the units
            2024.13.01               # 1: '2024.13.01' is not a day of the calendar
            a + 1 = 2                # 1: only a variable, or a part of one, can be assigned to; to compare, write ==
            def f(a, a): a           # 10: two parameters are called 'a'
            /* open                  # 1: this comment is never closed; add */
            f(1，2)                   # 4: unexpected character '，'; this is full-width or typographic; type , instead
            while (true) { x = 1 }   # 1: syntax error: unexpected 'while'; write the loop as do
            select * frum t          # 10: there is no function 'frum'; did you mean 'from'?
            select a from t where a > 1 where a < 2 # 29: syntax error: a second 'where'; write it once
            if x > 1 { y = 2 }       # 4: syntax error: unexpected 'x'; expected '('
            """)
    void aSyntaxErrorSaysWhereAndHowToFixIt(String script, String message) {
        assertThat(Scripts.failure("ok = 1\n" + script).lines().findFirst().orElseThrow())
                .startsWith("test.dos:2:" + message);
    }

    @Test
    void nonsenseThatAFuzzerFoundIsRefused() {
        assertThat(Scripts.failure(":E x")).contains("syntax error");
        assertThat(Scripts.failure("<[1 as `]>")).contains("the name after 'as' is empty");
        assertThat(Scripts.failure("<select a + * add 2 from t>")).contains("only where it stands alone");
        assertThat(Scripts.failure("<select t.* add 2 from t>")).contains("only where it stands alone");
        assertThat(Scripts.failure("not,(*)")).contains("only where it stands alone");
        assertThat(Scripts.failure("[-{}:E:u]")).contains("not a dictionary");
        assertThat(Scripts.failure("2e-39999999995P")).contains("out of the range of a decimal");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "left:R(s, 1 2)",
                "each(_\"left\":R, s, n)",
                "x[:a ? 0 : 1]",
                "x between (:a)",
                "select (a:) from t",
                "x[:, 1:]",
                "<f((<a>) && g(b))>"
            })
    void whatAFuzzerFoundPrintsAsTextThatMeansTheSame(String script) {
        String printed = new Printer().print(ScriptParser.parseExpression(Scripts.source(script)));
        assertThat(new Printer().print(ScriptParser.parseExpression(Scripts.source(printed))))
                .isEqualTo(printed);
    }

    @Test
    void anErrorShowsTheLineWithACaret() {
        assertThat(Scripts.failure("x = 1\ny = x + 5min").lines().skip(1))
                .containsExactly("    y = x + 5min", "            ^");
    }

    @Test
    void deepNestingIsRefusedBeforeTheStackRunsOut() {
        assertThat(Scripts.failure("(".repeat(5000) + "1" + ")".repeat(5000))).contains("nests too deeply");
        assertThat(Scripts.failure("1" + " + 1".repeat(5000))).contains("nests too deeply");
        assertThat(Scripts.show("1" + " + 1".repeat(900))).isEqualTo("901");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "f(1,",
                "1 +",
                "if (x)",
                "def f(x) {",
                "try { 1 }",
                "do { 1 }",
                "\"a",
                "/* a",
                "select a from",
                "@state",
                "<a + 1"
            })
    void moreTextCouldFinish(String text) {
        assertThat(ScriptParser.isUnfinished(text)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "f(1)", "1 + ;", "f(1]", "x )", "'a", "// (", "if (x) { 1 }"})
    void moreTextWouldNotHelpOrIsNotNeeded(String text) {
        assertThat(ScriptParser.isUnfinished(text)).isFalse();
    }
}
