package io.minke.client.api;

import io.grpc.ChannelCredentials;
import io.grpc.InsecureChannelCredentials;
import io.grpc.TlsChannelCredentials;
import io.minke.client.Connector;
import io.minke.client.Login;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;

/**
 * How a client shows who it is, and knows its cluster. Immutable.
 *
 * <pre>{@code
 * MinkeClient.connect(servers, Credentials.of("ann", password).withTls(Path.of("ca.pem")))
 * }</pre>
 */
public final class Credentials {
    private final String user;
    private final String password;
    private final ChannelCredentials transport;

    private Credentials(String user, String password, ChannelCredentials transport) {
        this.user = user;
        this.password = password;
        this.transport = transport;
    }

    /** For a cluster that has no password. */
    public static Credentials none() {
        return of("", "");
    }

    /** The client keeps the password, to renew its login for as long as it is open. */
    public static Credentials of(String user, String password) {
        return new Credentials(user, password, InsecureChannelCredentials.create());
    }

    /**
     * The same over TLS, to servers whose certificates come from an authority in this PEM file.
     *
     * @throws IOException if the file cannot be read
     */
    public Credentials withTls(Path authorities) throws IOException {
        try (InputStream in = Files.newInputStream(authorities)) {
            if (CertificateFactory.getInstance("X.509").generateCertificates(in).isEmpty()) {
                throw new CertificateException("it is empty");
            }
        } catch (CertificateException malformed) {
            throw new IOException(authorities + " holds no certificate in PEM form", malformed);
        }
        return new Credentials(
                user,
                password,
                TlsChannelCredentials.newBuilder()
                        .trustManager(authorities.toFile())
                        .build());
    }

    ChannelCredentials transport() {
        return transport;
    }

    Connector sign(Connector plain) {
        return user.isEmpty() ? plain : plain.as(Login.of(plain, user, password));
    }
}
