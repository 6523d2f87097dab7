package io.minke.benchmarks;

import com.google.gson.JsonObject;
import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.CDPSession;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import io.minke.benchmarks.peers.Trades;
import io.minke.columnar.Batch;
import io.minke.columnar.Column;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.stream.DoubleStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "console",
        description = "Times a graph with five dashboards open and with none, and weighs a tab that tails it.")
final class ConsoleCost implements Callable<Integer> {
    private static final int DASHBOARDS = 5;
    private static final int PANELS = 8;
    private static final int TAILED_ROWS_PER_SECOND = 100_000;
    private static final double MOST_COST = 0.1;
    private static final double MOST_GROWTH = 1.1;
    /** For a tab's own start to be over. */
    private static final int SETTLING_MILLIS = 5000;

    @Option(names = "--seconds", description = "Of each timed run.")
    int seconds = 10;

    @Option(names = "--runs", description = "Pairs of timed runs, after one to warm up.")
    int runs = 5;

    @Option(names = "--tail-seconds", description = "Between the two weighings of the tab.")
    int tailSeconds = 60;

    @Option(names = "--chromium", description = "The browser.")
    Path chromium = Path.of("/usr/bin/chromium");

    @Override
    public Integer call() throws IOException, InterruptedException {
        Batch trades = new Trades(1_000_000, 1).toBatch();
        try (ProcessCluster cluster = new ProcessCluster(1, 1, 1);
                Playwright playwright = Playwright.create(new Playwright.CreateOptions()
                        .setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1", "PLAYWRIGHT_NODEJS_PATH", "node")))) {
            Benchmarks.outputOf(List.of(
                    ProcessCluster.minke(),
                    "run",
                    "--server=" + cluster.server(),
                    "--set=parallelism=2",
                    "-e",
                    Benchmarks.scripts("catalog", "flow") + adapted("bars.dos")));
            cluster.client.dashboards().save("flow", adapted("capital-flow.json"), 0);
            Browser browser = playwright.chromium().launch(new BrowserType.LaunchOptions().setExecutablePath(chromium));
            EndlessFeed feed = new EndlessFeed(cluster.client, trades);
            feed.await(trades.rowCount());
            double cost = costOfDashboards(browser, cluster.console(), feed, trades.column(0));
            double growth = growthOfTail(browser, cluster.console(), feed);
            feed.endAndCheck();
            return cost < MOST_COST && growth < MOST_GROWTH ? 0 : 1;
        }
    }

    /** A file of the example, with this benchmark's names for its tables and columns. */
    private static String adapted(String file) throws IOException {
        return Files.readString(Benchmarks.file("examples/live/" + file))
                .replaceAll("example(?=\\.orca|\n)", "race")
                .replace(".trades", ".ticks")
                .replace(".flow", ".flows")
                .replace("Orders\"", "Count\"")
                .replaceAll("\"(Total|(Buy|Sell)(Small|Medium|Big))\"", "\"$1Amount\"")
                .replace("BidApplSeqNum", "BuyNum")
                .replace("OfferApplSeqNum", "SellNum");
    }

    private double costOfDashboards(Browser browser, String console, EndlessFeed feed, Column symbols)
            throws InterruptedException {
        double[] ratios = new double[runs];
        double before = rate(feed);
        for (int run = -1; run < runs; run++) {
            List<Page> tabs = new ArrayList<>();
            for (int tab = 0; tab < DASHBOARDS; tab++) {
                tabs.add(browser.newPage());
                tabs.get(tab).navigate(console + "dashboards/flow?stock=" + symbols.getText(100_000 * tab));
            }
            tabs.forEach(tab -> tab.waitForCondition(() -> tab.locator(".panel").count() == PANELS
                    && tab.getByText("Loading").count() == 0));
            Thread.sleep(SETTLING_MILLIS);
            List<String> shown =
                    tabs.stream().map(tab -> tab.locator(".panels").innerText()).toList();
            double open = rate(feed);
            for (Page tab : tabs) {
                String now = tab.locator(".panels").innerText();
                if (tab.locator(".problem").count() > 0 || shown.contains(now)) {
                    throw new IllegalStateException("a dashboard has failed or stood still: " + now);
                }
                tab.close();
            }
            Thread.sleep(SETTLING_MILLIS / 2);
            double after = rate(feed);
            System.out.printf(
                    "%.2f M rows/s with dashboards, between %.2f and %.2f without%n",
                    open / 1e6, before / 1e6, after / 1e6);
            ratios[Math.max(0, run)] = 2 * open / (before + after);
            before = after;
        }
        double cost = 1 - Benchmarks.median(ratios);
        System.out.printf(
                "%d dashboards cost %.1f%% of the throughput (under %.0f%%)%n",
                DASHBOARDS, 100 * cost, 100 * MOST_COST);
        return cost;
    }

    private double rate(EndlessFeed feed) throws InterruptedException {
        long rows = feed.sent();
        long started = System.nanoTime();
        TimeUnit.SECONDS.sleep(seconds);
        return 1e9 * (feed.sent() - rows) / (System.nanoTime() - started);
    }

    private double growthOfTail(Browser browser, String console, EndlessFeed feed) throws InterruptedException {
        feed.steady(TAILED_ROWS_PER_SECOND);
        Page tab = browser.newPage();
        tab.navigate(console + "tables/" + EndlessFeed.INPUT);
        CDPSession tools = tab.context().newCDPSession(tab);
        TimeUnit.SECONDS.sleep(tailSeconds / 2);
        // First, because Playwright puts a megabyte of its own script into the tab to read it.
        String shown = tab.locator(".tail tbody").innerText();
        double early = heapBytes(tools);
        TimeUnit.SECONDS.sleep(tailSeconds);
        double late = heapBytes(tools);
        if (shown.equals(tab.locator(".tail tbody").innerText())) {
            throw new IllegalStateException("the tail has stood still");
        }
        System.out.printf(
                "A tail of %,d rows/s: the tab's heap goes from %.2f to %.2f MB in %d s: %.2f x (under %.1f)%n",
                TAILED_ROWS_PER_SECOND, early / 1e6, late / 1e6, tailSeconds, late / early, MOST_GROWTH);
        return late / early;
    }

    /** JavaScript's objects and the page's elements. A redraw may come between a collection and its reading. */
    private static double heapBytes(CDPSession tools) {
        return Benchmarks.median(
                DoubleStream.generate(() -> weigh(tools)).limit(5).toArray());
    }

    private static double weigh(CDPSession tools) {
        tools.send("HeapProfiler.collectGarbage");
        JsonObject usage = tools.send("Runtime.getHeapUsage");
        return usage.get("usedSize").getAsDouble()
                + usage.get("embedderHeapUsedSize").getAsDouble();
    }
}
