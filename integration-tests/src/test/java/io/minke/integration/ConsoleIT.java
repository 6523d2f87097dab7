package io.minke.integration;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The console in a browser. */
@Timeout(240)
class ConsoleIT {
    private static final String MARKUP = "<img src=x onerror=alert(1)>";

    @TempDir
    Path directory;

    private static void press(Page page, String button) {
        page.getByRole(
                        AriaRole.BUTTON,
                        new Page.GetByRoleOptions().setName(button).setExact(true))
                .last()
                .click();
    }

    private static void run(Page editor, String script, String outcome) {
        editor.getByLabel("Script").fill(script);
        editor.getByLabel("Script").press("Control+Enter");
        assertThat(editor.locator("[role=status] .badge")).hasText(outcome);
    }

    private static Locator fact(Page page, String name) {
        return page.locator(".facts dt:text-is('" + name + "') + dd");
    }

    private static Locator panel(Page page, String title) {
        return page.locator(".panel[aria-label='" + title + "'] .body");
    }

    private static void append(LocalCluster cluster, String symbols, String quantities) {
        cluster.script("n = appendOrcaStreamTable('desk.orca_table.fills', table(" + symbols + " as sym, " + quantities
                        + " as qty))")
                .cleanLines();
    }

    private static void addPanel(Page dashboard, String title, Map<String, String> fields) {
        press(dashboard, "Add a panel");
        dashboard.getByLabel("Title").fill(title);
        dashboard.getByLabel("Kind").selectOption("value");
        dashboard.getByLabel("Bound to").selectOption(fields.containsKey("query") ? "a query" : "a stream table");
        fields.forEach(
                (name, text) -> dashboard.locator("dialog [name=" + name + "]").fill(text));
        press(dashboard, "Save");
        assertThat(dashboard.locator("dialog")).hasCount(0);
    }

    @Test
    void aGraphFromTheEditorIsWatchedThroughTheLossOfANode() throws IOException {
        try (LocalCluster cluster = new LocalCluster(directory.resolve("cluster"));
                Tabs tabs = new Tabs()) {
            cluster.start("--datanodes=3", "--computenodes=1");
            String console = "http://127.0.0.1:" + cluster.field("httpPort").get("controller1") + "/#/";
            Page graph = tabs.open(console);
            assertThat(graph.locator("main")).containsText("No graphs yet");
            Page editor = tabs.open(console + "editor");
            run(editor, """
                    createCatalog(`desk); use catalog desk
                    g = createStreamGraph(`totals)
                    g.source("fills", `sym`qty, [SYMBOL, INT]).parallelize(`sym, 2)
                        .reactiveStateEngine(metrics=<cumsum(qty) as total>, keyColumn=`sym).sync().sink("sums")
                    g.submit()""", "done");
            graph.getByText("desk.orca_graph.totals").press("Enter");
            assertThat(graph.locator(".task")).hasCount(4);
            assertThat(graph.locator(".task[data-node=computenode1]")).hasCount(2);
            assertThat(graph.locator(".tasks path")).hasCount(4);
            assertThat(fact(graph, "Rows since deployed")).hasText("0");
            append(cluster, "`a`b`a", "1 20 300");
            assertThat(fact(graph, "Rows since deployed")).hasText("3");

            Page dashboard = tabs.open(console + "dashboards");
            press(dashboard, "New dashboard");
            dashboard.getByLabel("Name").fill("desk");
            press(dashboard, "Create");
            press(dashboard, "Edit");
            press(dashboard, "Add a variable");
            dashboard.getByLabel("Name").fill("symbol");
            dashboard.getByLabel("Choices").fill("a, b");
            press(dashboard, "Save");
            addPanel(
                    dashboard,
                    "pushed",
                    Map.of("table", "desk.orca_table.sums", "where", "sym = symbol", "y", "total"));
            addPanel(
                    dashboard,
                    "queried",
                    Map.of("query", "exec sum(qty) from desk.orca_table.fills where sym == symbol"));
            assertThat(panel(dashboard, "pushed")).hasText("301");
            dashboard.getByLabel("symbol").selectOption("b");
            assertThat(panel(dashboard, "pushed")).hasText("20");
            append(cluster, "[`b]", "[4000]");
            assertThat(panel(dashboard, "pushed")).hasText("4,020");
            assertThat(panel(dashboard, "queried")).hasText("4,020");
            assertThat(panel(tabs.open(dashboard.url()), "pushed")).hasText("4,020");

            Page nodes = tabs.open(console + "cluster");
            String lost = graph.locator(".task").first().getAttribute("data-node");
            Locator row = nodes.locator("section:has(h2:text('Nodes')) tr:has-text('" + lost + "') .badge");
            assertThat(row).hasText("up");
            cluster.kill(List.of(lost));
            assertThat(row).hasText("away");
            assertThat(graph.locator("section:has(h2:text('Restarts')) [data-status=error]")
                            .first())
                    .isVisible();
            assertThat(graph.locator("h1 .badge")).hasText("running");
            assertThat(graph.locator(".task[data-node=" + lost + "]")).hasCount(0);
            append(cluster, "[`b]", "[50000]");
            assertThat(panel(dashboard, "pushed")).hasText("54,020");
            assertThat(panel(dashboard, "queried")).hasText("54,020");
            Locator lag = nodes.locator("tr:has-text('0: tables'):has-text('" + lost + "') td.number");
            assertThat(lag).not().hasText("0");
            cluster.start();
            assertThat(row).hasText("up");
            assertThat(lag).hasText("0");
            Assertions.assertThat(tabs.errors).isEmpty();

            // The browser itself logs each connection that fails, so errors are expected from here on.
            cluster.kill(List.of("controller1"));
            assertThat(dashboard.locator("#offline")).isVisible();
            assertThat(editor.locator("#offline")).isVisible();
            cluster.start();
            append(cluster, "[`b]", "[600000]");
            assertThat(panel(dashboard, "pushed")).hasText("654,020");
            assertThat(dashboard.locator("#offline")).isHidden();
            assertThat(editor.locator("#offline")).isHidden();
        }
    }

