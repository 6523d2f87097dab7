package io.minke.computenode.sessions;

import io.grpc.StatusRuntimeException;
import io.minke.client.Connector;
import io.minke.client.Login;
import io.minke.columnar.DataException;
import io.minke.node.access.Caller;
import io.minke.node.access.Gate;
import io.minke.session.access.SessionUser;
import java.util.function.Supplier;

/**
 * Logins to a node's sessions. The node then speaks for the user, so that a subscription goes on after the token that
 * started it has expired. Each of its calls is still judged by the user's grants of that moment.
 */
final class NodeDoorway implements SessionUser.Doorway {
    private final Connector connector;
    private final Gate gate;

    NodeDoorway(Connector connector, Gate gate) {
        this.gate = gate;
        this.connector = connector.as(gate.security().onBehalfOf(""));
    }

    /** Signs each call for the user of its thread, or else for nobody. */
    Connector signing() {
        return connector.asWhoever(
                () -> SessionUser.bound().map(SessionUser::credentials).orElse(null));
    }

    SessionUser userFor(Caller caller) {
        return new SessionUser(this, standingOf(caller));
    }

    /** Nobody, who may run scripts only on an open cluster. */
    SessionUser stranger() {
        return new SessionUser(this, new SessionUser.Standing("", null, () -> require(() -> gate.holderOf(""))));
    }

    private SessionUser.Standing standingOf(Caller caller) {
        return new SessionUser.Standing(
                caller.user(), gate.security().onBehalfOf(caller.user()), () -> require(() -> caller));
    }

    private void require(Supplier<Caller> caller) {
        try {
            gate.requireMayRunScripts(caller.get());
        } catch (StatusRuntimeException refusal) {
            throw new DataException(String.valueOf(refusal.getStatus().getDescription()));
        }
    }

    @Override
    public SessionUser.Standing logIn(String user, String password) {
        String token = Login.of(connector, user, password).token();
        try {
            return standingOf(gate.holderOf(token));
        } catch (StatusRuntimeException starting) {
            throw new DataException(String.valueOf(starting.getStatus().getDescription()));
        }
    }

    /** The session must still be able to run {@code login}, for as long as whoever left it could. */
    @Override
    public SessionUser.Standing logOut(SessionUser.Standing before) {
        return new SessionUser.Standing("", null, before.check());
    }

    @Override
    public boolean isAdmin(String user) {
        return gate.isAdmin(user);
    }
}
