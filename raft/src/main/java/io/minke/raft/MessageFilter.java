package io.minke.raft;

import java.util.Map;
import org.apache.ratis.proto.RaftProtos.AppendEntriesRequestProto;
import org.apache.ratis.proto.RaftProtos.InstallSnapshotRequestProto;
import org.apache.ratis.proto.RaftProtos.RaftRpcRequestProto;
import org.apache.ratis.proto.RaftProtos.RequestVoteRequestProto;
import org.apache.ratis.proto.RaftProtos.StartLeaderElectionRequestProto;
import org.apache.ratis.protocol.RaftGroupId;
import org.apache.ratis.protocol.RaftPeerId;
import org.apache.ratis.thirdparty.io.grpc.ForwardingServerCallListener.SimpleForwardingServerCallListener;
import org.apache.ratis.thirdparty.io.grpc.Metadata;
import org.apache.ratis.thirdparty.io.grpc.ServerCall;
import org.apache.ratis.thirdparty.io.grpc.ServerCallHandler;
import org.apache.ratis.thirdparty.io.grpc.ServerInterceptor;
import org.apache.ratis.thirdparty.io.grpc.Status;
import org.apache.ratis.util.ProtoUtils;
import org.jspecify.annotations.Nullable;

/**
 * Refuses Raft messages that are meant for another id. Ratis does not look, so a new member at the address of a lost one
 * would acknowledge entries in its name. It also refuses those for a group that is not running, for each of which
 * Ratis would log a stack trace, and sends notices of a snapshot through their group's {@link NoticeGate}.
 */
final class MessageFilter implements ServerInterceptor {
    private final RaftPeerId self;
    private final Map<RaftGroupId, MachineAdapter> groups;

    MessageFilter(RaftPeerId self, Map<RaftGroupId, MachineAdapter> groups) {
        this.groups = groups;
        this.self = self;
    }

    @Override
    public <Q, A> ServerCall.Listener<Q> interceptCall(
            ServerCall<Q, A> call, Metadata headers, ServerCallHandler<Q, A> next) {
        return new SimpleForwardingServerCallListener<>(next.startCall(call, headers)) {
            private boolean refused;

            @Override
            public void onMessage(Q message) {
                if (refused) {
                    return;
                }
                RaftRpcRequestProto envelope = envelope(message);
                if (envelope == null) {
                    super.onMessage(message);
                    return;
                }
                MachineAdapter group = groups.get(ProtoUtils.toRaftGroupId(envelope.getRaftGroupId()));
                if (!envelope.getReplyId().equals(self.toByteString())) {
                    refuse("this address now belongs to " + self);
                } else if (group == null || !group.isServing()) {
                    refuse("the group is not open");
                } else if (message instanceof InstallSnapshotRequestProto notice) {
                    group.passNotice(notice, this::passOn);
                } else {
                    super.onMessage(message);
                }
            }

            // This call's messages are notices.
            @SuppressWarnings("unchecked")
            private void passOn(InstallSnapshotRequestProto notice) {
                super.onMessage((Q) notice);
            }

            private void refuse(String reason) {
                refused = true;
                call.close(Status.NOT_FOUND.withDescription(reason), new Metadata());
            }

            @Override
            public void onHalfClose() {
                if (!refused) {
                    super.onHalfClose();
                }
            }
        };
    }

    private static @Nullable RaftRpcRequestProto envelope(Object message) {
        if (message instanceof AppendEntriesRequestProto request) {
            return request.getServerRequest();
        }
        if (message instanceof RequestVoteRequestProto request) {
            return request.getServerRequest();
        }
        if (message instanceof InstallSnapshotRequestProto request) {
            return request.getServerRequest();
        }
        return message instanceof StartLeaderElectionRequestProto request ? request.getServerRequest() : null;
    }
}
