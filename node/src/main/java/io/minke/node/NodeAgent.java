package io.minke.node;

import io.grpc.Channel;
import io.grpc.Context;
import io.grpc.Status;
import io.grpc.SynchronizationContext;
import io.grpc.stub.StreamObserver;
import io.minke.proto.AccessPolicy;
import io.minke.proto.Assignment;
import io.minke.proto.GraphFailure;
import io.minke.proto.GraphStatus;
import io.minke.proto.GroupReport;
import io.minke.proto.MembershipGrpc;
import io.minke.proto.NodeIdentity;
import io.minke.proto.NodeLoad;
import io.minke.proto.NodeReport;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A node's link to the controller: it applies each assignment, one at a time, reports back, and attaches again. */
public final class NodeAgent implements AutoCloseable {
    private static final long HEARTBEAT_MILLIS = 1000;
    private static final long RETRY_MILLIS = 150;

    /** A leading controller sends something every second. Beats are counted, so that a pause here is not held against it. */
    private static final int MAX_UNANSWERED_BEATS = 4;

    private final Platform platform;
    private final Supplier<List<GroupReport>> groups;
    /** Applying can be slow, as when a checkpoint is verified, and must hold up neither heartbeats nor the transport. */
    private final Executor applying;

    private final CompletableFuture<Void> joined = new CompletableFuture<>();
    private final CompletableFuture<String> refusal = new CompletableFuture<>();
    private final SynchronizationContext serial = new SynchronizationContext((thread, fault) -> giveUp(fault));

    /** Repeated in every report until an assignment shows that the controller has acted, since a report can be lost. */
    private final Map<Long, GraphFailure> failures = new LinkedHashMap<>();

    private NodeIdentity identity;
    private NodeLoad load = NodeLoad.getDefaultInstance();
    private @Nullable Link link;
    private Runnable stopHeartbeats = () -> {};
    private long logEntries;
    private volatile @Nullable AccessPolicy policy;
    private volatile boolean attached;
    private volatile boolean closed;

    /** With no timer there are no heartbeats, and a link that breaks stays broken. */
    public NodeAgent(NodeIdentity identity, Platform platform, Supplier<List<GroupReport>> groups) {
        this.identity = identity.toBuilder()
                .setProcess(platform.newIdentity())
                .setStartedMillis(platform.clock().millis())
                .build();
        this.platform = platform;
        this.groups = groups;
        // The controller waits for each assignment to be applied before its next change, which bounds the queue.
        this.applying = platform.hasTimer() ? platform.threads("minke-assignments", 1) : Runnable::run;
    }

    /** Completes once the node has applied its first assignment, and so can be given work. */
    public CompletableFuture<Void> join(Channel controller, Consumer<Assignment> reconciler) {
        serial.execute(() -> {
            if (platform.hasTimer()) {
                stopHeartbeats = platform.every(HEARTBEAT_MILLIS, () -> serial.execute(this::beat));
            }
            attach(controller, reconciler);
        });
        return joined;
    }

    private void beat() {
        load = platform.load();
        if (link != null && ++link.unansweredBeats > MAX_UNANSWERED_BEATS) {
            // With this status, the connector tries another controller next.
            link.context.cancel(Status.UNAVAILABLE
                    .withDescription("the controller has gone silent")
                    .asException());
        } else {
            report();
        }
    }

    /** Reports without waiting for the next heartbeat. Any thread may call this. */
    public void reportNow() {
        serial.execute(this::report);
    }

    private void attach(Channel controller, Consumer<Assignment> reconciler) {
        if (!closed) {
            link = new Link(controller, reconciler);
            report();
        }
    }

    /** As of the last assignment, which it keeps while the controllers are away. Null before the first. */
    public @Nullable AccessPolicy policy() {
        return policy;
    }

    public boolean isAttached() {
        return attached;
    }

    /** Completes with the reason if the controller refuses the node for good, or the node cannot do as it is told. */
    public CompletableFuture<String> refusal() {
        return refusal;
    }

