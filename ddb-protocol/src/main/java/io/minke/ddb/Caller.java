package io.minke.ddb;

import static java.util.Objects.requireNonNull;

import io.minke.columnar.DataException;
import io.minke.ddb.transport.Link;
import io.minke.session.access.SessionUser;
import io.minke.session.hosting.HostedSession;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Who is at the other end of a connection, and their session. That is opened by the first request that needs it. */
final class Caller implements AutoCloseable {
    final DdbServer server;
    final Link link;
    final int sessionId;

    private final SessionUser user;
    private final Predicate<String> printer;
    private @Nullable HostedSession session;

    Caller(DdbServer server, Link link, int sessionId, Predicate<String> printer) {
        this.server = server;
        this.link = link;
        this.sessionId = sessionId;
        this.printer = printer;
        this.user = server.sessions.newUser(link.remoteHost());
    }

    /** Any thread may ask. */
    String user() {
        return nameOf(user);
    }

    String nameOf(SessionUser someone) {
        return someone.name().isEmpty() && server.sessions.isOpen() ? "admin" : someone.name();
    }

    /** Of whoever the calling thread acts for, in one of this session's built-ins. */
    boolean isAdmin() {
        return requireNonNull(session).isAdmin();
    }

    boolean mayRun() {
        try {
            requireMayRun();
            return true;
        } catch (DataException refused) {
            return false;
        }
    }

    void requireMayRun() {
        user.requireMayRun();
    }

    void logIn(String name, String password) {
        user.logIn(name, password);
    }

    /** Refuses a caller who may not run scripts. */
    <T> T inSession(Function<HostedSession, T> work) {
        requireMayRun();
        session = session == null ? server.sessions.host(user, printer, NodeFunctions.of(this)) : session;
        HostedSession own = session;
        List<T> result = new ArrayList<>();
        own.bind(() -> result.add(work.apply(own)));
        return result.get(0);
    }

    @Override
    public void close() {
        if (session != null) {
            session.close();
        }
    }
}
