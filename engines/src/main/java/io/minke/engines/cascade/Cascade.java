package io.minke.engines.cascade;

import io.minke.columnar.DataType;
import io.minke.columnar.Field;
import io.minke.columnar.Schema;
import io.minke.engines.EngineKind;
import io.minke.engines.parts.KeyColumns;
import io.minke.engines.parts.Metric;
import io.minke.engines.parts.RowTimes;
import io.minke.functions.Signature;
import io.minke.language.source.ScriptException;
import io.minke.language.source.Span;
import io.minke.language.syntax.Expression;
import io.minke.language.value.Arguments;
import io.minke.language.value.TupleValue;
import io.minke.language.value.Value;
import io.minke.language.value.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plans the engines of one call of {@code streamEngineParser}: their metrics, their settings and the columns between them. */
public final class Cascade {
    public static final Signature SIGNATURE = Signature.of(
            "streamEngineParser(name, metrics, dummyTable, outputTable, keyColumn, [timeColumn], [useSystemTime=false], [snapshotDir], [snapshotIntervalInMsgCount], [raftGroup], [filter], [keepOrder], [keyPurgeFilter], [keyPurgeFreqInSecond], [triggeringPattern='perBatch'], [triggeringInterval=1000], [lastBatchOnly=false], [contextByColumn], [updateTime], [useWindowStartTime=false], [roundTime=true], [forceTriggerTime], [sessionBegin], [sessionEnd], [mergeSessionEnd=false], [closed='left'], [fill='none'], [garbageSize], [forceTriggerSessionEndTime], [keyPurgeFreqInSec=-1])",
            "Splits nested metrics into a cascade of state, cross-sectional and time-series engines, and returns the first.");

    private static final List<String> OF_SECTIONS =
            List.of("triggeringPattern", "triggeringInterval", "lastBatchOnly", "roundTime");
    private static final List<String> OF_WINDOWS = List.of(
            "updateTime",
            "useWindowStartTime",
            "roundTime",
            "forceTriggerTime",
            "closed",
            "fill",
            "garbageSize",
            "keyPurgeFreqInSec");
    private static final List<String> OF_SESSIONS =
            List.of("sessionBegin", "sessionEnd", "mergeSessionEnd", "forceTriggerSessionEndTime");
    private static final String CLOCK_COLUMN = "datatime";

    private final Arguments call;
    private final Terms terms = new Terms();
    private final List<String> keys;
    private final List<Layer> layers = new ArrayList<>();

    /** These three describe the input of the engine that is being planned. */
    private Schema input;

    private List<String> times;
    private Map<Term, String> columns = Map.of();

    private Cascade(Arguments call) {
        this.call = call;
        input = call.table("dummyTable").schema();
        keys = namesIn("keyColumn");
        times = namesIn("timeColumn");
        if (keys.isEmpty()) {
            throw call.wrong("keyColumn", "the name of a column, or several");
        }
    }

    private List<String> namesIn(String parameter) {
        return Arrays.stream(KeyColumns.named(call, parameter, input))
                .mapToObj(input::name)
                .toList();
    }

    /** The engines, from the first on. */
    public static List<Layer> plan(Arguments call) {
        return new Cascade(call).plan();
    }

    private List<Layer> plan() {
        Tracer tracer = new Tracer(terms, input, call.context());
        List<Term> metrics = Metric.listed(call, call.value("metrics")).stream()
                .flatMap(metric -> tracer.columnsOf(metric).stream())
                .toList();
        if (metrics.isEmpty()) {
            throw call.wrong("metrics", "at least one metric");
        }
        Span span = metrics.get(0).span;
        Set<String> everywhere = new HashSet<>(keys);
        if (times.size() == 1) {
            everywhere.add(times.get(0));
        }
        int named = call.has("contextByColumn") ? input.find(call.text("contextByColumn")) : -1;
        Term context = named < 0 ? null : terms.column(span, input.name(named));
        List<Layering.Cut> cuts = new Layering(metrics, everywhere, context).cuts();
        if (cuts.size() > 1 || cuts.get(0).stage() != Stage.STATE || !times.isEmpty()) {
            // Checks that there is one source of time.
            new RowTimes(call, input, call.bool("useSystemTime"));
        }
        if (call.has("keepOrder")
                && !call.bool("keepOrder")
                && call.text("triggeringPattern").equals("keyCount")) {
            throw call.wrong("keepOrder", "true with triggeringPattern='keyCount'");
        }
        for (Layering.Cut cut : cuts) {
            add(cut, layers.size() == cuts.size() - 1, context);
        }
        new StateConditions(call, layers).place();
        return layers;
    }

