package io.minke.console.live;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.minke.console.api.Fields;
import io.minke.console.api.Json;
import io.minke.console.api.Refusals;
import io.minke.console.api.Visitor;
import io.minke.proto.Ending;
import io.minke.proto.SessionReply;
import io.minke.proto.StatementFailure;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** An editor's session, which lasts as long as its WebSocket. */
final class EditorSession implements Dialogue {
    /** Of one run's output. */
    private static final int MAX_CELLS = 5_000_000;

    private final Peer peer;
    private final Visitor visitor;
    private final ExecutorService threads;
    private volatile @Nullable NodeSession session;
    private volatile boolean ended;

    EditorSession(Peer peer, Visitor visitor, ExecutorService threads) {
        this.peer = peer;
        this.visitor = visitor;
        this.threads = threads;
    }

    @Override
    public void onMessage(Fields message) {
        NodeSession open = session;
        String type = message.text("type");
        if (open == null && type.equals("open")) {
            open(message.text("node", ""));
        } else if (open != null && type.equals("run")) {
            open.run("editor", message.text("script"));
        } else if (open != null && type.equals("cancel")) {
            open.cancelScripts();
        } else {
            throw message.wrong("type", "must be open at first, and then run or cancel");
        }
    }

    private void open(String node) {
        NodeSession opened = new NodeSession(visitor, node, Map.of());
        session = opened;
        if (ended) {
            opened.close();
        }
        threads.execute(() -> relay(opened));
    }

    private void relay(NodeSession opened) {
        try (opened) {
            peer.send(Json.object().put("type", "opened").put("node", opened.node));
            Parts output = new Parts(MAX_CELLS);
            while (true) {
                SessionReply reply = opened.read(Long.MAX_VALUE / 2);
                ObjectNode message = describe(reply, output);
                if (message != null) {
                    peer.send(message);
                }
                output = reply.hasEnded() ? new Parts(MAX_CELLS) : output;
            }
        } catch (RuntimeException | TimeoutException failure) {
            peer.closeWith(Refusals.messageOf(failure));
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        }
    }

    private static @Nullable ObjectNode describe(SessionReply reply, Parts output) {
        ObjectNode message = Json.object();
        if (reply.hasFailure()) {
            StatementFailure failure = reply.getFailure();
            boolean own = failure.getPlace().getFile().equals("editor");
            return message.put("type", "failure")
                    .put("message", failure.getMessage())
                    .put("report", failure.getReport())
                    .put("line", own ? failure.getPlace().getLine() : failure.getLine())
                    .put("column", own ? failure.getPlace().getColumn() : 1);
        } else if (reply.hasEnded()) {
            Ending ending = reply.getEnded();
            return message.put("type", "ended")
                    .put(
                            "outcome",
                            ending.getOutcome()
                                    .name()
                                    .substring("OUTCOME_".length())
                                    .toLowerCase(Locale.ROOT))
                    .put("detail", ending.getDetail())
                    .put("outputCut", output.isSpent());
        } else if (reply.hasValue()) {
            if (output.isSpent()) {
                return null;
            }
            output.addTo(message.putArray("parts"), reply.getValue().getPartsList());
            return message.put("type", "value")
                    .put("line", reply.getValue().getLine())
                    .put("last", reply.getValue().getLast() || output.isSpent());
        }
        String text =
                reply.hasPrinted() ? reply.getPrinted().getText() : reply.getWarning() + reply.getHandlerFailure();
        return output.spend(text.length())
                ? message.put("type", reply.hasPrinted() ? "print" : "warning").put("text", text)
                : null;
    }

    @Override
    public void onEnd() {
        ended = true;
        Optional.ofNullable(session).ifPresent(NodeSession::close);
    }
}
