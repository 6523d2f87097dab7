package io.minke.cli;

import io.minke.cli.connect.OpenCluster;
import io.minke.cli.output.Printer;
import io.minke.client.ClusterClient;
import io.minke.client.Connector;
import io.minke.client.Login;
import io.minke.columnar.DataException;
import io.minke.columnar.Schema;
import io.minke.language.interpreter.Host;
import io.minke.language.source.SourceFile;
import io.minke.language.value.Builtin;
import io.minke.language.value.SharedVariables;
import io.minke.language.value.TableValue;
import io.minke.language.value.Value;
import io.minke.session.ClusterSession;
import io.minke.session.access.SessionUser;
import io.minke.session.access.UserFunctions;
import io.minke.session.files.FileFunctions;
import io.minke.session.files.TextImport;
import io.minke.session.streaming.Streaming;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Everything that {@code minke run} and {@code minke shell} give a script beyond the language itself. */
final class ScriptHost implements Host, Streaming.Surroundings, AutoCloseable {
    private final Path directory;
    private final ModuleDirectory modules;
    private final Map<String, Value> variables;
    private final Printer printer;
    private final ClusterSession session;
    private volatile @Nullable OpenCluster cluster;
    private final Streaming streaming = new Streaming(this);
    private final SessionUser user = new SessionUser(new Doorway(), new SessionUser.Standing("", null, () -> {}));
    private final Consumer<String> errors;
    private @Nullable Connector connector;
    private @Nullable ClusterClient client;
    private boolean interruptible;
    private volatile boolean handlerFailed;

    ScriptHost(
            Path directory,
            ModuleDirectory modules,
            Map<String, Value> variables,
            Printer printer,
            Consumer<String> errors) {
        this.errors = errors;
        this.directory = directory;
        this.modules = modules;
        this.variables = variables;
        this.printer = printer;
        this.session = new ClusterSession(streaming, this::cluster, this::warn);
    }

    /** Takes this cluster, and will close it. Otherwise a temporary one starts when the script first needs it. */
    void use(OpenCluster chosen) {
        cluster = chosen;
    }

    /** Makes it safe to interrupt the script's thread. To be called before the script uses the cluster. */
    void allowInterrupts() {
        interruptible = true;
    }

    /** See {@link ClusterSession#tablesOf}. It starts no cluster. */
    Map<String, Schema> storedTables(String catalog) {
        return cluster == null ? Map.of() : session.tablesOf(catalog);
    }

    @Override
    public synchronized ClusterClient cluster() {
        if (client == null) {
            client = new ClusterClient(
                    connector().asWhoever(() -> SessionUser.bound().orElse(user).credentials()));
        }
        return client;
    }

    private synchronized Connector connector() {
        if (connector == null) {
            OpenCluster open = cluster == null ? OpenCluster.temporary(errors) : cluster;
            cluster = open;
            connector = interruptible ? open.interruptibleConnector() : open.connector();
        }
        return connector;
    }

    /** A script that runs here needs no grant to run. With no credentials of its own, it has those of the command. */
    private final class Doorway implements SessionUser.Doorway {
        @Override
        public SessionUser.Standing logIn(String name, String password) {
            // The tutorials start so, and that alone must not start a cluster.
            boolean isUsual = cluster == null && name.equals("admin") && password.equals("123456");
            return new SessionUser.Standing(name, isUsual ? null : Login.of(connector(), name, password), () -> {});
        }

        @Override
        public SessionUser.Standing logOut(SessionUser.Standing before) {
            return new SessionUser.Standing("", Login.ofToken(""), () -> {});
        }

        /** The whole process is one person's. */
        @Override
        public boolean isAdmin(String name) {
            return true;
        }
    }

    @Override
    public boolean hasCluster() {
        return cluster != null;
    }

    @Override
    public Path resolve(String path) {
        return directory.resolve(path);
    }

    @Override
    public void warn(String warning) {
        errors.accept("warning: " + warning);
    }

    @Override
    public void onFailure(String message) {
        handlerFailed = true;
        errors.accept("minke: " + message);
    }

    @Override
    public SharedVariables shared() {
        return streaming;
    }

    /** Lets the jobs end and the handlers take what has been written, and returns whether none has failed unseen. */
    boolean finish() {
        streaming.jobs().finish(this);
        try {
            streaming.settle();
        } catch (DataException behind) {
            onFailure(String.valueOf(behind.getMessage()));
        }
        return !handlerFailed;
    }

    @Override
    public SourceFile module(String name) {
        return modules.read(directory, name);
    }

    @Override
    public void useCatalog(String name) {
        session.useCatalog(name);
    }

    @Override
    public TableValue table(@Nullable String catalog, String name) {
        return session.table(catalog, name);
    }

    @Override
    public List<Builtin> builtins() {
        List<Builtin> builtins = new ArrayList<>(FileFunctions.in(directory));
        builtins.add(TextImport.builtin(directory::resolve, session.databases()));
        builtins.addAll(session.builtins());
        builtins.addAll(new UserFunctions(this::cluster, user).builtins());
        builtins.addAll(streaming.builtins());
        return builtins;
    }

    @Override
    public Map<String, Value> variables() {
        return variables;
    }

    @Override
    public void print(int line, String text) {
        printer.text(line, text);
    }

    @Override
    public void log(int line, String text) {
        errors.accept(text);
    }

    @Override
    public void close() {
        streaming.close();
        if (cluster != null) {
            cluster.close();
        }
        printer.flush();
    }
}
