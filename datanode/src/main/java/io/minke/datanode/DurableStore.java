package io.minke.datanode;

import io.minke.proto.Assignment;
import io.minke.proto.GraphFailure;
import io.minke.proto.GraphRecord;
import io.minke.proto.PruneRequest;
import io.minke.proto.TableInfo;
import io.minke.worker.Inlet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** The tables, regions and checkpoints in one directory: the node's own, or a Raft group's while the node leads it. */
final class DurableStore implements Store {
    /** How its regions reach the keeper of their parts, and the controller. */
    record Links(Consumer<PruneRequest> prune, Consumer<GraphFailure> failures) {}

    final Regions regions;
    final PartFiles parts;
    private final HostedTables tables;
    private final Supplier<CompletableFuture<Void>> confirmation;

    DurableStore(StoreFiles files, Supplier<CompletableFuture<Void>> confirmation, Links links) {
        this.confirmation = confirmation;
        regions = new Regions(files, links);
        parts = new PartFiles(files);
        tables = HostedTables.reopen(files, regions);
    }

    @Override
    public HostedTables tables() {
        return tables;
    }

    @Override
    public CompletableFuture<Void> confirm() {
        return confirmation.get();
    }

    void reconcile(Assignment assignment, Predicate<TableInfo> isOwn) {
        Set<Long> live = Set.copyOf(assignment.getLiveGraphsList());
        LongPredicate isDropped = graph -> graph < assignment.getNextId() && !live.contains(graph);
        regions.reconcile(assignment, isDropped);
        parts.deleteOf(isDropped);
        tables.reconcile(assignment, isOwn);
        regions.fixStarts(assignment, tables);
        // A graph that has stopped or gone may be what a table's writers were waiting for.
        requestRetention();
    }

    @Override
    public Inlet open(GraphRecord graph, int region, Runnable wake) {
        HostedTable input =
                tables.get(graph.getPlan().getTasks(region).getRegionInput().getId());
        return Statuses.unlessClosed(() -> regions.open(graph, region, (StoredTable) input, wake));
    }

    void requestRetention() {
        tables.all().forEach(table -> ((StoredTable) table).requestRetention());
    }

    @Override
    public void close(String why) {
        tables.close(why);
        regions.close(why);
    }
}
