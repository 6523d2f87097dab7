package io.minke.worker;

import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Where a task's messages go. It wakes the task when it has room again. */
interface Outlet {
    /** Called once, when every task of the graph exists. */
    void connect();

    boolean hasRoom();

    static boolean haveRoom(List<Outlet> outlets) {
        for (Outlet outlet : outlets) {
            if (!outlet.hasRoom()) {
                return false;
            }
        }
        return true;
    }

    /** Only after {@link #hasRoom}, which leaves room for one fragment of any size. */
    void send(Message message);

    /** Completes once the tables behind it have acknowledged all that it has been sent. */
    default CompletableFuture<Void> written() {
        return CompletableFuture.completedFuture(null);
    }

    void close();
}