    private void add(Layering.Cut cut, boolean last, @Nullable Term context) {
        Span span = cut.results().get(0).span;
        Stage stage = cut.stage();
        Map<String, Value> arguments = new LinkedHashMap<>();
        if (stage != Stage.ELEMENTWISE) {
            arguments.put("keyColumn", call.value("keyColumn"));
        }
        List<Expression> metrics = new ArrayList<>();
        if (stage == Stage.ELEMENTWISE || (stage == Stage.STATE && !last && !times.isEmpty())) {
            metrics.add(time(span));
        }
        if (stage == Stage.ELEMENTWISE || (stage == Stage.SECTION && !last)) {
            keys.forEach(key -> metrics.add(new Expression.Name(span, key)));
        }
        cut.results().forEach(result -> metrics.add(result.written(columns)));
        arguments.put("metrics", listed(metrics, !last || call.has("raftGroup")));
        EngineKind kind = switch (stage) {
            case ELEMENTWISE, STATE -> EngineKind.REACTIVE_STATE;
            case SECTION -> section(arguments, context);
            case WINDOW -> window(arguments, cut.results());
        };
        if (last) {
            layers.add(new Layer(stage, kind, input, arguments, null, List.of()));
        } else {
            handOn(cut, kind, arguments);
        }
    }

    private Expression time(Span span) {
        List<Expression> parts = (times.isEmpty() ? List.of(CLOCK_COLUMN) : times)
                .stream()
                        .<Expression>map(name -> new Expression.Name(span, name))
                        .toList();
        return parts.size() == 1
                ? parts.get(0)
                : Expression.Call.of(span, new Expression.Name(span, "concatDateTime"), parts);
    }

    /** A name apiece makes sure that each metric is one column, and that no two columns have one name. */
    private Value listed(List<Expression> metrics, boolean named) {
        Function<Expression, Value> code = call.has("raftGroup") ? terms::portable : terms::metacode;
        return new TupleValue(IntStream.range(0, metrics.size())
                .mapToObj(index -> code.apply(
                        named
                                ? new Expression.Alias(
                                        metrics.get(index).span(), metrics.get(index), List.of("result_" + index + "_"))
                                : metrics.get(index)))
                .toList());
    }

    private void pass(List<String> parameters, Map<String, Value> arguments) {
        parameters.stream().filter(call::has).forEach(parameter -> arguments.put(parameter, call.value(parameter)));
    }

    private void passTime(Map<String, Value> arguments) {
        arguments.put("useSystemTime", Value.of(times.isEmpty()));
        if (!times.isEmpty()) {
            arguments.put(
                    "timeColumn",
                    Values.vectorOrTuple(times.stream().map(Value::of).toList()));
        }
    }

    private EngineKind section(Map<String, Value> arguments, @Nullable Term context) {
        passTime(arguments);
        pass(OF_SECTIONS, arguments);
        if (call.has("contextByColumn")) {
            String given = call.text("contextByColumn");
            arguments.put("contextByColumn", Value.of(context == null ? given : columns.getOrDefault(context, given)));
        }
        return EngineKind.CROSS_SECTIONAL;
    }

