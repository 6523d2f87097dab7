package io.minke.session.charts;

import io.minke.language.value.Builtin;
import io.minke.language.value.HostObject;
import java.util.List;

/** What {@code plot} returns. docs/http-api.md describes its JSON. */
public record Chart(String json) implements HostObject {
    @Override
    public String typeName() {
        return "CHART";
    }

    @Override
    public List<Builtin> methods() {
        return List.of();
    }

    @Override
    public String display() {
        return "a chart, which is drawn if it is the value of a top-level statement";
    }
}
