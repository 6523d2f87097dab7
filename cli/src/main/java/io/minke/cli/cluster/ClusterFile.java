package io.minke.cli.cluster;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import io.minke.cli.connect.Addresses;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Reads and writes cluster.json. */
final class ClusterFile {
    static final String NAME = "cluster.json";
    static final String OWNER = "a cluster that 'minke cluster up' runs";

    private ClusterFile() {}

    static Addresses controllers(List<LocalNode> nodes) {
        return new Addresses(nodes.stream()
                .filter(node -> node.role() == LocalNode.Role.CONTROLLER)
                .map(LocalNode::address)
                .toList());
    }

    /** Empty if there is no file. */
    static List<LocalNode> read(Path directory) throws IOException {
        Path file = directory.resolve(NAME);
        List<LocalNode> nodes = new ArrayList<>();
        if (!Files.exists(file)) {
            return nodes;
        }
        try (JsonParser json = new JsonFactory().createParser(file.toFile())) {
            Map<String, String> fields = new HashMap<>();
            for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
                if (token.isScalarValue()) {
                    fields.put(json.currentName(), json.getText());
                } else if (token == JsonToken.END_OBJECT
                        && json.getParsingContext().inArray()) {
                    nodes.add(node(fields));
                    fields.clear();
                }
            }
        } catch (JsonProcessingException | IllegalArgumentException damaged) {
            nodes.clear();
        }
        if (controllers(nodes).all().isEmpty()) {
            throw new IOException(file + " is damaged; stop the nodes by the ids in their logs, delete it,"
                    + " and run 'minke cluster up' with the options that made the cluster");
        }
        return nodes;
    }

    private static LocalNode node(Map<String, String> fields) {
        String id = fields.getOrDefault("id", "");
        if (!id.matches("\\w+")) {
            throw new IllegalArgumentException(id);
        }
        return LocalNode.of(
                id,
                LocalNode.Role.valueOf(fields.getOrDefault("role", "").toUpperCase(Locale.ROOT)),
                Long.parseLong(fields.getOrDefault("pid", "")),
                Integer.parseInt(fields.getOrDefault("port", "")),
                Stream.ofNullable(fields.get("ddbPort"))
                        .mapToInt(Integer::parseInt)
                        .findFirst());
    }

    static void write(Path directory, List<LocalNode> nodes) throws IOException {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = new JsonFactory().createGenerator(text).useDefaultPrettyPrinter()) {
            json.writeStartObject();
            json.writeStringField("server", controllers(nodes).toString());
            json.writeArrayFieldStart("nodes");
            for (LocalNode node : nodes) {
                json.writeStartObject();
                json.writeStringField("id", node.id());
                json.writeStringField("role", node.role().word());
                json.writeNumberField("pid", node.pid());
                json.writeNumberField("port", node.port());
                json.writeNumberField("httpPort", node.httpPort());
                if (node.ddbPort() != 0) {
                    json.writeNumberField("ddbPort", node.ddbPort());
                }
                json.writeEndObject();
            }
            json.writeEndArray();
            json.writeEndObject();
        }
        Path draft = Files.writeString(
                directory.resolve(NAME + ".new"),
                text + "\n",
                StandardOpenOption.CREATE,
                StandardOpenOption.TRUNCATE_EXISTING,
                StandardOpenOption.SYNC);
        Files.move(draft, directory.resolve(NAME), StandardCopyOption.ATOMIC_MOVE);
    }
}
