package io.minke.node.access;

import com.google.protobuf.ByteString;
import io.grpc.Context;
import io.grpc.Contexts;
import io.grpc.Grpc;
import io.grpc.Metadata;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.minke.proto.AccessPolicy;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.time.Clock;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javax.net.ssl.SSLPeerUnverifiedException;
import javax.net.ssl.SSLSession;
import org.jspecify.annotations.Nullable;

/** The one way in to a server: it finds who is calling, and applies the method's rule. */
public final class Gate implements ServerInterceptor {
    private static final Context.Key<Caller> CALLER = Context.key("minke-caller");
    private static final String THIS_PROCESS = "this process";

    private final Security security;
    private final Supplier<@Nullable AccessPolicy> policies;
    private final Clock clock;
    private final Consumer<String> log;

    /** {@code policies} gives null until the server knows its cluster's policy. */
    public Gate(Security security, Supplier<@Nullable AccessPolicy> policies, Clock clock, Consumer<String> log) {
        this.security = security;
        this.policies = policies;
        this.clock = clock;
        this.log = log;
    }

    /** Of the call that this thread is handling. One that has come through no port is the process's own. */
    public static Caller caller() {
        Caller caller = CALLER.get();
        return caller == null ? Caller.node(THIS_PROCESS) : caller;
    }

    public Security security() {
        return security;
    }

    private Policy policy() {
        AccessPolicy stored = policies.get();
        if (stored == null) {
            throw Status.UNAVAILABLE
                    .withDescription("the node has not yet heard from the controller")
                    .asRuntimeException();
        }
        return new Policy(stored);
    }

    boolean knowsPolicy() {
        return policies.get() != null;
    }

    /** On an open cluster nobody, whose name is empty, is one too. */
    public boolean isAdmin(String user) {
        return user.isEmpty() ? isOpen() : (knowsPolicy() && policy().isAdmin(user));
    }

    /** Whether the cluster is known to have no password. */
    public boolean isOpen() {
        AccessPolicy stored = policies.get();
        return stored != null && new Policy(stored).isOpen();
    }

    @Override
    public <Q, R> ServerCall.Listener<Q> interceptCall(
            ServerCall<Q, R> call, Metadata headers, ServerCallHandler<Q, R> next) {
        return guard(call, headers, next, false);
    }

    /** For a server that only this process can reach. A call that names no user is the process's own, and costs nothing. */
    public ServerInterceptor inProcess() {
        return new ServerInterceptor() {
            @Override
            public <Q, R> ServerCall.Listener<Q> interceptCall(
                    ServerCall<Q, R> call, Metadata headers, ServerCallHandler<Q, R> next) {
                return headers.containsKey(Headers.AUTHORIZATION) || headers.containsKey(Headers.USER)
                        ? guard(call, headers, next, true)
                        : next.startCall(call, headers);
            }
        };
    }

    /** For a controller, whose {@code relay} may pass a call to the leader to be judged there. Only this end sees the connection. */
    public ServerInterceptor behind(ServerInterceptor relay) {
        return new ServerInterceptor() {
            @Override
            public <Q, R> ServerCall.Listener<Q> interceptCall(
                    ServerCall<Q, R> call, Metadata headers, ServerCallHandler<Q, R> next) {
                if (headers.containsKey(Headers.NODE) && lacksCertificate(call)) {
                    return refuse(call, noCertificate().getStatus());
                }
                String from = originOf(call, headers, false);
                headers.discardAll(Headers.ORIGIN);
                headers.put(Headers.ORIGIN, security.proof() + " " + from);
                return relay.interceptCall(
                        call, headers, (own, ownHeaders) -> guard(own, ownHeaders, next, false, from));
            }
        };
    }

    private <Q, R> ServerCall.Listener<Q> guard(
            ServerCall<Q, R> call, Metadata headers, ServerCallHandler<Q, R> next, boolean inProcess) {
        return guard(call, headers, next, inProcess, originOf(call, headers, inProcess));
    }

