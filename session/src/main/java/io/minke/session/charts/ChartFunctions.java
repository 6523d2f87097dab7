package io.minke.session.charts;

import io.minke.columnar.Column;
import io.minke.columnar.DataException;
import io.minke.columnar.DataType;
import io.minke.columnar.Scalar;
import io.minke.language.builtins.Builtins;
import io.minke.language.value.Arguments;
import io.minke.language.value.Builtin;
import io.minke.language.value.DictionaryValue;
import io.minke.language.value.MatrixValue;
import io.minke.language.value.ScalarValue;
import io.minke.language.value.TableValue;
import io.minke.language.value.TupleValue;
import io.minke.language.value.Value;
import io.minke.language.value.VectorValue;
import io.minke.session.charts.Drawing.Series;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** {@code plot} and {@code plotHist}. */
public final class ChartFunctions {
    private static final int MAX_POINTS = 1_000_000;
    private static final int MAX_BINS = 10_000;

    private ChartFunctions() {}

    public static List<Builtin> builtins() {
        return List.of(
                Builtin.of(
                        "plot(data, [labels], [title], [chartType], [stacking=false], [extras])",
                        "A chart of a vector, tuple, matrix or table: LINE, AREA, COLUMN, BAR, PIE, SCATTER or SURFACE.",
                        ChartFunctions::plot),
                Builtin.of(
                        "plotHist(data, [binNum], [range], [title])",
                        "A chart of how many values fall in each of some equal bins.",
                        ChartFunctions::histogram));
    }

    private static Chart plot(Arguments call) {
        int number = call.has("chartType") ? call.integer("chartType") : Builtins.CHART_TYPES.indexOf("LINE");
        String kind = number >= 0 && number < Builtins.CHART_TYPES.size() ? Builtins.CHART_TYPES.get(number) : "";
        if (!Set.of("LINE", "AREA", "COLUMN", "BAR", "PIE", "SCATTER", "SURFACE")
                .contains(kind)) {
            throw call.wrong("chartType", "LINE, AREA, COLUMN, BAR, PIE, SCATTER or SURFACE");
        }
        Value data = call.value("data");
        List<Series> series = seriesOf(call);
        if (kind.equals("SURFACE") && (!(data instanceof MatrixValue) || call.has("labels"))) {
            throw call.wrong("data", "a matrix for SURFACE, which takes its labels from that matrix alone");
        } else if (kind.equals("PIE") && series.size() > 1) {
            throw call.wrong("data", "one series for PIE");
        } else if (call.bool("stacking") && Set.of("PIE", "SCATTER", "SURFACE").contains(kind)) {
            throw call.wrong("stacking", "false for " + kind);
        }
        Column labels = call.has("labels")
                ? call.vector("labels")
                : data instanceof MatrixValue matrix ? matrix.rowLabels().orElse(null) : null;
        int points = series.get(0).values().size();
        if (labels != null && labels.size() != points) {
            throw call.wrong("labels", "a vector of " + points + " elements, one for each point");
        }
        return new Drawing(
                        kind.toLowerCase(Locale.ROOT),
                        titles(call),
                        labels,
                        series,
                        call.bool("stacking"),
                        hasOwnAxes(call, kind))
                .toChart();
    }

    private static List<Series> seriesOf(Arguments call) {
        Value data = call.value("data");
        List<String> names = call.namesIn("data");
        List<Column> columns;
        if (data instanceof TableValue table) {
            names = table.schema().names();
            columns = names.stream().map(table::column).toList();
        } else if (data instanceof MatrixValue matrix) {
            names = matrix.columnLabels()
                    .map(labels -> IntStream.range(0, labels.size())
                            .mapToObj(labels::getText)
                            .toList())
                    .orElse(List.of());
            columns = matrix.columns();
        } else {
            columns = (data instanceof TupleValue tuple ? tuple.elements() : List.of(data))
                    .stream()
                            .map(element -> {
                                if (element instanceof VectorValue vector) {
                                    return vector.column();
                                }
                                throw call.wrong("data", "a vector, a tuple of vectors, a matrix or a table");
                            })
                            .toList();
        }
        List<Series> series = new ArrayList<>();
        for (Column column : columns) {
            String name = names.size() == columns.size() ? names.get(series.size()) : "";
            name = name.isEmpty() ? "col" + series.size() : name;
            if (!column.type().isNumeric()) {
                throw new DataException("plot: the series '" + name + "' is " + column.type()
                        + " and not a number; give it as labels, or leave it out");
            } else if (column.size() != columns.get(0).size()) {
                throw call.wrong("data", "vectors of one length");
            }
            series.add(new Series(name, column));
        }
        if (series.isEmpty() || (long) series.size() * columns.get(0).size() > MAX_POINTS) {
            throw call.wrong("data", "one or more series with at most " + MAX_POINTS + " points in all");
        }
        return series;
    }

    private static List<String> titles(Arguments call) {
        List<String> titles = call.has("title") ? call.texts("title") : List.of();
        if (titles.size() > 4) {
            throw call.wrong("title", "at most four texts: those of the chart and of its x, y and z axes");
        }
        return titles;
    }

    private static boolean hasOwnAxes(Arguments call, String kind) {
        if (!call.has("extras")) {
            return false;
        }
        boolean own = false;
        for (Map.Entry<Scalar, Value> extra : call.as("extras", DictionaryValue.class, "a dictionary")
                .entries()
                .entrySet()) {
            if (!extra.getKey().asText().equals("multiYAxes")
                    || !(extra.getValue() instanceof ScalarValue flag
                            && flag.scalar().type() == DataType.BOOL)) {
                throw call.wrong("extras", "{multiYAxes: true} or {multiYAxes: false}");
            }
            own = flag.scalar().asLong() == 1;
        }
        if (own && (!kind.equals("LINE") || call.bool("stacking"))) {
            throw new DataException("plot: multiYAxes is for a LINE chart that is not stacked");
        }
        return own;
    }

    private static Chart histogram(Arguments call) {
        Column data = call.vector("data");
        if (!data.type().isNumeric()) {
            throw call.wrong("data", "a vector of numbers");
        }
        double[] values = IntStream.range(0, data.size())
                .filter(row -> !data.isNull(row))
                .mapToDouble(data::getDouble)
                .filter(Double::isFinite)
                .toArray();
        double low = Arrays.stream(values).min().orElse(0);
        double high = Arrays.stream(values).max().orElse(1);
        if (call.has("range")) {
            Column range = call.pair("range").column();
            if (!range.type().isNumeric() || range.isNull(0) || !(range.getDouble(0) < range.getDouble(1))) {
                throw call.wrong("range", "two rising numbers, such as -2:2");
            }
            low = range.getDouble(0);
            high = range.getDouble(1);
        }
        int bins = call.has("binNum")
                ? call.integer("binNum", 1, MAX_BINS)
                : Math.max(1, Math.min(100, (int) Math.sqrt(values.length)));
        double width = high > low ? (high - low) / bins : 1;
        long[] counts = new long[bins];
        for (double value : values) {
            if (value >= low && value <= high) {
                counts[Math.min(bins - 1, (int) ((value - low) / width))]++;
            }
        }
        double[] starts = new double[bins];
        for (int bin = 0; bin < bins; bin++) {
            starts[bin] = low + bin * width;
        }
        return new Drawing(
                        "histogram",
                        titles(call),
                        Column.ofDoubles(starts),
                        List.of(new Series("count", Column.ofLongs(DataType.LONG, counts))),
                        false,
                        false)
                .toChart();
    }
}
