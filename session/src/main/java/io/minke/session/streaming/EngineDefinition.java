package io.minke.session.streaming;

import io.minke.columnar.Scalar;
import io.minke.columnar.Schema;
import io.minke.engines.EngineKind;
import io.minke.functions.Parameter;
import io.minke.language.syntax.Expression;
import io.minke.language.value.DictionaryValue;
import io.minke.language.value.MetacodeValue;
import io.minke.language.value.TupleValue;
import io.minke.language.value.Value;
import io.minke.proto.EngineSpec;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What an engine was made from. It is equal only to itself, so subscriptions can take turns on it. */
final class EngineDefinition {
    /** These cannot change a result, so a snapshot does not depend on them. */
    private static final Set<String> HINTS = Set.of("keyCapacity", "parallelism");

    final String name;
    final EngineKind kind;
    final Schema input;
    /** By the graph method's parameter names. */
    final Map<String, Value> arguments;

    final String snapshotDirectory;
    final long snapshotInterval;

    EngineDefinition(
            String name,
            EngineKind kind,
            Schema input,
            Map<String, Value> arguments,
            String snapshotDirectory,
            long snapshotInterval) {
        this.name = name;
        this.kind = kind;
        this.input = input;
        this.arguments = arguments;

        this.snapshotDirectory = snapshotDirectory;
        this.snapshotInterval = snapshotInterval;
    }

    /** Of an engine in a graph, whose checkpoints hold its state. */
    static EngineDefinition of(String name, EngineSpec engine, Schema input) {
        return new EngineDefinition(
                name, EngineKind.named(engine.getKind()), input, EngineSpecs.argumentsOf(engine), "", 0);
    }

    long metricCount() {
        return count(arguments.get("metrics"));
    }

    private static long count(@Nullable Value metrics) {
        if (metrics instanceof TupleValue several) {
            return several.elements().stream()
                    .mapToLong(EngineDefinition::count)
                    .sum();
        }
        if (metrics instanceof DictionaryValue) {
            return 1;
        }
        return metrics instanceof MetacodeValue code
                ? (code.body() instanceof Expression.ListLiteral list
                        ? list.elements().size()
                        : 1)
                : 0;
    }

    /** An argument or its default, as text. Empty if it has neither. */
    String text(String parameter) {
        Value given = arguments.get(parameter);
        return given != null
                ? given.display()
                : kind.signature().parameters().stream()
                        .filter(known -> known.name().equals(parameter))
                        .flatMap(known -> Stream.ofNullable(known.defaultValue()))
                        .map(Scalar::asText)
                        .findFirst()
                        .orElse("");
    }

    /** All that decides its state, for telling its snapshots from those of another engine. Defaults are left out, so new parameters do not count. */
    Map<String, String> identity() {
        Map<String, String> identity =
                new TreeMap<>(Map.of("kind", kind.signature().name(), "dummyTable", DeclaredTypes.describe(input)));
        for (Parameter parameter : kind.signature().parameters()) {
            String text = text(parameter.name());
            Scalar usual = parameter.defaultValue();
            if (!HINTS.contains(parameter.name()) && !text.equals(usual == null ? "" : usual.asText())) {
                identity.put(parameter.name(), text);
            }
        }
        return identity;
    }
}
