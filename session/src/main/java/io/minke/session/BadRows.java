package io.minke.session;

import io.grpc.Status;
import io.minke.client.ClusterClient;
import io.minke.client.ClusterException;
import io.minke.columnar.DataException;
import io.minke.proto.Flow;
import io.minke.proto.GraphInfo;
import java.util.function.Function;

/** Tells someone whose query is held up by a bad row how to get past it. */
public final class BadRows {
    private BadRows() {}

    /** Makes a call that waits for the graphs that feed a table. */
    public static <T> T explaining(ClusterClient client, String table, Function<String, T> call) {
        try {
            return call.apply(table);
        } catch (ClusterException failure) {
            if (failure.code() != Status.Code.FAILED_PRECONDITION) {
                throw failure;
            }
            GraphInfo failed = client.describe(table).getUpstreamList().stream()
                    .map(Flow::getGraph)
                    .distinct()
                    .flatMap(graph -> client.listGraphs(graph).stream())
                    .filter(GraphInfo::hasBadRow)
                    .findFirst()
                    .orElseThrow(() -> failure);
            throw new DataException(
                    failure.getMessage() + "; to go on without it, run: minke graph skip " + failed.getName());
        }
    }
}
