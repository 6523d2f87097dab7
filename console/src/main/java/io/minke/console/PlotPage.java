package io.minke.console;

import java.io.IOException;

/** A chart as one HTML file that needs no server and no network. */
public final class PlotPage {
    private PlotPage() {}

    /** {@code chart} is the JSON that {@code plot} makes. */
    public static String of(String chart) throws IOException {
        // In JSON this sign can stand only in a string, where the escape means the same and can end no element.
        String data = chart.replace("<", "\\u003c");
        return Pages.text("io/minke/console/plot.html")
                .formatted(data, Pages.text(Pages.ECHARTS), Pages.text(Pages.FILES + "charts/options.js"));
    }
}
