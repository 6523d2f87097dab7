package io.minke.client;

import static org.assertj.core.api.Assertions.assertThat;

import io.grpc.Channel;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.Server;
import io.grpc.Status;
import io.grpc.inprocess.InProcessChannelBuilder;
import io.grpc.inprocess.InProcessServerBuilder;
import io.grpc.stub.StreamObserver;
import io.minke.proto.AccessGrpc;
import io.minke.proto.LoginReply;
import io.minke.proto.LoginRequest;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class LoginTest {
    private static final long HOUR = 3_600_000;
    private static final Metadata.Key<String> AUTHORIZATION =
            Metadata.Key.of("authorization", Metadata.ASCII_STRING_MARSHALLER);

    private final List<Runnable> unanswered = new ArrayList<>();
    private final List<String> sent = new ArrayList<>();
    private int logins;
    private long now;

    private final class Controller extends AccessGrpc.AccessImplBase {
        @Override
        public void login(LoginRequest request, StreamObserver<LoginReply> client) {
            LoginReply reply = LoginReply.newBuilder()
                    .setToken("token" + ++logins)
                    .setValidMillis(12 * HOUR)
                    .build();
            unanswered.add(() -> {
                client.onNext(reply);
                client.onCompleted();
            });
            if (logins == 1) {
                unanswered.remove(0).run();
            }
        }
    }

    private void callAt(long hours, Login login) {
        now = hours * HOUR;
        login.applyRequestMetadata(null, Runnable::run, new io.grpc.CallCredentials.MetadataApplier() {
            @Override
            public void apply(Metadata headers) {
                sent.add(headers.get(AUTHORIZATION));
            }

            @Override
            public void fail(Status status) {
                sent.add(status.toString());
            }
        });
    }

    @Test
    void aLoginIsRenewedInGoodTimeAndACallWaitsOnlyIfItHasExpired() throws IOException {
        String name = InProcessServerBuilder.generateName();
        Server server = InProcessServerBuilder.forName(name)
                .directExecutor()
                .addService(new Controller())
                .build()
                .start();
        ManagedChannel channel =
                InProcessChannelBuilder.forName(name).directExecutor().build();
        Connector connector = new Connector() {
            @Override
            public Channel controller() {
                return channel;
            }

            @Override
            public Channel node(String node) {
                return channel;
            }
        };
        try {
            Login login = Login.of(connector, "ann", "of-ann", () -> now);
            callAt(5, login);
            assertThat(unanswered).isEmpty();
            callAt(7, login);
            callAt(8, login);
            assertThat(sent).containsExactly("Bearer token1", "Bearer token1", "Bearer token1");
            unanswered.remove(0).run();
            callAt(9, login);
            callAt(40, login);
            assertThat(sent).hasSize(4).endsWith("Bearer token2");
            unanswered.remove(0).run();
            assertThat(sent).hasSize(5).endsWith("Bearer token3");
        } finally {
            channel.shutdownNow();
            server.shutdownNow();
        }
    }
}
