package io.minke.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.xxdb.BasicDBTask;
import com.xxdb.DBConnection;
import com.xxdb.ExclusiveDBConnectionPool;
import com.xxdb.data.BasicArrayVector;
import com.xxdb.data.BasicDouble;
import com.xxdb.data.BasicInt;
import com.xxdb.data.BasicString;
import com.xxdb.data.BasicStringVector;
import com.xxdb.data.BasicTable;
import com.xxdb.data.Entity;
import com.xxdb.data.EntityBlockReader;
import com.xxdb.data.Vector;
import com.xxdb.multithreadedtablewriter.MultithreadedTableWriter;
import com.xxdb.streaming.client.MessageHandler;
import com.xxdb.streaming.client.ThreadedClient;
import io.minke.cli.embedded.Polling;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** DolphinDB's own Java client. */
class DdbJavaClientTest {
    private static final String HOST = DdbFixture.HOST;
    private static DdbFixture server;
    private DBConnection client;

    @BeforeAll
    static void startServer(@TempDir Path state) throws IOException {
        server = new DdbFixture(state, 64);
    }

    @AfterAll
    static void stopServer() {
        server.close();
    }

    @BeforeEach
    void connect() throws IOException {
        client = server.connect();
    }

    @AfterEach
    void disconnect() {
        client.close();
    }

    private String text(String script) throws IOException {
        return client.run(script).getString();
    }

