package io.minke.ddb;

import io.minke.columnar.Column;
import io.minke.columnar.DataType;
import io.minke.columnar.limits.Limit;
import io.minke.ddb.RunningRequests.Running;
import io.minke.functions.Signature;
import io.minke.language.value.Arguments;
import io.minke.language.value.Builtin;
import io.minke.language.value.Invocation;
import io.minke.language.value.Value;
import io.minke.session.Actions;
import io.minke.session.Report;
import io.minke.session.access.SessionUser;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;

/** The built-ins with which a client's scripts ask about the node, and cancel its requests. */
public final class NodeFunctions {
    /** Clients choose their features by the number. Older ones cannot subscribe to a server that says 3. */
    static final String VERSION = "2.00.16 Minke";

    private static final int MAX_DESCRIPTION = 200;
    private static final double GIGABYTE = 1 << 30;

    private final Supplier<Caller> caller;

    private NodeFunctions(Supplier<Caller> caller) {
        this.caller = caller;
    }

    static List<Builtin> of(Caller caller) {
        return new NodeFunctions(() -> caller).builtins();
    }

    /** For the manual. */
    public static List<Signature> signatures() {
        return new NodeFunctions(() -> {
                    throw new IllegalStateException();
                })
                .builtins().stream().map(Builtin::signature).toList();
    }

    private List<Builtin> builtins() {
        return List.of(
                Builtin.of(
                        "version()",
                        "The release of DolphinDB whose protocol is spoken, and the word Minke.",
                        call -> Value.of(VERSION)),
                Builtin.of(
                        "getNodeAlias()",
                        "This node's name.",
                        call -> Value.of(server().site.name())),
                Builtin.of(
                        "getControllerAlias()",
                        "This node's name too, since it answers what clients ask of a controller.",
                        call -> Value.of(server().site.name())),
                Builtin.of(
                        "rpc(nodeAlias, func, ...)",
                        "Calls a function on the node of this name, which must be this one.",
                        this::callOnNode),
                Builtin.of(
                        "getClusterPerf()",
                        "A table with this node's address and load, for clients that balance their connections.",
                        call -> load()),
                Builtin.of(
                        "getClusterLiveDataNodes([aliases=true])",
                        "A vector of this node's name, or of its host and port.",
                        call -> Value.of(Column.ofTexts(
                                DataType.STRING,
                                List.of(
                                        call.bool("aliases")
                                                ? server().site.name()
                                                : server().site.host() + ":" + server().port())))),
                Builtin.of(
                        "getConsoleJobs()",
                        "A row for each running request of this user's DolphinDB clients on this node; for an administrator, of every user's.",
                        call -> jobs()),
                Actions.of(
                        "cancelConsoleJob(rootJobId)",
                        "Cancels those of them that have these ids and are still running.",
                        this::cancel));
    }

    private DdbServer server() {
        return caller.get().server;
    }

    private Value callOnNode(Arguments call) {
        if (!call.text("nodeAlias").equals(server().site.name())) {
            throw call.wrong(
                    "nodeAlias", "'" + server().site.name() + "', since Minke calls functions on no other node");
        }
        return call.context().call(call.function("func"), Invocation.of(call.from(2)));
    }

    private Value load() {
        Runtime runtime = Runtime.getRuntime();
        return new Report<>(List.of(server()))
                .text("host", server -> server.site.host())
                .integer("port", DdbServer::port)
                .text("site", server -> server.site.host() + ":" + server.port() + ":" + server.site.name())
                .text("name", server -> server.site.name())
                .text("publicName", server -> server.site.host())
                .integer("mode", server -> 0) // A data node, which is the only kind that clients connect to.
                .integer("state", server -> server.sessions.isReady() ? 1 : 0)
                .integer("connectionNum", DdbServer::connectionCount)
                .integer("maxConnections", server -> (int) Limit.DDB_CONNECTIONS.value())
                .integer("workerNum", server -> runtime.availableProcessors())
                .integer("executorNum", server -> 0)
                .number("memoryUsed", server -> runtime.totalMemory() - runtime.freeMemory())
                .real("maxMemSize", server -> runtime.maxMemory() / GIGABYTE)
                .real(
                        "avgLoad",
                        server -> Math.max(
                                        0,
                                        ManagementFactory.getOperatingSystemMXBean()
                                                .getSystemLoadAverage())
                                / runtime.availableProcessors())
                .build();
    }

    private boolean isOwn(Running job) {
        // Not the connection's user: a handler goes on as the one who started it.
        return job.caller
                .user()
                .equals(SessionUser.bound().map(caller.get()::nameOf).orElse(null));
    }

    private List<Running> visibleJobs() {
        List<Running> all = server().running.all();
        List<Running> own = all.stream().filter(this::isOwn).toList();
        return own.size() == all.size() || caller.get().isAdmin() ? all : own;
    }

    private Value jobs() {
        return new Report<>(visibleJobs())
                .text("node", job -> server().site.name())
                .text("userID", job -> job.caller.user())
                .text("rootJobId", job -> job.id)
                .text("jobType", job -> job.request.kind().name().toLowerCase(Locale.ROOT))
                .text("desc", this::describe)
                .integer("priority", job -> job.request.options().priority())
                .integer("parallelism", job -> job.request.options().parallelism())
                .time("receiveTime", job -> job.startMillis)
                .number("sessionId", job -> job.caller.sessionId)
                .text("remoteIP", job -> job.caller.link.remoteHost())
                .integer("remotePort", job -> job.caller.link.remotePort())
                .build();
    }

    /** Another user's script may hold a password. */
    private String describe(Running job) {
        String text = isOwn(job) ? job.request.text() : "";
        return text.substring(0, Math.min(text.length(), MAX_DESCRIPTION)).replace('\0', ' ');
    }

    private void cancel(Arguments call) {
        Set<String> ids = Set.copyOf(call.texts("rootJobId"));
        visibleJobs().stream().filter(job -> ids.contains(job.id)).forEach(Running::cancel);
    }
}
