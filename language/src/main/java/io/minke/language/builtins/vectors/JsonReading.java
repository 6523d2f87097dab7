package io.minke.language.builtins.vectors;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import io.minke.columnar.DataException;
import io.minke.columnar.DataType;
import io.minke.columnar.Nulls;
import io.minke.columnar.Scalar;
import io.minke.columnar.TextForms;
import io.minke.language.value.Arguments;
import io.minke.language.value.DictionaryValue;
import io.minke.language.value.ScalarValue;
import io.minke.language.value.TupleValue;
import io.minke.language.value.Value;
import io.minke.language.value.Values;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Reads the argument of {@code fromStdJson}. */
final class JsonReading {
    private static final JsonFactory JSON = JsonFactory.builder()
            .streamReadConstraints(
                    StreamReadConstraints.builder().maxNestingDepth(64).build())
            .build();

    private static final String DAY = "\\d{4}\\.\\d\\d\\.\\d\\d";
    private static final String CLOCK = "\\d\\d:\\d\\d:\\d\\d";
    /** The texts that are times: those that {@code toStdJson} writes. */
    private static final Map<DataType, Pattern> TIMES = Map.of(
            DataType.DATE, Pattern.compile(DAY),
            DataType.MONTH, Pattern.compile("\\d{4}\\.\\d\\dM"),
            DataType.MINUTE, Pattern.compile("\\d\\d:\\d\\dm"),
            DataType.SECOND, Pattern.compile(CLOCK),
            DataType.TIME, Pattern.compile(CLOCK + "\\.\\d{3}"),
            DataType.NANOTIME, Pattern.compile(CLOCK + "\\.\\d{9}"),
            DataType.DATEHOUR, Pattern.compile(DAY + "[ T]\\d\\d"),
            DataType.DATETIME, Pattern.compile(DAY + "[ T]" + CLOCK),
            DataType.TIMESTAMP, Pattern.compile(DAY + "[ T]" + CLOCK + "\\.\\d{3}"),
            DataType.NANOTIMESTAMP, Pattern.compile(DAY + "[ T]" + CLOCK + "\\.\\d{9}"));

    private JsonReading() {}

    static Value of(Arguments call) {
        return call.value("X") instanceof ScalarValue
                ? parse(call.text("X"))
                : list(call.texts("X").stream().map(JsonReading::parse).toList());
    }

    private static Value parse(String text) {
        try (JsonParser json = JSON.createParser(text)) {
            if (json.nextToken() == null) {
                return ScalarValue.NULL;
            }
            Value value = read(json);
            if (json.nextToken() != null) {
                throw new DataException("fromStdJson: more follows the end of the value");
            }
            return value;
        } catch (JsonProcessingException wrong) {
            throw new DataException("fromStdJson: this is not JSON: " + wrong.getOriginalMessage());
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }

    private static Value read(JsonParser json) throws IOException {
        JsonToken token = json.currentToken();
        if (token == JsonToken.START_ARRAY) {
            List<Value> elements = new ArrayList<>();
            while (json.nextToken() != JsonToken.END_ARRAY) {
                elements.add(read(json));
            }
            return list(elements);
        } else if (token == JsonToken.START_OBJECT) {
            DictionaryValue members = new DictionaryValue(DataType.STRING, null);
            while (json.nextToken() != JsonToken.END_OBJECT) {
                Scalar key = Scalar.of(json.currentName());
                json.nextToken();
                members.put(key, read(json));
            }
            return members;
        } else if (token.isNumeric()) {
            return Value.of(Nulls.unlessFinite(json.getDoubleValue()));
        } else if (token.isBoolean()) {
            return Value.of(json.getBooleanValue());
        }
        return token == JsonToken.VALUE_NULL ? ScalarValue.NULL : textOrTime(json.getText());
    }

    /** A vector only if nothing has to be converted, so that true beside a number stays true. */
    private static Value list(List<Value> elements) {
        long types = elements.stream()
                .map(element ->
                        element instanceof ScalarValue single ? single.scalar().type() : DataType.ANY)
                .filter(type -> type != DataType.VOID)
                .distinct()
                .count();
        return types == 1 ? Values.vectorOrTuple(elements) : new TupleValue(elements);
    }

    private static Value textOrTime(String text) {
        try {
            return TIMES.entrySet().stream()
                    .filter(time -> time.getValue().matcher(text).matches())
                    .map(time -> Value.of(TextForms.parse(time.getKey(), text.replace(' ', 'T'))))
                    .findAny()
                    .orElseGet(() -> Value.of(text));
        } catch (DataException noSuchTime) {
            return Value.of(text);
        }
    }
}
