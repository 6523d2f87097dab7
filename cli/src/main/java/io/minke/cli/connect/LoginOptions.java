package io.minke.cli.connect;

import io.grpc.ChannelCredentials;
import io.grpc.InsecureChannelCredentials;
import io.grpc.TlsChannelCredentials;
import io.minke.cli.CommandException;
import io.minke.cli.Minke;
import io.minke.client.Login;
import io.minke.node.access.Tls;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that go with {@code --server}, as a picocli mixin. */
public final class LoginOptions {
    @Option(
            names = "--user",
            paramLabel = "NAME",
            description = "Log in to --server as this user. Default: MINKE_USER, or admin if a password is given.")
    @Nullable
    String user;

    @Option(
            names = "--password-file",
            paramLabel = "FILE",
            description =
                    "Its first line is the password. Default: MINKE_PASSWORD_FILE, or MINKE_PASSWORD itself, or a prompt.")
    @Nullable
    Path passwordFile;

    @Option(
            names = "--tls-ca",
            paramLabel = "FILE",
            description = "Use TLS, and trust the authorities in this PEM file. Default: MINKE_TLS_CA.")
    @Nullable
    Path authorities;

    private @Nullable String password;

    boolean isGiven() {
        return user != null || passwordFile != null || authorities != null;
    }

    /** The one that the command has logged in with, if it has. */
    public Optional<String> password() {
        return Optional.ofNullable(password);
    }

    /**
     * Connects, and logs in if a password is given.
     *
     * @throws CommandException if no controller answers, or the options cannot be used
     */
    public OpenCluster open(Addresses server, Path directory) {
        Optional<String> name = Optional.ofNullable(user).or(() -> Secrets.fromEnvironment("MINKE_USER"));
        Optional<String> given = Secrets.read(fileOf(passwordFile, "MINKE_PASSWORD_FILE", directory), "MINKE_PASSWORD");
        if (name.isPresent() && given.isEmpty()) {
            given = Optional.of(Secrets.ask("Password of " + name.get())
                    .orElseThrow(() -> new CommandException(
                            Minke.WRONG_USAGE,
                            "the user " + name.get()
                                    + " needs a password: give --password-file, or set MINKE_PASSWORD")));
        }
        OpenCluster cluster = OpenCluster.at(server, transport(directory));
        try {
            password = given.orElse(null);
            return given.isEmpty()
                    ? cluster
                    : cluster.as(Login.of(cluster.connector(), name.orElse("admin"), given.get()));
        } catch (RuntimeException refused) {
            cluster.close();
            throw refused;
        }
    }

    public ChannelCredentials transport(Path directory) {
        Path file = fileOf(authorities, "MINKE_TLS_CA", directory);
        try {
            return file == null
                    ? InsecureChannelCredentials.create()
                    : TlsChannelCredentials.newBuilder()
                            .trustManager(Tls.trusting(file))
                            .build();
        } catch (IOException unusable) {
            throw new CommandException(Minke.WRONG_USAGE, String.valueOf(unusable.getMessage()));
        }
    }

    private static @Nullable Path fileOf(@Nullable Path option, String variable, Path directory) {
        return option != null
                ? directory.resolve(option)
                : Secrets.fromEnvironment(variable).map(directory::resolve).orElse(null);
    }
}
