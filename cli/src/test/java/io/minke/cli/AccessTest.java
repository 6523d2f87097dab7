package io.minke.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.minke.client.api.Credentials;
import io.minke.client.api.MinkeClient;
import io.minke.client.api.Subscriber;
import io.minke.session.files.ImportDirectory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Users and grants, on one server. Each test has its own users and catalogs. */
class AccessTest {
    private static final String TRADES = "`sym`qty, [SYMBOL, LONG]";

    @TempDir
    static Path folder;

    private static SessionServer server;

    @BeforeAll
    static void startAndSetAPassword() throws IOException {
        server = new SessionServer(folder.resolve("state"), ImportDirectory.NONE, 8);
        assertThat(server.run(folder, "login(`admin, `123456); changePwd(`123456, 'of-admin'); createCatalog(`first)"))
                .isEqualTo(Outcome.printed(""));
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    private static String[] commandOf(String user, String... arguments) throws IOException {
        Path password = Files.writeString(folder.resolve(user + ".password"), "of-" + user + "\n");
        return Stream.concat(
                        Stream.of(arguments),
                        Stream.of("--server", server.address(), "--user", user, "--password-file", password.toString()))
                .toArray(String[]::new);
    }

    private static Outcome as(String user, String script, String... options) throws IOException {
        return Outcome.of(
                folder,
                commandOf(
                        user,
                        Stream.concat(Stream.of("run", "--format=csv", "-e", script), Stream.of(options))
                                .toArray(String[]::new)));
    }

    private static List<String> does(String user, String script, String... options) throws IOException {
        Outcome outcome = as(user, script, options);
        assertThat(outcome.err()).isEmpty();
        return outcome.out().lines().filter(line -> !line.isEmpty()).toList();
    }

    private static void isRefused(String user, String script, String reason, String... options) throws IOException {
        Outcome outcome = as(user, script, options);
        assertThat(outcome.err()).contains(reason);
        assertThat(outcome.status()).isEqualTo(1);
    }

    private static String users(String... names) {
        return Stream.of(names)
                .map(name -> "createUser(`" + name + ", 'of-" + name + "')\n")
                .collect(Collectors.joining());
    }

    @Test
    void theFirstPasswordShutsOutStrangersAndTheTutorialsLogin() {
        String[] command = {"run", "--server", server.address(), "--format=csv", "-e", ""};
        Function<String, Outcome> stranger = script -> {
            command[command.length - 1] = script;
            return Outcome.of(folder, command);
        };
        assertThat(stranger.apply("getAllCatalogs()").err()).contains("the cluster needs a login");
        assertThat(server.run(folder, "1").err()).contains("the cluster needs a login");
        assertThat(stranger.apply("login(`admin, 'of-admin'); existsCatalog(`first)")
                        .out())
                .contains("true");
        assertThat(stranger.apply("login(`admin, 'of-admin'); logout(); existsCatalog(`first)")
                        .err())
                .contains("needs a login");
        assertThat(stranger.apply("login(`admin, `123456)").err())
                .startsWith("-e:1:1: the user name or the password is wrong");
        assertThat(stranger.apply("login(`nobody, 'x)yzzy'); 1").err())
                .startsWith("-e:1:1: the user name or the password is wrong")
                .doesNotContain("yzzy");
    }

    @Test
    void aGrantReachesAGroupAndADenialBeatsIt() throws IOException {
        does("admin", users("ann") + """
                createGroup(`readers, `ann); createCatalog(`desk); use catalog desk
                for (name in `open`secret) {
                    createOrcaStreamTable(name, %s)
                    appendOrcaStreamTable(name, table(`A as sym, 1 as qty))
                }""".formatted(TRADES));
        String read = "select * from desk.orca_table.";
        isRefused("ann", read + "open", "the user ann lacks ORCA_TABLE_READ on desk.orca_table.open");

        does("admin", "grant(`readers, ORCA_TABLE_READ, `desk); deny(`ann, ORCA_TABLE_READ, 'desk.orca_table.SECRET')");
        assertThat(does("ann", read + "open")).containsExactly("sym,qty", "A,1");
        isRefused("ann", read + "secret", "lacks ORCA_TABLE_READ");
        isRefused(
                "ann",
                "appendOrcaStreamTable('desk.orca_table.open', table(`B as sym, 2 as qty))",
                "lacks ORCA_TABLE_WRITE");
        isRefused("ann", "grant(`ann, ORCA_TABLE_WRITE, `desk)", "only an administrator or its owner");
        isRefused("ann", "getUserAccess(`admin)", "only an administrator");
        String access =
                "select groups, ORCA_TABLE_READ, ORCA_TABLE_READ_allowed, ORCA_TABLE_READ_denied from getUserAccess(, %s)";
        assertThat(does("ann", access.formatted(false))).endsWith("readers,none,,desk.orca_table.SECRET");
        assertThat(does("ann", access.formatted(true))).endsWith("readers,none,desk,desk.orca_table.SECRET");

        does("admin", "revoke(`ann, ORCA_TABLE_READ, 'desk.orca_table.secret')");
        assertThat(does("ann", read + "secret")).hasSize(2);
        isRefused("admin", "revoke(`readers, ORCA_TABLE_READ, 'desk.orca_table.open')", "revoke that, or deny this");
        does("admin", "deleteGroup(`readers); createGroup(`readers); grant(`readers, ORCA_TABLE_READ)");
        isRefused("ann", read + "open", "lacks ORCA_TABLE_READ");
    }

    @Test
    void aGraphRunsWithItsOwnersRights() throws IOException {
        does("admin", users("bob") + """
                createCatalog(`feed); createCatalog(`bobs); created = createOrcaStreamTable('feed.orca_table.trades', %s)
                grant(`bob, ORCA_GRAPH_CREATE, `bobs)""".formatted(TRADES));
        String submit = """
                use catalog bobs
                g = createStreamGraph(`totals)
                g.sourceByName('feed.orca_table.trades').reactiveStateEngine(metrics=<cumsum(qty) as total>, keyColumn=`sym).sink("totals")
                g.submit()""";
        isRefused("bob", submit, "lacks ORCA_TABLE_CREATE on bobs.orca_table.totals");
        does("admin", "grant(`bob, ORCA_TABLE_CREATE, `bobs)");
        isRefused("bob", submit, "lacks ORCA_TABLE_READ on feed.orca_table.trades");
        assertThat(Outcome.of(folder, commandOf("bob", "table", "list", "--catalog=bobs"))
                        .out())
                .isEqualTo("(none)\n");

        String grant = "grant(`bob, ORCA_TABLE_READ, `feed)\n";
        String append = "appendOrcaStreamTable('feed.orca_table.trades', table(`A as sym, 1 as qty))\n";
        String totals = "exec total from bobs.orca_table.totals";
        does("admin", grant + append);
        does("bob", submit);
        assertThat(does("bob", totals)).endsWith("1");
        isRefused("admin", "deleteUser(`bob)", "owns bobs.orca_graph.totals");

        does("admin", "revoke(`bob, ORCA_TABLE_READ, `feed)\n" + append);
        isRefused("bob", totals, "the user bob lacks ORCA_TABLE_READ on feed.orca_table.trades");
        String resubmit = "resubmitStreamGraph('bobs.orca_graph.totals')";
        isRefused("admin", resubmit, "the user bob lacks ORCA_TABLE_READ");
        does("admin", grant + resubmit);
        assertThat(does("bob", totals)).endsWith("1", "2");
        assertThat(Outcome.of(folder, commandOf("bob", "graph", "reset", "bobs.orca_graph.totals"))
                        .err())
                .isEmpty();
    }

    @Test
    void anOwnerNeedsNoGrantsAndMayGiveSomeThatEndWithTheObject() throws IOException {
        does("admin", users("cat", "dan") + "grant(`cat, CATALOG_MANAGE, `cats); grant(`cat, DB_OWNER, 'dfs://cat*')");
        isRefused("cat", "database('dfs://dogs', VALUE, `A`B)", "lacks DB_OWNER");
        assertThat(does("cat", """
                createCatalog(`cats); use catalog cats
                past = database('dfs://cats', VALUE, `A`B).createPartitionedTable(table(1:0, %1$s), `past, `sym)
                g = createStreamGraph(`joined)
                quotes = g.source("quotes", `sym`size, [SYMBOL, LONG])
                stream = g.source("trades", %1$s).lookupJoinEngine(quotes, <[qty + size as qty]>, `sym).sink("dfs://cats/past")
                g.submit()
                appendOrcaStreamTable("quotes", table(`A as sym, 10 as size))
                appendOrcaStreamTable("trades", table(`A as sym, 1 as qty))
                grant(`dan, TABLE_INSERT, 'dfs://cats/past'); grant(`dan, DB_READ, 'dfs://cats')
                select * from past""".formatted(TRADES))).endsWith("A,11");

        String past = "past = loadTable('dfs://cats', `past)\n";
        assertThat(does("dan", past + "added = past.tableInsert(table(`B as sym, 2 as qty)); exec sum(qty) from past"))
                .endsWith("13");
        isRefused("dan", past + "delete from past where sym = `A", "lacks TABLE_WRITE");
        isRefused("dan", "getStreamGraph('cats.orca_graph.joined')", "lacks ORCA_GRAPH_CONTROL");
        isRefused("dan", "dropDatabase('dfs://cats')", "lacks DB_MANAGE");
        assertThat(does("dan", "exec count(*) from getStreamGraphInfo()")).endsWith("0");

        does("cat", """
                dropStreamGraph('cats.orca_graph.joined', true); dropDatabase('dfs://cats')
                past = database('dfs://cats', VALUE, `A`B).createPartitionedTable(table(1:0, %s), `past, `sym)""".formatted(TRADES));
        isRefused("dan", past + "select * from past", "lacks TABLE_READ");
    }

    @Test
    void anOpenSubscriptionGetsNothingMoreOnceItsGrantOrLoginHasGone() throws IOException {
        String table = "live.orca_table.trades";
        String append = "appendOrcaStreamTable('" + table + "', table(`A as sym, 1 as qty))\n";
        does(
                "admin",
                users("eve") + "createCatalog(`live); made = createOrcaStreamTable('" + table + "', " + TRADES + ")\n"
                        + append);
        for (String ending : List.of("revoke(`eve, ORCA_TABLE_READ)\n", "logout(`eve)\n")) {
            does("admin", "grant(`eve, ORCA_TABLE_READ)");
            try (MinkeClient eve = MinkeClient.connect(server.address(), Credentials.of("eve", "of-eve"));
                    Subscriber rows = eve.subscribe(table, Subscriber.LATEST)) {
                does("admin", append);
                assertThat(rows.poll(Duration.ofSeconds(30)).size()).isOne();
                does("admin", ending + append);
                assertThatThrownBy(() -> rows.poll(Duration.ofSeconds(30)))
                        .hasMessageMatching(".*(lacks ORCA_TABLE_READ|the login has ended).*");
            }
        }
    }

    @Test
    void onANodeEachUserKeepsTheirOwnRightsWhateverIsShared() throws IOException {
        does("admin", users("fay"));
        isRefused("fay", "1", "lacks SCRIPT_EXEC", "--remote");
        does("admin", """
                grant(`fay, SCRIPT_EXEC)
                enableTableShareAndPersistence(streamTable(1:0, %1$s), `kept)
                share streamTable(1:0, %1$s) as inbox
                topic = subscribeTable(tableName=`inbox, actionName=`keep, handler=kept, msgAsTable=true)
                job = submitJob(`admins, "", def() { return 42 })
                logout()""".formatted(TRADES), "--remote");

        // The handler is still admin's.
        does("fay", "added = inbox.tableInsert(`A, 1)", "--remote");
        assertThat(does("admin", "exec count(*) from kept", "--remote")).endsWith("1");
        isRefused("fay", "select * from kept", "the user fay lacks ORCA_TABLE_READ", "--remote");
        isRefused(
                "fay",
                "getJobReturn(submitJob(`peek, '', def() { return select * from kept }), true)",
                "the user fay lacks ORCA_TABLE_READ",
                "--remote");
        isRefused("fay", "getJobReturn(`admins, true)", "there is no job 'admins'", "--remote");
        assertThat(does("fay", "exec userID from getRecentJobs()", "--remote")).endsWith("fay");
        isRefused("fay", "unsubscribeTable(tableName=`inbox, actionName=`keep)", "another user's", "--remote");
        assertThat(does(
                        "fay",
                        "login(`admin, 'of-admin'); getJobReturn(`admins, true) + (exec count(*) from kept)",
                        "--remote"))
                .endsWith("43");
    }

    @Test
    void theUserCommandsManageAccountsAndAreLoggedWithoutPasswords() throws IOException {
        assertThat(Outcome.withInput(folder, "temporary\n", commandOf("admin", "user", "create", "gus")))
                .isEqualTo(Outcome.printed(""));
        for (String line : List.of(
                "create-group quants", "join gus quants", "grant quants db_read dfs://a", "deny gus SCRIPT_EXEC")) {
            assertThat(Outcome.of(folder, commandOf("admin", ("user " + line).split(" "))))
                    .isEqualTo(Outcome.printed(""));
        }
        assertThat(Outcome.withInput(folder, "of-gus\n", commandOf("admin", "user", "password", "gus")))
                .isEqualTo(Outcome.printed(""));
        assertThat(Outcome.of(folder, commandOf("gus", "user", "describe", "gus"))
                        .out())
                .containsPattern("SCRIPT_EXEC +\\* +deny +gus")
                .containsPattern("DB_READ +dfs://a +allow +quants");
        assertThat(Outcome.of(folder, commandOf("gus", "user", "list")).out())
                .contains("quants")
                .doesNotContain("admin");
        assertThat(Outcome.of(folder, commandOf("gus", "user", "drop", "gus")).err())
                .contains("only an administrator");
        assertThat(Outcome.withInput(folder, "a-third-one\n", commandOf("gus", "user", "password", "gus")))
                .isEqualTo(Outcome.printed(""));
        isRefused("gus", "1", "the user name or the password is wrong");
        assertThat(Outcome.of(folder, commandOf("admin", "user", "drop", "gus")).status())
                .isZero();

        assertThat(String.join("\n", server.log))
                .contains(
                        "audit: admin at 127.0.0.1: CreateUser gus []: done",
                        "audit: admin at 127.0.0.1: ChangeGrants GRANT quants DB_READ [dfs://a]: done",
                        "audit: gus at 127.0.0.1: DeleteUser: PERMISSION_DENIED",
                        "audit: nobody at 127.0.0.1: Login gus: UNAUTHENTICATED")
                .doesNotContain("temporary", "of-gus", "of-admin", "a-third-one");
    }

    @Test
    void noErrorShowsAPassword() throws IOException {
        String script = """
createUser(`ida,
    'hidden-1', absent)
resetPwd(`admin, 987654321)
later = login{`ida, 'hidden-2'}; later()
""";
        assertThat(as("admin", script, "--keep-going").err())
                .containsSubsequence("no variable 'absent'", "newPwd must be a string", "password is wrong")
                .doesNotContain("hidden", "987654321");
    }

    @Test
    void badInputIsRefusedByName() throws IOException {
        Map<String, String> reasons = new LinkedHashMap<>();
        reasons.put("createUser(`hal, 'short')", "a password has from 6");
        reasons.put("createUser('1hal', 'of-hal')", "a letter followed by");
        reasons.put("createUser(`hal, 'of-hal', `absent)", "there is no group absent");
        reasons.put("createUser(`hal, 'of-hal', , false, 'scram')", "SCRAM is not supported");
        reasons.put("createGroup(`Admin)", "named Admin already");
        reasons.put("grant(`hal, TABLE_READ)", "there is no user or group hal");
        reasons.put("grant(`admin, VIEW_EXEC)", "VIEW_EXEC is not supported");
        reasons.put("grant(`admin, TABLE_READ, 'trades')", "dfs://NAME/TABLE");
        reasons.put("deny(`admin, TABLE_READ)", "no denial binds");
        reasons.put("deleteUser(`admin)", "cannot be deleted");
        reasons.put("resetPwd(`admin, `123456)", "everyone knows");
        assertThat(as("admin", String.join("\n", reasons.keySet()), "--keep-going")
                        .err())
                .containsSubsequence(reasons.values());
    }

    @Test
    void accountsOutliveARestartAndTheFilesNeedNoLogin() throws IOException {
        Path state = folder.resolve("restarted");
        assertThat(Outcome.of(
                        folder,
                        "run",
                        "--data-dir",
                        state.toString(),
                        "-e",
                        users("ida") + "grant(`ida, SCRIPT_EXEC); resetPwd(`admin, 'of-admin')"))
                .isEqualTo(Outcome.printed(""));
        assertThat(Outcome.of(folder, "user", "list", "--data-dir", state.toString())
                        .out())
                .contains("ida");
        try (SessionServer again = new SessionServer(state, ImportDirectory.NONE, 1)) {
            Path password = Files.writeString(folder.resolve("ida.password"), "of-ida");
            assertThat(again.run(folder, "1").err()).contains("needs a login");
            assertThat(again.run(folder, "1", "--user=ida", "--password-file=" + password))
                    .isEqualTo(Outcome.printed("1\n"));
        }
    }
}
