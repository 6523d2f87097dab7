package io.minke.node.server;

import io.grpc.ServerInterceptor;
import io.grpc.ServerInterceptors;
import io.grpc.ServerServiceDefinition;
import io.minke.node.access.HttpLogins;
import io.minke.node.access.Security;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a server process shows to the network. It is bound first, and given its role once that has recovered. */
public final class NodeServer implements AutoCloseable {
    /** Every call to the services passes {@code guard}. Any thread may ask {@code ready} and {@code figures}. */
    public record Role(
            List<ServerServiceDefinition> services,
            ServerInterceptor guard,
            HttpLogins logins,
            BooleanSupplier ready,
            Consumer<Readings> figures) {}

    private final GrpcPort grpc;
    private final HttpPort http;
    private volatile @Nullable Role role;
    private @Nullable Metrics metrics;

    /**
     * Listens on both ports; 0 picks a free one.
     *
     * @throws IOException with a message for the user
     */
    public NodeServer(String host, int port, int httpPort, Security security) throws IOException {
        this(host, port, httpPort, security, HttpPort.PROBES_ONLY, PortLimits.USUAL);
    }

    public NodeServer(String host, int port, int httpPort, Security security, HttpPort.Opener opener, PortLimits limits)
            throws IOException {
        InetSocketAddress address = new InetSocketAddress(host, port);
        if (address.isUnresolved()) {
            throw new IOException("cannot listen on " + host + ": there is no such host; check --bind");
        }
        security.checkBind(host);
        try {
            grpc = new GrpcPort(address, security, limits);
        } catch (IOException failure) {
            throw cannotListen(host, port, "--port", failure);
        }
        try {
            http = opener.open(new InetSocketAddress(address.getAddress(), httpPort), security, new Probes(this));
        } catch (IOException failure) {
            grpc.close();
            throw cannotListen(host, httpPort, "--http-port", failure);
        }
    }

    private static IOException cannotListen(String host, int port, String option, IOException failure) {
        Throwable root = failure;
        while (root.getCause() != null) {
            root = root.getCause();
        }
        // Netty puts the system call and its error number first.
        String reason = String.valueOf(root.getMessage()).replaceFirst("^bind\\(.*: ", "");
        return new IOException(
                "cannot listen on " + host + ":" + port + ": " + reason + "; choose another " + option + " or --bind",
                failure);
    }

    public int port() {
        return grpc.port();
    }

    public int httpPort() {
        return http.port();
    }

    public void serve(Role served) {
        grpc.serve(served.services().stream()
                .map(service -> ServerInterceptors.intercept(service, served.guard()))
                .toList());
        role = served;
        checkReady();
    }

    /** Whether the role is ready. Call it now and then: the health service says what the last call found. */
    public boolean checkReady() {
        Role served = role;
        boolean ready = served != null && served.ready().getAsBoolean();
        grpc.setReady(ready);
        return ready;
    }

    /** Whether a request with this Authorization header may see the metrics. It may wait for a controller. */
    boolean mayScrape(@Nullable String authorization, String host) {
        Role served = role;
        // With no role there are no names to hide.
        return served == null || served.logins().admits(authorization, host);
    }

    /** Micrometer is loaded by the first scrape, so that it does not slow the start. */
    synchronized String scrape() {
        if (metrics == null) {
            metrics = new Metrics();
        }
        return metrics.scrape(readings -> {
            readings.gauge("minke.node.ready", "1 if the node is ready, as on /readyz", checkReady() ? 1 : 0);
            Role served = role;
            if (served != null) {
                served.figures().accept(readings);
            }
        });
    }

    @Override
    public void close() {
        role = null;
        grpc.close();
        http.close();
        synchronized (this) {
            if (metrics != null) {
                metrics.close();
            }
        }
    }
}