    @Test
    void theDemoHasALiveDashboardAndItsEditorShowsResultsAsText() throws IOException {
        try (MinkeProcess demo = MinkeProcess.start(directory, "demo");
                Tabs tabs = new Tabs()) {
            demo.await("/#/dashboards/capitalFlow");
            String console = "http://" + demo.httpAddress() + "/#/";
            Page page = tabs.open(console + "dashboards/capitalFlow");
            assertThat(page.locator(".panel canvas")).hasCount(3);
            assertThat(panel(page, "Money traded")).hasText(Pattern.compile("^[\\d,.]+$"));
            assertThat(panel(page, "Money traded"))
                    .not()
                    .hasText(panel(page, "Money traded").innerText());
            assertThat(page.locator(".problem")).hasCount(0);
            Path exported = page.waitForDownload(() -> press(page, "Export")).path();
            Assertions.assertThat(ConsoleClient.parse(Files.readString(exported)))
                    .isEqualTo(
                            ConsoleClient.parse(Files.readString(Run.ROOT.resolve("examples/live/capital-flow.json"))));
            page.navigate(console + "dashboards");
            press(page, "Import");
            page.getByLabel("Name").fill("copy");
            page.getByLabel("File").setInputFiles(exported);
            press(page, "Import");
            assertThat(page.locator(".panel")).hasCount(8);

            page.navigate(console + "classic");
            assertThat(page.locator("section:has(h2:text('Jobs'))")).containsText("generated trades");
            page.navigate(console + "editor");
            checkEditor(page);
            Assertions.assertThat(tabs.errors).isEmpty();
            Assertions.assertThat(demo.terminate().status()).isZero();
        }
    }

    private static void checkEditor(Page page) throws IOException {
        Locator output = page.locator(".output");
        run(page, "table(take(['=1+1', 'a,\"b\"', '" + MARKUP + "'], 120) as text, -til(120) as n)", "done");
        assertThat(output.locator("tbody td").nth(4)).hasText(MARKUP);
        press(page, "Last");
        assertThat(output).containsText("rows 101 to 120 of 120");
        Assertions.assertThat(Files.readAllLines(
                        page.waitForDownload(() -> press(page, "Download CSV")).path()))
                .hasSize(121)
                .startsWith("text,n", "'=1+1,0", "\"a,\"\"b\"\"\",-1");
        run(page, "d = {a: 1 2, b: (`x, 3:4)}\nd\n1..4$2:2", "done");
        assertThat(output.locator("td")).hasText(new String[] {"a", "[1, 2]", "b", "[x, 3:4]", "1", "3", "2", "4"});

        run(page, "throw '" + MARKUP + "'\n\n1 + missing", "failed");
        assertThat(output.locator(".problem")).containsText(MARKUP);
        page.getByLabel("Script").press("Control+End");
        page.getByLabel("Script").press("Shift+Home");
        press(page, "Run");
        assertThat(output.locator(".problem")).containsText("editor:3:5");
        assertThat(page.locator(".code mark")).hasText("missing");

        run(page, "do { } while (true)", "running");
        press(page, "Cancel");
        assertThat(page.locator("[role=status] .badge")).hasText("cancelled");
        run(
                page,
                "x = 3 1 2; y = matrix(x, x * 2)\n"
                        + Stream.of("LINE", "AREA", "COLUMN", "BAR", "PIE", "SCATTER")
                                .map(kind -> "plot(x, `a`b`c, chartType=" + kind + ")\n")
                                .collect(Collectors.joining())
                        + "plot(y, chartType=SURFACE)\nplot(y, extras={multiYAxes: true})\nplotHist(x)",
                "done");
        assertThat(output.locator(".chart:has(canvas)")).hasCount(9);
    }

    @Test
    void aPlotsFileDrawsByItself() {
        String title = "</script>" + MARKUP + " 100%";
        List<String> printed = Run.of(directory, "run", "-e", "plot(1 3 2, title='" + title + "')")
                .cleanLines();
        try (Tabs tabs = new Tabs()) {
            Page page = tabs.open(Path.of(printed.get(0)).toUri().toString());
            assertThat(page).hasTitle(title);
            assertThat(page.locator("canvas")).isVisible();
            Assertions.assertThat(tabs.errors).isEmpty();
        }
    }
}
