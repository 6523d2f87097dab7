package io.minke.datanode;

import io.minke.worker.TableReaders;
import java.util.concurrent.CompletableFuture;

/** Tables that are kept together, and the places of the regions that read them. */
interface Store extends TableReaders {
    HostedTables tables();

    /** Completes once it is certain that the tables show all that any node has acknowledged. */
    CompletableFuture<Void> confirm();

    void close(String why);
}
