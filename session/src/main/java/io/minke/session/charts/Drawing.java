package io.minke.session.charts;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import io.minke.columnar.Column;
import io.minke.columnar.DataType;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checked contents of a chart. {@code titles} are those of the chart and then of its axes. */
record Drawing(
        String kind,
        List<String> titles,
        @Nullable Column labels,
        List<Series> series,
        boolean stacked,
        boolean ownAxes) {
    record Series(String name, Column values) {}

    Chart toChart() {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = new JsonFactory().createGenerator(text)) {
            json.writeStartObject();
            json.writeStringField("kind", kind);
            json.writeBooleanField("stacked", stacked);
            json.writeBooleanField("ownAxes", ownAxes);
            json.writeFieldName("titles");
            json.writeArray(titles.toArray(String[]::new), 0, titles.size());
            if (labels != null) {
                json.writeFieldName("labels");
                write(labels, json);
            }
            json.writeArrayFieldStart("series");
            for (Series one : series) {
                json.writeStartObject();
                json.writeStringField("name", one.name);
                json.writeFieldName("values");
                write(one.values, json);
                json.writeEndObject();
            }
            json.writeEndArray();
            json.writeEndObject();
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return new Chart(text.toString());
    }

    private static void write(Column column, JsonGenerator json) throws IOException {
        json.writeStartArray();
        for (int row = 0; row < column.size(); row++) {
            if (!column.type().isNumeric()) {
                json.writeString(column.getText(row));
            } else if (column.isNull(row) || !Double.isFinite(column.getDouble(row))) {
                json.writeNull();
            } else if (column.type() == DataType.FLOAT) {
                json.writeNumber((float) column.getDouble(row));
            } else {
                json.writeNumber(column.getDouble(row));
            }
        }
        json.writeEndArray();
    }
}
