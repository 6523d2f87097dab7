package io.minke.console.api;

import io.grpc.Channel;
import io.grpc.Deadline;
import io.grpc.StatusRuntimeException;
import io.minke.proto.NodeInfo;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Asks many nodes at once, and does without those that fail or are slow, so that a page shows a cluster in trouble. */
final class Survey {
    private static final int PATIENCE_MILLIS = 1500;

    private final Visitor visitor;
    private final Set<String> attached;

    Survey(Visitor visitor) {
        this.visitor = visitor;
        attached = visitor.client().nodes().stream()
                .filter(NodeInfo::getAttached)
                .map(NodeInfo::getName)
                .collect(Collectors.toSet());
    }

    /** Starts the call. What it returns waits for the answer. */
    <T> Supplier<Optional<T>> ask(String node, BiFunction<Channel, Deadline, Future<T>> call) {
        if (!attached.contains(node)) {
            return Optional::empty;
        }
        try {
            Future<T> answer =
                    call.apply(visitor.connector().node(node), Deadline.after(PATIENCE_MILLIS, TimeUnit.MILLISECONDS));
            return () -> await(answer);
        } catch (StatusRuntimeException away) {
            return Optional::empty;
        }
    }

    private static <T> Optional<T> await(Future<T> answer) {
        try {
            return Optional.of(answer.get());
        } catch (ExecutionException failed) {
            return Optional.empty();
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
            return Optional.empty();
        }
    }
}
