package io.minke.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs each page's scripts, which are its fenced blocks that name no language, in order and in one session. What they
 * take for granted is in {@code src/test/resources/manual/PAGE.dos}. A comment after an expression is its result.
 */
class ManualTest {
    private static final Pattern BLOCK = Pattern.compile("(?ms)^ *```(\\w*)\\n(.*?)^ *```$");
    private static final Pattern WITH_RESULT = Pattern.compile("(?m)^(\\w+\\(.*\\)) +// ([\\[\\d].*)$");

    private static final Pattern PRINTED = Pattern.compile("(?m)^result:\\n+(.*)$");

    static List<Path> pages() throws IOException {
        List<Path> pages = new ArrayList<>();
        for (String folder : List.of("..", "../docs")) {
            try (Stream<Path> files = Files.list(Path.of(folder))) {
                for (Path page : files.filter(file -> file.toString().endsWith(".md"))
                        .sorted()
                        .toList()) {
                    if (!scriptsOf(page).isEmpty()) {
                        pages.add(page);
                    }
                }
            }
        }
        return pages;
    }

    private static List<String> scriptsOf(Path page) throws IOException {
        return BLOCK.matcher(Files.readString(page))
                .results()
                .filter(block -> block.group(1).isEmpty())
                .map(block -> block.group(2))
                .toList();
    }

    @ParameterizedTest
    @MethodSource("pages")
    void itsScriptsRunAndGiveTheResultsThatTheyShow(Path page, @TempDir Path folder) throws IOException {
        Path given = Path.of(
                "src/test/resources/manual", page.getFileName().toString().replace(".md", ".dos"));
        String script = (Files.exists(given) ? Files.readString(given) : "") + String.join("", scriptsOf(page));
        List<String> shown =
                WITH_RESULT.matcher(script).results().map(line -> line.group(2)).toList();
        script = WITH_RESULT.matcher(script).replaceAll("print('result:'); $1");

        Outcome outcome = Outcome.of(folder, "run", "-e", script);

        assertThat(outcome.status()).as("%s: %s", page, outcome.err()).isZero();
        assertThat(PRINTED.matcher(outcome.out()).results().map(result -> result.group(1)))
                .containsExactlyElementsOf(shown);
    }
}
