package io.minke.session.hosting;

import io.minke.language.value.Builtin;
import io.minke.session.access.SessionUser;
import java.util.List;
import java.util.function.Predicate;

/** A node's sessions. Any thread may call it. */
public interface SessionSource {
    /**
     * A session that counts against the node's limit until it is closed. It waits until the node has started.
     *
     * @param printer takes what the session's own work prints, and returns false to leave that to the node's log
     * @param builtins what its scripts can call beside the usual
     * @throws DataException if the node has no room for it
     */
    HostedSession host(SessionUser user, Predicate<String> printer, List<Builtin> builtins);

    /** Nobody, until it logs in. {@code host} is where its client is. */
    SessionUser newUser(String host);

    /** Whether the cluster is known to have no password, so that a stranger is admin. */
    boolean isOpen();

    /** Whether the node has joined, and its start-up script has run. */
    boolean isReady();
}
