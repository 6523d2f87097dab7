package io.minke.integration.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.minke.cli.embedded.EmbeddedCluster;
import io.minke.cli.embedded.StorageLimits;
import io.minke.client.ClusterClient;
import io.minke.engines.EngineKind;
import io.minke.functions.ColumnFunction;
import io.minke.functions.Functions;
import io.minke.integration.Run;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** This release opens what each release has written, and goes on as if one process had run all along. */
class EarlierReleasesTest {
    private static final String RELEASES = "io.minke.integration.compatibility.Release#all";

    /** Appends the rest of the day, and prints each table and those that did not grow. */
    private static final String GO_ON = """
            names = sort(exec fqn from getOrcaStreamTableMeta())
            before = each(name -> useOrcaStreamTable(name, size), names)
            feed(90, 150)
            loop(name -> (name, useOrcaStreamTable(name, rows -> select * from rows)), names)
            select * from loadTable("dfs://ticks", `trades)
            select * from loadTable("dfs://ticks", `types)
            print("unchanged: " + concat(names[each(name -> useOrcaStreamTable(name, size), names) == before], " "))
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @MethodSource(RELEASES)
    void itsGraphsGoOnWithTheRowsOfAnUndisturbedRun(Release release) throws IOException {
        release.unpackInto(folder);

        // A checkpoint that could not be used would give a warning.
        List<String> resumed = release.run(folder, GO_ON + "classicTotals('snapshots', 90, 150)")
                .cleanLines();

        Run undisturbed = Run.of(
                folder,
                "run",
                "--format=csv",
                "-e",
                release.text("graphs.dos") + release.text("feed.dos") + "feed(0, 90)\n" + GO_ON
                        + "(select sym, cumsum(qty) as total from tradesOf(0..149) context by sym order by time)[90:]");
        assertThat(undisturbed.status()).as(undisturbed.err()).isZero();
        assertThat(resumed)
                .contains("unchanged: desk.orca_table.types")
                .isEqualTo(undisturbed
                        .out()
                        .lines()
                        .filter(line -> !line.isEmpty())
                        .toList());
    }

    @ParameterizedTest
    @MethodSource(RELEASES)
    void itsUsersAndDashboardsAreThere(Release release) throws IOException {
        release.unpackInto(folder);

        Run reader = release.run(folder, """
                login("reader", "password-of-reader")
                exec count(*) from desk.orca_table.totals
                exec count(*) from desk.orca_table.bands
                """);

        assertThat(reader.out()).isEqualTo("90\n");
        assertThat(reader.err()).contains("reader", "ORCA_TABLE_READ", "desk.orca_table.bands");
        try (EmbeddedCluster cluster = EmbeddedCluster.durable(
                EmbeddedCluster.claim(folder.resolve("state"), "test"), "", StorageLimits.defaults())) {
            String stored = new ClusterClient(cluster)
                    .dashboards()
                    .list("totals")
                    .get(0)
                    .getDefinition();
            ObjectMapper json = new ObjectMapper();
            assertThat(json.readTree(stored)).isEqualTo(json.readTree(release.text("dashboard.json")));
        }
    }

    @Test
    void theStateOfEveryEngineAndFunctionIsInSomeRelease() throws IOException {
        StringBuilder scripts = new StringBuilder();
        for (Release release : Release.all()) {
            // A script has no name for this kind of engine.
            scripts.append(release.text("graphs.dos").replace("sink(def", "functionSink(def"));
        }

        assertThat(Stream.concat(
                                EngineKind.ALL.stream().map(EngineKind::signature),
                                Functions.all().stream()
                                        .filter(function -> function.kind() != ColumnFunction.Kind.ELEMENTWISE)
                                        .map(ColumnFunction::signature))
                        .map(signature -> signature.name())
                        .filter(name -> !Pattern.compile("\\b" + name + "\\(")
                                .matcher(scripts)
                                .find()))
                .as("those whose state no directory in %s holds; CONTRIBUTING.md says how to add them", Release.ALL)
                .isEmpty();
    }
}
