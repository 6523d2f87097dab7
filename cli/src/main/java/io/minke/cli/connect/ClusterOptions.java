package io.minke.cli.connect;

import static java.util.Objects.requireNonNull;

import io.minke.cli.Terminal;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options {@code --server} and {@code --data-dir}, as a picocli mixin. */
public final class ClusterOptions {
    @Spec(Spec.Target.MIXEE)
    @Nullable
    CommandSpec command;

    @Option(
            names = "--server",
            paramLabel = Addresses.LABEL,
            converter = Addresses.Parser.class,
            description = "Use a running cluster, by the address of any of its controllers.")
    @Nullable
    Addresses server;

    @Option(
            names = "--data-dir",
            paramLabel = "DIR",
            description = "Use the cluster that is kept in this directory, and run it in this process.")
    @Nullable
    Path directory;

    @Mixin
    LoginOptions login = new LoginOptions();

    public LoginOptions login() {
        return login;
    }

    public @Nullable Addresses server() {
        return server;
    }

    public boolean isGiven() {
        return server != null || directory != null || login.isGiven();
    }

    /**
     * Returns once the cluster has answered. Giving both options, or neither, is wrong usage.
     *
     * @throws CommandException if the cluster cannot be reached, or the directory cannot be had
     */
    public OpenCluster open(Terminal terminal) {
        if (server != null && directory == null) {
            return login.open(server, terminal.directory());
        }
        if (server == null && login.isGiven()) {
            throw new ParameterException(
                    requireNonNull(command).commandLine(), "--user, --password-file and --tls-ca need --server");
        }
        if (server != null || directory == null) {
            throw new ParameterException(
                    requireNonNull(command).commandLine(), "give either --server HOST:PORT or --data-dir DIR");
        }
        return OpenCluster.in(
                terminal.directory().resolve(directory),
                requireNonNull(command).qualifiedName(),
                requireNonNull(command).commandLine().getErr()::println);
    }
}
