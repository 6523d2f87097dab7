package io.minke.console.api;

import com.fasterxml.jackson.databind.JsonNode;
import io.minke.columnar.DataException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Checks a dashboard against the format in docs/dashboards.md. */
public final class DashboardFormat {
    public static final int MAX_ROWS = 5000;
    public static final int MAX_COLUMNS = 64;
    public static final int MAX_PAUSE_SECONDS = 3600;
    private static final int VERSION = 1;
    private static final int MAX_PANELS = 40;
    private static final int MAX_VARIABLES = 8;
    private static final int MAX_CHOICES = 5000;
    private static final List<String> KINDS = List.of("line", "bar", "candlestick", "table", "value");

    private DashboardFormat() {}

    static void check(String name, JsonNode json) {
        Fields dashboard = new Fields(json, "");
        int format = json.path("format").intValue();
        if (format > VERSION) {
            throw new DataException("the dashboard " + name + " has format " + format
                    + ", and this release reads format " + VERSION + "; use the release that wrote it");
        }
        dashboard.integer("format", 1, VERSION, 1);
        dashboard.allow("a dashboard", List.of("format", "title", "variables", "panels"));
        dashboard.text("title");
        Set<String> variables = new HashSet<>();
        for (Fields variable : dashboard.objects("variables", MAX_VARIABLES)) {
            checkVariable(variable);
            if (!variables.add(variable.text("name"))) {
                throw variable.wrong("name", "is that of an earlier variable");
            }
        }
        dashboard.objects("panels", MAX_PANELS).forEach(panel -> checkPanel(panel, variables));
    }

    private static void checkVariable(Fields variable) {
        variable.allow("a variable", List.of("name", "default", "values", "query"));
        if (!variable.text("name").matches("[A-Za-z]\\w{0,63}")) {
            throw variable.wrong("name", "must be a letter and then letters, digits or _, as scripts use it");
        }
        variable.text("default", "");
        variable.text("query", "");
        variable.texts("values", MAX_CHOICES);
        if (variable.has("values") && variable.has("query")) {
            throw variable.wrong("query", "cannot stand beside values; keep one");
        }
    }

    private static void checkPanel(Fields panel, Set<String> variables) {
        String kind = panel.text("kind");
        if (!KINDS.contains(kind)) {
            throw panel.wrong("kind", "must be one of " + String.join(", ", KINDS));
        }
        boolean queried = panel.has("query");
        List<String> names = new ArrayList<>(List.of("title", "kind", "width", "y"));
        names.addAll(queried ? List.of("query", "every", "node") : List.of("table", "where", "rows"));
        if (!kind.equals("table") && !kind.equals("value")) {
            names.add("x");
        }
        panel.allow("a " + kind + " panel " + (queried ? "with a query" : "with no query"), names);
        panel.text("title");
        panel.text("x", "");
        panel.text("node", "");
        panel.integer("width", 1, 12, 6);
        panel.integer("every", 1, MAX_PAUSE_SECONDS, 1);
        panel.integer("rows", 1, MAX_ROWS, 1);
        if (panel.text(queried ? "query" : "table", "").isBlank()) {
            throw panel.wrong(queried ? "query" : "table", "is empty; a panel needs a query or a table");
        }
        panel.textsByName("where").forEach((column, variable) -> {
            if (!variables.contains(variable)) {
                throw panel.wrong("where." + column, "names '" + variable + "', which is not one of the variables");
            }
        });
        int series = panel.texts("y", kind.equals("value") ? 1 : MAX_COLUMNS).size();
        if (kind.equals("candlestick") && series != 4) {
            throw panel.wrong("y", "must name four columns: the open, high, low and close");
        }
    }
}
