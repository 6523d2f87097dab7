package io.minke.cli;

import static java.util.Objects.requireNonNull;

import io.minke.cli.connect.ClusterOptions;
import io.minke.cli.connect.OpenCluster;
import io.minke.cli.output.Format;
import io.minke.cli.output.Printer;
import io.minke.cli.remote.RemoteOptions;
import io.minke.cli.remote.RemoteSession;
import io.minke.client.ClusterClient;
import io.minke.columnar.DataException;
import io.minke.language.interpreter.Interpreter;
import io.minke.language.interpreter.Listener;
import io.minke.language.source.ScriptException;
import io.minke.language.source.SourceFile;
import io.minke.language.value.Value;
import io.minke.proto.Ending;
import io.minke.session.files.ScriptFiles;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** What {@code run} and {@code shell} share: their options, and the report of what statements give. */
abstract class ScriptCommand implements Callable<Integer>, Listener {

    final Terminal terminal;
    final PrintWriter err;
    private @Nullable Printer printer;

    @Spec
    @Nullable
    CommandSpec spec;

    @Option(names = "--set", paramLabel = "NAME=VALUE", description = "Define a STRING variable. May be repeated.")
    List<String> settings = new ArrayList<>();

    @Option(
            names = "--format",
            paramLabel = "text|csv|json",
            description = "How to print values. Text, the default, cuts long results.")
    Format format = Format.TEXT;

    @Mixin
    ModuleDirectory modules = new ModuleDirectory();

    @Mixin
    ClusterOptions cluster = new ClusterOptions();

    @Mixin
    RemoteOptions remote = new RemoteOptions();

    ScriptCommand(Terminal terminal, PrintWriter err) {
        this.terminal = terminal;
        this.err = err;
    }

    /** Returns once the cluster that the options name, if they do, has answered. */
    final ScriptHost openHost() {
        if (remote.namesNode()) {
            throw wrongUsage("--node needs --remote");
        }
        Map<String, Value> variables = new HashMap<>();
        variables().forEach((name, text) -> variables.put(name, Value.of(text)));
        printer = new Printer(format, terminal.out(), terminal.directory());
        ScriptHost host = new ScriptHost(terminal.directory(), modules, variables, printer, err::println);
        if (cluster.isGiven()) {
            host.use(cluster.open(terminal));
        }
        return host;
    }

    final RemoteSession openRemote() {
        if (cluster.server() == null) {
            throw wrongUsage("--remote needs --server HOST:PORT");
        }
        Map<String, String> variables = variables();
        OpenCluster open = cluster.open(terminal);
        try {
            String node = remote.among(new ClusterClient(open.connector()).nodes());
            return new RemoteSession(
                    open,
                    node,
                    variables,
                    name -> modules.offer(terminal.directory(), name),
                    new Printer(format, terminal.out(), terminal.directory()),
                    err);
        } catch (RuntimeException failure) {
            open.close();
            throw failure;
        }
    }

    private boolean isDone(Ending ending) {
        if (ending.getOutcome() == Ending.Outcome.OUTCOME_UNREACHABLE) {
            throw OpenCluster.unreachable(cluster.server(), ending.getDetail());
        }
        if (!ending.getDetail().isEmpty()) {
            err.println("minke: " + ending.getDetail());
        }
        return ending.getOutcome() == Ending.Outcome.OUTCOME_DONE;
    }

    /** Runs a whole script, and returns the exit status. */
    final int run(SourceFile script) {
        if (remote.isRemote()) {
            try (RemoteSession session = openRemote()) {
                boolean ran = isDone(session.run(script, keepsGoing()));
                return isDone(session.finish()) && ran ? Minke.DONE : Minke.FAILED;
            }
        }
        try (ScriptHost host = openHost()) {
            boolean ran = new Interpreter(host).run(script, this);
            return host.finish() && ran ? Minke.DONE : Minke.FAILED;
        }
    }

    abstract boolean keepsGoing();

    @Override
    public final void onValue(int line, Value value) {
        requireNonNull(printer).value(line, value);
    }

    @Override
    public final boolean onFailure(int line, ScriptException failure) {
        report(line, failure);
        // Even with --keep-going: each statement after it would only wait and fail in turn.
        Minke.endIfUnreachable(failure);
        return keepsGoing();
    }

    final void report(int line, ScriptException failure) {
        err.println(failure.describe());
        requireNonNull(printer).failure(line, failure.getMessage());
    }

    private Map<String, String> variables() {
        Map<String, String> variables = new HashMap<>();
        for (String setting : settings) {
            String name = setting.substring(0, Math.max(0, setting.indexOf('=')));
            if (!name.matches("\\p{L}[\\p{L}\\d_]*")) {
                throw wrongUsage("--set takes NAME=VALUE, where NAME is a letter and then letters, digits or _,"
                        + " but it is given '" + setting + "'");
            }
            variables.put(name, setting.substring(name.length() + 1));
        }
        return variables;
    }

    /** The file {@code -} is standard input. */
    final SourceFile read(Path file) {
        try {
            return file.toString().equals("-")
                    ? ScriptFiles.read("<stdin>", terminal.in())
                    : ScriptFiles.read(file.toString(), terminal.directory().resolve(file));
        } catch (IOException | DataException failure) {
            throw wrongUsage(String.valueOf(failure.getMessage()));
        }
    }

    final ParameterException wrongUsage(String problem) {
        return new ParameterException(requireNonNull(spec).commandLine(), problem);
    }
}
