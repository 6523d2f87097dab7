package io.minke.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlotTest {
    @TempDir
    Path directory;

    private static String dataIn(String printed) throws IOException {
        String page = Files.readString(Path.of(printed.strip()));
        int start = page.indexOf("{\"kind\"");
        return page.substring(start, page.indexOf("</script>", start)).replace('"', '\'');
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            x = 1.5 NULL 3; plot(x)                               | 'series':[{'name':'x','values':[1.5,null,3.0]}]
            plot(1 2 as sales, `a`b, `t`u, PIE)                   | 'kind':'pie','stacked':false,'ownAxes':false,'titles':['t','u'],'labels':['a','b']
            plot([1 2 as a, 3 4], 2024.01.01 + 0 1)               | ['2024.01.01','2024.01.02'],'series':[{'name':'a','values':[1.0,2.0]},{'name':'col1'
            t = table(1 2 as p, 3 4 as q); plot(t.q, t.p)         | 'labels':[1.0,2.0],'series':[{'name':'q'
            plot(table(1 2 as p, 3 4 as q), , , BAR, true)        | 'kind':'bar','stacked':true
            plot(matrix(1 2, 3 4).rename!(`r`s, `a`b))            | 'labels':['r','s'],'series':[{'name':'a','values':[1.0,2.0]},{'name':'b'
            multiYAxes = 1; plot(1 2, extras={multiYAxes: true})  | 'ownAxes':true
            plotHist(0 1 1 NULL 2 4 9, 2, 0:4)                    | 'labels':[0.0,2.0],'series':[{'name':'count','values':[3.0,2.0]}]
            """)
    void aChartBecomesAFileWhosePathIsPrinted(String script, String data) throws IOException {
        Outcome outcome = Outcome.of(directory, "run", "-e", script);
        assertThat(outcome).isEqualTo(Outcome.printed(directory.resolve("plot-1.html") + "\n"));
        assertThat(dataIn(outcome.out())).contains(data);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            plot(`a`b)                             | is STRING and not a number
            plot(1)                                | data
            plot([1 2, 1 2 3])                     | vectors of one length
            plot(1 2, 1 2 3)                       | one for each point
            plot(1 2, chartType=99)                | LINE, AREA
            plot(1 2, chartType=SURFACE)           | a matrix for SURFACE
            plot([1 2, 3 4], chartType=PIE)        | one series
            plot(1 2, , , PIE, true)               | stacking
            plot(1 2, extras={colour: true})       | multiYAxes
            plot(til(1000001))                     | at most 1000000 points
            plotHist(1 2, range=2:1)               | two rising numbers
            """)
    void whatCannotBeDrawnIsRefused(String script, String message) {
        assertThat(Outcome.of(directory, "run", "-e", script).err()).contains(message);
        assertThat(directory).isEmptyDirectory();
    }

    @Test
    void noFileIsOverwritten() throws IOException {
        Path mine = Files.writeString(directory.resolve("plot-1.html"), "mine");
        assertThat(Outcome.of(directory, "run", "-e", "plot(1 2)").out()).endsWith("plot-2.html\n");
        assertThat(mine).hasContent("mine");
    }
}
