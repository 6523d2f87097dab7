package io.minke.datanode;

import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.minke.columnar.DataException;
import io.minke.tablelog.LogException;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;

/** The status that a caller gets for each failure. */
final class Statuses {
    private Statuses() {}

    static StatusRuntimeException of(Throwable thrown) {
        Throwable failure =
                thrown instanceof CompletionException && thrown.getCause() != null ? thrown.getCause() : thrown;
        if (failure instanceof StatusRuntimeException known) {
            return known;
        }
        if (failure instanceof DataException) {
            Status status = failure instanceof LogException refusal ? of(refusal.kind()) : Status.FAILED_PRECONDITION;
            return status.withDescription(failure.getMessage()).asRuntimeException();
        }
        return Status.INTERNAL
                .withDescription("a fault in Minke itself: " + failure)
                .withCause(failure)
                .asRuntimeException();
    }

    /** A table that this node has stopped serving is no fault of the graph, so that becomes a status, which a task retries. */
    static <T> T unlessClosed(Supplier<T> read) {
        try {
            return read.get();
        } catch (LogException | CompletionException failure) {
            throw failure instanceof LogException refusal && refusal.kind() != LogException.Kind.CLOSED
                    ? refusal
                    : of(failure);
        }
    }

    private static Status of(LogException.Kind kind) {
        return switch (kind) {
            case INVALID -> Status.INVALID_ARGUMENT;
            case GAP -> Status.ABORTED;
            case NO_ROOM -> Status.RESOURCE_EXHAUSTED;
            case OUT_OF_RANGE -> Status.OUT_OF_RANGE;
            case DAMAGED -> Status.DATA_LOSS;
            case NEWER_FORMAT -> Status.FAILED_PRECONDITION;
            case DROPPED -> Status.NOT_FOUND;
            case CLOSED -> Status.UNAVAILABLE;
        };
    }
}
