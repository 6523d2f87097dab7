package io.minke.computenode.sessions;

import io.minke.proto.SessionReply;

/** Whoever gets what a session prints. Each method returns false if the reply has not reached a client. */
interface Recipient {
    /** For the session's own work. */
    boolean send(SessionReply.Builder reply);

    /** For handlers and timers, which other sessions may depend on. */
    boolean offer(SessionReply.Builder reply);
}
