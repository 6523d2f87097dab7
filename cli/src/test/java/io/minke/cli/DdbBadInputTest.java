package io.minke.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.xxdb.DBConnection;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What no client of the vendor's would do to the port. */
class DdbBadInputTest {
    private static final int MOST_SESSIONS = 4;
    private static DdbFixture server;
    private static DBConnection bystander;

    @BeforeAll
    static void startServer(@TempDir Path state) throws IOException {
        server = new DdbFixture(state, MOST_SESSIONS);
        bystander = server.connect();
        bystander.run("share streamTable(1:0, [`n], [INT]) as target");
    }

    @AfterAll
    static void stopServer() {
        bystander.close();
        server.close();
    }

    @AfterEach
    void everyOtherSessionIsFreed() {
        DdbFixture.until(() -> server.node.sessions.sessionCount() == 1);
    }

    private static Socket send(String text, byte[] values) throws IOException {
        Socket socket = new Socket(InetAddress.getLoopbackAddress(), server.port());
        socket.setSoTimeout(60_000);
        socket.getOutputStream().write(text.getBytes(StandardCharsets.UTF_8));
        socket.getOutputStream().write(values);
        return socket;
    }

    private static String request(String command) {
        return "API2 0 " + command.length() + "\n" + command;
    }

    private static String firstLine(Socket socket) throws IOException {
        return new BufferedReader(new InputStreamReader(socket.getInputStream(), StandardCharsets.UTF_8)).readLine();
    }

    private static void awaitLog(Socket socket, String cause) {
        DdbFixture.until(() -> server.node.log.stream()
                .anyMatch(line -> line.contains(":" + socket.getLocalPort() + " ") && line.contains(cause)));
    }

    @Test
    void aMalformedRequestClosesItsOwnConnectionAndWritesNothing() throws IOException {
        String append = request("function\ntableInsert{target}\n1\n1");
        Map<Socket, String> causes = Map.of(
                send(append, HexFormat.of().parseHex("3f00")), "there is no type with the number 63",
                send(append, HexFormat.of().parseHex("0401ffffffff01000000")), "claims to have -1 rows",
                send(append, HexFormat.of().parseHex("0001ffffff7001000000")), "elements of the type VOID",
                send(append, HexFormat.of().parseHex("19010100000001000000".repeat(5000))), "nest more than 64 deep",
                send("API 0 2000000000\n", new byte[0]), "claims 2000000000 bytes",
                send("A".repeat(600), new byte[0]), "no end within 512 bytes",
                send("POST / HTTP/1.1\r\n\r\n", new byte[0]), "neither DolphinDB's API protocol nor WebSocket");
        for (Map.Entry<Socket, String> sent : causes.entrySet()) {
            try (Socket socket = sent.getKey()) {
                assertThat(new String(socket.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
                        .doesNotContain("OK");
                awaitLog(socket, sent.getValue());
            }
        }
        // The second claims 1.9 billion rows.
        for (String cut : List.of("0401030000000100000007000000080000", "0401000000710100000007000000")) {
            try (Socket socket = send(append, HexFormat.of().parseHex(cut))) {
                assertThat(bystander.run("size(target)").getString()).isEqualTo("0");
                socket.shutdownOutput();
                awaitLog(socket, "end in the middle of a request");
            }
        }
        assertThat(bystander.run("size(target)").getString()).isEqualTo("0");
    }

    @Test
    void clientsThatStopReadingHoldUpNoOne() throws IOException {
        bystander.run("share streamTable(1:0, [`x], [LONG]) as flood");
        byte[] arguments = "\22\0h\0\4\0\0\0\0\0\22\0flood\0\22\0slow\0".getBytes(StandardCharsets.ISO_8859_1);
        String behind = "exec msgOffset from getStreamingStat().pubTables where actions = `slow";
        try (Socket fetcher = send(request("script\nlong(til(4000000))"), new byte[0]);
                Socket subscriber = send(request("function\npublishTable\n4\n1"), arguments)) {
            assertThat(List.of(firstLine(fetcher), firstLine(subscriber))).allMatch(line -> line.endsWith(" 1 1"));
            assertThat(bystander
                            .run("for (i in 0:40) { insert into flood values(til(100000)) }; size(flood)")
                            .getString())
                    .isEqualTo("4000000");
            assertThat(bystander.run("(" + behind + ")[0] < 4000000").getString())
                    .isEqualTo("true");
        }
        DdbFixture.until(() -> bystander.run(behind).rows() == 0);
        bystander.run("dropStreamTable(`flood)");
    }

    @Test
    void sessionsCountAgainstTheNodesLimit() throws IOException {
        List<DBConnection> clients = new ArrayList<>();
        for (int count = 1; count < MOST_SESSIONS; count++) {
            clients.add(server.connect());
            clients.get(count - 1).run("x = 1");
        }
        DBConnection extra = server.connect();
        assertThatThrownBy(() -> extra.run("1 + 1")).hasMessageContaining("--max-sessions is 4");
        clients.forEach(DBConnection::close);
        everyOtherSessionIsFreed();
        assertThat(extra.run("1 + 1").getString()).isEqualTo("2");
        extra.close();
    }

    @ParameterizedTest
    @CsvSource({
        "https://example.com, 403",
        "http://localhost.example.com, 403",
        "null, 403",
        "http://localhost:3000, 101"
    })
    void onlyThisMachinesPagesMayOpenAWebSocketToAClusterWithoutPasswords(String origin, String status)
            throws IOException {
        String upgrade = "GET / HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
                + "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nOrigin: " + origin
                + "\r\n\r\n";
        try (Socket socket = send(upgrade, new byte[0])) {
            assertThat(firstLine(socket)).startsWith("HTTP/1.1 " + status);
        }
    }
}
