package io.minke.cli;

import static java.util.Objects.requireNonNull;

import io.grpc.Status;
import io.minke.cli.connect.Addresses;
import io.minke.cli.connect.OpenCluster;
import io.minke.client.ClusterException;
import io.minke.columnar.DataException;
import io.minke.columnar.Spelling;
import io.minke.columnar.limits.Limit;
import io.minke.language.source.ScriptException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExecutionException;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.RunLast;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point. */
@Command(
        name = "minke",
        description = "Runs DolphinDB stream scripts and Orca stream graphs.",
        mixinStandardHelpOptions = true,
        versionProvider = Minke.Version.class,
        scope = ScopeType.INHERIT)
public final class Minke {
    public static final int DONE = 0;
    public static final int FAILED = 1;
    public static final int WRONG_USAGE = 2;
    public static final int UNREACHABLE = 3;

    private Minke() {}

    public static void main(String[] arguments) {
        Thread.setDefaultUncaughtExceptionHandler(new Crashes());
        try {
            Limit.applyEnvironment(System.getenv());
        } catch (DataException wrong) {
            System.err.println("minke: " + wrong.getMessage());
            System.exit(WRONG_USAGE);
        }
        // Not System.out, which hides a failed write.
        OutputStream out = new FileOutputStream(FileDescriptor.out);
        System.exit(run(new Terminal(Path.of("").toAbsolutePath(), System.in, out, System.err), arguments));
    }

    /** Runs a command and returns its exit status. It flushes the streams and leaves them open. */
    public static int run(Terminal terminal, String... arguments) {
        // Otherwise picocli looks for Groovy, and that search opens every jar.
        System.setProperty("picocli.disable.closures", "true");
        PrintWriter out = new PrintWriter(terminal.out(), true, StandardCharsets.UTF_8);
        PrintWriter err = new PrintWriter(terminal.err(), true, StandardCharsets.UTF_8);
        try {
            CommandLine commands = commands(arguments, terminal, err);
            commands.setOut(out)
                    .setErr(err)
                    // A script may start with @state, which is not a file of further arguments.
                    .setExpandAtFiles(false)
                    .setCaseInsensitiveEnumValuesAllowed(true);
            return new RunLast().execute(commands.parseArgs(arguments));
        } catch (ParameterException wrong) {
            err.println("minke: " + describe(wrong));
            err.println("See '" + wrong.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
            return WRONG_USAGE;
        } catch (ExecutionException wrapped) {
            return report(wrapped, err);
        } catch (RuntimeException | Error crash) {
            Crashes.report(crash, err);
            return FAILED;
        } finally {
            out.flush();
            err.flush();
        }
    }

    static CommandLine commands(String[] arguments, Terminal terminal, PrintWriter err) {
        CommandLine commands = new CommandLine(new Minke());
        Subcommands.addTo(commands, arguments, terminal, err);
        return commands;
    }

    private static int report(ExecutionException wrapped, PrintWriter err) {
        Throwable failure = wrapped.getCause() == null ? wrapped : wrapped.getCause();
        if (isUnreachable(failure)) {
            Addresses tried = wrapped.getCommandLine().getParseResult().matchedOptionValue("--server", null);
            failure = OpenCluster.unreachable(tried, String.valueOf(failure.getMessage()));
        }
        if (failure instanceof CommandException ended) {
            err.println("minke: " + ended.getMessage());
            return ended.status();
        }
        Crashes.report(failure, err);
        return FAILED;
    }

    /** A statement that could not reach the cluster ends the command, with {@link #UNREACHABLE}. */
    static void endIfUnreachable(ScriptException failure) {
        if (failure.getCause() instanceof RuntimeException lost && isUnreachable(lost)) {
            throw lost;
        }
    }

    private static boolean isUnreachable(@Nullable Throwable failure) {
        return failure instanceof ClusterException refusal && refusal.code() == Status.Code.UNAVAILABLE;
    }

    private static String describe(ParameterException wrong) {
        if (!(wrong instanceof UnmatchedArgumentException unknown)
                || unknown.getUnmatched().isEmpty()) {
            return String.valueOf(wrong.getMessage());
        }
        CommandSpec command = wrong.getCommandLine().getCommandSpec();
        List<String> known = new ArrayList<>(command.subcommands().keySet());
        known.addAll(command.optionsMap().keySet());
        String word = unknown.getUnmatched().get(0);
        return "'" + word + "' is not expected here" + Spelling.hint(word, known);
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() throws IOException {
            try (InputStream in = requireNonNull(Minke.class.getResourceAsStream("version.txt"))) {
                return new String[] {"minke " + new String(in.readAllBytes(), StandardCharsets.UTF_8).strip()};
            }
        }
    }
}
