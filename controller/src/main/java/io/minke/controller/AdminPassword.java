package io.minke.controller;

import io.minke.node.access.Policy;
import io.minke.proto.MetadataChange;
import java.util.List;

/** What a controller has been told about the password of admin. Any thread may use it. */
public final class AdminPassword {
    /** None is given, and a script may set one. */
    public static final AdminPassword UNSET = new AdminPassword("", false, true);

    /** For a cluster of processes that have no secret. With a password, it would shut out its own nodes. */
    public static final AdminPassword IMPOSSIBLE = new AdminPassword("", false, false);

    private final String hash;
    private final boolean possible;
    private volatile boolean replaces;

    private AdminPassword(String hash, boolean replaces, boolean possible) {
        this.hash = hash;
        this.replaces = replaces;
        this.possible = possible;
    }

    /**
     * The password for a cluster that has none. With {@code replaces} it also takes the place of the one that it has, once.
     *
     * @throws DataException if it is unfit
     */
    public static AdminPassword of(String password, boolean replaces) {
        return new AdminPassword(Passwords.hash(Policy.ADMIN, password), replaces, true);
    }

    /** Until it is in the log, the controller must serve nobody. */
    boolean isDue(ClusterState state) {
        if (hash.isEmpty()) {
            return false;
        }
        Policy policy = state.policy();
        if (replaces
                && policy.user(Policy.ADMIN).orElseThrow().getPasswordHash().equals(hash)) {
            replaces = false;
        }
        return replaces || policy.isOpen();
    }

    List<MetadataChange> changes(ClusterState state) {
        return isDue(state)
                ? AccountDecisions.setPassword(state.policy(), Policy.ADMIN, hash, Passwords.newTokenKey())
                : List.of();
    }

    void requireMayBeSet(String user) {
        if (!possible && user.equalsIgnoreCase(Policy.ADMIN)) {
            throw Refusals.because(
                    "admin can have a password only once every node has been started with MINKE_CLUSTER_SECRET");
        }
    }
}
