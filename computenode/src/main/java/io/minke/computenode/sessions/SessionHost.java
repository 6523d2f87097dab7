package io.minke.computenode.sessions;

import io.minke.columnar.DataException;
import io.minke.columnar.Schema;
import io.minke.language.interpreter.Host;
import io.minke.language.source.SourceFile;
import io.minke.language.value.Builtin;
import io.minke.language.value.SharedVariables;
import io.minke.language.value.TableValue;
import io.minke.language.value.Value;
import io.minke.proto.ModuleSource;
import io.minke.proto.Printed;
import io.minke.proto.SessionOptions;
import io.minke.proto.SessionReply;
import io.minke.session.ClusterSession;
import io.minke.session.access.SessionUser;
import io.minke.session.access.UserFunctions;
import io.minke.session.files.FileFunctions;
import io.minke.session.files.ImportDirectory;
import io.minke.session.files.ScriptFiles;
import io.minke.session.files.TextImport;
import io.minke.session.streaming.Streaming;
import io.minke.session.streaming.Writes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a node gives one session's scripts. Their handlers keep it, and use the node's log once the client has left. */
final class SessionHost implements Host, Streaming.Audience {
    private static final int MODULE_SECONDS = 30;
    private static final int MAX_PRINTED_CHARACTERS = 16 << 20;

    private final NodeSurroundings node;
    private final Streaming streaming;
    private final SessionOptions options;
    private final Recipient outbox;
    private final SessionUser user;
    private final ClusterSession cluster;
    private final Writes writes = new Writes();
    private final Map<String, CompletableFuture<ModuleSource>> wantedModules = new ConcurrentHashMap<>();
    private List<Builtin> added = List.of();
    private volatile boolean handlerFailed;

    SessionHost(
            NodeSurroundings node, Streaming streaming, SessionOptions options, Recipient outbox, SessionUser user) {
        this.user = user;
        this.node = node;
        this.streaming = streaming;
        this.options = options;
        this.outbox = outbox;
        this.cluster = new ClusterSession(streaming, node::cluster, this::warn);
    }

    /** Runs work as this session's own. */
    void bind(Runnable work) {
        user.bind(() -> node.bind(this, () -> writes.bind(work)));
    }

    boolean isAdmin() {
        return node.cluster().accounts().identify().getAdmin();
    }

    SessionUser user() {
        return user;
    }

    /** To be called before any script runs. */
    void addBuiltins(List<Builtin> builtins) {
        added = builtins;
    }

    SessionOptions options() {
        return options;
    }

    void settle() {
        streaming.settle();
    }

    boolean hasHandlerFailed() {
        return handlerFailed;
    }

    Map<String, Schema> storedTables(String catalog) {
        return cluster.tablesOf(catalog);
    }

    void log(String event) {
        node.log(event);
    }

    /** False if the client did not get it. */
    private boolean tell(SessionReply.Builder reply) {
        return equals(node.audience()) ? outbox.send(reply) : outbox.offer(reply);
    }

    @Override
    public void log(int line, String text) {
        node.log(text);
    }

    @Override
    public void print(int line, String text) {
        if (text.length() > MAX_PRINTED_CHARACTERS) {
            throw new DataException("on a node, print takes at most " + MAX_PRINTED_CHARACTERS
                    + " characters, but is given " + text.length());
        }
        if (!tell(SessionReply.newBuilder()
                .setPrinted(Printed.newBuilder().setLine(line).setText(text)))) {
            node.log(text);
        }
    }

    @Override
    public void warn(String warning) {
        if (!tell(SessionReply.newBuilder().setWarning(warning))) {
            node.warn(warning);
        }
    }

    @Override
    public void onFailure(String message) {
        handlerFailed = true;
        node.onFailure(message);
        tell(SessionReply.newBuilder().setHandlerFailure(message));
    }

    @Override
    public SourceFile module(String name) {
        String file = "modules/" + ScriptFiles.fileOfModule(name);
        ModuleSource answer = options.getHasModules() ? askClient(name) : ModuleSource.getDefaultInstance();
        if (answer.hasFound()) {
            return new SourceFile(answer.getFound().getName(), answer.getFound().getText());
        } else if (answer.hasUnreadable()) {
            throw new DataException(answer.getUnreadable());
        }
        String absent = answer.hasAbsent()
                ? answer.getAbsent()
                : "there is no module " + name + ", which would be the file " + file + " in the node's "
                        + ImportDirectory.OPTION;
        return ScriptFiles.read(file, node.find(file).orElseThrow(() -> new DataException(absent)));
    }

    private ModuleSource askClient(String name) {
        CompletableFuture<ModuleSource> answer =
                wantedModules.computeIfAbsent(name, unused -> new CompletableFuture<>());
        try {
            return tell(SessionReply.newBuilder().setWantedModule(name))
                    ? answer.get(MODULE_SECONDS, TimeUnit.SECONDS)
                    : ModuleSource.getDefaultInstance();
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        } catch (ExecutionException | TimeoutException unanswered) {
            throw new DataException(
                    "the client has not sent the module " + name + " in " + MODULE_SECONDS + " seconds");
        } finally {
            wantedModules.remove(name, answer);
        }
    }

    void onModule(ModuleSource module) {
        Optional.ofNullable(wantedModules.get(module.getModule())).ifPresent(answer -> answer.complete(module));
    }

    @Override
    public Map<String, Value> variables() {
        Map<String, Value> variables = new HashMap<>();
        options.getVariablesMap().forEach((name, text) -> variables.put(name, Value.of(text)));
        return variables;
    }

    @Override
    public List<Builtin> builtins() {
        return Stream.of(
                        FileFunctions.reaching(node::resolve),
                        List.of(TextImport.builtin(node::resolve, cluster.databases())),
                        cluster.builtins(),
                        new UserFunctions(node::cluster, user).builtins(),
                        streaming.builtins(),
                        added)
                .flatMap(List::stream)
                .toList();
    }

    @Override
    public SharedVariables shared() {
        return streaming;
    }

    @Override
    public void useCatalog(String name) {
        cluster.useCatalog(name);
    }

    @Override
    public TableValue table(@Nullable String catalog, String name) {
        return cluster.table(catalog, name);
    }
}