    /** Any thread may call this. */
    public void reportFailure(GraphFailure failure) {
        serial.execute(() -> {
            GraphFailure known = failures.get(failure.getGraph());
            if (known == null || known.getEpoch() < failure.getEpoch()) {
                failures.put(failure.getGraph(), failure);
                report();
            }
        });
    }

    private void report() {
        if (link != null) {
            link.reports.onNext(NodeReport.newBuilder()
                    .setIdentity(identity)
                    .setAppliedVersion(link.appliedVersion)
                    .setLoad(load)
                    .addAllGroups(groups.get())
                    .addAllFailures(failures.values())
                    .build());
        }
    }

    private void forgetSettledFailures(Assignment assignment) {
        failures.values()
                .removeIf(failure -> assignment.getGraphsList().stream()
                        .noneMatch(graph -> graph.getPlan().getId() == failure.getGraph()
                                && graph.getEpoch() == failure.getEpoch()
                                && (graph.getStatus() == GraphStatus.GRAPH_STATUS_BUILDING
                                        || graph.getStatus() == GraphStatus.GRAPH_STATUS_RUNNING)));
    }

    private void giveUp(Throwable fault) {
        giveUp(Objects.requireNonNullElse(fault.getMessage(), fault.toString()));
    }

    /** Leaves the cluster, so that nothing waits for a node that cannot follow its assignments. */
    private void giveUp(String reason) {
        joined.completeExceptionally(new IllegalStateException(reason));
        refusal.complete(reason);
        close();
    }

    @Override
    public void close() {
        closed = true;
        attached = false;
        serial.execute(() -> {
            stopHeartbeats.run();
            Link open = link;
            link = null;
            if (open != null) {
                open.reports.onCompleted();
            }
        });
    }

    /** One stream to the controller. Versions count within it. */
    private final class Link implements StreamObserver<Assignment> {
        private final Channel controller;
        private final Consumer<Assignment> reconciler;
        private final StreamObserver<NodeReport> reports;
        private final Context.CancellableContext context = Context.ROOT.withCancellation();
        private long appliedVersion;
        private int unansweredBeats;

        Link(Channel controller, Consumer<Assignment> reconciler) {
            this.controller = controller;
            this.reconciler = reconciler;
            Context outer = context.attach();
            try {
                this.reports = MembershipGrpc.newStub(controller).attach(this);
            } finally {
                context.detach(outer);
            }
        }

        @Override
        public void onNext(Assignment assignment) {
            serial.execute(() -> {
                unansweredBeats = 0;
                // A leader that has been deposed, and does not know it, must not undo what its successor said.
                if (link == this && assignment.getVersion() > 0 && assignment.getLogEntries() >= logEntries) {
                    apply(assignment);
                }
            });
        }

        private void apply(Assignment assignment) {
            logEntries = assignment.getLogEntries();
            policy = assignment.getAccess();
            identity =
                    identity.toBuilder().setClusterId(assignment.getClusterId()).build();
            applying.execute(() -> {
                try {
                    if (!closed) {
                        reconciler.accept(assignment);
                    }
                    // Queued behind the failures that the reconciler raised, so the controller hears of those first.
                    serial.execute(() -> acknowledge(assignment));
                } catch (RuntimeException | Error fault) {
                    giveUp(fault);
                }
            });
        }

        private void acknowledge(Assignment assignment) {
            appliedVersion = assignment.getVersion();
            forgetSettledFailures(assignment);
            report();
            attached = link == this;
            joined.complete(null);
        }

        @Override
        public void onError(Throwable cause) {
            serial.execute(() -> ended(Status.fromThrowable(cause)));
        }

        @Override
        public void onCompleted() {
            serial.execute(() -> ended(Status.UNAVAILABLE));
        }

        private void ended(Status status) {
            if (link != this) {
                return;
            }
            link = null;
            attached = false;
            if (!platform.hasTimer() || status.getCode() == Status.Code.FAILED_PRECONDITION) {
                giveUp(Objects.requireNonNullElse(status.getDescription(), "the controller has gone"));
            } else {
                platform.after(RETRY_MILLIS, () -> serial.execute(() -> attach(controller, reconciler)));
            }
        }
    }
}
