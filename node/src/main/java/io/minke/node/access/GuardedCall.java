package io.minke.node.access;

import io.grpc.ForwardingServerCall.SimpleForwardingServerCall;
import io.grpc.ForwardingServerCallListener.SimpleForwardingServerCallListener;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A user's call. Each request is checked before its handler sees it, and a reply is checked if the policy has changed,
 * so a stream carries nothing more once its grant is revoked. The locks are there since a refusal may come on any thread.
 */
final class GuardedCall<Q, R> extends SimpleForwardingServerCall<Q, R> {
    private static final int MOST_LOGGED_CHARACTERS = 1000;

    private final Rule rule;
    private final Caller caller;
    private final Supplier<Policy> policies;
    private final Consumer<String> log;
    private volatile @Nullable Object request;
    private volatile @Nullable Policy checkedAgainst;
    private volatile boolean refused;
    private boolean closed;

    GuardedCall(ServerCall<Q, R> call, Rule rule, Caller caller, Supplier<Policy> policies, Consumer<String> log) {
        super(call);
        this.rule = rule;
        this.caller = caller;
        this.policies = policies;
        this.log = log;
    }

    ServerCall.Listener<Q> start(ServerCallHandler<Q, R> handler, Metadata headers) {
        if (!passes()) {
            return new ServerCall.Listener<>() {};
        }
        return new SimpleForwardingServerCallListener<>(handler.startCall(this, headers)) {
            @Override
            public void onMessage(Q message) {
                request = Rule.messageOf(message);
                if (!refused && passes()) {
                    super.onMessage(message);
                }
            }

            @Override
            public void onHalfClose() {
                if (!refused) {
                    super.onHalfClose();
                }
            }

            @Override
            public void onComplete() {
                // The handler has not ended the call itself, and cleans up only after a cancellation.
                if (refused) {
                    super.onCancel();
                } else {
                    super.onComplete();
                }
            }

            @Override
            public void onCancel() {
                audit(Status.CANCELLED.withDescription("the caller left, and it may have been done"));
                super.onCancel();
            }
        };
    }

    private boolean passes() {
        try {
            Policy policy = policies.get();
            rule.admit(policy, caller);
            Object latest = request;
            if (rule.check() != null && latest != null && !policy.isAdmin(caller.user())) {
                rule.check().require(policy, caller.user(), latest);
            }
            checkedAgainst = policy;
            return true;
        } catch (StatusRuntimeException refusal) {
            refused = true;
            close(refusal.getStatus(), new Metadata());
            return false;
        }
    }

    @Override
    public synchronized void sendHeaders(Metadata headers) {
        if (!refused) {
            super.sendHeaders(headers);
        }
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // Comparing their contents would cost more than the check.
    public synchronized void sendMessage(R reply) {
        Policy last = checkedAgainst;
        // The one reply to a change says that it was made, even if the change has taken the caller's rights.
        boolean stands = getMethodDescriptor().getType() == MethodDescriptor.MethodType.UNARY
                || (last != null && last.stored() == policies.get().stored());
        if (!refused && (stands || passes())) {
            super.sendMessage(reply);
        }
    }

    @Override
    public boolean isReady() {
        return !refused && super.isReady();
    }

    @Override
    public synchronized void close(Status status, Metadata trailers) {
        if (!closed) {
            audit(status);
            closed = true;
            super.close(status, trailers);
        }
    }

    /** A stranger's calls are left out, since anyone could fill the log with them. Logins come only as fast as bcrypt. */
    private synchronized void audit(Status outcome) {
        Object latest = request;
        boolean listed =
                rule.subject() != null && latest != null && outcome.getCode() != Status.Code.RESOURCE_EXHAUSTED;
        if (closed || !(listed || outcome.getCode() == Status.Code.PERMISSION_DENIED)) {
            return;
        }
        String subject = rule.subject() == null || latest == null
                ? ""
                : " " + fit(rule.subject().apply(latest));
        log.accept("audit: " + caller + ": " + getMethodDescriptor().getBareMethodName() + subject.stripTrailing()
                + ": "
                + (outcome.isOk() ? "done" : outcome.getCode() + ", " + fit(String.valueOf(outcome.getDescription()))));
    }

    /** A name must not be able to forge a line. */
    private static String fit(String text) {
        return text.substring(0, Math.min(text.length(), MOST_LOGGED_CHARACTERS))
                .replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]", " ");
    }
}
