package io.minke.integration;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.minke.client.ClusterClient;
import io.minke.client.Dashboards;
import io.minke.client.Login;
import io.minke.client.NetworkConnector;
import io.minke.integration.ConsoleClient.Link;
import io.minke.proto.DashboardInfo;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpResponse;
import java.net.http.WebSocketHandshakeException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The console's HTTP API and WebSockets, on a standalone server that has a password. */
class ConsoleApiTest {
    private static final String PASSWORD = "long-enough-password";
    private static final String DASHBOARD =
            "{\"title\":\"t\",\"panels\":[{\"title\":\"p\",\"kind\":\"value\",\"query\":\"1\"}]}";

    @TempDir
    static Path directory;

    private static MinkeProcess server;
    private static ConsoleClient stranger;
    private static ConsoleClient admin;

    @BeforeAll
    static void start() throws IOException {
        server = MinkeProcess.start(
                        directory,
                        List.of(),
                        Map.of("MINKE_ADMIN_PASSWORD", PASSWORD),
                        "standalone",
                        "--data-dir=data",
                        "--port=0",
                        "--ddb-port=0",
                        "--console-hosts=desk.example")
                .awaitReady();
        stranger = new ConsoleClient(server.httpAddress(), "none=none");
        admin = stranger.loggedIn("admin", PASSWORD);
        admin.runCleanly("createCatalog(`c); createUser(`visitor, '" + PASSWORD + "')\n" + graph("guarded"));
        admin.call("PUT", "/api/dashboards/guarded", DASHBOARD);
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    /** It reads NAMEIn and writes NAMEOut. */
    private static String graph(String name) {
        return """
                g = createStreamGraph("c.orca_graph.NAME")
                g.source("c.orca_table.NAMEIn", `sym`x, [SYMBOL, INT]).parallelize(`sym, 2)
                    .reactiveStateEngine(metrics=<cumsum(x) as total>, keyColumn=`sym).sync().sink("c.orca_table.NAMEOut")
                g.submit()
                """.replace("NAME", name);
    }

    private static void append(String table, String symbols, String numbers) {
        admin.runCleanly("appendOrcaStreamTable('c.orca_table." + table + "', table(" + symbols + " as sym, " + numbers
                + " as x))");
    }

    /** {@link EveryEntranceTest} walks the routes. */
    @Test
    void theSocketsRefuseWorkToAUserWithoutTheGrant() {
        ConsoleClient user = stranger.loggedIn("visitor", PASSWORD);
        assertThat(user.run("1").toString()).contains("SCRIPT_EXEC");
        try (Link live = user.open("/api/live")) {
            live.send(Map.of("type", "tail", "id", 1, "table", "c.orca_table.guardedIn"));
            assertThat(live.next().path("error").asText()).contains("ORCA_TABLE_READ");
            live.send(Map.of("type", "query", "id", 2, "query", "1"));
            assertThat(live.next().path("error").asText()).contains("SCRIPT_EXEC");
        }
    }

    @Test
    void anotherOriginOrAForeignHostIsRefused() throws IOException {
        String stop = "/api/graphs/c.orca_graph.guarded/stop";
        for (String origin : List.of("http://other.example", "null", "http://127.0.0.1:1")) {
            assertThat(admin.send("POST", stop, "", "Origin", origin).statusCode())
                    .isEqualTo(403);
            assertThatThrownBy(() -> admin.open("/api/session", origin))
                    .hasCauseInstanceOf(WebSocketHandshakeException.class);
        }
        assertThat(admin.send("GET", "/api/graphs", "", "Sec-Fetch-Site", "cross-site")
                        .statusCode())
                .isEqualTo(403);
        assertThat(admin.send("GET", "/", "", "Sec-Fetch-Site", "cross-site")
                        .headers()
                        .firstValue("Content-Security-Policy")
                        .orElseThrow())
                .contains("default-src 'none'", "script-src 'self';")
                .doesNotContain("unsafe");
        assertThat(rawGet("/api/login", "other.example")).contains(" 403 ", "--console-hosts");
        assertThat(rawGet("/api/login", "desk.example:443")).contains(" 200 ");
        assertThat(rawGet("/readyz", "other.example")).contains(" 200 ");
        assertThat(rawGet("/files/%2e%2e/plot.html", "localhost")).doesNotContain(" 200 ");
    }

    /** Java's HTTP client sets the Host header itself. */
    private static String rawGet(String path, String host) throws IOException {
        URI address = URI.create("http://" + server.httpAddress());
        try (Socket socket = new Socket(address.getHost(), address.getPort())) {
            socket.getOutputStream()
                    .write(("GET " + path + " HTTP/1.1\r\nHost: " + host + "\r\nConnection: close\r\n\r\n")
                            .getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }

    @Test
    void aGraphIsCountedStoppedStartedCheckpointedAndDropped() {
        String path = "/api/graphs/c.orca_graph.cycle";
        admin.runCleanly(graph("cycle"));
        append("cycleIn", "`a`b`c", "1 2 3");
        Waiting.until(() -> admin.get(path).at("/tasks/3/figures/rows").asInt() == 3);
        assertThat(admin.get(path).at("/graph/figures/rows").asInt()).isEqualTo(3);
        assertThat(admin.get(path).at("/graph/figures/lagRows").asInt(-1)).isZero();
        assertThat(admin.get(path).at("/operators/2/arguments/metrics").asText())
                .contains("cumsum(x)");
        JsonNode table = admin.get("/api/table?name=c.orca_table.cycleOut");
        assertThat(table.at("/table/size/rows") + " " + table.path("writers") + table.path("readers"))
                .isEqualTo("3 [\"c.orca_graph.cycle\"][]");

        admin.call("POST", path + "/checkpoints", "");
        assertThat(admin.get(path + "/checkpoints").at("/checkpoints/0/offset").asInt())
                .isEqualTo(3);
        admin.call("POST", path + "/stop", "");
        assertThat(admin.get(path).at("/graph/figures").isNull()).isTrue();
        admin.call("POST", path + "/start", "");
        assertThat(admin.get(path).path("events").findValuesAsText("status"))
                .containsExactly("building", "running", "stopped", "building", "running");
        assertThat(admin.send("DELETE", path + "?tables=yes", "").statusCode()).isEqualTo(400);
        admin.call("DELETE", path + "?tables=true", "");
        assertThat(admin.send("GET", "/api/table?name=c.orca_table.cycleIn", "").statusCode())
                .isEqualTo(404);
    }

    @Test
    void aFailedGraphShowsItsLagAndGoesOnOnceItsRowIsSkipped() {
        String path = "/api/graphs/c.orca_graph.picky";
        admin.runCleanly("""
                def picky(msg) { for (x in msg.x) { if (x < 0) throw "negative" }; return msg }
                g = createStreamGraph("c.orca_graph.picky")
                g.source("c.orca_table.pickyIn", `sym`x, [SYMBOL, INT]).map(picky).sink("c.orca_table.pickyOut")
                g.submit()""");
        append("pickyIn", "[`a]", "[-1]");
        append("pickyIn", "`a`b", "1 2");
        Waiting.until(() -> admin.get(path).at("/graph/status").asText().equals("failed"));
        assertThat(admin.get(path).at("/graph/figures/lagRows").asInt()).isEqualTo(2);
        assertThat(admin.get(path).at("/events/2/reason").asText()).contains("negative");
        assertThat(admin.send("POST", path + "/skip?offset=1", "").statusCode()).isEqualTo(409);
        admin.call("POST", path + "/skip?offset=" + admin.get(path).at("/badRow/offset"), "");
        assertThat(admin.run("exec x from c.orca_table.pickyOut").toString()).contains("\"rows\":[[1],[2]]");
    }

    @Test
    void aTailIsFilteredWaitsForItsTabAndSaysWhatItLeftUnread() {
        admin.runCleanly(graph("tail"));
        append("tailIn", "`a`b`a", "1 2 3");
        try (Link live = admin.open("/api/live")) {
            live.send(Map.of(
                    "type",
                    "tail",
                    "id",
                    7,
                    "table",
                    "c.orca_table.tailIn",
                    "where",
                    Map.of("SYM", "a"),
                    "columns",
                    List.of("x"),
                    "rows",
                    3));
            assertThat(live.next().path("rows")).hasToString("[[1],[3]]");
            append("tailIn", "`a`b", "4 5");
            append("tailIn", "[`a]", "[6]");
            live.send(Map.of("type", "next", "id", 7));
            JsonNode update = live.next();
            assertThat(update.path("rows") + " " + update.path("unread") + " " + update.path("fresh"))
                    .isEqualTo("[[4],[6]] 0 false");

            append("tailIn", "take(`b, 1000000).append!(`a)", "0..1000000");
            live.send(Map.of("type", "next", "id", 7));
            update = live.next();
            assertThat(update.path("rows")).hasToString("[[1000000]]");
            assertThat(update.path("unread").asInt()).isBetween(500_000, 999_999);

            // A later tail shares the rows that were read for the first, and so their gaps.
            append("tailIn", "take(`b, 1000000).append!(`c)", "0..1000000");
            live.send(Map.of("type", "next", "id", 7));
            assertThat(live.next().path("unread").asInt()).isPositive();
            live.send(Map.of("type", "tail", "id", 9, "table", "c.orca_table.tailIn", "where", Map.of("sym", "a")));
            update = live.next();
            assertThat(update.path("fresh").asBoolean()).isTrue();
            assertThat(update.path("unread").asInt()).isPositive();

            live.send(Map.of("type", "tail", "id", 8, "table", "c.orca_table.tailIn", "columns", List.of("nothing")));
            assertThat(live.next().path("error").asText()).contains("nothing");
        }
    }

    @Test
    void aQueryGetsItsVariablesAsTextAndIsPushedAgainWhenItChanges() {
        String text = "\"; dropCatalog(`c) //";
        admin.runCleanly(graph("query"));
        try (Link live = admin.open("/api/live")) {
            live.send(
                    Map.of(
                            "type",
                            "query",
                            "id",
                            1,
                            "every",
                            1,
                            "variables",
                            Map.of("given", text),
                            "query",
                            "1\ntable([given] as given, [9007199254740993] as big, [size(select * from c.orca_table.queryOut)] as n)"));
            assertThat(live.next().at("/parts/1/rows/0"))
                    .hasToString(ConsoleClient.json(List.of(text, "9007199254740993", 0)));
            append("queryIn", "[`a]", "[1]");
            live.send(Map.of("type", "next", "id", 1));
            assertThat(live.next().at("/parts/1/rows/0/2").asInt()).isOne();
            live.send(Map.of("type", "query", "id", 2, "query", "til(200000)"));
            assertThat(live.next().path("error").asText()).contains("at most 100000 cells");
        }
    }

    @Test
    void anEditorKeepsItsVariablesPlacesErrorsAndCancels() {
        try (Link editor = admin.open("/api/session")) {
            editor.send(Map.of("type", "open"));
            editor.send(Map.of("type", "run", "script", "kept = 41\nprint('looping')\ndo { } while (true)"));
            assertThat(editor.next().path("node").asText()).isEqualTo("compute");
            assertThat(editor.next().path("text").asText()).isEqualTo("looping");
            editor.send(Map.of("type", "cancel"));
            assertThat(editor.next().path("outcome").asText()).isEqualTo("cancelled");
            editor.send(Map.of("type", "run", "script", "kept + 1\n1 + missing"));
            List<JsonNode> messages = editor.untilEnded();
            assertThat(messages.get(0).at("/parts/1/rows")).hasToString("[[42]]");
            assertThat(messages.get(1).path("line") + ":" + messages.get(1).path("column"))
                    .isEqualTo("2:5");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            []                                                                          | the whole text must be an object
            {'title':'t',}                                                              | not valid JSON at line 1
            {'title':'t','title':'u'}                                                   | Duplicate field 'title'
            {'format':0,'title':'t'}                                                    | format must be 1
            {'format':2,'title':'t'}                                                    | the dashboard guarded has format 2
            {'panels':[]}                                                               | title is missing
            {'title':'t','panel':[]}                                                    | panel is not a field of a dashboard
            {'title':'t','variables':[{'name':'a b'}]}                                  | variables[0].name must be
            {'title':'t','variables':[{'name':'a'},{'name':'a'}]}                       | variables[1].name is that of an earlier
            {'title':'t','panels':[{'title':'p','kind':'pie','query':'1'}]}             | panels[0].kind must be one of
            {'title':'t','panels':[{'title':'p','kind':'line'}]}                        | panels[0].table is empty
            {'title':'t','panels':[{'title':'p','kind':'line','query':'1','rows':5}]}   | panels[0].rows is not a field of a line panel with a query
            {'title':'t','panels':[{'title':'p','kind':'bar','table':'t','width':'6'}]} | panels[0].width must be a whole number
            {'title':'t','panels':[{'title':'p','kind':'candlestick','table':'t'}]}     | panels[0].y must name four
            {'title':'t','panels':[{'title':'p','kind':'bar','table':'t','y':[1]}]}     | panels[0].y[0] must be a text
            {'title':'t','panels':[{'title':'p','kind':'bar','table':'t','where':{'a':'b'}}]} | panels[0].where.a names 'b'
            """)
    void aBadDashboardNamesItsFieldAndChangesNothing(String file, String message) {
        JsonNode before = admin.get("/api/dashboards/guarded");
        HttpResponse<String> reply = admin.send("PUT", "/api/dashboards/guarded?revision=1", file.replace('\'', '"'));
        assertThat(reply.statusCode()).isEqualTo(400);
        assertThat(ConsoleClient.parse(reply.body()).path("error").asText()).contains(message);
        assertThat(admin.get("/api/dashboards/guarded")).isEqualTo(before);
    }

    /** The controller keeps any text, so gRPC can store what a later release's console would. */
    @Test
    void aStoredDashboardOfANewerFormatIsRefusedByNameAndStays() {
        String newer = "{\"format\":9,\"pages\":[]}";
        try (NetworkConnector network = new NetworkConnector(List.of(server.address()))) {
            Dashboards stored = new ClusterClient(network.as(Login.of(network, "admin", PASSWORD))).dashboards();
            DashboardInfo saved = stored.save("later", newer, 0);

            assertThat(admin.send("GET", "/api/dashboards/later", "").body())
                    .contains("the dashboard later has format 9, and this release reads format 1");
            assertThat(stored.list("later")).containsExactly(saved);
            stored.drop("later");
        }
    }

    @Test
    void aDashboardIsNotOverwrittenByOneWhoHasNotSeenIt() throws IOException {
        String file = Files.readString(Run.ROOT.resolve("examples/live/capital-flow.json"));
        // As Notepad saves it.
        admin.call("PUT", "/api/dashboards/flow", "\uFEFF" + file.replace("\n", "\r\n"));
        assertThat(admin.send("PUT", "/api/dashboards/FLOW", DASHBOARD).statusCode())
                .isEqualTo(409);
        assertThat(admin.get("/api/dashboards/flow").path("definition")).isEqualTo(ConsoleClient.parse(file));
        assertThat(admin.call("PUT", "/api/dashboards/flow?revision=1", DASHBOARD)
                        .path("revision")
                        .asInt())
                .isEqualTo(2);
        assertThat(admin.send("PUT", "/api/dashboards/flow?revision=1", file).statusCode())
                .isEqualTo(409);
        admin.call("DELETE", "/api/dashboards/flow", "");
        assertThat(admin.send("GET", "/api/dashboards/flow", "").statusCode()).isEqualTo(404);
    }

    @Test
    void theAlertRulesNameOnlyMetricsThatExist() throws IOException {
        String login = Base64.getEncoder().encodeToString(("admin:" + PASSWORD).getBytes(UTF_8));
        String metrics = stranger.send("GET", "/metrics", "", "Authorization", "Basic " + login)
                .body();
        List<String> named = Pattern.compile("\\b(minke|jvm)_\\w+")
                .matcher(Files.readString(Run.ROOT.resolve("deploy/prometheus/alerts.yml")))
                .results()
                .map(match -> match.group())
                // A standalone server is in no Raft group of data nodes.
                .filter(name -> !name.startsWith("minke_group_"))
                .toList();
        assertThat(named)
                .hasSizeGreaterThan(5)
                .allSatisfy(name -> assertThat(metrics).contains("\n" + name));
        assertThat(metrics).contains("minke_graph_status{graph=\"c.orca_graph.guarded\",status=\"running\"} 1");
    }
}
