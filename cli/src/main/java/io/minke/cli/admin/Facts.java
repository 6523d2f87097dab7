package io.minke.cli.admin;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** Named values in order: texts, numbers, other facts, or lists or optionals of those. They print as text or as JSON. */
final class Facts {
    private final Map<String, Object> values = new LinkedHashMap<>();

    /** Text that is JSON already. */
    record Json(String text) {}

    Facts with(String name, Object value) {
        values.put(name, value);
        return this;
    }

    /** One line for each value. */
    String toText() {
        return aligned(values.entrySet().stream()
                .map(fact -> List.of(fact.getKey(), cell(fact.getValue())))
                .toList());
    }

    /** One line for each item, under the names of its values. */
    static String toTable(List<Facts> items) {
        if (items.isEmpty()) {
            return "(none)";
        }
        List<List<String>> lines = new ArrayList<>();
        lines.add(List.copyOf(items.get(0).values.keySet()));
        items.forEach(
                item -> lines.add(item.values.values().stream().map(Facts::cell).toList()));
        return aligned(lines);
    }

    private static String aligned(List<List<String>> lines) {
        int[] widths = new int[lines.get(0).size()];
        Arrays.setAll(
                widths,
                column -> lines.stream()
                        .mapToInt(line -> line.get(column).length())
                        .max()
                        .orElse(0));
        StringJoiner text = new StringJoiner("\n");
        for (List<String> line : lines) {
            StringBuilder cells = new StringBuilder();
            for (int column = 0; column < widths.length; column++) {
                cells.append(line.get(column))
                        .append(" ".repeat(widths[column] - line.get(column).length() + 2));
            }
            text.add(cells.toString().stripTrailing());
        }
        return text.toString();
    }

    private static String cell(Object value) {
        if (value instanceof List<?> list) {
            return list.stream().map(Facts::cell).collect(Collectors.joining(", "));
        }
        if (value instanceof Optional<?> optional) {
            return optional.map(Facts::cell).orElse("");
        }
        if (value instanceof Facts facts) {
            return facts.values.values().stream().map(Facts::cell).collect(Collectors.joining(" "));
        }
        return oneLine(value.toString());
    }

    /** Control characters would break the layout, or give orders to the terminal. */
    static String oneLine(String text) {
        StringBuilder line = new StringBuilder();
        for (char character : text.replaceAll("\\s*[\\n\\r\\t]\\s*", " ").toCharArray()) {
            line.append(
                    Character.isISOControl(character)
                            ? "\\x%02x".formatted((int) character)
                            : String.valueOf(character));
        }
        return line.toString();
    }

    static String toJson(Object value) {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = new JsonFactory().createGenerator(text)) {
            write(value, json);
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return text.toString();
    }

    private static void write(Object value, JsonGenerator json) throws IOException {
        if (value instanceof Facts facts) {
            json.writeStartObject();
            for (Map.Entry<String, Object> fact : facts.values.entrySet()) {
                json.writeFieldName(fact.getKey());
                write(fact.getValue(), json);
            }
            json.writeEndObject();
        } else if (value instanceof List<?> list) {
            json.writeStartArray();
            for (Object element : list) {
                write(element, json);
            }
            json.writeEndArray();
        } else if (value instanceof Optional<?> optional) {
            if (optional.isPresent()) {
                write(optional.get(), json);
            } else {
                json.writeNull();
            }
        } else if (value instanceof Json raw) {
            json.writeRawValue(raw.text());
        } else if (value instanceof Number number) {
            json.writeNumber(number.longValue());
        } else {
            json.writeString(value.toString());
        }
    }
}
