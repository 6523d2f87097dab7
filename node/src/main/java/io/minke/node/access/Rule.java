package io.minke.node.access;

import io.minke.proto.Privilege;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Who may call one method.
 *
 * @param check of each request, for a user who is in the audience. It throws the refusal.
 * @param subject for a method whose calls go in the audit log: what a request is about, with no secret in it
 */
record Rule(
        Audience audience,
        @Nullable Check<Object> check,
        @Nullable Function<Object, String> subject) {
    enum Audience {
        ANYONE,
        USERS,
        SCRIPT_USERS,
        ADMINS,
        NODES
    }

    interface Check<Q> {
        void require(Policy policy, String user, Q request);
    }

    /** Refuses a caller who is not in the audience. */
    void admit(Policy policy, Caller caller) {
        if (audience == Audience.ANYONE || caller.isNode()) {
            return;
        }
        caller.requireCurrent(policy);
        if (audience == Audience.NODES) {
            throw Policy.denial("only the cluster's own nodes may do this");
        } else if (audience == Audience.ADMINS && !policy.isAdmin(caller.user())) {
            throw Policy.denial("only an administrator may do this, and " + caller.user() + " is none");
        } else if (audience == Audience.SCRIPT_USERS) {
            policy.require(caller.user(), Privilege.SCRIPT_EXEC, Policy.ALL);
        }
    }

    /** A request that carries rows by reference supplies its message. */
    static Object messageOf(Object request) {
        return request instanceof Supplier<?> holder ? holder.get() : request;
    }
}
