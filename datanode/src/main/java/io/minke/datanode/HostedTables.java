package io.minke.datanode;

import static java.util.Objects.requireNonNull;

import io.grpc.Status;
import io.minke.proto.Assignment;
import io.minke.proto.TableInfo;
import io.minke.tablelog.LogStorage;
import io.minke.tablelog.MemoryStorage;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** The tables of one store, as the last assignment lists them. One thread at a time reconciles; any may ask. */
final class HostedTables {
    private static final long WORTH_COLLECTING_BYTES = 256 << 20;

    /** A table that is not listed has been dropped only if its id is less than {@code nextId}. */
    private record Assigned(
            Map<Long, HostedTable> tables, GraphProducers producers, long nextId, Set<Long> elsewhere) {}

    private final Function<TableInfo, HostedTable> opener;

    /** Also those that were found on disk and that no assignment has accounted for. */
    private final Map<Long, HostedTable> known = new ConcurrentHashMap<>();

    /** Directories without a usable description, and how to delete each. */
    private final Map<Long, Runnable> undescribed = new HashMap<>();

    private volatile Assigned assigned =
            new Assigned(Map.of(), new GraphProducers(Assignment.getDefaultInstance()), 0, Set.of());

    private HostedTables(Function<TableInfo, HostedTable> opener) {
        this.opener = opener;
    }

    static HostedTables inMemory(long limitBytes) {
        Supplier<LogStorage> storages = MemoryStorage.sharing(limitBytes);
        return new HostedTables(info -> new HostedTable.InMemory(info, storages.get()));
    }

    static HostedTables reopen(StoreFiles files, Regions regions) {
        HostedTables tables = new HostedTables(info -> new StoredTable(info, files, regions));
        for (long id : StoredTable.idsIn(files)) {
            StoredTable.reopen(id, files, regions)
                    .ifPresentOrElse(
                            table -> tables.known.put(id, table),
                            () -> tables.undescribed.put(id, () -> StoredTable.delete(id, files)));
        }
        return tables;
    }

    HostedTable get(long id) {
        Assigned now = assigned;
        HostedTable table = now.tables.get(id);
        if (table != null) {
            return table;
        }
        throw (id < now.nextId && !now.elsewhere.contains(id)
                        ? Status.NOT_FOUND.withDescription("the table has been dropped, or is not on this data node")
                        : Status.UNAVAILABLE.withDescription(
                                "this data node has not yet heard of table " + id + " from the controller"))
                .asRuntimeException();
    }

    Collection<HostedTable> all() {
        return assigned.tables.values();
    }

    GraphProducers producers() {
        return assigned.producers;
    }

    void reconcile(Assignment assignment, Predicate<TableInfo> isOwn) {
        Map<Long, HostedTable> listed = new LinkedHashMap<>();
        for (TableInfo table : assignment.getTablesList().stream().filter(isOwn).toList()) {
            undescribed.remove(table.getId());
            listed.put(table.getId(), known.computeIfAbsent(table.getId(), unused -> opener.apply(table)));
        }
        GraphProducers previous = assigned.producers;
        GraphProducers producers = new GraphProducers(assignment);
        assigned = new Assigned(
                listed,
                producers,
                assignment.getNextId(),
                assignment.getTablesList().stream()
                        .filter(isOwn.negate())
                        .map(TableInfo::getId)
                        .collect(Collectors.toSet()));
        listed.forEach((id, table) -> table.logIfOpen().ifPresent(log -> producers.tell(id, log, previous)));
        dropUnlisted(listed.keySet(), assignment.getNextId());
    }

    private void dropUnlisted(Set<Long> listed, long nextId) {
        long freedBytes = 0;
        for (long id : List.copyOf(known.keySet())) {
            if (id < nextId && !listed.contains(id)) {
                freedBytes += requireNonNull(known.remove(id)).drop();
            }
        }
        for (long id : List.copyOf(undescribed.keySet())) {
            if (id < nextId) {
                requireNonNull(undescribed.remove(id)).run();
            }
        }
        if (freedBytes >= WORTH_COLLECTING_BYTES) {
            // Left to itself the collector grows the heap past the dead rows, and the process keeps both.
            System.gc();
        }
    }

    void close(String why) {
        known.values().forEach(table -> table.logIfOpen().ifPresent(log -> log.close(why)));
    }
}
