package io.minke.session.access;

import io.grpc.CallCredentials;
import io.grpc.Context;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The user whom a session acts for. On a node, sessions share one client and may share handles, so each call is signed
 * for the user who is bound to its thread, and not for whoever made the handle. Any thread may use it.
 */
public final class SessionUser {
    /**
     * One user's hold on a session.
     *
     * @param name empty for nobody
     * @param credentials null for none
     * @param check throws a {@link DataException} if the user may no longer run scripts here
     */
    public record Standing(String name, @Nullable CallCredentials credentials, Runnable check) {}

    /** What the process around a session makes of a login. */
    public interface Doorway {
        /**
         * Checks the password.
         *
         * @throws DataException if the name or the password is wrong
         */
        Standing logIn(String user, String password);

        /** What is left of a standing after {@code logout}. */
        Standing logOut(Standing before);

        /** Whether this user may see and stop what others have started in the process. */
        boolean isAdmin(String user);
    }

    private static final Context.Key<SessionUser> BOUND = Context.key("minke-session-user");

    private final Doorway doorway;
    private volatile Standing standing;

    public SessionUser(Doorway doorway, Standing first) {
        this.doorway = doorway;
        this.standing = first;
    }

    public String name() {
        return standing.name;
    }

    public @Nullable CallCredentials credentials() {
        return standing.credentials;
    }

    /** A failure leaves the user as it was. */
    public void logIn(String user, String password) {
        standing = doorway.logIn(user, password);
    }

    public void logOut() {
        standing = doorway.logOut(standing);
    }

    /**
     * To be called before each script.
     *
     * @throws DataException unless the cluster is open, or the user's login stands and has SCRIPT_EXEC
     */
    public void requireMayRun() {
        standing.check.run();
    }

    /** Runs work as this user, whoever that comes to be meanwhile. */
    public void bind(Runnable work) {
        Context.ROOT.withValue(BOUND, this).run(work);
    }

    /** That of this thread, if it has one. */
    public static Optional<SessionUser> bound() {
        return Optional.ofNullable(BOUND.get());
    }

    /** To be kept with something that this thread starts. It tells whether a later thread's user may see and stop that. */
    public static BooleanSupplier claim() {
        String owner = bound().map(SessionUser::name).orElse("");
        return () -> bound().map(user -> user.name().equals(owner) || user.doorway.isAdmin(user.name()))
                .orElse(true);
    }

    /** Work for another thread, which runs as this thread's user is now, whatever the session does later. */
    public static Runnable carried(Runnable work) {
        Executor carrier = carrier();
        return () -> carrier.execute(work);
    }

    /** The same, for work that is not known yet. It runs on the thread that hands it over. */
    public static Executor carrier() {
        SessionUser user = BOUND.get();
        return user == null ? Runnable::run : new SessionUser(user.doorway, user.standing)::bind;
    }
}
