package io.minke.integration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.Descriptors;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.ServiceDescriptor;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.Empty;
import com.google.protobuf.Message;
import com.xxdb.DBConnection;
import com.xxdb.data.BasicInt;
import io.grpc.CallCredentials;
import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ChannelCredentials;
import io.grpc.InsecureChannelCredentials;
import io.grpc.MethodDescriptor;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.protobuf.ProtoFileDescriptorSupplier;
import io.grpc.protobuf.ProtoUtils;
import io.grpc.reflection.v1.ServerReflectionGrpc;
import io.grpc.reflection.v1.ServerReflectionRequest;
import io.grpc.reflection.v1.ServerReflectionResponse;
import io.grpc.reflection.v1.ServiceResponse;
import io.grpc.stub.ClientCalls;
import io.minke.client.ClusterClient;
import io.minke.client.Login;
import io.minke.client.NetworkConnector;
import io.minke.client.api.Credentials;
import io.minke.client.api.Graph;
import io.minke.client.api.MinkeClient;
import io.minke.client.api.TableWriter;
import io.minke.client.wire.TableMethods;
import io.minke.columnar.Batch;
import io.minke.columnar.Column;
import io.minke.console.Console;
import io.minke.ddb.wire.Request;
import io.minke.node.access.Security;
import io.minke.node.access.Tls;
import io.minke.proto.GraphStatus;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.WebSocket;
import java.net.http.WebSocketHandshakeException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tries every gRPC method, HTTP route and request of DolphinDB's protocol on a controller, a data node and a compute node that have a password and speak TLS. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class EveryEntranceTest {
    private static final String TABLE = "desk.orca_table.fills";
    private static final String GRAPH = "desk.orca_graph.totals";

    /** What a stranger may call. Every other method must refuse them. */
    private static final Set<String> FOR_ANYONE = Set.of("Access/Login", "Access/Identify");

    /** What a user with no grant may call besides: names, columns and statuses, and their own account. */
    private static final Set<String> FOR_ANY_USER = Set.of(
            "Access/ChangePassword",
            "Access/ListAccounts",
            "Controller/ListCatalogs",
            "Controller/ListDashboards",
            "Controller/ListDatabases",
            "Controller/ListGraphs",
            "Controller/ListNodes",
            "Controller/ListTables",
            "Controller/DescribeTable",
            "Tables/CountSteps",
            "Tables/AwaitSteps");

    /** What not even an administrator may call. */
    private static final Set<String> FOR_NODES = Set.of(
            "Membership/Attach",
            "Exchange/Open",
            "Exchange/SetTimer",
            "Checkpoints/Saved",
            "Checkpoints/Reject",
            "Checkpoints/CountWritten",
            "Parts/Save",
            "Parts/Load",
            "Parts/Prune",
            "History/PutFile",
            "History/GetFile",
            "History/TidyFiles");

    /** gRPC's own, which say only whether the node is up and what is in the published .proto files. */
    private static final Set<String> STANDARD_SERVICES = Set.of(
            "grpc.health.v1.Health", "grpc.reflection.v1.ServerReflection", "grpc.reflection.v1alpha.ServerReflection");

    private static final Set<String> PUBLIC_PATHS = Set.of("/healthz", "/readyz");

    /** The console's own files, the probes and the login. */
    private static final Set<String> ROUTES_FOR_ANYONE = Set.of(
            "GET /",
            "GET /files/<path>",
            "GET /libraries/echarts.js",
            "GET /healthz",
            "HEAD /healthz",
            "GET /readyz",
            "HEAD /readyz",
            "GET /api/login",
            "POST /api/login",
            "DELETE /api/login");

    /** {@link ConsoleApiTest} tries the work that is asked for over the sockets. */
    private static final Set<String> ROUTES_FOR_ANY_USER = Set.of(
            "GET /metrics",
            "HEAD /metrics",
            "GET /api/graphs",
            "GET /api/tables",
            "GET /api/table",
            "GET /api/cluster",
            "GET /api/dashboards",
            "GET /api/dashboards/{name}",
            "WS /api/live",
            "WS /api/session");

    private static final String DASHBOARD =
            "{\"title\":\"t\",\"panels\":[{\"title\":\"p\",\"kind\":\"value\",\"query\":\"1\"}]}";

    /** What DolphinDB's clients call before they log in. */
    private static final Set<String> DDB_CALLS_FOR_ANYONE = Set.of(
            "login",
            "getDynamicPublicKey",
            "scramClientFirst",
            "version",
            "isNodeInitialized",
            "isClientAuth",
            "getRequiredAPIVersion",
            "activeClosePublishConnection");

    private record Entrance(String address, Descriptors.MethodDescriptor method) {
        @Override
        public String toString() {
            return method.getService().getName() + "/" + method.getName();
        }
    }

    private final List<MinkeProcess> nodes = new ArrayList<>();
    private Path folder;
    private Keys keys;
    private String controller;
    private String raftAddress;
    private NetworkConnector network;
    private HttpClient http;
    private Login admin;
    private Login user;
    private long tableId;
    private long graphId;

    @BeforeAll
    void start(@TempDir Path temporary) throws IOException {
        folder = temporary;
        keys = Keys.make(folder.resolve("keys"));
        try (ServerSocket grpc = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                ServerSocket raft = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            controller = "127.0.0.1:" + grpc.getLocalPort();
            raftAddress = "127.0.0.1:" + raft.getLocalPort();
        }
        node(
                "controller",
                "--data-dir=controller",
                keys.ofController(),
                "--members=controller=" + controller + raftAddress.substring(raftAddress.indexOf(':')));
        node("datanode", "--name=data", "--port=0", "--server=" + controller, "--data-dir=data");
        node("computenode", "--name=compute", "--port=0", "--server=" + controller);
        nodes.forEach(MinkeProcess::awaitReady);
        network = new NetworkConnector(List.of(controller), keys.transport());
        http = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .sslContext(keys.https())
                .build();
        admin = Login.of(network, "admin", Keys.PASSWORD);

        ClusterClient client = new ClusterClient(network.as(admin));
        client.accounts().createUser("ann", "of-ann", List.of(), false);
        user = Login.of(network, "ann", "of-ann");
        client.createCatalog("desk");
        Graph graph = new Graph(GRAPH);
        graph.source("fills", "sym SYMBOL", "qty LONG")
                .parallelize("sym", 2)
                .reactiveStateEngine("<cumsum(qty) as total>", "sym")
                .sync()
                .sink("totals");
        client.submit(graph.toSpec());
        tableId = client.describe(TABLE).getTable().getId();
        graphId = client.listGraphs(GRAPH).get(0).getId();
        client.dashboards().save("board", DASHBOARD, 0);
    }

    private MinkeProcess node(String... arguments) throws IOException {
        MinkeProcess node = MinkeProcess.start(
                folder,
                Stream.of(List.of(arguments), List.of("--http-port=0"), keys.ofNode())
                        .flatMap(List::stream)
                        .toArray(String[]::new));
        nodes.add(node);
        return node;
    }

    @AfterAll
    void stop() {
        nodes.forEach(MinkeProcess::close);
        if (network != null) {
            network.close();
        }
    }

    private static List<String> declaredServices() throws IOException {
        StringBuilder text = new StringBuilder();
        try (Stream<Path> files = Files.walk(Run.ROOT.resolve("proto/src/main/protobuf"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                text.append(Files.readString(file));
            }
        }
        return Pattern.compile("(?m)^service (\\w+)")
                .matcher(text)
                .results()
                .map(found -> "minke.v1." + found.group(1))
                .toList();
    }

    /** Each method of each declared service, at each node that has it. */
    Stream<Entrance> entrances() throws IOException {
        return declaredServices().stream()
                .flatMap(service -> describe(service).getMethods().stream())
                .flatMap(method -> {
                    List<Entrance> served = nodes.stream()
                            .map(node -> new Entrance(node.address(), method))
                            .filter(entrance -> call(entrance, null).getCode() != Status.Code.UNIMPLEMENTED)
                            .toList();
                    assertThat(served)
                            .as("the nodes that serve %s", method.getFullName())
                            .isNotEmpty();
                    return served.stream();
                });
    }

    private List<String> servicesAt(String address) {
        ServerReflectionResponse reply = ClientCalls.blockingUnaryCall(
                network.at(address),
                ServerReflectionGrpc.getServerReflectionInfoMethod(),
                CallOptions.DEFAULT,
                ServerReflectionRequest.newBuilder().setListServices("").build());
        return reply.getListServicesResponse().getServiceList().stream()
                .map(ServiceResponse::getName)
                .toList();
    }

    private static ServiceDescriptor describe(String service) {
        String name = service.substring(service.lastIndexOf('.') + 1);
        try {
            io.grpc.ServiceDescriptor generated =
                    (io.grpc.ServiceDescriptor) Class.forName("io.minke.proto." + name + "Grpc")
                            .getMethod("getServiceDescriptor")
                            .invoke(null);
            return ((ProtoFileDescriptorSupplier) generated.getSchemaDescriptor())
                    .getFileDescriptor()
                    .findServiceByName(name);
        } catch (ReflectiveOperationException unknown) {
            throw new LinkageError(service + " has no generated class", unknown);
        }
    }

    /** Names what exists and belongs to admin, so that only a lack of rights can refuse it. */
    private Message requestOf(Entrance entrance) {
        DynamicMessage.Builder request = DynamicMessage.newBuilder(entrance.method.getInputType());
        for (FieldDescriptor field : entrance.method.getInputType().getFields()) {
            String name = field.getName();
            if (field.getType() == FieldDescriptor.Type.UINT64 && (name.equals("table") || name.equals("graph"))) {
                request.setField(field, name.equals("table") ? tableId : graphId);
            } else if (field.getType() == FieldDescriptor.Type.STRING
                    && Set.of("name", "table", "graph").contains(name)) {
                request.setField(field, entrance.toString().contains("Table") ? TABLE : GRAPH);
            } else if (field.getType() == FieldDescriptor.Type.ENUM && !field.isRepeated()) {
                request.setField(field, field.getEnumType().getValues().get(1));
            } else if (field.getType() == FieldDescriptor.Type.BYTES && name.equals("rows")) {
                request.setField(
                        field,
                        TableMethods.encode(Batch.of(List.of("qty"), List.of(Column.ofDoubles(new double[] {1})))));
            }
        }
        return request.build();
    }

    private Status call(Entrance entrance, CallCredentials credentials) {
        return call(
                network.at(entrance.address),
                entrance.method.getService().getFullName() + "/" + entrance.method.getName(),
                requestOf(entrance),
                credentials);
    }

    private static Status call(Channel channel, String method, Message request, CallCredentials credentials) {
        MethodDescriptor.Marshaller<Message> messages = ProtoUtils.marshaller(Empty.getDefaultInstance());
        try {
            ClientCalls.blockingServerStreamingCall(
                            channel,
                            MethodDescriptor.newBuilder(messages, messages)
                                    .setType(MethodDescriptor.MethodType.BIDI_STREAMING)
                                    .setFullMethodName(method)
                                    .build(),
                            CallOptions.DEFAULT
                                    .withCallCredentials(credentials)
                                    .withDeadlineAfter(30, TimeUnit.SECONDS),
                            request)
                    .forEachRemaining(reply -> {});
            return Status.OK;
        } catch (StatusRuntimeException refusal) {
            return refusal.getStatus();
        }
    }

    @ParameterizedTest
    @MethodSource("entrances")
    void aMethodIsClosedToAllButThoseListed(Entrance entrance) {
        String name = entrance.toString();
        if (FOR_ANYONE.contains(name)) {
            assertThat(String.valueOf(call(entrance, null).getDescription())).doesNotContain("needs a login");
            return;
        }
        assertThat(call(entrance, null).getCode()).isEqualTo(Status.Code.UNAUTHENTICATED);
        assertThat(call(entrance, Login.ofToken(user.token().replace("ann.", "admin.")))
                        .getCode())
                .isEqualTo(Status.Code.UNAUTHENTICATED);
        Status withoutGrant = call(entrance, user);
        assertThat(String.valueOf(withoutGrant.getDescription())).doesNotContain("has no rule", "needs a login");
        assertThat(withoutGrant.getCode() == Status.Code.PERMISSION_DENIED)
                .as("%s is a denial", withoutGrant)
                .isEqualTo(!FOR_ANY_USER.contains(name));
        if (FOR_NODES.contains(name)) {
            assertThat(call(entrance, admin).getCode()).isEqualTo(Status.Code.PERMISSION_DENIED);
        }
    }

    @Test
    void theWalkMissesNoServiceAndNoListedMethod() throws IOException {
        List<String> known = Stream.concat(declaredServices().stream(), STANDARD_SERVICES.stream())
                .toList();
        nodes.forEach(node -> assertThat(servicesAt(node.address())).isSubsetOf(known));
        assertThat(entrances().map(Entrance::toString))
                .containsAll(FOR_ANYONE)
                .containsAll(FOR_ANY_USER)
                .containsAll(FOR_NODES)
                .contains("Sessions/Open", "Tables/Write", "History/Scan");
    }

    @ParameterizedTest
    @FieldSource("io.minke.node.server.Probes#PATHS")
    void aRouteNeedsALoginUnlessItIsAProbe(String path) throws Exception {

        int stranger = PUBLIC_PATHS.contains(path) ? 200 : 401;
        for (MinkeProcess node : nodes) {
            URI uri = URI.create("https://" + node.httpAddress() + path);
            assertThat(http.send(HttpRequest.newBuilder(uri).build(), HttpResponse.BodyHandlers.discarding())
                            .statusCode())
                    .isEqualTo(stranger);
            for (Map.Entry<String, Integer> header : Map.of(
                            "Bearer " + user.token(),
                            200,
                            basic("ann:of-ann"),
                            200,
                            "Bearer x",
                            stranger,
                            basic("bob:of-ann"),
                            stranger,
                            "Basic !",
                            stranger)
                    .entrySet()) {
                HttpRequest request = HttpRequest.newBuilder(uri)
                        .header("Authorization", header.getKey())
                        .build();
                assertThat(http.send(request, HttpResponse.BodyHandlers.discarding())
                                .statusCode())
                        .as("%s with %s", uri, header.getKey())
                        .isEqualTo(header.getValue());
            }
        }
    }

    Stream<String> consoleRoutes() throws IOException {
        try (Console console = new Console(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), Security.NONE, null, Set.of())) {
            assertThat(console.routes())
                    .containsAll(ROUTES_FOR_ANYONE)
                    .containsAll(ROUTES_FOR_ANY_USER)
                    .contains("POST /api/graphs/{name}/stop");
            return console.routes().stream();
        }
    }

    private int statusOf(String route, String token) throws Exception {
        String[] parts = route.split(" ", 2);
        String place = nodes.get(0).httpAddress()
                + parts[1].replace("{name}", route.contains("/graphs") ? GRAPH : "board")
                        .replace("<path>", "main.js") + "?offset=0&revision=1&name=" + TABLE;
        if (parts[0].equals("WS")) {
            try {
                http.newWebSocketBuilder()
                        .header("Authorization", "Bearer " + token)
                        .buildAsync(URI.create("wss://" + place), new WebSocket.Listener() {})
                        .join()
                        .abort();
                return 101;
            } catch (CompletionException refused) {
                return ((WebSocketHandshakeException) refused.getCause())
                        .getResponse()
                        .statusCode();
            }
        }
        HttpRequest request = HttpRequest.newBuilder(URI.create("https://" + place))
                .header("Authorization", "Bearer " + token)
                .method(parts[0], HttpRequest.BodyPublishers.ofString(parts[0].equals("PUT") ? DASHBOARD : ""))
                .build();
        return http.send(request, HttpResponse.BodyHandlers.discarding()).statusCode();
    }

    @ParameterizedTest
    @MethodSource("consoleRoutes")
    void aRouteOfTheConsoleIsClosedToAllButThoseListed(String route) throws Exception {
        if (ROUTES_FOR_ANYONE.contains(route)) {
            assertThat(statusOf(route, "")).isIn(200, 204, 400);
            return;
        }
        assertThat(statusOf(route, "")).isEqualTo(401);
        assertThat(statusOf(route, user.token().replace("ann.", "admin."))).isEqualTo(401);
        assertThat(statusOf(route, user.token()))
                .isIn(ROUTES_FOR_ANY_USER.contains(route) ? List.of(101, 200) : List.of(403));
        ClusterClient client = new ClusterClient(network.as(admin));
        assertThat(client.listGraphs(GRAPH).get(0).getStatus()).isEqualTo(GraphStatus.GRAPH_STATUS_RUNNING);
        assertThat(client.dashboards().list("board").get(0).getRevision()).isOne();
    }

    /** Each call that the port answers by itself, and then each kind of request that goes to a session. */
    Stream<String> ddbRequests() throws IOException {
        List<String> calls = Pattern.compile("case \"(\\w+)\"")
                .matcher(Files.readString(
                        Run.ROOT.resolve("ddb-protocol/src/main/java/io/minke/ddb/ProtocolCalls.java")))
                .results()
                .map(found -> found.group(1))
                .toList();
        assertThat(calls).containsAll(DDB_CALLS_FOR_ANYONE).contains("publishTable");
        return Stream.concat(
                calls.stream(),
                Stream.of(Request.Kind.values())
                        .filter(kind -> kind != Request.Kind.CONNECT)
                        .map(Enum::name));
    }

    /** The refusal, or else nothing. */
    private String ddbAnswer(String request, String name, String password) throws IOException {
        DBConnection connection = new DBConnection(false, true);
        try {
            assertThat(connection.connect("127.0.0.1", nodes.get(2).ddbPort())).isTrue();
            if (!name.isEmpty()) {
                connection.login(name, password, true);
            }
            try {
                switch (request) {
                    case "SCRIPT" -> connection.run("1 + 1");
                    case "FUNCTION" -> connection.run("now", List.of());
                    case "VARIABLE" -> connection.upload(Map.of("x", new BasicInt(1)));
                    default -> connection.run(request, List.of());
                }
                return "";
            } catch (IOException refusal) {
                return refusal.getMessage();
            }
        } finally {
            connection.close();
        }
    }

    @ParameterizedTest
    @MethodSource("ddbRequests")
    void aRequestOfDolphinDbsProtocolIsClosedToAllButThoseListed(String request) throws IOException {
        if (DDB_CALLS_FOR_ANYONE.contains(request)) {
            assertThat(ddbAnswer(request, "", "")).doesNotContain("needs a login");
            return;
        }
        assertThat(ddbAnswer(request, "", "")).contains("needs a login").doesNotContain("--user");
        assertThat(ddbAnswer(request, "ann", "of-ann")).contains("lacks SCRIPT_EXEC");
        assertThat(ddbAnswer(request, "admin", Keys.PASSWORD)).doesNotContain("needs a login", "lacks");
    }

    /** Linux gives loopback many addresses, so a second one stands for another machine. */
    private String exchange(String from, int port, String request) throws IOException {
        InetAddress loopback = InetAddress.getLoopbackAddress();
        try (Socket socket =
                keys.https().getSocketFactory().createSocket(loopback, port, InetAddress.getByName(from), 0)) {
            socket.getOutputStream().write(request.getBytes(StandardCharsets.UTF_8));
            BufferedReader reply =
                    new BufferedReader(new InputStreamReader(socket.getInputStream(), StandardCharsets.UTF_8));
            return reply.readLine() + " " + reply.readLine();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"console", "metrics", "ddb"})
    @EnabledOnOs(OS.LINUX)
    void aLoginThroughANodeCountsAgainstItsClientsHost(String way) throws IOException {
        String form = "{\"user\":\"" + way + "\",\"password\":\"a-guess\"}";
        String connect = "connect\nlogin\n" + way + "\na-guess";
        String request = switch (way) {
            case "console" ->
                "POST /api/login HTTP/1.0\r\nHost: localhost\r\nContent-Length: " + form.length() + "\r\n\r\n" + form;
            case "metrics" -> "GET /metrics HTTP/1.0\r\nAuthorization: " + basic(way + ":a-guess") + "\r\n\r\n";
            default -> "API 0 " + connect.length() + "\n" + connect;
        };
        int port = way.equals("ddb")
                ? nodes.get(2).ddbPort()
                : URI.create("https://"
                                + nodes.get(way.equals("console") ? 0 : 1).httpAddress())
                        .getPort();
        assertThat(exchange("127.0.0.2", port, request)).containsAnyOf("401", "the user name or the password is wrong");
        nodes.get(0)
                .await("audit: nobody at 127.0.0.2: Login " + way
                        + ": UNAUTHENTICATED, the user name or the password is wrong");
    }

    private static String basic(String pair) {
        return "Basic " + Base64.getEncoder().encodeToString(pair.getBytes(StandardCharsets.UTF_8));
    }

    private Security securityWith(String secret) throws IOException {
        return new Security(
                secret,
                Tls.read(keys.directory().resolve("node.pem"), keys.directory().resolve("node.key"), keys.authority()),
                false);
    }

    private static Status.Code callOver(
            ChannelCredentials transport, String address, String method, CallCredentials credentials) {
        try (NetworkConnector own = new NetworkConnector(List.of(address), transport)) {
            return call(own.at(address), method, Empty.getDefaultInstance(), credentials)
                    .getCode();
        }
    }

    @Test
    void aNodeNeedsBothTheSecretAndACertificate() throws IOException {
        Security right = securityWith(Keys.SECRET);
        Security wrong = securityWith("the-secret-of-another-cluster");
        String method = "minke.v1.Controller/ListNodes";
        assertThat(callOver(right.transport(), controller, method, right.asNode()))
                .isEqualTo(Status.Code.OK);
        assertThat(callOver(right.transport(), controller, method, wrong.asNode()))
                .isEqualTo(Status.Code.UNAUTHENTICATED);
        assertThat(callOver(right.transport(), controller, method, Security.NONE.onBehalfOf("admin")))
                .isEqualTo(Status.Code.UNAUTHENTICATED);
        assertThat(callOver(keys.transport(), controller, method, right.asNode()))
                .isEqualTo(Status.Code.UNAUTHENTICATED);
        assertThat(callOver(keys.transport(), nodes.get(1).address(), "minke.v1.Parts/Prune", right.asNode()))
                .isEqualTo(Status.Code.UNAUTHENTICATED);
        assertThat(callOver(InsecureChannelCredentials.create(), controller, method, right.asNode()))
                .isEqualTo(Status.Code.UNAVAILABLE);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ratis.grpc.RaftServerProtocolService/requestVote",
                "ratis.grpc.AdminProtocolService/groupList",
                "ratis.grpc.RaftClientProtocolService/unordered",
                "minke.raft.Peer/Ask"
            })
    void soDoesAPeerOnTheRaftPort(String method) throws IOException {
        Security right = securityWith(Keys.SECRET);
        assertThat(callOver(right.transport(), raftAddress, method, null)).isEqualTo(Status.Code.UNAUTHENTICATED);
        assertThat(callOver(right.transport(), raftAddress, method, Security.NONE.asNode()))
                .isEqualTo(Status.Code.UNAUTHENTICATED);
        assertThat(callOver(keys.transport(), raftAddress, method, right.asNode()))
                .isIn(Status.Code.UNAVAILABLE, Status.Code.UNKNOWN);
    }

    @Test
    void theJavaClientAndARemoteScriptLogIn() throws IOException {
        assertThatThrownBy(
                        () -> MinkeClient.connect(controller, Credentials.none().withTls(keys.authority())))
                .hasMessageContaining("needs a login");
        try (MinkeClient client = MinkeClient.connect(
                        controller, Credentials.of("admin", Keys.PASSWORD).withTls(keys.authority()));
                TableWriter fills = client.writer(TABLE)) {
            fills.addText("A").addLong(5).endRow();
            fills.addText("A").addLong(7).endRow();
        }
        Stream<String> command = Stream.of(
                "run",
                "--server",
                controller,
                "--remote",
                "--format=csv",
                "-e",
                "select total from desk.orca_table.totals");
        assertThat(Run.of(
                                folder,
                                Stream.concat(command, keys.ofAdmin().stream()).toArray(String[]::new))
                        .cleanLines())
                .containsExactly("total", "5", "12");
    }
}
