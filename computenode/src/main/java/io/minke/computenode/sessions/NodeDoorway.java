package io.minke.computenode.sessions;

import io.grpc.CallCredentials;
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
final class NodeDoorway {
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
        Entrance entrance = new Entrance(caller.from());
        return new SessionUser(entrance, entrance.standingOf(caller));
    }

    /** Nobody, who may run scripts only on an open cluster. */
    SessionUser stranger(String host) {
        return new SessionUser(
                new Entrance(host), new SessionUser.Standing("", null, () -> require(() -> gate.holderOf(""))));
    }

    private void require(Supplier<Caller> caller) {
        try {
            gate.requireMayRunScripts(caller.get());
        } catch (StatusRuntimeException refusal) {
            throw new DataException(String.valueOf(refusal.getStatus().getDescription()));
        }
    }

    /** For a session whose client is on one host. */
    private final class Entrance implements SessionUser.Doorway {
        private final String host;

        Entrance(String host) {
            this.host = host;
        }

        private CallCredentials credentialsOf(String user) {
            return gate.security().madeFor(host, gate.security().onBehalfOf(user));
        }

        SessionUser.Standing standingOf(Caller caller) {
            return new SessionUser.Standing(caller.user(), credentialsOf(caller.user()), () -> require(() -> caller));
        }

        @Override
        public SessionUser.Standing logIn(String user, String password) {
            String token =
                    Login.of(connector.as(credentialsOf("")), user, password).token();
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
}
