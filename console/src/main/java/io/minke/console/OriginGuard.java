package io.minke.console;

import io.javalin.http.Context;
import io.javalin.http.ForbiddenResponse;
import io.minke.node.server.Probes;
import java.util.HashSet;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;

/**
 * Keeps other sites out. A cluster on loopback may have no password, and any page that its user opens could otherwise
 * run scripts on it: directly, or by pointing a name of its own at this address.
 */
final class OriginGuard {
    private static final String POLICY = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';"
            + " connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

    private final Set<String> hosts = new HashSet<>(Set.of("localhost", "127.0.0.1", "[::1]"));

    OriginGuard(Set<String> ownHosts) {
        ownHosts.forEach(host -> hosts.add(withoutPort(host)));
    }

    private static String withoutPort(String authority) {
        return authority.replaceFirst(":\\d+$", "").toLowerCase(Locale.ROOT);
    }

    void check(Context request) {
        request.header("Content-Security-Policy", POLICY);
        request.header("X-Content-Type-Options", "nosniff");
        request.header("Referrer-Policy", "no-referrer");
        request.header("Cache-Control", "no-store");
        if (Probes.PATHS.contains(request.path())) {
            return;
        }
        String host = Objects.requireNonNullElse(request.header("Host"), "");
        if (!hosts.contains(withoutPort(host))) {
            throw new ForbiddenResponse(
                    "this server is not known as '" + host + "'; add that name to its --console-hosts");
        }
        // The scheme may differ, behind a proxy that ends TLS.
        String origin = request.header("Origin");
        boolean foreign =
                origin != null && !origin.replaceFirst("^https?://", "").equalsIgnoreCase(host);
        // A link from elsewhere may open a page, but not the API.
        String site = Objects.requireNonNullElse(request.header("Sec-Fetch-Site"), "none");
        if (foreign || (site.endsWith("-site") && !request.path().equals("/"))) {
            throw new ForbiddenResponse("requests from another origin are refused");
        }
    }
}
