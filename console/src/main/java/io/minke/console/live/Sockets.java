package io.minke.console.live;

import static java.util.Objects.requireNonNull;

import io.grpc.StatusRuntimeException;
import io.javalin.config.RoutesConfig;
import io.javalin.websocket.WsConfig;
import io.javalin.websocket.WsContext;
import io.minke.columnar.DataException;
import io.minke.columnar.limits.Limit;
import io.minke.console.api.Fields;
import io.minke.console.api.Json;
import io.minke.console.api.Logins;
import io.minke.console.api.Refusals;
import io.minke.console.api.Visitor;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;

/** The console's two WebSockets, and the threads that work for them. */
public final class Sockets implements AutoCloseable {

    private static final String VISITOR = "visitor";

    private final Logins logins;
    private final Feeds feeds = new Feeds();
    private final QueryPace pace = new QueryPace();
    private final Map<String, Dialogue> dialogues = new ConcurrentHashMap<>();
    /** One for each watch and each editor. */
    private final ThreadPoolExecutor threads = new ThreadPoolExecutor(
            0,
            (int) Limit.CONSOLE_PANELS.value(),
            1,
            TimeUnit.MINUTES,
            new SynchronousQueue<>(),
            work -> new Thread(work, "minke-console"),
            (work, pool) -> {
                throw new DataException("this console serves at most " + pool.getMaximumPoolSize()
                        + " panels and editors at once" + Limit.CONSOLE_PANELS.setting());
            });

    public Sockets(Logins logins) {
        this.logins = logins;
    }

    public void mount(RoutesConfig routes) {
        routes.wsBeforeUpgrade(request -> {
            Visitor visitor = logins.visitor(request);
            // Any user may ask this, and a stranger is refused before anything is held for them.
            visitor.client().catalogs();
            request.attribute(VISITOR, visitor);
        });
        routes.ws(
                "/api/live",
                socket -> serve(socket, (peer, visitor) -> new Watches(peer, visitor, threads, feeds, pace)));
        routes.ws(
                "/api/session", socket -> serve(socket, (peer, visitor) -> new EditorSession(peer, visitor, threads)));
    }

    private void serve(WsConfig socket, BiFunction<Peer, Visitor, Dialogue> opener) {
        socket.onConnect(link -> {
            link.enableAutomaticPings();
            dialogues.put(
                    link.sessionId(),
                    opener.apply(new Peer(link.session), requireNonNull(link.<Visitor>attribute(VISITOR))));
        });
        socket.onMessage(link -> {
            try {
                Optional.ofNullable(dialogues.get(link.sessionId()))
                        .ifPresent(dialogue -> dialogue.onMessage(new Fields(Json.read(link.message()), "")));
            } catch (DataException | StatusRuntimeException refusal) {
                new Peer(link.session).closeWith(Refusals.messageOf(refusal));
            }
        });
        socket.onClose(this::end);
        socket.onError(this::end);
    }

    private void end(WsContext link) {
        link.disableAutomaticPings();
        Optional.ofNullable(dialogues.remove(link.sessionId())).ifPresent(Dialogue::onEnd);
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }
}
