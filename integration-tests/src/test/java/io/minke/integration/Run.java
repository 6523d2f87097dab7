package io.minke.integration;

import static org.assertj.core.api.Assertions.assertThat;

import io.minke.cli.Minke;
import io.minke.cli.Terminal;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;

/** What a user sees of one command. */
public record Run(int status, String out, String err) {
    public static final Path ROOT = Path.of("").toAbsolutePath().getParent();

    public static Run of(Path directory, String... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int status = Minke.run(new Terminal(directory, InputStream.nullInputStream(), out, err), arguments);
        return new Run(status, out.toString(StandardCharsets.UTF_8), err.toString(StandardCharsets.UTF_8));
    }

    /** Runs a script in a new catalog, c, and goes on after failures. Its first line is line 2. */
    static Run script(String script) {
        return of(
                ROOT, "run", "--format", "csv", "--keep-going", "-e", "createCatalog(\"c\"); use catalog c\n" + script);
    }

    /** The lines that it printed, without blank ones. */
    List<String> lines() {
        return out.lines().filter(line -> !line.isEmpty()).toList();
    }

    /** As {@link #lines}, of a command that must have succeeded and warned of nothing. */
    public List<String> cleanLines() {
        assertThat(err).isEmpty();
        assertThat(status).isZero();
        return lines();
    }
}
