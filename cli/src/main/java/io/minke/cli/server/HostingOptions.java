package io.minke.cli.server;

import static java.util.Objects.requireNonNull;

import io.minke.columnar.DataException;
import io.minke.language.source.SourceFile;
import io.minke.session.files.ImportDirectory;
import io.minke.session.files.ScriptFiles;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options of a server that hosts sessions. */
final class HostingOptions {
    private static final int MOST_SESSIONS = 10_000;

    @Spec(Spec.Target.MIXEE)
    @Nullable
    CommandSpec command;

    @Option(
            names = ImportDirectory.OPTION,
            paramLabel = "DIR",
            description = "The only directory whose files its scripts may use. Default: none.")
    @Nullable
    Path directory;

    @Option(
            names = "--startup",
            paramLabel = "FILE",
            description = "Run this script once the node has joined. If it fails, the node stops.")
    @Nullable
    Path startup;

    @Option(
            names = "--max-sessions",
            paramLabel = "N",
            description = "How many remote sessions it hosts at once; 0 refuses all. Default: 256.")
    int mostSessions = 256;

    /** The options, with their files looked at. */
    record Checked(ImportDirectory files, @Nullable SourceFile startup, int mostSessions) {}

    Checked check(Path workingDirectory) {
        try {
            if (mostSessions < 0 || mostSessions > MOST_SESSIONS) {
                throw new DataException(
                        "--max-sessions takes 0 to " + MOST_SESSIONS + ", but is given " + mostSessions);
            }
            return new Checked(
                    directory == null ? ImportDirectory.NONE : ImportDirectory.at(workingDirectory.resolve(directory)),
                    startup == null ? null : ScriptFiles.read(startup.toString(), workingDirectory.resolve(startup)),
                    mostSessions);
        } catch (IOException | DataException wrong) {
            throw new ParameterException(requireNonNull(command).commandLine(), String.valueOf(wrong.getMessage()));
        }
    }
}
