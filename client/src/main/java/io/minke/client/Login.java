package io.minke.client;

import io.grpc.CallCredentials;
import io.grpc.Channel;
import io.grpc.Context;
import io.grpc.Metadata;
import io.grpc.Status;
import io.grpc.stub.StreamObserver;
import io.minke.proto.AccessGrpc;
import io.minke.proto.LoginReply;
import io.minke.proto.LoginRequest;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** A user's token, for {@link Connector#as}. One that was made from a password renews itself. Any thread may use it. */
public final class Login extends CallCredentials {
    private static final Metadata.Key<String> AUTHORIZATION =
            Metadata.Key.of("authorization", Metadata.ASCII_STRING_MARSHALLER);
    private static final int RENEWAL_SECONDS = 10;
    private static final long BETWEEN_RENEWALS_MILLIS = 60_000;

    private record Source(Channel controller, LoginRequest request) {}

    private final LongSupplier clockMillis;
    private @Nullable Source source;
    private String token;
    private long expiresMillis = Long.MAX_VALUE;
    private long renewMillis = Long.MAX_VALUE;
    private CompletableFuture<Void> renewal = CompletableFuture.completedFuture(null);

    private Login(String token, @Nullable Source source, LongSupplier clockMillis) {
        this.token = token;
        this.source = source;
        this.clockMillis = clockMillis;
    }

    /**
     * Logs in.
     *
     * @throws ClusterException UNAUTHENTICATED if the name or the password is wrong, RESOURCE_EXHAUSTED if it is too soon after that
     */
    public static Login of(Connector connector, String user, String password) {
        // The wall clock, since a token also ages while a laptop sleeps.
        return of(connector, user, password, System::currentTimeMillis);
    }

    static Login of(Connector connector, String user, String password, LongSupplier clockMillis) {
        Source source = new Source(
                ConnectLimit.around(connector).controller(),
                LoginRequest.newBuilder().setUser(user).setPassword(password).build());
        Login login = new Login("", source, clockMillis);
        login.take(new Retries(Patience.USUAL.callMillis())
                .of(() -> AccessGrpc.newBlockingStub(source.controller).login(source.request)));
        return login;
    }

    /** It is not renewed. Text that could be no token is sent as a bad one. */
    public static Login ofToken(String token) {
        return new Login(token.matches("[\\w.-]{0,200}") ? token : "-", null, System::currentTimeMillis);
    }

    /** Empty for admin on a cluster that needs no login. */
    public synchronized String token() {
        return token;
    }

    public synchronized long expiresMillis() {
        return expiresMillis;
    }

    private synchronized void take(LoginReply reply) {
        long now = clockMillis.getAsLong();
        token = reply.getToken();
        expiresMillis = token.isEmpty() ? Long.MAX_VALUE : now + reply.getValidMillis();
        renewMillis = token.isEmpty() ? Long.MAX_VALUE : now + reply.getValidMillis() / 2;
    }

    @Override
    public void applyRequestMetadata(RequestInfo request, Executor executor, MetadataApplier applier) {
        CompletableFuture<Void> unused = usable().thenRun(() -> {
            Metadata headers = new Metadata();
            if (!token().isEmpty()) {
                headers.put(AUTHORIZATION, "Bearer " + token());
            }
            applier.apply(headers);
        });
    }

    /** Renewal starts halfway through, so a call waits for it only after a long idle spell. */
    private CompletableFuture<Void> usable() {
        long now = clockMillis.getAsLong();
        Source due = null;
        CompletableFuture<Void> pending;
        boolean expired;
        synchronized (this) {
            expired = now >= expiresMillis - BETWEEN_RENEWALS_MILLIS;
            if (renewal.isDone() && (expired || now >= renewMillis) && source != null) {
                due = source;
                renewal = new CompletableFuture<>();
                renewMillis = now + BETWEEN_RENEWALS_MILLIS;
            }
            pending = renewal;
        }
        if (due != null) {
            Source from = due;
            Context.ROOT.run(() -> renew(from, pending));
        }
        return expired ? pending : CompletableFuture.completedFuture(null);
    }

    private void renew(Source from, CompletableFuture<Void> over) {
        AccessGrpc.newStub(from.controller)
                .withDeadlineAfter(RENEWAL_SECONDS, TimeUnit.SECONDS)
                .login(from.request, new StreamObserver<>() {
                    @Override
                    public void onNext(LoginReply reply) {
                        take(reply);
                    }

                    @Override
                    public void onError(Throwable failure) {
                        if (Status.fromThrowable(failure).getCode() == Status.Code.UNAUTHENTICATED) {
                            forgetPassword();
                        }
                        over.complete(null);
                    }

                    @Override
                    public void onCompleted() {
                        over.complete(null);
                    }
                });
    }

    /** It has been changed, and trying it again would only slow this host's logins. */
    private synchronized void forgetPassword() {
        source = null;
    }
}
