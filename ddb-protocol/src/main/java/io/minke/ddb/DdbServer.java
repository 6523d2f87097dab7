package io.minke.ddb;

import io.minke.columnar.limits.Limit;
import io.minke.ddb.transport.Link;
import io.minke.ddb.transport.Port;
import io.minke.ddb.wire.RequestMemory;
import io.minke.session.hosting.SessionSource;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/** A node's port for DolphinDB's clients. */
public final class DdbServer implements AutoCloseable {

    /** What clients are told of this node. {@code host} is the name that others reach it by. */
    public record Site(String name, String host) {}

    final SessionSource sessions;
    final Site site;
    final RequestMemory memory = new RequestMemory(Limit.DDB_MEMORY.value());
    final RunningRequests running = new RunningRequests();
    final Subscribers subscribers = new Subscribers();
    final LoginKey key = new LoginKey();

    private final Consumer<String> log;
    /** Clients write a session's id into scripts, where it must be an INT. */
    private final AtomicInteger lastSessionId =
            new AtomicInteger(ThreadLocalRandom.current().nextInt(1 << 30));

    private final Port port;

    /** Port 0 picks a free one. With {@code tls}, nothing else is spoken. */
    public DdbServer(
            InetSocketAddress address,
            @Nullable SSLContext tls,
            Site site,
            SessionSource sessions,
            Consumer<String> log)
            throws IOException {
        this.sessions = sessions;
        this.site = site;
        this.log = log;
        this.port = new Port(address, tls, new Service());
    }

    private final class Service implements Port.Service {
        @Override
        public void serve(Link link) {
            new Connection(DdbServer.this, link, lastSessionId.updateAndGet(id -> id % Integer.MAX_VALUE + 1)).start();
        }

        @Override
        public void turnAway(Link link, String cause) {
            new Connection(DdbServer.this, link, 0).turnAway(cause);
        }

        @Override
        public RequestMemory memory() {
            return memory;
        }

        @Override
        public boolean asksForPasswords() {
            return DdbServer.this.asksForPasswords();
        }

        @Override
        public void onDropped(Link link, String cause) {
            log(link, "is dropped: " + cause);
        }
    }

    public int port() {
        return port.number();
    }

    public int connectionCount() {
        return port.connectionCount();
    }

    boolean asksForPasswords() {
        return !sessions.isOpen();
    }

    void log(Link link, String event) {
        log.accept("the DolphinDB client at " + link + " " + event);
    }

    /** Also cancels what is running. */
    @Override
    public void close() {
        port.close();
        running.all().forEach(RunningRequests.Running::cancel);
    }
}