    private EngineKind window(Map<String, Value> arguments, List<Term> results) {
        passTime(arguments);
        pass(OF_WINDOWS, arguments);
        List<Term.Window> windows = results.stream().map(Cascade::windowOf).toList();
        List<Value> sizes = windows.stream().map(Term.Window::size).toList();
        List<Value> fills = windows.stream().map(Term.Window::fill).toList();
        Value none = Value.of("none");
        for (int index = 1; index < windows.size(); index++) {
            if (!windows.get(index).step().equals(windows.get(0).step())
                    || fills.get(index).equals(none) != fills.get(0).equals(none)) {
                throw new ScriptException(
                        results.get(index).span,
                        "the rolling calls of one layer give their rows together, so they need one step, and a fill in all or in none");
            }
        }
        arguments.put("step", windows.get(0).step());
        arguments.put("windowSize", Set.copyOf(sizes).size() == 1 ? sizes.get(0) : Values.vectorOrTuple(sizes));
        if (!fills.get(0).equals(none)) {
            if (!call.value("fill").equals(none)) {
                throw call.wrong("fill", "left out where rolling has a fill");
            }
            arguments.put("fill", Set.copyOf(fills).size() == 1 ? fills.get(0) : new TupleValue(fills));
        }
        if (!call.has("sessionBegin") && !call.has("sessionEnd")) {
            return EngineKind.TIME_SERIES;
        }
        pass(OF_SESSIONS, arguments);
        return EngineKind.DAILY_TIME_SERIES;
    }

    private static Term.Window windowOf(Term result) {
        return result.window()
                .orElseGet(() -> windowOf(
                        result.inputs.stream().filter(Term::varies).findFirst().orElseThrow()));
    }

    /** Compiles the engine for the types of its results, and makes those the next one's input: the time, the keys, the rest. */
    private void handOn(Layering.Cut cut, EngineKind kind, Map<String, Value> arguments) {
        Map<String, Value> ofGraph = new LinkedHashMap<>(arguments);
        ofGraph.keySet().removeAll(Set.of("garbageSize", "keyPurgeFreqInSec"));
        List<Field> fields = new ArrayList<>(
                kind.create(ofGraph, input, call.context()).outputSchema().fields());
        int first = fields.size() - cut.results().size();
        boolean state = cut.stage() == Stage.STATE;
        List<Integer> handedOn = new ArrayList<>(List.of(!state ? 0 : times.isEmpty() ? -1 : keys.size()));
        IntStream.range(0, keys.size()).forEach(key -> handedOn.add(state ? key : first - keys.size() + key));
        IntStream.range(first, fields.size()).forEach(handedOn::add);

        List<String> names = new ArrayList<>(List.of(times.isEmpty() ? CLOCK_COLUMN : times.get(times.size() - 1)));
        names.addAll(keys);
        columns = new HashMap<>();
        for (Term result : cut.results()) {
            String name = "col_" + columns.size() + "_";
            columns.put(result, name);
            names.add(name);
        }
        Schema next = new Schema(IntStream.range(0, names.size())
                .mapToObj(column -> new Field(
                        names.get(column),
                        handedOn.get(column) < 0
                                ? DataType.TIMESTAMP
                                : fields.get(handedOn.get(column)).type()))
                .toList());
        Schema output = new Schema(IntStream.range(0, fields.size())
                .mapToObj(column -> new Field(
                        handedOn.contains(column) ? names.get(handedOn.indexOf(column)) : "context_" + column + "_",
                        fields.get(column).type()))
                .toList());
        layers.add(new Layer(cut.stage(), kind, input, arguments, output, handedOn));
        input = next;
        times = times.isEmpty() ? times : List.of(next.name(0));
    }

    /** The settings of the call that none of these engines takes. */
    public static List<String> unused(Arguments call, List<Layer> layers) {
        return Stream.of(OF_SECTIONS, OF_WINDOWS, OF_SESSIONS, List.of("contextByColumn"))
                .flatMap(List::stream)
                .distinct()
                .filter(parameter -> call.has(parameter)
                        && layers.stream().noneMatch(layer -> layer.arguments().containsKey(parameter)))
                .toList();
    }
}
