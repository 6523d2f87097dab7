package io.minke.session.hosting;

import io.minke.language.interpreter.Interpreter;
import io.minke.session.streaming.Streaming;

/** One client's variables and functions on a node. One thread at a time may use it. */
public interface HostedSession extends AutoCloseable {
    /** Runs work as the session's own. The interpreter may be used only inside it. */
    void bind(Runnable work);

    Interpreter interpreter();

    /** What all the node's sessions share. */
    Streaming streaming();

    /** Asks the controller. Only inside {@link #bind}. */
    boolean isAdmin();

    /** Frees its variables. */
    @Override
    void close();
}
