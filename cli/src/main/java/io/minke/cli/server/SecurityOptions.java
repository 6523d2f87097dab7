package io.minke.cli.server;

import io.minke.cli.CommandException;
import io.minke.cli.Minke;
import io.minke.cli.connect.Secrets;
import io.minke.node.access.Security;
import io.minke.node.access.Tls;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options with which any server keeps strangers out. */
final class SecurityOptions {
    static final String SECRET = "MINKE_CLUSTER_SECRET";
    private static final int LEAST_SECRET_CHARACTERS = 16;

    @Option(
            names = "--cluster-secret-file",
            paramLabel = "FILE",
            description = "Its first line is the secret that all the nodes share. Default: " + SECRET + " itself.")
    @Nullable
    Path secretFile;

    @Option(
            names = "--tls-cert",
            paramLabel = "FILE",
            description = "Speak only TLS, on every port, with this PEM certificate or chain.")
    @Nullable
    Path certificate;

    @Option(names = "--tls-key", paramLabel = "FILE", description = "The certificate's PEM key.")
    @Nullable
    Path key;

    @Option(names = "--tls-ca", paramLabel = "FILE", description = "The PEM authorities of the nodes' certificates.")
    @Nullable
    Path authorities;

    /** @throws CommandException unless a server may listen on this host with these options */
    Security read(String host, Path directory) {
        Optional<String> secret = Secrets.read(secretFile == null ? null : directory.resolve(secretFile), SECRET);
        if (secret.isPresent() && secret.get().length() < LEAST_SECRET_CHARACTERS) {
            throw wrong("a cluster secret has at least " + LEAST_SECRET_CHARACTERS
                    + " characters; make one with: openssl rand -hex 32");
        }
        // A name that does not resolve is refused when it is bound, as just that.
        boolean exposed = !Security.isLoopback(host) && !new InetSocketAddress(host, 0).isUnresolved();
        if (exposed && secret.isEmpty()) {
            throw wrong("--bind " + host + " is beyond loopback, so every node needs " + SECRET
                    + " or --cluster-secret-file, and the controllers " + AdminOptions.PASSWORD
                    + " or --admin-password-file");
        }
        return new Security(secret.orElse(null), tls(directory), exposed);
    }

    private @Nullable Tls tls(Path directory) {
        if (certificate == null && key == null && authorities == null) {
            return null;
        }
        if (certificate == null || key == null || authorities == null) {
            throw wrong("give all of --tls-cert, --tls-key and --tls-ca, or none");
        }
        try {
            return Tls.read(directory.resolve(certificate), directory.resolve(key), directory.resolve(authorities));
        } catch (IOException unusable) {
            throw wrong(String.valueOf(unusable.getMessage()));
        }
    }

    static CommandException wrong(String problem) {
        return new CommandException(Minke.WRONG_USAGE, problem);
    }
}
