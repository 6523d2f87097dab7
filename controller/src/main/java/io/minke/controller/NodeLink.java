package io.minke.controller;

import io.grpc.Status;
import io.grpc.stub.StreamObserver;
import io.minke.proto.Assignment;
import io.minke.proto.NodeReport;

/** One node's stream to this controller, and its last report. */
final class NodeLink {
    private final StreamObserver<Assignment> assignments;
    NodeReport report = NodeReport.getDefaultInstance();
    long heardMillis;
    /** When it last had nothing to do, or finished something. */
    long keptUpMillis;

    private long sentVersion;
    private boolean ended;

    NodeLink(StreamObserver<Assignment> assignments) {
        this.assignments = assignments;
    }

    String name() {
        return report.getIdentity().getName();
    }

    boolean hasEnded() {
        return ended;
    }

    boolean hasApplied() {
        return report.getAppliedVersion() >= sentVersion;
    }

    void send(Assignment assignment) {
        sentVersion = Math.max(sentVersion, assignment.getVersion());
        if (!ended) {
            assignments.onNext(assignment);
        }
    }

    void end(Status status) {
        if (!ended) {
            ended = true;
            assignments.onError(status.asRuntimeException());
        }
    }
}
