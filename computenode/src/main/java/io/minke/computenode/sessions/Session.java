package io.minke.computenode.sessions;

import io.grpc.Status;
import io.minke.client.ClusterException;
import io.minke.columnar.CancellableThread;
import io.minke.columnar.DataException;
import io.minke.language.interpreter.Interpreter;
import io.minke.language.interpreter.Listener;
import io.minke.language.source.ScriptException;
import io.minke.language.source.SourceFile;
import io.minke.language.value.Value;
import io.minke.proto.Completion;
import io.minke.proto.CompletionNames;
import io.minke.proto.Ending;
import io.minke.proto.Ending.Outcome;
import io.minke.proto.ModuleSource;
import io.minke.proto.Script;
import io.minke.proto.SessionReply;
import io.minke.proto.StatementFailure;
import io.minke.session.Suggestions;
import io.minke.session.wire.ValueWriter;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;

/** One client's interpreter. Only {@link #onModule} may be called while another method runs. */
final class Session {
    private final SessionHost host;
    private final Outbox outbox;
    private final CountDownLatch nodeStarted;
    private final Interpreter interpreter;

    Session(SessionHost host, Outbox outbox, CountDownLatch nodeStarted) {
        this.host = host;
        this.outbox = outbox;
        this.nodeStarted = nodeStarted;
        this.interpreter = new Interpreter(host);
    }

    void run(Script script) {
        Report report = new Report(script.getKeepGoing());
        attempt(report.ending, () -> {
            CancellableThread.checkpoint();
            awaitNode();
            host.user().requireMayRun();
            interpreter.run(new SourceFile(script.getName(), script.getText()), report);
        });
        conclude(SessionReply.newBuilder().setEnded(report.ending));
    }

    private void awaitNode() {
        try {
            nodeStarted.await();
        } catch (InterruptedException interrupted) {
            throw new CancellationException();
        }
    }

    private void attempt(Ending.Builder ending, Runnable work) {
        try {
            host.bind(work);
        } catch (CancellationException cancelled) {
            ending.setOutcome(Outcome.OUTCOME_CANCELLED);
        } catch (DataException | ScriptException failure) {
            ending.setOutcome(Outcome.OUTCOME_FAILED).setDetail(String.valueOf(failure.getMessage()));
        } catch (RuntimeException | OutOfMemoryError | StackOverflowError fault) {
            StringWriter trace = new StringWriter();
            fault.printStackTrace(new PrintWriter(trace));
            host.log("a session's script has ended with " + trace);
            ending.setOutcome(Outcome.OUTCOME_FAILED).setDetail("the node could not go on with the script: " + fault);
        }
    }

    /** Every request is answered, even if it is cancelled while the client has no room. */
    private void conclude(SessionReply.Builder reply) {
        try {
            outbox.send(reply);
        } catch (CancellationException cancelled) {
            outbox.sendNow(reply);
        }
    }

    void complete(Completion entry) {
        CompletionNames.Builder names = CompletionNames.newBuilder();
        attempt(Ending.newBuilder(), () -> {
            host.user().requireMayRun();
            names.addAllNames(new Suggestions(interpreter, host::storedTables).at(entry.getText(), entry.getCursor()));
        });
        conclude(SessionReply.newBuilder().setNames(names));
    }

    void onModule(ModuleSource module) {
        host.onModule(module);
    }

    /** Lets the handlers take what the session has written. */
    void finish() {
        Ending.Builder ending = Ending.newBuilder().setOutcome(Outcome.OUTCOME_DONE);
        attempt(ending, host::settle);
        conclude(SessionReply.newBuilder()
                .setClosed(host.hasHandlerFailed() ? ending.setOutcome(Outcome.OUTCOME_FAILED) : ending));
    }

    /** A subscription may outlive the session and refer to its interpreter, which must then hold nothing. */
    void release() {
        interpreter.variableNames().forEach(interpreter::removeVariable);
    }

    /** Sends what the statements of one script give. */
    private final class Report implements Listener {
        final Ending.Builder ending = Ending.newBuilder().setOutcome(Outcome.OUTCOME_DONE);
        private final boolean keepsGoing;

        Report(boolean keepsGoing) {
            this.keepsGoing = keepsGoing;
        }

        @Override
        public void onValue(int line, Value value) {
            ValueWriter.write(line, value, host.options().getBatches(), piece -> {
                CancellableThread.checkpoint();
                outbox.send(SessionReply.newBuilder().setValue(piece));
            });
        }

        @Override
        public boolean onFailure(int line, ScriptException failure) {
            if (CancellableThread.isCurrentCancelled()) {
                ending.setDetail(
                        failure.getCause() instanceof ClusterException
                                ? "the cluster may still do what it was asked"
                                : "");
                throw new CancellationException();
            }
            StatementFailure.Builder reply = StatementFailure.newBuilder()
                    .setLine(line)
                    .setMessage(failure.getMessage())
                    .setReport(failure.describe());
            failure.span()
                    .ifPresent(span -> reply.getPlaceBuilder()
                            .setFile(span.file())
                            .setLine(span.line())
                            .setColumn(span.column()));
            outbox.send(SessionReply.newBuilder().setFailure(reply));
            if (failure.getCause() instanceof ClusterException lost && lost.code() == Status.Code.UNAVAILABLE) {
                ending.setOutcome(Outcome.OUTCOME_UNREACHABLE).setDetail(String.valueOf(lost.getMessage()));
                return false;
            }
            ending.setOutcome(Outcome.OUTCOME_FAILED);
            return keepsGoing;
        }
    }
}
