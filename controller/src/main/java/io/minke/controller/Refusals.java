package io.minke.controller;

import io.grpc.Metadata;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.protobuf.ProtoUtils;
import io.minke.columnar.DataException;
import io.minke.planner.GraphException;
import io.minke.proto.ScriptPlace;
import java.util.List;

/** The statuses with which the controller refuses a request. */
final class Refusals {
    static final int MAX_OF_EACH = 10_000;
    private static final int MAX_NAMED = 5;
    private static final Metadata.Key<ScriptPlace> PLACE =
            Metadata.Key.of("minke-place-bin", ProtoUtils.metadataMarshaller(ScriptPlace.getDefaultInstance()));

    private Refusals() {}

    /** The request is sound, but not for the cluster as it is. */
    static StatusRuntimeException because(String why) {
        return Status.FAILED_PRECONDITION.withDescription(why).asRuntimeException();
    }

    static StatusRuntimeException notFound(String why) {
        return Status.NOT_FOUND.withDescription(why).asRuntimeException();
    }

    static StatusRuntimeException taken(String why) {
        return Status.ALREADY_EXISTS.withDescription(why).asRuntimeException();
    }

    static StatusRuntimeException pastLimit(String why) {
        return Status.RESOURCE_EXHAUSTED.withDescription(why).asRuntimeException();
    }

    static void requireRoom(int count, String what) {
        if (count > MAX_OF_EACH) {
            throw pastLimit("a cluster holds at most " + MAX_OF_EACH + " " + what);
        }
    }

    static String firstFew(List<String> names) {
        return String.join(", ", names.subList(0, Math.min(MAX_NAMED, names.size())))
                + (names.size() > MAX_NAMED ? " and more" : "");
    }

    /** Gives a fault of the request its status, with its place if that is in a script. Any other failure is returned. */
    static Throwable statusOf(Throwable failure) {
        if (!(failure instanceof DataException)) {
            return failure;
        }
        Metadata trailers = new Metadata();
        if (failure instanceof GraphException refused && refused.place().getLine() > 0) {
            trailers.put(PLACE, refused.place());
        }
        return Status.INVALID_ARGUMENT.withDescription(failure.getMessage()).asRuntimeException(trailers);
    }
}
