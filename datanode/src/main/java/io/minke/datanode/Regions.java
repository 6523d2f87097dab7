package io.minke.datanode;

import io.grpc.Status;
import io.minke.columnar.DataException;
import io.minke.proto.Assignment;
import io.minke.proto.GraphRecord;
import io.minke.proto.RegionName;
import io.minke.proto.TaskPlan;
import io.minke.worker.Inlet;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.LongPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The regions that read a durable store's tables. One thread at a time reconciles and opens; any may ask. */
final class Regions {
    private static final Pattern NAME = Pattern.compile("(\\d{1,18})-(\\d{1,9})-(\\d{1,18})");

    private final StoreFiles files;
    private final DurableStore.Links links;
    private final Map<RegionName, Region> regions = new ConcurrentSkipListMap<>(
            Comparator.comparingLong(RegionName::getGraph).thenComparingInt(RegionName::getRegion));

    /** Those that it finds hold their rows until an assignment accounts for them. */
    Regions(StoreFiles files, DurableStore.Links links) {
        this.files = files;
        this.links = links;
        for (Path directory : files.list(files.regions)) {
            Matcher name = NAME.matcher(directory.getFileName().toString());
            if (name.matches()) {
                region(Long.parseLong(name.group(1)), Integer.parseInt(name.group(2)), Long.parseLong(name.group(3)));
            }
        }
    }

    private Region region(long graph, int number, long table) {
        RegionName name = RegionName.newBuilder()
                .setGraph(graph)
                .setRegion(number)
                .setTable(table)
                .build();
        return regions.computeIfAbsent(
                name,
                unused -> new Region(files, links, files.regions.resolve(graph + "-" + number + "-" + table), name));
    }

    void reconcile(Assignment assignment, LongPredicate isDropped) {
        Map<Long, GraphRecord> graphs = new HashMap<>();
        assignment.getGraphsList().forEach(graph -> graphs.put(graph.getPlan().getId(), graph));
        regions.forEach((name, region) -> {
            GraphRecord graph = graphs.get(name.getGraph());
            if (graph != null) {
                region.follow(graph);
            } else if (isDropped.test(name.getGraph())) {
                regions.remove(name);
                region.delete();
            }
        });
    }

    void fixStarts(Assignment assignment, HostedTables tables) {
        Map<Long, HostedTable> byId = tables.all().stream()
                .collect(Collectors.toMap(table -> table.info().getId(), table -> table));
        for (GraphRecord graph : assignment.getGraphsList()) {
            for (TaskPlan task : graph.getPlan().getTasksList()) {
                HostedTable input = byId.get(task.getRegionInput().getId());
                if (task.getLanes() == 0 && input != null) {
                    Region region = region(
                            graph.getPlan().getId(),
                            task.getRegion(),
                            input.info().getId());
                    region.follow(graph);
                    try {
                        input.logIfOpen().ifPresent(log -> region.fixStart(graph, log));
                    } catch (DataException unwritable) {
                        // Deploying the graph meets the same fault, and reports it.
                    }
                }
            }
        }
    }

    Inlet open(GraphRecord graph, int number, StoredTable input, Runnable wake) {
        Region region = region(graph.getPlan().getId(), number, input.info().getId());
        region.follow(graph);
        Retention retention = input.retention();
        return retention.whileSuspended(() -> region.open(graph, input.log(), wake, retention::request));
    }

    /** Empty if this store has not heard of it. */
    Optional<Region> find(RegionName name) {
        return Optional.ofNullable(regions.get(name));
    }

    List<Region> reading(long table) {
        return regions.entrySet().stream()
                .filter(region -> region.getKey().getTable() == table)
                .map(Map.Entry::getValue)
                .toList();
    }

    void upkeep() {
        regions.values().forEach(Region::upkeep);
    }

    List<CheckpointFigures> figures() {
        return regions.values().stream()
                .map(Region::figures)
                .filter(figures -> !figures.graph().isEmpty())
                .toList();
    }

    void close(String why) {
        regions.values().forEach(region -> region.refuseRequests(Status.UNAVAILABLE.withDescription(why)));
    }
}
