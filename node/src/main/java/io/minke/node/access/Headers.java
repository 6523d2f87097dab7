package io.minke.node.access;

import io.grpc.CallCredentials;
import io.grpc.Metadata;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** The headers that say who is calling. */
public final class Headers {
    static final String BEARER = "Bearer ";
    static final Metadata.Key<String> AUTHORIZATION = named("authorization");

    /** The proof that the caller has the cluster's secret. */
    static final Metadata.Key<String> NODE = named("minke-node");

    /** With that proof: the user whom a node speaks for. */
    static final Metadata.Key<String> USER = named("minke-user");

    /** From a node that passes a call on, or makes it for a client: its proof, a space, and the caller's host. It gives the call no rights. */
    static final Metadata.Key<String> ORIGIN = named("minke-origin");

    /** No user has this name. */
    static final String NOBODY = "-";

    private Headers() {}

    private static Metadata.Key<String> named(String name) {
        return Metadata.Key.of(name, Metadata.ASCII_STRING_MARSHALLER);
    }

    /** A null user stands for the node itself. */
    static CallCredentials fromNode(String proof, @Nullable String user) {
        return adding(user == null ? Map.of(NODE, proof) : Map.of(NODE, proof, USER, user.isEmpty() ? NOBODY : user));
    }

    static CallCredentials madeFor(String proof, String host) {
        return adding(Map.of(ORIGIN, proof + " " + host));
    }

    private static CallCredentials adding(Map<Metadata.Key<String>, String> values) {
        return new CallCredentials() {
            @Override
            public void applyRequestMetadata(RequestInfo request, Executor executor, MetadataApplier applier) {
                Metadata headers = new Metadata();
                values.forEach(headers::put);
                applier.apply(headers);
            }
        };
    }

    /** Those that go with a call which is passed on. */
    public static Metadata passedOn(Metadata headers) {
        Metadata onward = new Metadata();
        onward.merge(headers, Set.of(AUTHORIZATION, NODE, USER, ORIGIN));
        return onward;
    }
}
