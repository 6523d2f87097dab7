package io.minke.console.live;

import com.fasterxml.jackson.databind.node.ObjectNode;

/** What one watch shows. One thread uses it. */
interface Source extends AutoCloseable {
    /** Waits until there is something new. After a failure it may be called again, and then starts afresh. */
    ObjectNode next() throws InterruptedException;

    @Override
    void close();
}
