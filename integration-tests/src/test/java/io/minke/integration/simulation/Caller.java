package io.minke.integration.simulation;

import io.grpc.CallOptions;
import io.grpc.ClientCall;
import io.grpc.MethodDescriptor;
import io.grpc.Status;
import io.minke.client.Connector;
import io.minke.client.Routes;
import io.minke.proto.GroupInfo;
import io.minke.proto.TableInfo;
import java.util.List;
import java.util.function.Supplier;

/** A client's way to one table: the production routes, and a pause between tries that grows. */
final class Caller {
    private static final int FIRST_PAUSE_MILLIS = 10;
    private static final int LONGEST_PAUSE_MILLIS = 500;
    private static final int MISSES_PER_REFRESH = 4;

    final SimulatedProcess process;
    final TableInfo table;
    private final Routes routes;
    private final Supplier<List<GroupInfo>> groups;
    private int pauseMillis = FIRST_PAUSE_MILLIS;
    private int misses;

    /** A real client would block to ask the controller for the groups. These may be out of date. */
    Caller(SimulatedProcess process, Connector connector, TableInfo table, Supplier<List<GroupInfo>> groups) {
        this.process = process;
        this.table = table;
        this.routes = Routes.told(connector);
        this.groups = groups;
        routes.learn(groups.get());
    }

    <Q, R> ClientCall<Q, R> newCall(MethodDescriptor<Q, R> method) {
        return routes.to(table).newCall(method, CallOptions.DEFAULT);
    }

    void noteProgress() {
        pauseMillis = FIRST_PAUSE_MILLIS;
    }

    /** Fails the run for a status that a real client would give up on. */
    void retryAfter(String what, Status status, Runnable retry) {
        if (status.getCode() != Status.Code.UNAVAILABLE && status.getCode() != Status.Code.CANCELLED) {
            process.world.scheduler().fail(what + " ends with " + status.getCode() + ": " + status.getDescription());
        }
        if (++misses % MISSES_PER_REFRESH == 0) {
            routes.learn(groups.get());
        }
        process.schedule(pauseMillis, retry);
        pauseMillis = Math.min(LONGEST_PAUSE_MILLIS, 2 * pauseMillis);
    }
}
