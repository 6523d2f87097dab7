package io.minke.node.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import io.grpc.CallOptions;
import io.grpc.Grpc;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.MethodDescriptor;
import io.grpc.ServerServiceDefinition;
import io.grpc.Status;
import io.grpc.stub.ClientCalls;
import io.grpc.stub.ServerCalls;
import io.minke.node.server.NodeServer;
import io.minke.proto.AccessPolicy;
import io.minke.proto.Account;
import io.minke.proto.AccountRecord;
import io.minke.proto.ControllerGrpc;
import io.minke.proto.Done;
import io.minke.proto.NameRequest;
import java.io.IOException;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;

class GateTest {
    private static final AccountRecord ADMIN = AccountRecord.newBuilder()
            .setAccount(Account.newBuilder().setName("admin").setAdmin(true))
            .setTokenKey(ByteString.copyFromUtf8("a key"))
            .build();

    private static Gate gateAt(long millis, Security security, AccessPolicy policy) {
        return new Gate(security, () -> policy, Clock.fixed(Instant.ofEpochMilli(millis), ZoneOffset.UTC), line -> {});
    }

    @Test
    void aTokenExpiresAndCannotBeProlonged() {
        AccessPolicy policy =
                AccessPolicy.newBuilder().putAccounts("admin", ADMIN).build();
        String token = Tokens.issue(ADMIN, 0);
        assertThat(gateAt(Tokens.VALID_MILLIS, Security.NONE, policy)
                        .holderOf(token)
                        .user())
                .isEqualTo("admin");
        Gate later = gateAt(Tokens.VALID_MILLIS + 1, Security.NONE, policy);
        assertThat(later.holderOf(token).user()).isEmpty();
        assertThat(later.holderOf(token.replace("admin.", "admin.9")).user()).isEmpty();
    }

    @Test
    void beyondLoopbackEvenAnOpenClusterTakesAStrangerForNobody() {
        AccessPolicy open = AccessPolicy.getDefaultInstance();
        assertThat(gateAt(0, Security.NONE, open).holderOf("").user()).isEqualTo("admin");
        assertThat(gateAt(0, new Security("a secret", null, true), open)
                        .holderOf("")
                        .user())
                .isEmpty();
    }

    @Test
    void aMethodWithoutARuleIsClosedEvenToANode() throws IOException {
        MethodDescriptor<NameRequest, Done> method = ControllerGrpc.getDropTableMethod().toBuilder()
                .setFullMethodName("minke.v1.Later/Added")
                .build();
        ServerServiceDefinition service = ServerServiceDefinition.builder("minke.v1.Later")
                .addMethod(
                        method,
                        ServerCalls.asyncUnaryCall((request, reply) -> reply.onError(Status.ABORTED.asException())))
                .build();
        Gate gate = gateAt(0, Security.NONE, AccessPolicy.getDefaultInstance());
        try (NodeServer server = new NodeServer("127.0.0.1", 0, 0, Security.NONE)) {
            ManagedChannel channel = Grpc.newChannelBuilder(
                            "127.0.0.1:" + server.port(), InsecureChannelCredentials.create())
                    .build();
            server.serve(new NodeServer.Role(
                    List.of(service), gate, new HttpLogins(gate, () -> channel), () -> true, readings -> {}));
            assertThatThrownBy(() -> ClientCalls.blockingUnaryCall(
                            channel,
                            method,
                            CallOptions.DEFAULT.withCallCredentials(Security.NONE.asNode()),
                            NameRequest.getDefaultInstance()))
                    .hasMessageContaining("has no rule");
            channel.shutdownNow();
        }
    }
}
