package io.minke.raft;

import javax.net.ssl.KeyManager;
import javax.net.ssl.TrustManager;
import org.jspecify.annotations.Nullable;

/**
 * How the members of a cluster know each other.
 *
 * @param proof what every call to a Raft port must carry. It is the same for all the servers of a process.
 * @param keys with {@code trust}, for mutual TLS; both are null for none
 */
public record RaftSecurity(
        String proof, @Nullable KeyManager keys, @Nullable TrustManager trust) {
    public static final RaftSecurity NONE = new RaftSecurity("none", null, null);

    /** For a server that has no peers. Ratis listens all the same, so every call is refused. */
    public static final RaftSecurity SEALED = new RaftSecurity("", null, null);

    @Override
    public String toString() {
        return keys == null ? "without TLS" : "with TLS";
    }
}
