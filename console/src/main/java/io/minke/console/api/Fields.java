package io.minke.console.api;

import com.fasterxml.jackson.databind.JsonNode;
import io.minke.columnar.DataException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The fields of one JSON object that a user sent. A refusal names the field by its whole path. */
public final class Fields {
    private final JsonNode object;
    private final String path;

    public Fields(JsonNode object, String path) {
        this.object = object;
        this.path = path;
        if (!object.isObject()) {
            throw new DataException((path.isEmpty() ? "the whole text" : path) + " must be an object, in braces");
        }
    }

    public boolean has(String name) {
        return object.has(name);
    }

    /** Refuses any other field. {@code owner} says what the object is, as in "a panel". */
    public void allow(String owner, List<String> names) {
        object.fieldNames().forEachRemaining(name -> {
            if (!names.contains(name)) {
                throw wrong(name, "is not a field of " + owner + ", which has " + String.join(", ", names));
            }
        });
    }

    public String text(String name) {
        if (!object.path(name).isTextual()) {
            throw wrong(name, has(name) ? "must be a text, in quotes" : "is missing");
        }
        return object.path(name).asText();
    }

    public String text(String name, String absent) {
        return has(name) ? text(name) : absent;
    }

    public int integer(String name, int least, int most) {
        JsonNode value = object.path(name);
        if (!value.canConvertToExactIntegral()
                || !value.canConvertToInt()
                || value.intValue() < least
                || value.intValue() > most) {
            throw wrong(name, "must be " + (least == most ? least : "a whole number from " + least + " to " + most));
        }
        return value.intValue();
    }

    public int integer(String name, int least, int most, int absent) {
        return has(name) ? integer(name, least, most) : absent;
    }

    /** None if it is absent, as for the other lists. */
    public List<String> texts(String name, int most) {
        List<String> texts = new ArrayList<>();
        for (JsonNode element : list(name, most)) {
            if (!element.isTextual()) {
                throw wrong(name + "[" + texts.size() + "]", "must be a text, in quotes");
            }
            texts.add(element.asText());
        }
        return texts;
    }

    public List<Fields> objects(String name, int most) {
        List<Fields> objects = new ArrayList<>();
        list(name, most)
                .forEach(element -> objects.add(new Fields(element, pathOf(name) + "[" + objects.size() + "]")));
        return objects;
    }

    public Map<String, String> textsByName(String name) {
        Map<String, String> texts = new LinkedHashMap<>();
        if (has(name)) {
            Fields inner = new Fields(object.path(name), pathOf(name));
            inner.object.fieldNames().forEachRemaining(key -> texts.put(key, inner.text(key)));
        }
        return texts;
    }

    private JsonNode list(String name, int most) {
        JsonNode list = object.path(name);
        if (has(name) && (!list.isArray() || list.size() > most)) {
            throw wrong(name, "must be a list of at most " + most + ", in square brackets");
        }
        return list;
    }

    public DataException wrong(String name, String problem) {
        return new DataException(pathOf(name) + " " + problem);
    }

    private String pathOf(String name) {
        return path.isEmpty() ? name : path + "." + name;
    }
}
