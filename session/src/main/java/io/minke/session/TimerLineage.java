package io.minke.session;

import io.minke.client.wire.Schemas;
import io.minke.columnar.Field;
import io.minke.engines.scripted.ScriptedEngine;
import io.minke.engines.scripted.TimerEngine;
import io.minke.language.builtins.Builtins;
import io.minke.language.portable.PortableCode;
import io.minke.language.value.Invocation;
import io.minke.language.value.Nothing;
import io.minke.language.value.ScalarValue;
import io.minke.language.value.TableValue;
import io.minke.language.value.Value;
import io.minke.language.value.VectorValue;
import io.minke.proto.GraphSpec;
import io.minke.proto.SharedVariable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** {@code getOrcaDataLineage} of a timerEngine: the types that its function takes and gives. */
final class TimerLineage {
    private TimerLineage() {}

    static String describe(TimerEngine timer, GraphSpec graph, Optional<String> appendsTo, ClusterSession session) {
        timer.bind(ScriptedEngine.Setting.apart(
                graph.getVariablesList().stream()
                        .collect(Collectors.toMap(SharedVariable::getName, SharedVariable::getScript)),
                appendsTo
                        .map(table -> Schemas.of(
                                session.client().describe(table).getTable().getColumnsList()))
                        .orElse(null)));
        Value result = timer.trialResult();
        return GraphJson.text(json -> {
            json.writeStartObject();
            json.writeObjectFieldStart("input");
            for (Map.Entry<String, Value> input : timer.inputs().entrySet()) {
                json.writeStringField(
                        input.getKey(),
                        input.getValue() instanceof VectorValue vector
                                ? vector.type().name()
                                : typeOf(input.getValue()));
            }
            json.writeEndObject();
            json.writeObjectFieldStart("output");
            if (result instanceof TableValue table) {
                for (Field field : table.schema().fields()) {
                    json.writeStringField(field.name(), field.type().name());
                }
            } else {
                json.writeStringField("return", typeOf(result));
            }
            json.writeEndObject();
            json.writeEndObject();
        });
    }

    private static String typeOf(Value value) {
        return value instanceof Nothing
                ? "VOID"
                : ((ScalarValue) PortableCode.sandbox()
                                .call(Builtins.find("typestr").orElseThrow(), Invocation.of(List.of(value))))
                        .scalar()
                        .asText();
    }
}
