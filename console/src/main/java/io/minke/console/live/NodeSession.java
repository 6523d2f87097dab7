package io.minke.console.live;

import io.grpc.Status;
import io.grpc.StatusException;
import io.grpc.stub.BlockingClientCall;
import io.minke.columnar.DataException;
import io.minke.console.api.Visitor;
import io.minke.proto.CancelScripts;
import io.minke.proto.NodeInfo;
import io.minke.proto.NodeRole;
import io.minke.proto.Script;
import io.minke.proto.SessionOptions;
import io.minke.proto.SessionReply;
import io.minke.proto.SessionRequest;
import io.minke.proto.SessionsGrpc;
import java.util.Comparator;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** A session on a compute node. One thread may read while another writes. */
final class NodeSession implements AutoCloseable {
    private static final int WRITE_SECONDS = 10;

    final String node;
    private final BlockingClientCall<SessionRequest, SessionReply> call;

    /** With no name it takes the first compute node by name, so that pages and editors see the same shared tables. */
    NodeSession(Visitor visitor, String wanted, Map<String, String> variables) {
        node = visitor.client().nodes().stream()
                .filter(one -> one.getRole() == NodeRole.NODE_ROLE_COMPUTE && one.getAttached())
                .map(NodeInfo::getName)
                .filter(name -> wanted.isEmpty() || name.equals(wanted))
                .min(Comparator.naturalOrder())
                .orElseThrow(() -> new DataException(
                        wanted.isEmpty() ? "no compute node is up" : "the compute node " + wanted + " is not up"));
        call = SessionsGrpc.newBlockingV2Stub(visitor.connector().node(node)).open();
        write(SessionRequest.newBuilder()
                .setOptions(
                        SessionOptions.newBuilder().putAllVariables(variables).setBatches(true)));
    }

    void run(String name, String script) {
        write(SessionRequest.newBuilder()
                .setRun(Script.newBuilder().setName(name).setText(script)));
    }

    void cancelScripts() {
        write(SessionRequest.newBuilder().setCancel(CancelScripts.getDefaultInstance()));
    }

    private void write(SessionRequest.Builder request) {
        try {
            call.write(request.build(), WRITE_SECONDS, TimeUnit.SECONDS);
        } catch (StatusException failure) {
            throw lost(failure.getStatus());
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
            throw lost(Status.CANCELLED);
        } catch (TimeoutException stuck) {
            throw lost(Status.DEADLINE_EXCEEDED.withDescription("it takes no requests"));
        }
    }

    SessionReply read(long nanos) throws InterruptedException, TimeoutException {
        try {
            SessionReply reply = call.read(nanos, TimeUnit.NANOSECONDS);
            if (reply == null) {
                throw lost(Status.UNAVAILABLE.withDescription("the node has ended it"));
            }
            return reply;
        } catch (StatusException failure) {
            throw lost(failure.getStatus());
        }
    }

    private DataException lost(Status status) {
        close();
        return new DataException("the session on " + node + " has ended: "
                + Objects.requireNonNullElse(
                        status.getDescription(), status.getCode().name()));
    }

    @Override
    public void close() {
        call.cancel("the console has left", null);
    }
}
