package io.minke.console.api;

import io.grpc.Status;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.Cookie;
import io.javalin.http.SameSite;
import io.minke.client.ClusterClient;
import io.minke.client.Connector;
import io.minke.client.Login;
import io.minke.node.access.Security;
import io.minke.proto.Identity;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds who a request is from. The cluster judges the token at every call, so nothing is kept here. */
public final class Logins {
    private static final String BEARER = "Bearer ";

    private final Security security;
    private volatile @Nullable Connector cluster;

    public Logins(Security security) {
        this.security = security;
    }

    public void reach(Connector anonymous) {
        cluster = anonymous;
    }

    public void mount(RoutesConfig routes) {
        routes.get("/api/login", request -> request.json(describe(visitor(request))));
        routes.post("/api/login", this::logIn);
        routes.delete(
                "/api/login",
                request -> request.removeCookie(cookieName(request)).status(204));
    }

    public Visitor visitor(Context request) {
        String header = Objects.requireNonNullElse(request.header("Authorization"), "");
        return holderOf(
                header.startsWith(BEARER)
                        ? header.substring(BEARER.length())
                        : Objects.requireNonNullElse(request.cookie(cookieName(request)), ""),
                request);
    }

    /** A browser sends a host's cookies to all its ports, where other clusters may be. */
    private static String cookieName(Context request) {
        return "minke-" + request.port();
    }

    private Visitor holderOf(String token, Context request) {
        Connector anonymous = cluster;
        if (anonymous == null) {
            throw Status.UNAVAILABLE.withDescription("the server is starting").asRuntimeException();
        }
        Connector own = anonymous.as(security.madeFor(request.ip(), Login.ofToken(token)));
        return new Visitor(token, own, new ClusterClient(own));
    }

    private void logIn(Context request) {
        Fields form = new Fields(Json.read(request.bodyAsBytes()), "");
        Visitor visitor = holderOf(
                Login.of(holderOf("", request).connector(), form.text("user"), form.text("password"))
                        .token(),
                request);
        boolean secure = request.req().isSecure()
                || String.valueOf(request.header("Origin")).startsWith("https:");
        request.cookie(new Cookie(cookieName(request), visitor.token(), "/", -1, secure, true, null, SameSite.STRICT));
        request.json(describe(visitor));
    }

    record Who(boolean loginRequired, String user, boolean admin) {}

    private static Who describe(Visitor visitor) {
        Identity identity = visitor.client().accounts().identify();
        return new Who(identity.getLoginRequired(), identity.getUser(), identity.getAdmin());
    }
}
