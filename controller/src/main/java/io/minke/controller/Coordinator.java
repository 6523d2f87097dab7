package io.minke.controller;

import io.grpc.Status;
import io.grpc.SynchronizationContext;
import io.grpc.stub.StreamObserver;
import io.minke.node.Receiver;
import io.minke.proto.Assignment;
import io.minke.proto.Done;
import io.minke.proto.GroupReport;
import io.minke.proto.MetadataChange;
import io.minke.proto.MetadataEntry;
import io.minke.proto.NodeReport;
import io.minke.proto.SubmitReply;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Carries out changes in turns. Each turn decides against the state that the one before it left, commits, and ends once
 * every attached node has followed.
 */
final class Coordinator {
    static final int MAX_WAITING = 1024;

    /** How long a request waits for a Raft group of data nodes to be served. */
    private static final long OBSTACLE_MILLIS = 20_000;
    /** Ticks this far apart mean that the controller itself was paused. */
    private static final long PAUSE_MILLIS = 2000;

    private final MetadataLog log;
    private final Clock clock;
    private final LongSupplier uptimeMillis;
    private final Supplier<String> newClusterId;
    private final Consumer<String> events;
    private final AdminPassword adminPassword;
    private final Members members = new Members();
    private final Reconciler reconciler = new Reconciler();
    private final AtomicInteger waiting = new AtomicInteger();

    /** Guards all that changes here. It borrows its callers' threads. */
    private final SynchronizationContext serial = new SynchronizationContext(
            (thread, fault) -> thread.getUncaughtExceptionHandler().uncaughtException(thread, fault));

    private CompletableFuture<?> lastTurn = CompletableFuture.completedFuture(null);
    private CompletableFuture<Void> nextTick = new CompletableFuture<>();
    private long tickMillis;
    private boolean reconcilingQueued;

    /** For a controller that has no ticks: runs some work a little later. Null while it is in use. */
    private @Nullable Consumer<Runnable> later;

    /** Timeouts run on {@code uptimeMillis}, which setting the clock does not move. */
    Coordinator(
            MetadataLog log,
            Clock clock,
            LongSupplier uptimeMillis,
            Supplier<String> newClusterId,
            Consumer<String> events,
            AdminPassword adminPassword) {
        this.events = events;
        this.adminPassword = adminPassword;
        this.newClusterId = newClusterId;
        this.tickMillis = uptimeMillis.getAsLong();
        this.log = log;
        this.clock = clock;
        this.uptimeMillis = uptimeMillis;
        members.reset(uptimeMillis.getAsLong());
    }

    /** Of the live graphs, by name, if this controller leads. */
    Map<String, String> graphStatuses() {
        return log.state().liveGraphs().stream()
                .filter(graph -> log.isLeader())
                .collect(Collectors.toMap(
                        graph -> graph.getPlan().getName(), graph -> Events.wordFor(graph.getStatus())));
    }

    CompletableFuture<View> view() {
        return log.current().thenApplyAsync(members::view, serial);
    }

    /** In place of ticks. It is used only while a graph has a daily reset. */
    void watchTheClockWith(Consumer<Runnable> delay) {
        serial.execute(() -> later = delay);
    }

    private void watchTheClock(ClusterState state) {
        Consumer<Runnable> delay = later;
        if (delay != null
                && state.liveGraphs().stream().anyMatch(graph -> graph.getSpec().hasDailyReset())) {
            later = null;
            delay.accept(() -> serial.execute(() -> {
                later = delay;
                reconcileSoon();
            }));
        }
    }

    /** Notices what time alone changes. */
    void tick() {
        serial.execute(() -> {
            long now = uptimeMillis.getAsLong();
            if (now - tickMillis > PAUSE_MILLIS) {
                members.pardon(now);
            }
            tickMillis = now;
            if (log.isLeader()) {
                members.cutOffSilent(now);
                members.beat(now);
                reconcileSoon();
            } else {
                members.reset(now);
            }
            CompletableFuture<Void> due = nextTick;
            nextTick = new CompletableFuture<>();
            due.complete(null);
        });
    }

    /** A node's link: it reports, and is sent assignments. */
    StreamObserver<NodeReport> attach(StreamObserver<Assignment> assignments) {
        NodeLink link = new NodeLink(assignments);
        return new Receiver<>(
                report -> serial.execute(() -> heard(link, report)),
                () -> serial.execute(() -> members.broke(link, uptimeMillis.getAsLong())));
    }

    private void heard(NodeLink link, NodeReport report) {
        boolean first = !link.report.hasIdentity();
        boolean advanced = report.getAppliedVersion() > link.report.getAppliedVersion();
        boolean groupsChanged = !withoutLags(report).equals(withoutLags(link.report));
        link.report = first
                ? report
                : report.toBuilder().setIdentity(link.report.getIdentity()).build();
        link.heardMillis = uptimeMillis.getAsLong();
        if (advanced || link.hasApplied()) {
            link.keptUpMillis = link.heardMillis;
        }
        if (first) {
            members.arrive(link, link.heardMillis);
            CompletableFuture<Void> unused = inTurn(() -> admit(link))
                    .whenCompleteAsync(
                            (admitted, failure) -> {
                                if (failure != null) {
                                    members.remove(link, Status.fromThrowable(failure), uptimeMillis.getAsLong());
                                }
                            },
                            serial);
        }
        members.settle();
        if (first || groupsChanged || report.getFailuresCount() > 0) {
            reconcileSoon();
        }
    }

