package io.minke.node.access;

import io.grpc.CallCredentials;
import io.grpc.ChannelCredentials;
import io.grpc.CompositeCallCredentials;
import io.grpc.InsecureChannelCredentials;
import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a server has been given to keep strangers out. It keeps only a digest of the secret. */
public final class Security {
    /** Of a node that has no secret. It counts only while the cluster is open. */
    private static final String NO_PROOF = "none";

    public static final Security NONE = new Security(null, null, false);

    private final String proof;
    private final @Nullable Tls tls;
    private final boolean exposed;

    /** {@code exposed} is whether it listens beyond loopback. */
    public Security(@Nullable String clusterSecret, @Nullable Tls tls, boolean exposed) {
        this.proof = clusterSecret == null
                ? NO_PROOF
                : Tokens.sign(clusterSecret.getBytes(StandardCharsets.UTF_8), "a node of this cluster");
        this.tls = tls;
        this.exposed = exposed;
    }

    /** False too for a name that does not resolve. */
    public static boolean isLoopback(String host) {
        try {
            return Arrays.stream(InetAddress.getAllByName(host)).allMatch(InetAddress::isLoopbackAddress);
        } catch (UnknownHostException unknown) {
            return false;
        }
    }

    /**
     * Checks an interface before a port is bound to it.
     *
     * @throws IOException with a message for the user, if no port may listen there
     */
    public void checkBind(String host) throws IOException {
        if (!(exposed && hasSecret()) && !isLoopback(host)) {
            throw new IOException("cannot listen on " + host + " without a cluster secret; set MINKE_CLUSTER_SECRET");
        }
    }

    public boolean hasSecret() {
        return !proof.equals(NO_PROOF);
    }

    public boolean isExposed() {
        return exposed;
    }

    /** What shows another node that this one has the secret. Whoever learns it can pass for a node. */
    public String proof() {
        return proof;
    }

    /** If it is present, every port speaks only TLS. */
    public Optional<Tls> tls() {
        return Optional.ofNullable(tls);
    }

    /** For this server's connections to the others. */
    public ChannelCredentials transport() {
        return tls == null ? InsecureChannelCredentials.create() : tls.channelCredentials();
    }

    /** For the calls that this server makes as itself. */
    public CallCredentials asNode() {
        return Headers.fromNode(proof, null);
    }

    /** For the calls that it makes for a user who has logged in here. The empty name is nobody. */
    public CallCredentials onBehalfOf(String user) {
        return Headers.fromNode(proof, user);
    }

    /** Adds the host of the client that a call is made for. So a guesser slows only its own logins, and the audit log names it. */
    public CallCredentials madeFor(String host, CallCredentials credentials) {
        return new CompositeCallCredentials(credentials, Headers.madeFor(proof, host));
    }
}
