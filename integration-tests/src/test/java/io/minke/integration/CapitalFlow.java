package io.minke.integration;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The example's graph, cut into scripts that separate commands can run. */
public final class CapitalFlow {
    static final Path EXAMPLE = Run.ROOT.resolve("examples/capital-flow.dos");
    public static final int TRADES = 20_000;
    public static final String READ = "select * from example.orca_table.flow\n";

    private CapitalFlow() {}

    private static String upTo(String text) throws IOException {
        String script = Files.readString(EXAMPLE);
        return script.substring(0, script.indexOf(text));
    }

    public static String submit() throws IOException {
        return upTo("appendOrcaStreamTable");
    }

    /** In appends of 500 trades. */
    public static String feed(int from, int to) throws IOException {
        return upTo("createCatalog") + """
                for (i in %d:%d) { appendOrcaStreamTable("example.orca_table.trades", trades[(500 * i):(500 * i + 500)]) }
                """.formatted(from / 500, to / 500);
    }

    public static List<String> undisturbed() throws IOException {
        List<String> rows = Run.of(Run.ROOT, "run", "--format", "csv", "-e", submit() + feed(0, TRADES) + READ)
                .cleanLines();
        assertThat(rows).hasSizeGreaterThan(TRADES);
        return rows;
    }
}
