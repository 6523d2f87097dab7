package io.minke.integration.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.minke.columnar.DataException;
import io.minke.language.source.ScriptException;
import io.minke.language.source.SourceFile;
import io.minke.language.syntax.Expression;
import io.minke.language.syntax.Printer;
import io.minke.language.syntax.ScriptParser;
import io.minke.language.syntax.Statement;
import java.util.List;

/** A text is parsed, or refused with a place. An expression survives being printed, which is how it reaches a graph. */
final class ParserTarget implements Target {
    private static final List<String> SAMPLES = List.of(
            "x = 1 2 3; y = `a`b; z = [1.5, NULL, 00i, 2e-3f, 7l, 'c', \"s\\n\", 1.25P] // end",
            "[2024.01.02, 2024.01M, 09:30m, 09:30:00.123456789, 2024.01.02T09:30:00.000, 5s, 1..6$2:3]",
            "@state\ndef f(a, mutable b = 2) { if (a > 0) return -a else { b[0] += 1; return b } }",
            "for (i in 0:3) { do { try { throw 'x' } catch (e) { continue } } while (!true) } /* note */",
            "select top 3 a, sum(b) as s from t where a in 1 2, b between 1 and 2 group by a having s > 1 order by s desc",
            "exec mavg(p, 2) from t left join u on t.k = u.k context by k csort time limit -2",
            "select case when a is null then 1 else 2 end as c from aj(t, u, `k) pivot by x, y",
            "update t set a = 1, b = b ** 2 where not c like 'x%'; delete from t where a; insert into t values (1, 2)",
            "each(add{1, }, x).sum() + f:E(x, y = 2)[1:, 0]; a ? {'k': (1, 2)} : b; each(x -> x \\ 2, y)",
            "<[a + 1 as b, cumsum(a) as `c`d, _$name]>; <select _$$names from t>",
            "module m::n\nuse catalog c; share t as u; timer(2) x *= 1; go; a, b = f(); assert 1 == 1");

    @Override
    public List<byte[]> samples() {
        return SAMPLES.stream().map(text -> text.getBytes(UTF_8)).toList();
    }

    @Override
    public boolean takes(byte[] input) {
        List<Statement> statements;
        try {
            statements = ScriptParser.parse(new SourceFile("fuzz", new String(input, UTF_8)));
        } catch (ScriptException refusal) {
            assertThat(refusal.describe()).startsWith("fuzz:");
            return false;
        }
        for (Statement statement : statements) {
            if (statement instanceof Statement.Evaluate evaluate) {
                checkPrinting(evaluate.expression());
            }
        }
        return true;
    }

    private static void checkPrinting(Expression expression) {
        try {
            String printed = new Printer().print(expression);
            assertThat(new Printer()
                            .print(ScriptParser.parseExpression(new SourceFile("printed", "(" + printed + ")"))))
                    .isEqualTo(printed);
        } catch (DataException | ScriptException refusal) {
            // Printing adds brackets, and cannot spell every name.
            assertThat(refusal.getMessage()).containsAnyOf("nests too deeply", "a name in metacode cannot");
        }
    }
}
