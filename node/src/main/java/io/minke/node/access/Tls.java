package io.minke.node.access;

import io.grpc.ChannelCredentials;
import io.grpc.ServerCredentials;
import io.grpc.TlsChannelCredentials;
import io.grpc.TlsServerCredentials;
import io.grpc.util.CertificateUtils;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.stream.Collectors;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;

/** A server's certificate and key, and the authorities that it trusts, read once from PEM files. */
public final class Tls {
    private static final int MAX_FILE_BYTES = 1 << 20;

    /** What the JDK calls that of TLS 1.3. */
    private static final String ANY_KEY_EXCHANGE = "UNKNOWN";

    private final KeyManager keys;
    private final TrustManager trust;
    private final SSLContext context;

    private Tls(KeyManager keys, TrustManager trust) throws GeneralSecurityException {
        this.keys = keys;
        this.trust = trust;
        context = SSLContext.getInstance("TLS");
        context.init(new KeyManager[] {keys}, new TrustManager[] {trust}, null);
    }

    /**
     * Checks that the files can be used together.
     *
     * @throws IOException with a message for the user
     */
    public static Tls read(Path certificate, Path key, Path authorities) throws IOException {
        X509Certificate[] chain = certificatesIn(certificate);
        PrivateKey privateKey = keyIn(key);
        try {
            chain[0].checkValidity();
        } catch (CertificateException outOfDate) {
            throw new IOException(
                    "the certificate in " + certificate + " is valid only from "
                            + chain[0].getNotBefore().toInstant() + " to "
                            + chain[0].getNotAfter().toInstant(),
                    outOfDate);
        }
        try {
            if (!belongTogether(privateKey, chain[0])) {
                throw new IOException("the key in " + key + " is not that of the first certificate in " + certificate);
            }
            KeyStore store = emptyStore();
            store.setKeyEntry("node", privateKey, new char[0], chain);
            KeyManagerFactory factory = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
            factory.init(store, new char[0]);
            X509TrustManager trust = (X509TrustManager) trusting(authorities);
            try {
                trust.checkServerTrusted(chain, ANY_KEY_EXCHANGE);
            } catch (CertificateException foreign) {
                throw new IOException(
                        "the certificate in " + certificate + " is not a server's from an authority in " + authorities
                                + ", or an intermediate one is missing after it",
                        foreign);
            }
            return new Tls(factory.getKeyManagers()[0], trust);
        } catch (GeneralSecurityException unusable) {
            throw new IOException("cannot use " + certificate + " and " + key + ": " + unusable.getMessage(), unusable);
        }
    }

    /**
     * Trusts the authorities in a PEM file, and no others.
     *
     * @throws IOException with a message for the user
     */
    public static TrustManager trusting(Path authorities) throws IOException {
        try {
            KeyStore store = emptyStore();
            for (X509Certificate authority : certificatesIn(authorities)) {
                store.setCertificateEntry("authority " + store.size(), authority);
            }
            TrustManagerFactory factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            factory.init(store);
            return factory.getTrustManagers()[0];
        } catch (GeneralSecurityException unusable) {
            throw new IOException("cannot use " + authorities + ": " + unusable.getMessage(), unusable);
        }
    }

    private static KeyStore emptyStore() throws GeneralSecurityException, IOException {
        // PKCS12 would spend a tenth of a second encrypting a key that never leaves memory.
        KeyStore store = KeyStore.getInstance("JKS");
        store.load(null, null);
        return store;
    }

    private static X509Certificate[] certificatesIn(Path file) throws IOException {
        try {
            X509Certificate[] found = CertificateUtils.getX509Certificates(open(file));
            if (found.length == 0) {
                throw new CertificateException("it is empty");
            }
            return found;
        } catch (CertificateException malformed) {
            throw new IOException(file + " holds no certificate in PEM form", malformed);
        }
    }

    private static PrivateKey keyIn(Path file) throws IOException {
        InputStream text = open(file);
        try {
            return CertificateUtils.getPrivateKey(text);
        } catch (GeneralSecurityException | IllegalArgumentException malformed) {
            throw new IOException(
                    file + " holds no RSA or EC key that starts with BEGIN PRIVATE KEY;"
                            + " convert another form with: openssl pkcs8 -topk8 -nocrypt",
                    malformed);
        }
    }

    private static InputStream open(Path file) throws IOException {
        if (!Files.isReadable(file) || Files.isDirectory(file)) {
            throw new IOException("cannot read " + file + ": there is no such file, or it is another user's");
        }
        try (InputStream in = Files.newInputStream(file)) {
            // Editors and YAML add marks and spaces that the reader of keys does not skip.
            String text = new String(in.readNBytes(MAX_FILE_BYTES), StandardCharsets.UTF_8)
                    .replace("\uFEFF", "")
                    .lines()
                    .map(String::strip)
                    .collect(Collectors.joining("\n"));
            return new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8));
        }
    }

    /** Otherwise the mistake would show only as handshakes that fail. */
    private static boolean belongTogether(PrivateKey key, X509Certificate certificate) throws GeneralSecurityException {
        if (!key.getAlgorithm().equals(certificate.getPublicKey().getAlgorithm())) {
            return false;
        }
        Signature signature =
                Signature.getInstance(key.getAlgorithm().equals("EC") ? "SHA256withECDSA" : "SHA256withRSA");
        signature.initSign(key);
        byte[] signed = signature.sign();
        signature.initVerify(certificate.getPublicKey());
        return signature.verify(signed);
    }

    public KeyManager keys() {
        return keys;
    }

    public TrustManager trust() {
        return trust;
    }

    /** For a port that is not gRPC's. */
    public SSLContext context() {
        return context;
    }

    /** Clients need no certificate. The gate demands one of a caller that says that it is a node. */
    public ServerCredentials serverCredentials() {
        return TlsServerCredentials.newBuilder()
                .keyManager(keys)
                .trustManager(trust)
                .clientAuth(TlsServerCredentials.ClientAuth.OPTIONAL)
                .build();
    }

    ChannelCredentials channelCredentials() {
        return TlsChannelCredentials.newBuilder()
                .keyManager(keys)
                .trustManager(trust)
                .build();
    }
}
