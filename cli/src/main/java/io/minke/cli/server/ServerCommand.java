package io.minke.cli.server;

import static java.util.Objects.requireNonNull;

import io.minke.cli.CommandException;
import io.minke.cli.Minke;
import io.minke.cli.Terminal;
import io.minke.cli.connect.Addresses;
import io.minke.cli.embedded.Resources;
import io.minke.client.Connector;
import io.minke.client.NetworkConnector;
import io.minke.computenode.sessions.SessionService;
import io.minke.controller.AdminPassword;
import io.minke.node.Platform;
import io.minke.node.access.Gate;
import io.minke.node.access.Security;
import io.minke.node.server.NodeServer;
import io.minke.proto.AccessPolicy;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options and the life of any server. */
@Command(
        sortOptions = false,
        footer = "%nAn option such as --http-port may also be set as MINKE_HTTP_PORT in the environment, or as"
                + " http-port in the --config file. A flag comes first, then the environment, then the file.")
abstract class ServerCommand implements Callable<Integer> {
    private static final int CHECK_MILLIS = 250;

    /** How many different reasons the log gives for one spell of not being ready. */
    private static final int MAX_TROUBLES = 20;

    private final AtomicReference<String> trouble = new AtomicReference<>("");
    private final Terminal terminal;
    private final PrintWriter err;
    private final CompletableFuture<String> ending = new CompletableFuture<>();

    @Nullable
    CommandSpec spec;

    @Option(names = Settings.CONFIG, paramLabel = "FILE", description = "Read options from this properties file.")
    @Nullable
    Path config;

    @Mixin
    Listening listening = new Listening();

    @Mixin
    SecurityOptions securing = new SecurityOptions();

    private @Nullable Security security;

    ServerCommand(Terminal terminal, PrintWriter err) {
        this.terminal = terminal;
        this.err = err;
    }

    @Spec
    void setSpec(CommandSpec command) {
        spec = command;
        command.addMixin("limits", LimitOptions.options());
    }

    /** A server that has started, and what the log calls it. */
    record Started(String title, NodeServer server) {}

    /** @throws IOException with a message for the user */
    abstract Started start(Resources resources) throws IOException;

    /** Where its options may also be set. */
    Map<String, String> environment() {
        return System.getenv();
    }

    /** Called whenever it has become ready. */
    void onReady(NodeServer server) {}

    @Override
    public Integer call() {
        Settings.apply(requireNonNull(spec), environment(), terminal.directory());
        // A server's log is where the details of a bug belong.
        System.getProperties().putIfAbsent("minke.trace", "true");
        // With less, as on two cores, the JDK starts a thread for each of Ratis's asynchronous steps.
        int parallelism = Math.max(2, Runtime.getRuntime().availableProcessors() - 1);
        System.getProperties()
                .putIfAbsent("java.util.concurrent.ForkJoinPool.common.parallelism", Integer.toString(parallelism));
        try (Termination termination = new Termination()) {
            try (Resources resources = new Resources()) {
                LimitOptions.apply(requireNonNull(spec), resources);
                watch(start(resources), termination);
                log("stopping");
            } catch (IOException failure) {
                throw new CommandException(String.valueOf(failure.getMessage()));
            }
            log("stopped");
            termination.succeed();
        }
        return Minke.DONE;
    }

    private void watch(Started started, Termination termination) {
        NodeServer server = started.server();
        log(started.title() + " listens on " + listening.bound(server.port()) + ", with HTTP on "
                + listening.bound(server.httpPort()));
        boolean wasReady = false;
        Set<String> told = new HashSet<>();
        do {
            if (ending.isDone()) {
                throw new CommandException(started.title() + " cannot go on: " + ending.join());
            }
            String latest = requireNonNull(trouble.getAndSet(""));
            if (server.checkReady() != wasReady) {
                wasReady = !wasReady;
                told.clear();
                log(wasReady ? "ready" : "not ready: no leading controller is in reach");
                if (wasReady) {
                    onReady(server);
                }
            }
            if (!wasReady && !latest.isEmpty() && told.size() < MAX_TROUBLES && told.add(latest)) {
                log("waiting to attach: " + latest);
            }
        } while (!termination.await(CHECK_MILLIS));
    }

    /** Refuses options that would leave a port open to strangers, so call it before anything is claimed. */
    Security security() {
        security = security == null ? securing.read(listening.host, terminal.directory()) : security;
        return security;
    }

    AdminPassword check(AdminOptions options, boolean hasPeers) {
        return options.read(security(), hasPeers, terminal.directory());
    }

    /** A node's way to the rest of its cluster. Its calls have every right. */
    Connector connect(Addresses controllers, Resources resources) {
        return new WatchedConnector(
                clientConnector(controllers, resources).as(security().asNode()), trouble::set);
    }

    /** A way for users. A call that is given no login is a stranger's. */
    NetworkConnector clientConnector(Addresses controllers, Resources resources) {
        NetworkConnector network =
                new NetworkConnector(controllers.all(), security().transport());
        resources.onClose(network::close);
        return network;
    }

    /** For a node that binds its ports before it can ask whether its cluster has a password. It has let no stranger in. */
    Gate gateOf(Supplier<@Nullable AccessPolicy> policy, Platform platform, CompletableFuture<Void> joined) {
        Gate gate = new Gate(security(), policy, platform.clock(), this::log);
        CompletableFuture<Void> unused = joined.thenRun(() -> {
            if (security().isExposed() && gate.isOpen()) {
                ending.complete("it listens beyond loopback, and its cluster has no password; give the controllers "
                        + AdminOptions.PASSWORD);
            }
        });
        return gate;
    }

    HostingOptions.Checked check(HostingOptions choices) {
        return choices.check(terminal.directory());
    }

    /** Sessions, which run once the node has joined and its start-up script has run. */
    SessionService hostSessions(
            HostingOptions.Checked choices,
            Connector connector,
            Gate gate,
            CompletableFuture<Void> joined,
            Resources resources) {
        SessionService sessions =
                new SessionService(connector, gate, choices.files(), choices.mostSessions(), this::log);
        resources.onClose(sessions::close);
        endOn(joined.thenCompose(nothing -> sessions.start(choices.startup())));
        return sessions;
    }

    /** Ends the server if the controller refuses it for good. */
    void endOn(CompletableFuture<String> refused) {
        CompletableFuture<Boolean> unused = refused.thenApply(ending::complete);
    }

    /** Ends the server if the role stops by itself. */
    void endOnFault(CompletableFuture<Void> stopped) {
        CompletableFuture<Void> unused = stopped.whenComplete((nothing, fault) -> {
            if (fault != null) {
                Throwable cause = fault instanceof CompletionException ? requireNonNull(fault.getCause()) : fault;
                ending.complete(String.valueOf(cause.getMessage()));
            }
        });
    }

    void log(String event) {
        err.println(Instant.now().truncatedTo(ChronoUnit.MILLIS) + " " + event);
    }

    /** An option that has no default. Picocli cannot demand it, as it may come from the environment or the file. */
    <T> T required(@Nullable T value, String option) {
        if (value == null) {
            throw wrongUsage(option + " is needed, as a flag, as " + Settings.variable(option) + " or in the "
                    + Settings.CONFIG + " file");
        }
        return value;
    }

    Path directory(@Nullable Path given) {
        return terminal.directory().resolve(required(given, "--data-dir"));
    }

    String commandName() {
        return requireNonNull(spec).qualifiedName();
    }

    ParameterException wrongUsage(String problem) {
        return new ParameterException(requireNonNull(spec).commandLine(), problem);
    }
}
