package io.minke.language.interpreter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.minke.columnar.Batch;
import io.minke.columnar.Column;
import io.minke.columnar.DataType;
import io.minke.language.Scripts;
import io.minke.language.source.ScriptException;
import io.minke.language.value.Builtin;
import io.minke.language.value.HostObject;
import io.minke.language.value.TableValue;
import io.minke.language.value.Value;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InterpreterTest {
    @ParameterizedTest
    @CsvSource(delimiterString = " # ", quoteCharacter = '~', textBlock = """
            1 + 2 * 3                                                          # 7
            7 / 2 + 7 \\ 2                                                     # 6.5
            60000 * 0..2                                                       # [0,60000,120000]
            &x = (1 2 + 1); x                                                  # [2,3]
            (1:3) + 1                                                          # 2 : 4
            x = 1 2 3; y = x; y[0] = 9; (x, y)                                 # ([1,2,3],[9,2,3])
            x = 1 2 3; x[0] = 7; y = x; x[1] = 8; t = table(x); x[2] = 9; (y, t.x) # ([7,2,3],[7,8,3])
            x = 1 2 3; x[0] = 7; x.append!(4); x[3] = 5; x.append!(6); x       # [7,2,3,5,6]
            x = symbol(`a`b); x[1] = `c; x                                     # ["a","c"]
            x = 1..5; x[x > 3] = 0; x                                          # [1,2,3,0,0]
            x = 1..5; (x[1:3], x[3:], x[:2], x[3:1], x[4 9], x[-1])            # ([2,3],[4,5],[1,2],[3,2],[5,],)
            t = table(1..3 as a, `x`y`z as b); (t[1].b, t[`a], t[1:3].b, t[2, 0]) # ("y",[1,2,3],["y","z"],3)
            t = table(1 2 as a); u = t; t[`b] = 5; u.b                         # [5,5]
            d = dict(STRING, ANY); d[`k] = 1 2; d[`k][0] = 5; d.k              # [5,2]
            a, b = 1, 2; a, b = b, a; a * 10 + b                               # 21
            a, b = 0; a += 2; (a, b)                                           # (2,0)
            s = 0; for (i in 0:5) { if (i == 1) continue; if (i == 4) break; s += i }; s # 5
            s = []; for (i in 3:0) s.append!(i); s                             # (2,1,0)
            s = 0; for (row in table(1 2 as a)) s += row.a; s                  # 3
            n = 0; do { n += 1 } while (n < 3); n                              # 3
            if (false && missing) { x = 1 } else { x = 2 }; x                  # 2
            if (NULL) { x = 1 } else { x = 2 }; x                              # 2
            try { throw "no" } catch (ex) { x = ex }; x                        # "USER" : "no"
            try { missing } catch (ex) { x = ex[0] }; x                        # SYSTEM_Runtime
            def f(a, b=2, c=3): a * 100 + b * 10 + c; (f(1), f(1, c=9), f(1, , 5)) # (123,129,125)
            def f(x) { for (i in x) { if (i > 1) return i, -i } }; f(1 2 3)    # (2,-2)
            def even(n): n == 0 ? true : odd(n - 1); def odd(n): !even(n); odd(3) # true
            def f(mutable v) { v.append!(3); v *= 2 }; x = 1 2; f(x); x        # [2,4,6]
            k = 1; f = x -> x + k; k = 5; f(1)                                 # 2
            size = size(1 2 3); size + size(1 2)                               # 5
            def f(k): <k * 3>; code = f(2); k = 0; eval(code)                           # 6
            add{1}(2) + (1 2 3).sum()                                          # 9
            case when NULL then 1 when 2 > 1 then 2 else 3 end                 # 2
            @state def f(x): cumsum(x) - prev(x); f(1 2 3)                     # [,2,4]
            """)
    void evaluates(String script, String expected) {
        assertThat(Scripts.show(script)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " # ", quoteCharacter = '~', textBlock = """
            price = 1; prce + 1                       # 1:12: there is no variable 'prce'; did you mean 'price'?
            1 + cumsun(1 2)                           # 1:5: there is no function 'cumsun'; did you mean 'cumsum'?
            k = 1; def f(): k; f()                    # 1:17: there is no variable 'k'; a function does not see
            x = 1; x(2)                               # 1:8: 'x' is the INT 1, not a function
            take(1, m=3)                              # 1:1: take has no parameter 'm'
            def f(a, b): a; f(1)                      # 1:17: f needs the argument 'b'; usage: f(a, b)
            1 2 + 1 2 3                               # 1:1: add takes vectors of one length
            if (1 2 > 1) 1                            # 1:5: a condition must be true or false
            x = 1 2; &y = (x)                         # 1:10: Minke does not support a reference to a variable
            const k = 1; k = 2                        # 1:14: 'k' is a constant
            a, b = 1 2 3                              # 1:1: 2 variables cannot be assigned a vector of 3
            x = 1 2; x[2] = 1                         # 1:10: an index is out of range
            x = 1 2; x[0] = 1.5                       # 1:10: the vector's elements are INT, which cannot hold
            t = table(1 2 as a); t.a[0] = 5           # 1:22: this part cannot be assigned to
            t = table(1 2 as a); t[0].a = 5           # 1:22: this part cannot be assigned to
            table(1 2 as a)[0:3]                      # 1:1: an index is out of range for a table of 2 rows
            def f(v) { v.append!(1) }; f(1 2)         # 1:14: this value is read-only
            def f(mutable n) { n = 2 }; f(1)          # 1:20: the caller would not see this assignment
            def f(n): f(n + 1); f(0)                  # 1:11: calls nest more than 256 deep in f
            d = dict(INT, ANY); d[1] = d; x -> d      # 1:31: calls or values nest too deeply
            1..2000000000                             # 1:1: a value has at most 1000000000 elements
            assert 1 2 == 1                           # 1:1: assertion failed: 1 2 == 1
            break                                     # 1:1: break stands outside a loop
            3XNYS                                     # 1:1: Minke does not support durations in trading days
            """)
    void saysWhereAndWhyItFails(String script, String message) {
        assertThat(Scripts.failure(script)).startsWith("test.dos:" + message);
    }

    private static List<String> events(String script, boolean keepGoing) {
        Scripts host = new Scripts();
        boolean succeeded = new Interpreter(host).run(Scripts.source(script), new Listener() {
            @Override
            public void onValue(int line, Value value) {
                host.printed.add(line + " = " + value.display());
            }

            @Override
            public boolean onFailure(int line, ScriptException failure) {
                host.printed.add(line + " failed");
                return keepGoing;
            }
        });
        host.printed.add(succeeded ? "done" : "failed");
        return host.printed;
    }

    @Test
    void reportsEachTopLevelStatementAtItsFirstLine() {
        String script = "def f() {\n print(`in)\n throw `up\n}\nx = 1\ngo\nx +\n 1\nf()\nif (true) { 5 }\nx";

        assertThat(events(script, false)).containsExactly("7 = 2", "9: in", "9 failed", "failed");
        assertThat(events(script, true)).containsExactly("7 = 2", "9: in", "9 failed", "11 = 1", "failed");
        assertThat(events("timer(2) print(1)", false)).containsExactly("1: 1", "1: 1", "1: Time elapsed: 0 ms", "done");
    }

    @Test
    void runsNothingOfAScriptWithASyntaxError() {
        assertThat(events("print(1)\nx = )", true)).containsExactly("2 failed", "failed");
    }

    private static final class Desk implements Host, HostObject {
        private String inUse = "none";

        @Override
        public void print(int line, String text) {
            throw new AssertionError(text);
        }

        @Override
        public List<Builtin> builtins() {
            return List.of(Builtin.of("openDesk()", "", call -> this));
        }

        @Override
        public Map<String, Value> variables() {
            return Map.of("file", Value.of("trades.csv"));
        }

        @Override
        public void useCatalog(String name) {
            inUse = name;
        }

        @Override
        public TableValue table(@Nullable String catalog, String name) {
            String found = (catalog == null ? inUse : catalog) + "/" + name;
            return Value.of(Batch.of(List.of("path"), List.of(Column.ofTexts(DataType.STRING, List.of(found)))));
        }

        @Override
        public String typeName() {
            return "Desk";
        }

        @Override
        public List<Builtin> methods() {
            return List.of(Builtin.of("size([by=1])", "", call -> Value.of(40 * call.integer("by"))));
        }

        @Override
        public String display() {
            return "desk";
        }
    }

    @Test
    void reachesWhatTheHostGives() {
        Interpreter interpreter = new Interpreter(new Desk());
        UnaryOperator<String> run = script -> Scripts.show(interpreter.run(Scripts.source(script)));

        assertThat(run.apply("file")).isEqualTo("trades.csv");
        assertThat(run.apply("(openDesk().size(by=2), openDesk().typestr())")).isEqualTo("(80,\"Desk\")");
        assertThat(run.apply("use catalog a\nselect * from orca_table.t")).isEqualTo("path | a/t");
        assertThat(run.apply("b = 1; b.orca_table.u.path")).isEqualTo("[\"b/u\"]");
        assertThatThrownBy(() -> run.apply("openDesk()\n    .sise()"))
                .isInstanceOfSatisfying(
                        ScriptException.class,
                        failure -> assertThat(failure.describe())
                                .startsWith("test.dos:2:6: a Desk has no method 'sise'; did you mean 'size'?"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "t = orca_table.t; t.append!(table(`x as path))",
                "insert into a.orca_table.t values (`x)",
                "delete from a.orca_table.t",
                "update orca_table.t set path = `x"
            })
    void refusesAChangeThatWouldNotReachTheStreamTable(String script) {
        assertThatThrownBy(() -> new Interpreter(new Desk()).run(Scripts.source(script)))
                .hasMessageContaining("appendOrcaStreamTable");
    }
}
