package io.minke.session;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import io.minke.proto.GraphInfo;
import io.minke.proto.GraphSpec;
import io.minke.proto.OperatorSpec;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.Locale;

/** The JSON cells of the tables that describe graphs. */
final class GraphJson {
    private interface Writing {
        void to(JsonGenerator json) throws IOException;
    }

    private GraphJson() {}

    private static String text(Writing writing) {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = new JsonFactory().createGenerator(text)) {
            writing.to(json);
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return text.toString();
    }

    static String tasks(GraphInfo graph) {
        return text(json -> writeTasks(graph, json));
    }

    private static void writeTasks(GraphInfo graph, JsonGenerator json) throws IOException {
        json.writeStartArray();
        for (int task = 0; task < graph.getTaskNodesCount(); task++) {
            json.writeStartObject();
            json.writeNumberField("id", task);
            json.writeStringField("node", graph.getTaskNodes(task));
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    static String meta(GraphInfo graph) {
        return text(json -> {
            json.writeStartObject();
            json.writeStringField("id", Long.toString(graph.getId()));
            json.writeStringField("status", GraphReports.status(graph));
            json.writeStringField("semantics", GraphReports.SEMANTICS);
            json.writeFieldName("tasks");
            writeTasks(graph, json);
            json.writeStringField(
                    "createTime", Instant.ofEpochMilli(graph.getCreatedMillis()).toString());
            json.writeStringField("reason", graph.getReason());
            json.writeEndObject();
        });
    }

    /** An edge has the number of the node that it leads to. */
    static String structure(GraphSpec graph) {
        return text(json -> {
            json.writeStartObject();
            json.writeNumberField("version", 1);
            json.writeArrayFieldStart("nodes");
            for (int number = 0; number < graph.getOperatorsCount(); number++) {
                writeNode(number, graph.getOperators(number), json);
            }
            json.writeEndArray();
            json.writeArrayFieldStart("edges");
            for (int number = 0; number < graph.getOperatorsCount(); number++) {
                writeEdges(number, graph.getOperators(number), json);
            }
            json.writeEndArray();
            json.writeObjectFieldStart("config");
            json.writeNumberField("subscription.sourceOffset", graph.getFromLatest() ? -1 : -3);
            json.writeStringField("computeGroup", graph.getComputeGroup());
            json.writeBooleanField("replicated", !graph.getSingleCopy());
            json.writeEndObject();
            json.writeEndObject();
        });
    }

    private static void writeNode(int number, OperatorSpec operator, JsonGenerator json) throws IOException {
        json.writeStartObject();
        json.writeNumberField("id", number);
        json.writeObjectFieldStart("properties");
        json.writeStringField(
                "type",
                operator.hasEngine()
                        ? operator.getEngine().getKind()
                        : operator.getKindCase().name().toLowerCase(Locale.ROOT));
        // An operator is of one kind, so at most one of these is not empty.
        json.writeStringField(
                "name",
                operator.getSource().getTable()
                        + operator.getSink().getTable()
                        + operator.getEngine().getName());
        json.writeEndObject();
        if (operator.hasParallelize()) {
            json.writeObjectFieldStart("parallelism");
            json.writeStringField("keyName", operator.getParallelize().getColumn());
            json.writeNumberField("count", operator.getParallelize().getCount());
            json.writeEndObject();
        }
        json.writeEndObject();
    }

    private static void writeEdges(int number, OperatorSpec operator, JsonGenerator json) throws IOException {
        for (int input : operator.getInputsList()) {
            json.writeStartObject();
            json.writeNumberField("id", number);
            json.writeNumberField("inNodeId", input);
            json.writeNumberField("outNodeId", number);
            json.writeStringField(
                    "partitionType", operator.hasParallelize() || operator.hasSync() ? "SHUFFLE" : "FORWARD");
            json.writeEndObject();
        }
    }
}
