package io.minke.ddb;

import io.minke.columnar.DataException;
import io.minke.ddb.wire.Options;
import io.minke.ddb.wire.Request;
import io.minke.language.interpreter.Interpreter;
import io.minke.language.source.SourceFile;
import io.minke.language.value.Invocation;
import io.minke.language.value.Nothing;
import io.minke.language.value.ScalarValue;
import io.minke.language.value.TupleValue;
import io.minke.language.value.Value;
import io.minke.language.value.Values;
import io.minke.session.hosting.HostedSession;
import io.minke.session.streaming.Publication;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The calls that clients make by themselves to log in and to subscribe. They concern the connection, so no script has them. */
final class ProtocolCalls {
    /** What the Java client looks for before it falls back on a password. */
    private static final String NO_SCRAM =
            "Can't recognize function name scramClientFirst; Minke has no SCRAM login, so leave out enableSCRAM";

    private static final String LITERAL = "\\s*(\"[^\"\\\\]*\"|'[^'\\\\]*'|`\\w+)\\s*";
    private static final Pattern LOGIN = Pattern.compile("\\s*login\\(" + LITERAL + "," + LITERAL + "\\)[\\s;]*+");

    private final Caller caller;
    private @Nullable Subscriber subscriber;

    ProtocolCalls(Caller caller) {
        this.caller = caller;
    }

    Optional<Subscriber> takeSubscriber() {
        Optional<Subscriber> taken = Optional.ofNullable(subscriber);
        subscriber = null;
        return taken;
    }

    /** Empty if the function is none of these. */
    Optional<Value> call(String function, Request request) {
        Given given = new Given(function, request.values());
        return Optional.ofNullable(
                switch (function) {
                    case "login" -> logIn(given.atMost(3));
                    case "getDynamicPublicKey" -> Value.of(caller.server.key.publicPem());
                    case "scramClientFirst" -> throw new DataException(NO_SCRAM);
                    case "version" -> Value.of(NodeFunctions.VERSION);
                    case "isNodeInitialized" -> Value.of(caller.server.sessions.isReady());
                    case "isClientAuth" -> Value.of(caller.server.asksForPasswords());
                    case "getRequiredAPIVersion" -> new TupleValue(List.of(Value.of(0), Value.of("")));
                    case "getSubscriptionTopic" -> caller.inSession(session -> describeTopic(session, given.atMost(2)));
                    case "publishTable" ->
                        caller.inSession(session -> publish(session, given.atMost(7), request.options()));
                    case "stopPublishTable" -> stopPublishing(given.atMost(5));
                    case "activeClosePublishConnection" -> giveUpPublishing(given.atMost(3));
                    default -> null;
                });
    }

    /** Answers the two scripts that need no login: a digit, which clients send to see that the node is up, and a login. */
    Optional<Value> script(String text) {
        if (text.length() == 1 && text.matches("\\d")) {
            return Optional.of(Value.of(Integer.parseInt(text)));
        }
        Matcher login = LOGIN.matcher(text);
        if (!login.matches()) {
            return Optional.empty();
        }
        caller.logIn(unquoted(login.group(1)), unquoted(login.group(2)));
        return Optional.of(Nothing.NOTHING);
    }

    private static String unquoted(String literal) {
        return literal.substring(1, literal.length() - (literal.startsWith("`") ? 0 : 1));
    }

    private Value logIn(Given given) {
        UnaryOperator<String> plain = given.isTrue(2) ? caller.server.key::decrypt : UnaryOperator.identity();
        caller.logIn(plain.apply(given.text(0)), plain.apply(given.text(1)));
        return Value.of(true);
    }

    /** Clients tell nodes apart by what comes before the first slash. */
    private String topic(String table, String action) {
        DdbServer server = caller.server;
        return server.site.host() + ":" + server.port() + ":" + server.site.name() + "/" + table
                + (action.isEmpty() ? "" : "/" + action);
    }

    private Value describeTopic(HostedSession session, Given given) {
        Interpreter interpreter = session.interpreter();
        Value local = interpreter.call(
                interpreter.function("getSubscriptionTopic").orElseThrow(), Invocation.of(given.values));
        return new TupleValue(List.of(
                Value.of(topic(given.text(0), given.text(1))),
                Values.elements(local).orElseThrow().get(1)));
    }

    /** The arguments are the subscriber's host and port, the table, the action, the offset, the filter and allowExists. */
    private Value publish(HostedSession session, Given given, Options options) {
        if (!(given.value(1) instanceof ScalarValue port
                && port.scalar().asText().equals("0"))) {
            throw new DataException(
                    "publishTable: Minke sends rows only on the subscriber's own connection, and connects to no port; use a client for DolphinDB 2.00.9 or later");
        } else if (options.isAsynchronous()) {
            throw new DataException("publishTable cannot be called on an asynchronous connection");
        }
        Subscribers.Name name = new Subscribers.Name(caller.link.remoteHost(), given.text(2), given.text(3));
        String topic = topic(name.table(), name.action());
        Publication rows = Publication.open(
                session.streaming(),
                caller.link.toString(),
                List.of(
                        Value.of(name.table()),
                        Value.of(name.action()),
                        given.value(4),
                        filter(session.interpreter(), given.value(5))),
                session.interpreter());
        subscriber = caller.server.subscribers.add(new Subscriber(caller, name, topic, rows), given.isTrue(6));
        return Value.of(topic);
    }

    /** The npm package puts a condition on the rows into the WebSocket's address. */
    private Value filter(Interpreter interpreter, Value given) {
        Optional<String> condition = caller.link.parameter("filter");
        if (condition.isEmpty()) {
            return given;
        } else if (!given.equals(ScalarValue.NULL)) {
            throw new DataException("publishTable takes a filter of values or an expression, and not both");
        }
        return interpreter.run(
                new SourceFile("filter", "def(rows_) { return select * from rows_ where " + condition.get() + "\n}"));
    }

    /** The arguments are the subscriber's host and port, the table, the action and removeOffset, for which none is kept. */
    private Value stopPublishing(Given given) {
        caller.requireMayRun();
        caller.server.subscribers.stop(
                caller, new Subscribers.Name(caller.link.remoteHost(), given.text(2), given.text(3)));
        return Nothing.NOTHING;
    }

    /** The Java client gives the action and the table before it subscribes again, on a connection that has not logged in. */
    private Value giveUpPublishing(Given given) {
        caller.server.subscribers.giveUp(
                caller, new Subscribers.Name(caller.link.remoteHost(), given.text(1), given.text(0)));
        return Nothing.NOTHING;
    }

    /** Arguments that are read with no interpreter. An error never shows one, as it may be a password. */
    private record Given(String function, List<Value> values) {
        Given atMost(int count) {
            if (values.size() > count) {
                throw new DataException(
                        function + " takes at most " + count + " arguments, but is given " + values.size());
            }
            return this;
        }

        Value value(int index) {
            return index < values.size() ? values.get(index) : ScalarValue.NULL;
        }

        /** Empty if it is left out. */
        String text(int index) {
            if (value(index) instanceof ScalarValue single
                    && (single.scalar().type().isText() || single.scalar().isNull())) {
                return single.scalar().asText();
            }
            throw new DataException(function + ": argument " + (index + 1) + " must be a string");
        }

        boolean isTrue(int index) {
            return value(index).equals(Value.of(true));
        }
    }
}
