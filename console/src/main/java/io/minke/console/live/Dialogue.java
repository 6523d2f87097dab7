package io.minke.console.live;

import io.minke.console.api.Fields;

/** The server's side of one WebSocket. Messages come one at a time, and the end may come on another thread. */
interface Dialogue {
    /** To refuse it and close the socket, throw. */
    void onMessage(Fields message);

    void onEnd();
}
