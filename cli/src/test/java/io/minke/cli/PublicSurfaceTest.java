package io.minke.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.minke.functions.Signature;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Fails when something that public-surface.txt lists has gone. With {@code -Dregenerate}, it adds what is new. */
class PublicSurfaceTest {
    private static final Path RECORD = Path.of("src/test/public-surface.txt");

    @Test
    void nothingThatWasPublicHasGone() throws IOException, ReflectiveOperationException {
        Promises present = PublicSurface.read();
        List<String> recorded = Files.readAllLines(RECORD);

        assertThat(present.lostFrom(recorded))
                .as("what %s promises and this build lacks; see docs/compatibility.md", RECORD)
                .isEmpty();
        if (System.getProperty("regenerate") != null) {
            Files.write(RECORD, present.lines());
        }
        assertThat(Files.readAllLines(RECORD).stream().map(line -> line.substring(0, line.indexOf(' '))))
                .contains("function", "method", "command", "message", "enum", "rpc", "java", "route");
    }

    @Test
    void aFunctionMayGrowButNotChange() {
        List<String> recorded = of("f(X, n, [closed='left'], [!times], ...)").lines();

        assertThat(of("f(X, [n=1], [closed='left'], [times], [more], ...)").lostFrom(recorded))
                .isEmpty();
        assertThat(of("f(n, X, [closed='right'], times)").lostFrom(recorded))
                .containsExactly(
                        "function f | 1:X",
                        "function f | 2:n",
                        "function f | 3:[closed='left']",
                        "function f | needs 2",
                        "function f | ...");
        assertThat(of("g()").lostFrom(recorded)).containsExactly("function f");
    }

    private static Promises of(String declaration) {
        Promises promises = new Promises();
        PublicSurface.addFunction("function ", Signature.of(declaration, ""), promises);
        return promises;
    }
}
