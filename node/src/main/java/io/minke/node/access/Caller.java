package io.minke.node.access;

import com.google.protobuf.ByteString;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import org.jspecify.annotations.Nullable;

/**
 * Who has made a call.
 *
 * @param user empty for nobody, and admin for a node
 * @param tokenKey the user's key when they logged in, or null if a node speaks for them
 * @param from the host that the call came from
 */
public record Caller(String user, boolean isNode, @Nullable ByteString tokenKey, String from) {
    static Caller node(String from) {
        return new Caller(Policy.ADMIN, true, null, from);
    }

    static Caller nobody(String from) {
        return new Caller("", false, null, from);
    }

    /** @throws StatusRuntimeException UNAUTHENTICATED, if there is no such user now or their login has been ended */
    void requireCurrent(Policy policy) {
        if (user.isEmpty()) {
            throw unauthenticated("the cluster needs a login: connect with a user and a password, or call login");
        }
        if (policy.user(user)
                .filter(found -> tokenKey == null || tokenKey.equals(found.getTokenKey()))
                .isEmpty()) {
            throw unauthenticated("the login has ended; log in again");
        }
    }

    static StatusRuntimeException unauthenticated(String why) {
        return Status.UNAUTHENTICATED.withDescription(why).asRuntimeException();
    }

    @Override
    public String toString() {
        return (isNode ? "a node" : user.isEmpty() ? "nobody" : user) + " at " + from;
    }
}
