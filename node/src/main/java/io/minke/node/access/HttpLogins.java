package io.minke.node.access;

import io.grpc.Channel;
import io.grpc.StatusRuntimeException;
import io.minke.proto.AccessGrpc;
import io.minke.proto.LoginRequest;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Judges an HTTP request by its Authorization header: a Bearer token, or a Basic name and password as Prometheus sends. */
public final class HttpLogins {
    private static final String BASIC = "Basic ";
    private static final int MOST_REMEMBERED = 64;
    private static final int LOGIN_SECONDS = 5;

    private final Gate gate;
    private final Supplier<Channel> controller;
    private final byte[] salt = UUID.randomUUID().toString().getBytes(StandardCharsets.UTF_8);

    /** Tokens by a digest of their header, so that scrapes cost no bcrypt and go on while the controllers are away. */
    private final Map<String, String> tokens = new ConcurrentHashMap<>();

    public HttpLogins(Gate gate, Supplier<Channel> controller) {
        this.gate = gate;
        this.controller = controller;
    }

    /** Whether it is any user's, or none is needed. It may wait for a controller. */
    public boolean admits(@Nullable String authorization, String host) {
        try {
            if (needsNoLogin()) {
                return true;
            } else if (authorization != null && authorization.startsWith(BASIC)) {
                return logsIn(authorization, host);
            }
            return authorization != null
                    && authorization.startsWith(Headers.BEARER)
                    && isGood(authorization.substring(Headers.BEARER.length()));
        } catch (StatusRuntimeException | IllegalArgumentException refusedOrMalformed) {
            return false;
        }
    }

    /** A node that knows no policy may yet be of a closed cluster, but only if it has a secret. */
    private boolean needsNoLogin() {
        return gate.knowsPolicy() ? isGood("") : !gate.security().hasSecret();
    }

    private boolean isGood(String token) {
        return !gate.holderOf(token).user().isEmpty();
    }

    private boolean logsIn(String authorization, String host) {
        String digest = Tokens.sign(salt, authorization);
        if (isGood(tokens.getOrDefault(digest, ""))) {
            return true;
        }
        String pair =
                new String(Base64.getDecoder().decode(authorization.substring(BASIC.length())), StandardCharsets.UTF_8);
        int colon = pair.indexOf(':');
        String token = AccessGrpc.newBlockingStub(controller.get())
                .withCallCredentials(
                        gate.security().madeFor(host, gate.security().onBehalfOf("")))
                .withDeadlineAfter(LOGIN_SECONDS, TimeUnit.SECONDS)
                .login(LoginRequest.newBuilder()
                        .setUser(pair.substring(0, Math.max(0, colon)))
                        .setPassword(pair.substring(colon + 1))
                        .build())
                .getToken();
        if (tokens.size() >= MOST_REMEMBERED) {
            tokens.clear();
        }
        tokens.put(digest, token);
        return isGood(token);
    }
}
