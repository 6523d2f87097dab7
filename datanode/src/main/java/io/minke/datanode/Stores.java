package io.minke.datanode;

import io.grpc.ServerServiceDefinition;
import io.minke.proto.Assignment;
import io.minke.proto.GraphRecord;
import io.minke.proto.GroupReport;
import io.minke.proto.NodeIdentity;
import io.minke.worker.Inlet;
import io.minke.worker.TableReaders;
import java.util.List;

/** All of a node's stores: its own, and that of each Raft group which it leads. */
interface Stores extends TableReaders {
    NodeIdentity identify(NodeIdentity node);

    /** Called after the outdated tasks have stopped, and before new ones are made. */
    void reconcile(Assignment assignment);

    /** The one that serves a table. If none here does, it throws the status for the caller. */
    Store of(long table);

    List<? extends Store> all();

    @Override
    default Inlet open(GraphRecord graph, int region, Runnable wake) {
        return of(graph.getPlan().getTasks(region).getRegionInput().getId()).open(graph, region, wake);
    }

    /** Called every second, to start what depends on time alone. */
    void upkeep();

    List<GroupReport> groups();

    List<ServerServiceDefinition> services();

    List<CheckpointFigures> checkpoints();

    List<GroupFigures> memberships();

    void close();
}
