package io.minke.engines;

import io.minke.columnar.DataException;
import io.minke.columnar.Schema;
import io.minke.engines.joins.Join;
import io.minke.engines.joins.JoinTables;
import io.minke.engines.parts.EngineArguments;
import io.minke.engines.sections.CrossSectionalEngine;
import io.minke.engines.windows.TimeSeriesEngine;
import io.minke.functions.Parameter;
import io.minke.functions.Signature;
import io.minke.language.portable.PortableCode;
import io.minke.language.value.Arguments;
import io.minke.language.value.CallContext;
import io.minke.language.value.Invocation;
import io.minke.language.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The one descriptor of a kind of engine: every API takes its name and parameters from here.
 *
 * @param signature of the graph method, which has every parameter that decides the rows
 * @param classic of {@code create...Engine} and its older name. The parameters that the graph method lacks, such as
 *     {@code outputTable}, are for the host to act on.
 * @param joinFactory in place of the other, for a kind with two inputs. Its graph method takes the right one first.
 */
public record EngineKind(
        Signature signature,
        List<Signature> classic,
        BiFunction<Arguments, Schema, Engine> factory,
        @Nullable BiFunction<Arguments, JoinTables, Join> joinFactory) {
    public static final EngineKind MAP =
            of("map(func)", "Replaces each append with the table that a function makes of it.", MapEngines::create);

    public static final EngineKind REACTIVE_STATE = of(
                    "reactiveStateEngine(metrics, [keyColumn], [filter], [keepOrder], [keyPurgeFilter], [keyPurgeFreqInSecond=0], [keyCapacity=1024], [parallelism=1])",
                    "For each row, gives the key columns and then the metrics, from that key's rows so far.",
                    ReactiveStateEngine::new)
            .createdBy(
                    "(name, metrics, dummyTable, outputTable, [keyColumn], [filter], [snapshotDir], [snapshotIntervalInMsgCount], [keepOrder], [keyPurgeFilter], [keyPurgeFreqInSecond=0], [raftGroup], [outputElapsedMicroseconds=false], [keyCapacity=1024], [parallelism=1], [outputHandler], [msgAsTable=false])",
                    "createReactiveStateEngine");

    public static final EngineKind TIME_SERIES = of(
                    "timeSeriesEngine(windowSize, step, metrics, [timeColumn], [useSystemTime=false], [keyColumn], [updateTime], [useWindowStartTime=false], [roundTime=true], [fill='none'], [forceTriggerTime], [keyPurgeFreqInSecond=-1], [closed='left'], [subWindow], [parallelism=1], [acceptedDelay=0])",
                    "For each window of each key, gives its time, the key columns and the aggregates, once the window closes.",
                    TimeSeriesEngine::create)
            .createdBy(
                    "(name, windowSize, step, metrics, dummyTable, outputTable, [timeColumn], [useSystemTime=false], [keyColumn], [garbageSize], [updateTime], [useWindowStartTime=false], [roundTime=true], [snapshotDir], [snapshotIntervalInMsgCount], [fill='none'], [forceTriggerTime], [raftGroup], [keyPurgeFreqInSec=-1], [closed='left'], [outputElapsedMicroseconds=false], [subWindow], [parallelism=1], [acceptedDelay=0], [outputHandler], [msgAsTable=false])",
                    "createTimeSeriesEngine",
                    "createTimeSeriesAggregator");

    public static final EngineKind DAILY_TIME_SERIES = of(
                    "dailyTimeSeriesEngine(windowSize, step, metrics, [sessionBegin], [sessionEnd], [timeColumn], [useSystemTime=false], [keyColumn], [updateTime], [useWindowStartTime=false], [roundTime=true], [fill='none'], [mergeSessionEnd=false], [forceTriggerTime], [forceTriggerSessionEndTime], [keyPurgeFreqInSecond=-1], [closed='left'], [subWindow], [parallelism=1], [acceptedDelay=0], [keyPurgeDaily=true], [mergeLastWindow=false], [mergeSession])",
                    "As timeSeriesEngine, with windows only inside the sessions of each trading day.",
                    TimeSeriesEngine::create)
            .createdBy(
                    "(name, windowSize, step, metrics, dummyTable, outputTable, [timeColumn], [useSystemTime=false], [keyColumn], [garbageSize], [updateTime], [useWindowStartTime=false], [roundTime=true], [snapshotDir], [snapshotIntervalInMsgCount], [fill='none'], [sessionBegin], [sessionEnd], [mergeSessionEnd=false], [forceTriggerTime], [raftGroup], [forceTriggerSessionEndTime], [keyPurgeFreqInSec=-1], [closed='left'], [outputElapsedMicroseconds=false], [subWindow], [parallelism=1], [acceptedDelay=0], [outputHandler], [msgAsTable=false], [keyPurgeDaily=true], [mergeLastWindow=false], [mergeSession])",
                    "createDailyTimeSeriesEngine");

    public static final EngineKind CROSS_SECTIONAL = of(
                    "crossSectionalEngine(metrics, keyColumn, [triggeringPattern='perBatch'], [triggeringInterval=1000], [useSystemTime=true], [timeColumn], [lastBatchOnly=false], [contextByColumn], [roundTime=true], [keyFilter], [updatedContextGroupsOnly=false])",
                    "Keeps each key's latest row, and gives a time, the context columns and the metrics of all those rows.",
                    CrossSectionalEngine::new)
            .createdBy(
                    "(name, [metrics], dummyTable, [outputTable], keyColumn, [triggeringPattern='perBatch'], [triggeringInterval=1000], [useSystemTime=true], [timeColumn], [lastBatchOnly=false], [contextByColumn], [snapshotDir], [snapshotIntervalInMsgCount], [raftGroup], [outputElapsedMicroseconds=false], [roundTime=true], [keyFilter], [updatedContextGroupsOnly=false])",
                    "createCrossSectionalEngine",
                    "createCrossSectionalAggregator");

    public static final List<EngineKind> ALL = Stream.of(
                    List.of(MAP, REACTIVE_STATE, TIME_SERIES, DAILY_TIME_SERIES, CROSS_SECTIONAL),
                    ScriptedKinds.all(),
                    JoinKinds.all(),
                    AlertKinds.all(),
                    WindowKinds.all(),
                    FactorKinds.all())
            .flatMap(List::stream)
            .toList();

    static EngineKind of(String declaration, String summary, BiFunction<Arguments, Schema, Engine> factory) {
        return new EngineKind(Signature.of(declaration, summary), List.of(), factory, null);
    }

    static EngineKind ofJoin(String declaration, String summary, BiFunction<Arguments, JoinTables, Join> factory) {
        return new EngineKind(
                Signature.of(declaration, summary),
                List.of(),
                (call, input) -> {
                    throw new DataException(call.signature().name() + " takes two inputs");
                },
                factory);
    }

    EngineKind createdBy(String parameters, String... functions) {
        return new EngineKind(
                signature,
                Arrays.stream(functions)
                        .map(function -> Signature.of(function + parameters, signature.summary()))
                        .toList(),
                factory,
                joinFactory);
    }

    public static EngineKind named(String name) {
        List<String> names = new ArrayList<>();
        for (EngineKind kind : ALL) {
            if (kind.signature.name().equals(name)) {
                return kind;
            }
            names.add(kind.signature.name());
        }
        throw new DataException(
                "there is no engine of the kind '" + name + "'; the kinds are " + String.join(", ", names));
    }

    /** Checks the arguments, which are script text by parameter name, and compiles them for rows of this schema. */
    public Engine create(Map<String, String> scripts, Schema input) {
        return create(callOf(scripts), input);
    }

    private Arguments callOf(Map<String, String> scripts) {
        Map<String, Value> values = new LinkedHashMap<>();
        scripts.forEach((name, script) -> values.put(name, PortableCode.read(script)));
        return new Arguments(signature, new Invocation(List.of(), values, List.of(), null), PortableCode.sandbox());
    }

    /** The columns that a classic engine with one input takes. Only those of a stateless engine are fixed. */
    public static Schema inputOf(Arguments call) {
        return call.takes("dummyTable") ? call.table("dummyTable").schema() : StatelessEngine.INPUT;
    }

    public boolean isJoin() {
        return joinFactory != null;
    }

    public Join join(Map<String, String> scripts, JoinTables tables) {
        return join(callOf(scripts), tables);
    }

    public Join join(Arguments call, JoinTables tables) {
        if (joinFactory == null) {
            throw new DataException(signature.name() + " takes one input");
        }
        return joinFactory.apply(call, tables);
    }

    /** From values, by the graph method's parameter names. The engine calls {@code context} during its steps. */
    public Engine create(Map<String, Value> values, Schema input, CallContext context) {
        return create(new Arguments(signature, new Invocation(List.of(), values, List.of(), null), context), input);
    }

    /** From a call of one of its signatures. The engine calls the call's context during its steps. */
    public Engine create(Arguments call, Schema input) {
        return factory.apply(call, input);
    }

    /** What a call of one of its signatures gives for the graph method's parameters. */
    public Map<String, Value> graphArguments(Arguments call) {
        Map<String, Value> values = new LinkedHashMap<>();
        for (Parameter parameter : signature.parameters()) {
            String name = EngineArguments.nameIn(call, parameter.name());
            if (call.has(name)) {
                values.put(parameter.name(), call.value(name));
            }
        }
        return values;
    }
}