    private static List<GroupReport> withoutLags(NodeReport report) {
        return report.getGroupsList().stream()
                .map(group -> group.toBuilder().clearEntriesBehind().build())
                .toList();
    }

    private CompletableFuture<Void> admit(NodeLink link) {
        members.requireFreeName(link);
        return log.current()
                .thenComposeAsync(
                        state -> propose(
                                // The node must never be told that the cluster is open, if it is not meant to be.
                                Stream.concat(
                                                NodeDecisions.admit(
                                                        members.view(state), link.report.getIdentity(), newClusterId)
                                                        .stream(),
                                                adminPassword.changes(state).stream())
                                        .toList(),
                                state),
                        serial)
                .thenComposeAsync(
                        recorded -> {
                            members.add(link);
                            return members.publish(log.state());
                        },
                        serial);
    }

    /** Completes once the nodes have followed, and any graph that it deploys is running or is known not to be. */
    CompletableFuture<Done> change(Function<View, List<MetadataChange>> decision) {
        return submit((view, nowMillis) -> Decision.of(decision.apply(view)))
                .thenApply(reply -> Done.getDefaultInstance());
    }

    CompletableFuture<SubmitReply> submit(BiFunction<View, Long, Decision> decision) {
        if (waiting.incrementAndGet() > MAX_WAITING) {
            waiting.decrementAndGet();
            throw Refusals.pastLimit(MAX_WAITING + " changes are waiting for the controller; try again");
        }
        long deadline = uptimeMillis.getAsLong() + OBSTACLE_MILLIS;
        return CompletableFuture.completedFuture(SubmitReply.newBuilder())
                .thenComposeAsync(reply -> carryOut(decision, reply, deadline), serial)
                .whenComplete((result, failure) -> waiting.decrementAndGet());
    }

    /** Between its turns, others are free to remove the obstacle. */
    private CompletableFuture<SubmitReply> carryOut(
            BiFunction<View, Long, Decision> request, SubmitReply.Builder reply, long deadline) {
        return inTurn(() -> view().thenComposeAsync(
                                view -> commitAndFollow(request.apply(view, clock.millis()), view.state()), serial))
                .thenComposeAsync(
                        decision -> {
                            reply.addAllWarnings(decision.warnings());
                            if (decision.obstacle().isEmpty()) {
                                return CompletableFuture.completedFuture(reply.build());
                            }
                            if (!decision.changes().isEmpty()) {
                                return carryOut(request, reply, deadline);
                            }
                            if (uptimeMillis.getAsLong() > deadline) {
                                throw Refusals.because(decision.obstacle());
                            }
                            return nextTick.thenCompose(ticked -> carryOut(request, reply, deadline));
                        },
                        serial);
    }

    private CompletableFuture<Decision> commitAndFollow(Decision decision, ClusterState decidedOn) {
        // Once the change is made, a later pass or leader will finish it, whatever becomes of this one.
        return commit(decision.changes(), decidedOn)
                .thenComposeAsync(followed -> reconcile().exceptionally(failure -> null), serial)
                .thenApply(settled -> decision);
    }

    private void reconcileSoon() {
        if (!reconcilingQueued) {
            reconcilingQueued = true;
            CompletableFuture<Void> unused = inTurn(() -> {
                reconcilingQueued = false;
                return reconcile();
            });
        }
    }

    /** Goes on until there is nothing to change. */
    private CompletableFuture<Void> reconcile() {
        ClusterState state = log.state();
        if (!members.hasPublished(state)) {
            return members.publish(state).thenComposeAsync(followed -> reconcile(), serial);
        }
        watchTheClock(state);
        List<MetadataChange> first =
                adminPassword.isDue(state) ? adminPassword.changes(state) : Resets.due(state, clock.millis());
        List<MetadataChange> changes =
                first.isEmpty() ? reconciler.changes(state, members, uptimeMillis.getAsLong()) : first;
        reconciler.proposing(changes, state, uptimeMillis.getAsLong());
        return changes.isEmpty()
                ? CompletableFuture.completedFuture(null)
                : commit(changes, state).thenComposeAsync(followed -> reconcile(), serial);
    }

    private CompletableFuture<Void> commit(List<MetadataChange> changes, ClusterState decidedOn) {
        return propose(changes, decidedOn).thenComposeAsync(committed -> members.publish(log.state()), serial);
    }

    private CompletableFuture<Void> propose(List<MetadataChange> changes, ClusterState decidedOn) {
        if (changes.isEmpty()) {
            return CompletableFuture.completedFuture(null);
        }
        return log.commit(MetadataEntry.newBuilder()
                        .addAllChanges(changes)
                        .setAfterEntries(decidedOn.entries())
                        .setMillis(clock.millis())
                        .build())
                .thenRun(() ->
                        changes.forEach(change -> Events.of(change, decidedOn).ifPresent(events)));
    }

    private <T> CompletableFuture<T> inTurn(Supplier<CompletableFuture<T>> turn) {
        CompletableFuture<T> result =
                lastTurn.handle((earlier, failure) -> turn).thenComposeAsync(Supplier::get, serial);
        lastTurn = result;
        return result;
    }
}