    private <Q, R> ServerCall.Listener<Q> guard(
            ServerCall<Q, R> call, Metadata headers, ServerCallHandler<Q, R> next, boolean inProcess, String from) {
        String method = call.getMethodDescriptor().getFullMethodName();
        Rule rule = Rules.of(method);
        if (rule == null) {
            return refuse(
                    call,
                    Policy.denial(method + " has no rule of access, so it is closed")
                            .getStatus());
        }
        Caller caller;
        try {
            boolean fromNode = inProcess || isFromNode(call, headers);
            caller = identify(headers, fromNode, from);
            if (caller.user().isEmpty()
                    && headers.containsKey(Headers.AUTHORIZATION)
                    && rule.audience() != Rule.Audience.ANYONE) {
                throw Caller.unauthenticated("the login has ended; log in again");
            }
            if (rule.audience() == Rule.Audience.SCRIPT_USERS) {
                // A session checks before each script, since a script may change its user.
                rule.admit(policy(), caller);
            }
        } catch (StatusRuntimeException refusal) {
            return refuse(call, refusal.getStatus());
        }
        ServerCallHandler<Q, R> handler = caller.isNode() || rule.audience() == Rule.Audience.SCRIPT_USERS
                ? next
                : (own, ownHeaders) ->
                        new GuardedCall<>(own, rule, caller, this::policy, this::audit).start(next, ownHeaders);
        return Contexts.interceptCall(Context.current().withValue(CALLER, caller), call, headers, handler);
    }

    private void audit(String line) {
        if (!isOpen()) {
            log.accept(line);
        }
    }

    private static <Q> ServerCall.Listener<Q> refuse(ServerCall<Q, ?> call, Status status) {
        call.close(status, new Metadata());
        return new ServerCall.Listener<>() {};
    }

    /** Throws if the caller says so, and cannot prove it. */
    private boolean isFromNode(ServerCall<?, ?> call, Metadata headers) {
        String proof = headers.get(Headers.NODE);
        if (proof == null) {
            return false;
        }
        if (!Tokens.same(proof, security.proof())) {
            throw Caller.unauthenticated("the nodes do not have the same cluster secret");
        } else if (!security.hasSecret() && !policy().isOpen()) {
            throw Caller.unauthenticated("the cluster has a password, so every node needs MINKE_CLUSTER_SECRET");
        } else if (lacksCertificate(call)) {
            throw noCertificate();
        }
        return true;
    }

    private static StatusRuntimeException noCertificate() {
        return Caller.unauthenticated("a node must show its certificate");
    }

    private boolean lacksCertificate(ServerCall<?, ?> call) {
        SSLSession session = call.getAttributes().get(Grpc.TRANSPORT_ATTR_SSL_SESSION);
        try {
            return security.tls().isPresent() && (session == null || session.getPeerCertificates().length == 0);
        } catch (SSLPeerUnverifiedException none) {
            return true;
        }
    }

    private String originOf(ServerCall<?, ?> call, Metadata headers, boolean inProcess) {
        String origin = Objects.requireNonNullElse(headers.get(Headers.ORIGIN), "");
        int space = origin.indexOf(' ');
        if (space > 0
                && (inProcess || security.hasSecret())
                && Tokens.same(origin.substring(0, space), security.proof())) {
            return origin.substring(space + 1);
        }
        SocketAddress peer = call.getAttributes().get(Grpc.TRANSPORT_ATTR_REMOTE_ADDR);
        return peer instanceof InetSocketAddress address ? address.getAddress().getHostAddress() : THIS_PROCESS;
    }

    private Caller identify(Metadata headers, boolean fromNode, String from) {
        String authorization = headers.get(Headers.AUTHORIZATION);
        String user = headers.get(Headers.USER);
        if (authorization != null) {
            return authorization.startsWith(Headers.BEARER)
                    ? holderOf(authorization.substring(Headers.BEARER.length()), from)
                    : Caller.nobody(from);
        } else if (!fromNode || Headers.NOBODY.equals(user)) {
            return stranger(from);
        }
        return user == null ? Caller.node(from) : new Caller(user, false, null, from);
    }

    private Caller holderOf(String token, String from) {
        return Tokens.check(token, policy(), clock.millis())
                .map(user -> new Caller(user.getAccount().getName(), false, user.getTokenKey(), from))
                .orElseGet(() -> Caller.nobody(from));
    }

    /** Its empty key stops being admin's as soon as admin has a password. */
    private Caller stranger(String from) {
        return policy().isOpen() && !security.isExposed()
                ? new Caller(Policy.ADMIN, false, ByteString.EMPTY, from)
                : Caller.nobody(from);
    }

    /**
     * Whoever holds this token, for a port that is not gRPC's. The empty token is a stranger's.
     *
     * @throws StatusRuntimeException UNAVAILABLE, until the policy is known
     */
    public Caller holderOf(String token) {
        return token.isEmpty() ? stranger(THIS_PROCESS) : holderOf(token, THIS_PROCESS);
    }

    /**
     * Checks a session that is open already.
     *
     * @throws StatusRuntimeException unless the caller may run scripts on this node now
     */
    public void requireMayRunScripts(Caller caller) {
        new Rule(Rule.Audience.SCRIPT_USERS, null, null).admit(policy(), caller);
    }
}
