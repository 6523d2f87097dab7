package io.minke.console.live;

import io.minke.columnar.DataException;
import io.minke.console.api.Fields;
import io.minke.console.api.Json;
import io.minke.console.api.Refusals;
import io.minke.console.api.Visitor;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;

/** The watches of one tab. Each sends an update only once the one before is acknowledged, so a slow tab gets fewer. */
final class Watches implements Dialogue {
    private static final int MAX_WATCHES = 64;
    private static final int RETRY_MILLIS = 2000;

    private record Watch(Semaphore turn, Future<?> work) {}

    private final Peer peer;
    private final Visitor visitor;
    private final ExecutorService threads;
    private final Feeds feeds;
    private final QueryPace pace;
    private final Map<Integer, Watch> watches = new HashMap<>();
    private boolean ended;

    Watches(Peer peer, Visitor visitor, ExecutorService threads, Feeds feeds, QueryPace pace) {
        this.peer = peer;
        this.visitor = visitor;
        this.threads = threads;
        this.feeds = feeds;
        this.pace = pace;
    }

    @Override
    public synchronized void onMessage(Fields message) {
        int id = message.integer("id", 0, Integer.MAX_VALUE);
        switch (message.text("type")) {
            case "tail" -> start(id, new Tail(message, visitor, feeds));
            case "query" -> start(id, new RepeatedQuery(message, visitor, pace));
            case "next" ->
                Optional.ofNullable(watches.get(id))
                        .filter(watch -> watch.turn.availablePermits() == 0)
                        .ifPresent(watch -> watch.turn.release());
            case "stop" -> stop(id);
            default -> throw message.wrong("type", "must be tail, query, next or stop");
        }
    }

    private void start(int id, Source source) {
        stop(id);
        if (watches.size() >= MAX_WATCHES) {
            throw new DataException("a tab may have at most " + MAX_WATCHES + " watches");
        }
        if (!ended) {
            Semaphore turn = new Semaphore(1);
            watches.put(id, new Watch(turn, threads.submit(() -> serve(id, source, turn))));
        }
    }

    private void serve(int id, Source source, Semaphore turn) {
        try (source) {
            while (true) {
                turn.acquire();
                try {
                    peer.send(source.next().put("id", id));
                } catch (RuntimeException failure) {
                    if (Thread.currentThread().isInterrupted()) {
                        return;
                    }
                    peer.send(Json.object().put("id", id).put("error", Refusals.messageOf(failure)));
                    Thread.sleep(RETRY_MILLIS);
                }
            }
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        }
    }

    private void stop(int id) {
        Optional.ofNullable(watches.remove(id)).ifPresent(watch -> watch.work.cancel(true));
    }

    @Override
    public synchronized void onEnd() {
        ended = true;
        List.copyOf(watches.keySet()).forEach(this::stop);
    }
}
