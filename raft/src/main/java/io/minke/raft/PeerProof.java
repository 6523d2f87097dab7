package io.minke.raft;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.List;
import org.apache.ratis.thirdparty.io.grpc.InternalConfigurator;
import org.apache.ratis.thirdparty.io.grpc.InternalConfiguratorRegistry;
import org.apache.ratis.thirdparty.io.grpc.ManagedChannelBuilder;
import org.apache.ratis.thirdparty.io.grpc.Metadata;
import org.apache.ratis.thirdparty.io.grpc.ServerCall;
import org.apache.ratis.thirdparty.io.grpc.ServerCallHandler;
import org.apache.ratis.thirdparty.io.grpc.ServerInterceptor;
import org.apache.ratis.thirdparty.io.grpc.Status;
import org.apache.ratis.thirdparty.io.grpc.stub.MetadataUtils;

/** Refuses every call to a Raft port, Ratis's own admin service too, that lacks the proof of the cluster's secret. */
final class PeerProof implements ServerInterceptor {
    private static final Metadata.Key<String> HEADER = Metadata.Key.of("minke-node", Metadata.ASCII_STRING_MARSHALLER);

    private static volatile String ownProof = "";

    static {
        // Ratis builds its channels in private, so this is the only way to add a header to them. It reaches no other
        // copy of gRPC than Ratis's.
        InternalConfiguratorRegistry.setConfigurators(List.of(new InternalConfigurator() {
            @Override
            public void configureChannelBuilder(ManagedChannelBuilder<?> builder) {
                Metadata headers = new Metadata();
                headers.put(HEADER, ownProof);
                builder.intercept(MetadataUtils.newAttachHeadersInterceptor(headers));
            }
        }));
    }

    private final byte[] expected;

    private PeerProof(String proof) {
        expected = proof.getBytes(StandardCharsets.UTF_8);
    }

    /** From now on, this process's calls carry the proof too. Nothing meets an empty one. */
    static PeerProof demanding(String proof) {
        if (!proof.isEmpty()) {
            ownProof = proof;
        }
        return new PeerProof(proof);
    }

    @Override
    public <Q, A> ServerCall.Listener<Q> interceptCall(
            ServerCall<Q, A> call, Metadata headers, ServerCallHandler<Q, A> next) {
        String given = headers.get(HEADER);
        if (given != null
                && !given.isEmpty()
                && MessageDigest.isEqual(given.getBytes(StandardCharsets.UTF_8), expected)) {
            return next.startCall(call, headers);
        }
        call.close(
                Status.UNAUTHENTICATED.withDescription("the nodes do not have the same cluster secret"),
                new Metadata());
        return new ServerCall.Listener<>() {};
    }
}
