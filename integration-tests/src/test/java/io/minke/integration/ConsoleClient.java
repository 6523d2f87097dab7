package io.minke.integration;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.WebSocket;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;

/** A program that uses the console's API, with one cookie or none. */
record ConsoleClient(String address, String cookie) {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    ConsoleClient loggedIn(String user, String password) {
        HttpResponse<String> reply = send("POST", "/api/login", json(Map.of("user", user, "password", password)));
        assertThat(reply.statusCode()).as(reply.body()).isEqualTo(200);
        String set = reply.headers().firstValue("Set-Cookie").orElseThrow();
        assertThat(set).contains("HttpOnly", "SameSite=Strict");
        return new ConsoleClient(address, set.substring(0, set.indexOf(';')));
    }

    HttpResponse<String> send(String method, String path, String body, String... headers) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create("http://" + address + path))
                .method(method, HttpRequest.BodyPublishers.ofString(body))
                .header("Cookie", cookie);
        return Waiting.on(() -> HTTP.send(
                (headers.length == 0 ? request : request.headers(headers)).build(),
                HttpResponse.BodyHandlers.ofString()));
    }

    /** The answer to a request that must succeed. */
    JsonNode call(String method, String path, String body) {
        HttpResponse<String> reply = send(method, path, body);
        assertThat(reply.statusCode()).as(reply.body()).isBetween(200, 204);
        return parse(reply.body());
    }

    JsonNode get(String path) {
        return call("GET", path, "");
    }

    static JsonNode parse(String text) {
        return Waiting.on(() -> JSON.readTree(text));
    }

    static String json(Object value) {
        return JSON.valueToTree(value).toString();
    }

    Link open(String path, String origin) {
        Link link = new Link();
        link.socket = HTTP.newWebSocketBuilder()
                .header("Cookie", cookie)
                .header("Origin", origin)
                .buildAsync(URI.create("ws://" + address + path), link)
                .join();
        return link;
    }

    Link open(String path) {
        return open(path, "http://" + address);
    }

    /** Runs a script as the editor does, and returns the messages up to its end. */
    List<JsonNode> run(String script) {
        try (Link editor = open("/api/session")) {
            editor.send(Map.of("type", "open"));
            editor.send(Map.of("type", "run", "script", script));
            return editor.untilEnded();
        }
    }

    void runCleanly(String script) {
        List<JsonNode> messages = run(script);
        assertThat(messages.get(messages.size() - 1).path("outcome").asText())
                .as("%s", messages)
                .isEqualTo("done");
    }

    static final class Link implements WebSocket.Listener, AutoCloseable {
        private final BlockingQueue<String> messages = new LinkedBlockingQueue<>();
        private final StringBuilder partial = new StringBuilder();
        private WebSocket socket;

        @Override
        public CompletionStage<?> onText(WebSocket from, CharSequence text, boolean last) {
            partial.append(text);
            if (last) {
                messages.add(partial.toString());
                partial.setLength(0);
            }
            from.request(1);
            return null;
        }

        void send(Map<String, ?> message) {
            socket.sendText(json(message), true).join();
        }

        JsonNode next() {
            return parse(Waiting.on(messages::take));
        }

        List<JsonNode> untilEnded() {
            List<JsonNode> all = new ArrayList<>(List.of(next()));
            while (!all.get(all.size() - 1).has("outcome")
                    && !all.get(all.size() - 1).has("error")) {
                all.add(next());
            }
            return all;
        }

        @Override
        public void close() {
            socket.abort();
        }
    }
}
