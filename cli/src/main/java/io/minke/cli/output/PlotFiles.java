package io.minke.cli.output;

import io.minke.cli.CommandException;
import io.minke.console.PlotPage;
import io.minke.session.charts.Chart;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Writes charts as plot-1.html, plot-2.html and so on, and never over a file that exists. */
final class PlotFiles {
    private PlotFiles() {}

    static Path write(Chart chart, Path directory) {
        try {
            String page = PlotPage.of(chart.json());
            for (int number = 1; ; number++) {
                try {
                    return Files.writeString(
                                    directory.resolve("plot-" + number + ".html"), page, StandardOpenOption.CREATE_NEW)
                            .toAbsolutePath();
                } catch (FileAlreadyExistsException taken) {
                    // The next number may be free.
                }
            }
        } catch (IOException failure) {
            throw new CommandException("cannot write a plot into " + directory.toAbsolutePath() + ": " + failure);
        }
    }
}
