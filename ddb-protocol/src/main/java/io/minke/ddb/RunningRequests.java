package io.minke.ddb;

import io.minke.columnar.CancellableThread;
import io.minke.ddb.wire.Request;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** The requests that are being served, which another connection may list and cancel. */
final class RunningRequests {
    /** One request, on the thread that made this. */
    final class Running implements AutoCloseable {
        final String id = UUID.randomUUID().toString();
        final long startMillis = System.currentTimeMillis();
        final Caller caller;
        final Request request;
        private final CancellableThread thread = (CancellableThread) Thread.currentThread();
        private boolean ended;

        private Running(Caller caller, Request request) {
            this.caller = caller;
            this.request = request;
        }

        synchronized void cancel() {
            if (!ended) {
                thread.cancel();
            }
        }

        /** After this no interrupt comes, so the thread can write the reply. */
        @Override
        public synchronized void close() {
            ended = true;
            requests.remove(this);
            Thread.interrupted();
        }
    }

    private final Set<Running> requests = ConcurrentHashMap.newKeySet();

    Running begin(Caller caller, Request request) {
        Running running = new Running(caller, request);
        requests.add(running);
        return running;
    }

    List<Running> all() {
        return requests.stream()
                .sorted(Comparator.comparingLong(running -> running.startMillis))
                .toList();
    }
}
