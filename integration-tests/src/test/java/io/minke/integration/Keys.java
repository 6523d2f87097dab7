package io.minke.integration;

import static org.assertj.core.api.Assertions.assertThat;

import io.grpc.ChannelCredentials;
import io.grpc.TlsChannelCredentials;
import io.minke.node.access.Tls;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.List;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;

/** The files with which a test's cluster demands logins and speaks TLS. */
public record Keys(Path directory) {
    public static final String PASSWORD = "of-the-admin";
    public static final String SECRET = "what-only-the-nodes-know";

    public static Keys make(Path directory) throws IOException {
        assertThat(Run.of(directory.getParent(), "cluster", "certificates", "--dir", directory.toString())
                        .status())
                .isZero();
        Files.writeString(directory.resolve("password"), PASSWORD + "\n");
        Files.writeString(directory.resolve("secret"), SECRET + "\n");
        return new Keys(directory);
    }

    public Path authority() {
        return directory.resolve("ca.pem");
    }

    /** The options of any node. */
    public List<String> ofNode() {
        return List.of(
                "--cluster-secret-file=" + directory.resolve("secret"),
                "--tls-cert=" + directory.resolve("node.pem"),
                "--tls-key=" + directory.resolve("node.key"),
                "--tls-ca=" + authority());
    }

    /** The one more of a controller. */
    public String ofController() {
        return "--admin-password-file=" + directory.resolve("password");
    }

    /** The options of a command that admin runs. */
    public List<String> ofAdmin() {
        return List.of("--password-file=" + directory.resolve("password"), "--tls-ca=" + authority());
    }

    /** A client's, which has no certificate. */
    public ChannelCredentials transport() {
        return TlsChannelCredentials.newBuilder().trustManager(trust()).build();
    }

    public SSLContext https() {
        try {
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, new TrustManager[] {trust()}, null);
            return context;
        } catch (GeneralSecurityException absent) {
            throw new IllegalStateException(absent);
        }
    }

    private TrustManager trust() {
        try {
            return Tls.trusting(authority());
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
