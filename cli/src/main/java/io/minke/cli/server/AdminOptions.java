package io.minke.cli.server;

import io.minke.cli.connect.Secrets;
import io.minke.columnar.DataException;
import io.minke.controller.AdminPassword;
import io.minke.node.access.Security;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of a server that keeps the users. */
final class AdminOptions {
    static final String PASSWORD = "MINKE_ADMIN_PASSWORD";

    @Option(
            names = "--admin-password-file",
            paramLabel = "FILE",
            description = "Its first line becomes the password of admin, if admin has none. Default: " + PASSWORD
                    + " itself.")
    @Nullable
    Path passwordFile;

    @Option(
            names = "--reset-admin-password",
            arity = "1",
            paramLabel = "true|false",
            description = "Whether that also replaces a password that has been lost. Default: false.")
    boolean replaces;

    /** {@code hasPeers} is whether other processes must be able to join. */
    AdminPassword read(Security security, boolean hasPeers, Path directory) {
        Optional<String> password =
                Secrets.read(passwordFile == null ? null : directory.resolve(passwordFile), PASSWORD);
        boolean shutsOutPeers = hasPeers && !security.hasSecret();
        if (password.isEmpty()) {
            if (security.isExposed() || replaces) {
                throw SecurityOptions.wrong((replaces ? "--reset-admin-password" : "a --bind beyond loopback")
                        + " needs " + PASSWORD + " or --admin-password-file");
            }
            return shutsOutPeers ? AdminPassword.IMPOSSIBLE : AdminPassword.UNSET;
        }
        if (shutsOutPeers) {
            throw SecurityOptions.wrong("with a password for admin, every node needs " + SecurityOptions.SECRET
                    + " or --cluster-secret-file");
        }
        try {
            return AdminPassword.of(password.get(), replaces);
        } catch (DataException unfit) {
            throw SecurityOptions.wrong("the password for admin cannot be used: " + unfit.getMessage());
        }
    }
}
