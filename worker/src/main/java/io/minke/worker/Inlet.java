package io.minke.worker;

import io.grpc.Status;
import io.minke.proto.ControlAction;
import io.minke.proto.GraphRecord;
import io.minke.proto.TaskStatistics;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Where a task's messages come from. It wakes the task when it may have one. */
public interface Inlet {
    /** The next message, or null if there is none yet. */
    @Nullable
    Message poll();

    /** Asks the inlet that reads a region's input for a tick at this local time. Any thread may call it. */
    default void setTimer(long time) {}

    /** Hears of the resets that the controller has asked for. */
    default void follow(GraphRecord graph) {}

    /** Logs an action after all that the input now holds. Completes with a count of ticks that includes the action's. */
    default CompletableFuture<Long> control(ControlAction action, String producer) {
        throw Status.INVALID_ARGUMENT
                .withDescription("that task is not the first of a region")
                .asRuntimeException();
    }

    /** Says how far it has read, if it reads a table. Any thread may call it. */
    default void describe(TaskStatistics.Builder progress) {}

    void close();
}