    /** The client's own spelling of the value shows that the two sides mean the same by its bytes. */
    @ParameterizedTest
    @CsvSource(delimiterString = " # ", quoteCharacter = '~', textBlock = """
            true # true
            'a' # 'a'
            -3h # -3
            -70000 # -70000
            5000000000 # 5000000000
            1.5f # 1.5
            -2.25 # -2.25
            1969.12.31T23:59:59.999 # 1969.12.31T23:59:59.999
            1960.02M # 1960.02M
            2024.03.04 # 2024.03.04
            2024.03M # 2024.03M
            09:30:00.125 # 09:30:00.125
            09:30m # 09:30m
            09:30:01 # 09:30:01
            2024.03.04T09:30:01 # 2024.03.04T09:30:01
            2024.03.04T09:30:01.002 # 2024.03.04T09:30:01.002
            09:30:01.000000003 # 09:30:01.000000003
            2024.03.04T09:30:01.000000003 # 2024.03.04T09:30:01.000000003
            datehour(2024.03.04T09:00:00) # 2024.03.04T09
            "平安银行" # 平安银行
            blob("原文") # 原文
            uuid("fd212a78-cc48-e3b1-4235-b4d91473ee87") # fd212a78-cc48-e3b1-4235-b4d91473ee87
            int128("01671797c52e15f763380b45e841ec32") # 01671797c52e15f763380b45e841ec32
            ipaddr("192.168.1.13") # 192.168.1.13
            ipaddr("2001:db8:1:2:3:4:5:f6") # 2001:db8:1:2:3:4:5:f6
            complex(0.00001, -2) # 1.0E-5-2.0i
            point(1.5, -2) # (1.5, -2.0)
            decimal32(-1.25, 2) # -1.25
            decimal64(1.125, 9) # 1.125000000
            decimal128("-12345678901234567890.5", 10) # -12345678901234567890.5000000000
            """)
    void aTypeGoesBothWaysAloneAndInEveryKindOfColumn(String value, String spelled) throws IOException {
        assertThat(text("x = " + value + "; x")).isEqualTo(spelled);
        client.run("v = take(x, 3); v[1] = NULL; t = table(v as v, arrayVector(1 2 3, v) as a)");
        Vector vector = (Vector) client.run("v");
        assertThat(List.of(vector.isNull(0), vector.isNull(1))).containsExactly(false, true);
        for (String name : List.of("x", "v", "v[1]")) {
            assertThat(client.run("eqObj{" + name + "}", List.of(client.run(name)))
                            .getString())
                    .as(name)
                    .isEqualTo("true");
        }
        boolean hasArrays = !vector.getDataCategory().name().equals("LITERAL");
        for (boolean compresses : List.of(false, true)) {
            DBConnection other = server.connect(new DBConnection(false, false, compresses));
            other.upload(Map.of("t", client.run(hasArrays ? "t" : "select v from t")));
            client.upload(Map.of("back", other.run("t")));
            other.close();
            assertThat(text("eqObj(t.v, back.v)" + (hasArrays ? " and eqObj(t.a, back.a)" : "")))
                    .isEqualTo("true");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " # ", quoteCharacter = '~', textBlock = """
            5m # DF_SCALAR
            3:7 # DF_PAIR
            symbol(["甲", "", "甲"]) # DF_VECTOR
            (1, "two", (3.5, 4 5)) # DF_VECTOR
            set([7]) # DF_SET
            dict(["甲"], [1.5]) # DF_DICTIONARY
            matrix(1 2, 3 4).rename!(`r1`r2, 2024.03.04 2024.03.05) # DF_MATRIX
            matrix(decimal32(1 2, 2), decimal32(3 4, 2)) # DF_MATRIX
            table(symbol(`aa`bb) as s, symbol(`bb`cc) as 名称) # DF_TABLE
            table(1:0, `s`n, [SYMBOL, INT]) # DF_TABLE
            arrayVector(1 301 65301, til(65301)) # DF_VECTOR
            arrayVector(1..70000, til(70000)) # DF_VECTOR
            """)
    void aFormGoesBothWays(String value, String form) throws IOException {
        Entity fetched = client.run("x = " + value + "; x");
        client.upload(Map.of("back", fetched));
        assertThat(fetched.getDataForm().name()).isEqualTo(form);
        assertThat(client.run("back").getString()).isEqualTo(fetched.getString());
        assertThat(text("typestr(back)")).isEqualTo(text("typestr(x)"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "short(iif(n % 5 == 0, NULL, n % 300 - 150))",
                "int(iif(n < 3, NULL, n * n % 1000003))",
                "2024.03.04T09:30:00.000 + n * n * iif(n % 1000 == 0, -1000, 1)",
                "iif(n < 8192 or n == 39999, NULL, n)",
                "iif(n % 4096 == 4095, n, NULL)",
                "iif(n % 4096 == 0, n, NULL)",
                "iif(n % 4096 >= 4094, 5l, NULL)",
                "iif(n[:4097] == 4095, 5l, NULL)",
                "int(iif(n < 16384, NULL, -n))",
                "take(timestamp(NULL), 20000)",
                "short([30000, NULL, -30000, NULL, 5, 6])",
                "take([-2000000000, 2000000000], 40000)",
                "[7l]",
                "[int(NULL)]"
            })
    void deltaCompressionKeepsEveryValue(String column) throws IOException {
        BasicTable table = (BasicTable) client.run("n = long(til(40000)); t = table(" + column + " as v); t");
        table.setColumnCompressTypes(new int[] {Vector.COMPRESS_DELTA});
        DBConnection other = server.connect(new DBConnection(false, false, true));
        other.upload(Map.of("t", table));
        assertThat(client.run("eqObj{t.v}", List.of(other.run("t.v"))).getString())
                .isEqualTo("true");
        other.close();
    }

    @Test
    void anArrayThatTheClientCutsShortIsNotWritten() throws IOException {
        Entity rows = client.run("table(arrayVector(1 70001, til(70001)) as sizes)");
        assertThat(((BasicArrayVector) ((BasicTable) rows).getColumn(0))
                        .getVectorValue(1)
                        .getString(69_999))
                .isEqualTo("70000");
        client.run("share table(1:0, [`sizes], [INT[]]) as arrays");
        DBConnection writer = server.connect();
        assertThatThrownBy(() -> writer.run("tableInsert{arrays}", List.of(rows)))
                .hasMessageContaining("a row of more than 65535");
        writer.close();
        assertThat(text("size(arrays)")).isEqualTo("0");
    }

    @Test
    void whatCannotBeCarriedIsRefusedAndTheConnectionGoesOn() throws IOException {
        assertThatThrownBy(() -> client.run("size", List.of(new BasicString(new byte[] {(byte) 0xff}, true))))
                .hasMessageContaining("must be UTF-8");
        client.upload(Map.of("nul", new BasicString("a\0b".getBytes(StandardCharsets.UTF_8), true)));
        assertThatThrownBy(() -> client.run("[string(nul)]")).hasMessageContaining("the character NUL");
        assertThatThrownBy(() -> client.run("d = dict(STRING, ANY); d[`me] = d; d"))
                .hasMessageContaining("holds itself");
        assertThatThrownBy(() -> client.run("absent", List.of())).hasMessageContaining("'absent'");
        assertThat(text("nul")).isEqualTo("a\0b");
        client.upload(Map.of("infinite", new BasicDouble(Double.NEGATIVE_INFINITY)));
        assertThat(((BasicDouble) client.run("infinite")).getDouble()).isEqualTo(Double.NEGATIVE_INFINITY);
        assertThat(client.run("isNull", List.of(new BasicDouble(Double.NaN))).getString())
                .isEqualTo("true");
    }

    @Test
    void printsComeBeforeTheResultAndTablesInBlocks() throws IOException {
        List<String> printed = new ArrayList<>();
        EntityBlockReader blocks = (EntityBlockReader)
                client.run("print('第一'); print(2); table(til(20000) as n)", printed::add, 4, 2, 8192);
        List<Integer> sizes = new ArrayList<>();
        while (blocks.hasNext()) {
            sizes.add(blocks.read().rows());
        }
        assertThat(printed).containsExactly("第一", "2");
        assertThat(sizes).containsExactly(8192, 8192, 3616);
    }

    @Test
    void aRequestIsCancelledFromAnotherConnectionOrByItsClientLeaving() throws IOException {
        String jobs = "exec rootJobId from getConsoleJobs() where sessionId = ";
        DBConnection busy = server.connect();
        String its = jobs + busy.getSessionID();
        Callable<Entity> endless = () -> busy.run("kept = 7; print(1); do {} while (true)", line -> {});
        FutureTask<Entity> first =
                new FutureTask<>(() -> busy.run("kept = 7; print(1); do {} while (true)", line -> cancel(its)));
        first.run();
        assertThatThrownBy(first::get).hasMessageContaining("cancelled");
        assertThat(busy.run("kept").getString()).isEqualTo("7");

        new Thread(new FutureTask<>(endless)).start();
        DdbFixture.until(() -> client.run(its + " and desc like 'kept = 7%'").rows() == 1);
        busy.getSocket().close();
        DdbFixture.until(() -> client.run(its).rows() == 0);
    }

    private void cancel(String jobs) {
        try {
            client.run("cancelConsoleJob(" + jobs + ")");
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @Test
    void anAsynchronousClientsWritesOutliveIt() throws IOException {
        client.run("share streamTable(1:0, [`n], [INT]) as unawaited");
        DBConnection writer = server.connect(new DBConnection(true));
        for (int row = 0; row < 200; row++) {
            writer.run("tableInsert{unawaited}", List.of(row == 50 ? new BasicString("no number") : new BasicInt(row)));
        }
        writer.close();
        DdbFixture.until(() -> text("size(unawaited)").equals("199"));
        assertThat(server.node.log).anyMatch(line -> line.contains("an asynchronous request that failed"));
    }

    @Test
    void theMultithreadedWriterFillsDatabasesAndStreams() throws Exception {
        client.run("""
                model = table(1:0, `sym`qty, [SYMBOL, INT])
                database("dfs://javaWriter", HASH, [SYMBOL, 3]).createPartitionedTable(model, `trades, `sym)
                share streamTable(1:0, `sym`qty`arrived, [SYMBOL, INT, TIMESTAMP]) as stamped
                setStreamTableTimestamp(stamped, `arrived)
                createCatalog("writer"); createOrcaStreamTable("writer.orca_table.fills", `sym`qty, [SYMBOL, INT])""");
        write("", "writer.orca_table.fills");
        assertThat(text("exec sum(qty) from writer.orca_table.fills")).isEqualTo("499500");
        write("dfs://javaWriter", "trades");
        write("", "stamped");
        assertThat(text("&t = (loadTable('dfs://javaWriter', `trades)); (typestr(t), exec sum(qty) from t)"))
                .isEqualTo("(SEGMENTED DFS TABLE,499500)");
        assertThat(text("exec sum(qty) from stamped where arrived != NULL")).isEqualTo("499500");
    }

    private static void write(String database, String table) throws Exception {
        MultithreadedTableWriter writer = new MultithreadedTableWriter(
                HOST, server.port(), "admin", "123456", database, table, false, false, null, 200, 0.01f, 2, "sym");
        for (int row = 0; row < 1000; row++) {
            assertThat(writer.insert("S" + row % 7, row).getErrorInfo()).isEmpty();
        }
        // The client's threads check for the end outside their lock, so one that is not yet waiting can miss it.
        assertThat(Polling.until(
                        60,
                        () -> writer.getStatus().threadStatusList.stream()
                                .allMatch(thread -> ManagementFactory.getThreadMXBean()
                                                .getThreadInfo(thread.threadId)
                                                .getThreadState()
                                        == Thread.State.WAITING)))
                .isTrue();
        writer.waitForThreadCompletion();
        assertThat(writer.getStatus().getErrorInfo()).isEmpty();
    }

    @Test
    void clientsThatBalanceTheirConnectionsFindTheNode() throws IOException {
        DBConnection balanced = new DBConnection();
        assertThat(balanced.connect(HOST, server.port(), "admin", "123456", true))
                .isTrue();
        assertThat(balanced.run("getNodeAlias()").getString()).isEqualTo("node1");
        balanced.close();
        ExclusiveDBConnectionPool pool =
                new ExclusiveDBConnectionPool(HOST, server.port(), "admin", "123456", 2, true, false);
        BasicDBTask task = new BasicDBTask("6 * 7");
        pool.execute(task);
        pool.shutdown();
        assertThat(task.getResult().getString()).isEqualTo("42");
    }

    @Test
    void aSubscriberGetsItsRowsOnceAcrossAReconnection() throws IOException {
        client.run("""
                share streamTable(1:0, `sym`qty, [SYMBOL, INT]) as quotes
                setStreamTableFilterColumn(quotes, `sym)
                insert into quotes values(take(`甲`乙, 3000), til(3000))""");
        List<String> seen = new CopyOnWriteArrayList<>();
        MessageHandler handler = message -> seen.add(message.getEntity(1).getString());
        ThreadedClient subscriber = new ThreadedClient(0);
        subscriber.subscribe(
                HOST,
                server.port(),
                "quotes",
                "java",
                handler,
                10,
                true,
                new BasicStringVector(List.of("甲")),
                false,
                "admin",
                "123456");
        DdbFixture.until(() -> seen.size() == 1495);
        assertThat(text("exec actions from getStreamingStat().pubTables where tableName = `quotes"))
                .isEqualTo("[java]");
        assertThatThrownBy(() -> client.run("dropStreamTable(`quotes)"))
                .hasMessageContaining("subscribes to the stream table quotes");
        assertThatThrownBy(() -> client.run(
                        "publishTable",
                        List.of(
                                new BasicString(HOST),
                                new BasicInt(0),
                                new BasicString("quotes"),
                                new BasicString("java"))))
                .hasMessageContaining("already exists");

        client.run("activeClosePublishConnection", List.of(new BasicString("java"), new BasicString("quotes")));
        client.run("insert into quotes values(take(`甲`乙, 10), 3000 + til(10))");
        DdbFixture.until(() -> seen.size() >= 1500);
        subscriber.unsubscribe(HOST, server.port(), "quotes", "java");
        subscriber.close();
        assertThat(seen)
                .isEqualTo(IntStream.range(5, 1505)
                        .mapToObj(half -> String.valueOf(2 * half))
                        .toList());
        client.run("dropStreamTable(`quotes)");
    }

    @Test
    void aSubscriberFollowsAGraphsTable() throws IOException {
        client.run("""
                createCatalog("java"); use catalog java
                graph = createStreamGraph("totals")
                graph.source("fills", `sym`qty, [SYMBOL, INT]).reactiveStateEngine(metrics=[<cumsum(qty) as total>], keyColumn=`sym).sink("totals")
                graph.submit()
                appendOrcaStreamTable("fills", table(`aa`bb as sym, 1 2 as qty))""");
        List<String> seen = new CopyOnWriteArrayList<>();
        MessageHandler handler = message ->
                seen.add(message.getEntity(0).getString() + message.getEntity(1).getString());
        ThreadedClient subscriber = new ThreadedClient(0);
        subscriber.subscribe(
                HOST,
                server.port(),
                "java.orca_table.totals",
                "java",
                handler,
                0,
                false,
                null,
                false,
                "admin",
                "123456");
        client.run("appendOrcaStreamTable{'fills'}", List.of(client.run("table([`aa] as sym, [5] as qty)")));
        DdbFixture.until(() -> seen.size() == 3);
        subscriber.unsubscribe(HOST, server.port(), "java.orca_table.totals", "java");
        subscriber.close();
        assertThat(seen).containsExactly("aa1", "bb2", "aa6");
    }
}
