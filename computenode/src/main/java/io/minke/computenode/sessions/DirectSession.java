package io.minke.computenode.sessions;

import io.minke.language.interpreter.Interpreter;
import io.minke.proto.SessionReply;
import io.minke.session.hosting.HostedSession;
import io.minke.session.streaming.Streaming;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** A session whose protocol is served in this process, so that values need not pass through gRPC. */
final class DirectSession implements HostedSession {
    /** Such a client listens only while its own request runs, so what handlers print goes to the log. */
    record Printer(Predicate<String> printer) implements Recipient {
        @Override
        public boolean send(SessionReply.Builder reply) {
            return reply.hasPrinted()
                    ? printer.test(reply.getPrinted().getText())
                    : reply.hasWarning() && printer.test("warning: " + reply.getWarning());
        }

        @Override
        public boolean offer(SessionReply.Builder reply) {
            return false;
        }
    }

    private final SessionHost host;
    private final Streaming streaming;
    private final Interpreter interpreter;
    private final Consumer<DirectSession> onClose;

    DirectSession(SessionHost host, Streaming streaming, Consumer<DirectSession> onClose) {
        this.host = host;
        this.streaming = streaming;
        this.interpreter = new Interpreter(host);
        this.onClose = onClose;
    }

    @Override
    public void bind(Runnable work) {
        host.bind(work);
    }

    @Override
    public Interpreter interpreter() {
        return interpreter;
    }

    @Override
    public Streaming streaming() {
        return streaming;
    }

    @Override
    public boolean isAdmin() {
        return host.isAdmin();
    }

    @Override
    public void close() {
        interpreter.variableNames().forEach(interpreter::removeVariable);
        onClose.accept(this);
    }
}
