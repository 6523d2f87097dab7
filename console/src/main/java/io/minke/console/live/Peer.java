package io.minke.console.live;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.minke.console.api.Json;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.eclipse.jetty.websocket.api.Callback;
import org.eclipse.jetty.websocket.api.Session;

/** The far end of a WebSocket. Nothing is queued for it: a sender waits, and a peer that does not read is dropped. */
final class Peer {
    private static final int PATIENCE_SECONDS = 30;

    private final Session socket;

    Peer(Session socket) {
        this.socket = socket;
    }

    /** @throws InterruptedException also if the peer has gone, since there is then nothing more to do for it */
    void send(ObjectNode message) throws InterruptedException {
        Callback.Completable sent = new Callback.Completable();
        socket.sendText(message.toString(), sent);
        try {
            sent.get(PATIENCE_SECONDS, TimeUnit.SECONDS);
        } catch (ExecutionException | TimeoutException gone) {
            socket.disconnect();
            throw new InterruptedException();
        }
    }

    /** Sends a last message, without waiting. */
    void closeWith(String error) {
        socket.sendText(Json.object().put("error", error).toString(), Callback.NOOP);
        socket.close();
    }
}
