package io.minke.ddb;

import io.minke.columnar.DataException;
import io.minke.ddb.wire.Options;
import io.minke.ddb.wire.Payload;
import io.minke.ddb.wire.Request;
import io.minke.ddb.wire.ValueEncoder;
import io.minke.language.interpreter.Interpreter;
import io.minke.language.source.SourceFile;
import io.minke.language.value.FunctionValue;
import io.minke.language.value.Invocation;
import io.minke.language.value.Nothing;
import io.minke.language.value.TableValue;
import io.minke.language.value.Value;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Runs one connection's requests, and encodes their results. */
final class Commands {
    private final Caller caller;
    private final ProtocolCalls protocol;

    Commands(Caller caller) {
        this.caller = caller;
        this.protocol = new ProtocolCalls(caller);
    }

    /** The subscription that the last request has begun, if it has. */
    Optional<Subscriber> takeSubscriber() {
        return protocol.takeSubscriber();
    }

    Optional<Payload> run(Request request) {
        if (request.refusal() != null) {
            throw new DataException(request.refusal());
        }
        Optional<Value> answered = switch (request.kind()) {
            case CONNECT -> request.values().isEmpty() ? Optional.of(Nothing.NOTHING) : protocol.call("login", request);
            case FUNCTION -> protocol.call(request.text(), request);
            case SCRIPT -> protocol.script(request.text());
            case VARIABLE -> Optional.empty();
        };
        return answered.isPresent()
                ? encode(answered.get(), request.options())
                : caller.inSession(session -> runIn(session.interpreter(), request));
    }

    private static Optional<Payload> runIn(Interpreter interpreter, Request request) {
        Set<String> before = request.options().clearsMemory() ? interpreter.variableNames() : null;
        try {
            Value result = switch (request.kind()) {
                case SCRIPT -> interpreter.run(new SourceFile("script", request.text()));
                case FUNCTION -> call(interpreter, request);
                case VARIABLE, CONNECT -> upload(interpreter, request);
            };
            return request.options().isAsynchronous() ? Optional.empty() : encode(result, request.options());
        } finally {
            if (before != null) {
                interpreter.variableNames().stream()
                        .filter(name -> !before.contains(name))
                        .forEach(interpreter::removeVariable);
            }
        }
    }

    /** The function may be any expression, such as {@code tableInsert{trades}}. */
    private static Value call(Interpreter interpreter, Request request) {
        Value named = interpreter
                .function(request.text())
                .map(Value.class::cast)
                .orElseGet(() -> interpreter.run(new SourceFile("function", request.text())));
        if (!(named instanceof FunctionValue function)) {
            throw new DataException("only a function can be called, but this is " + named.describe());
        }
        Value result = interpreter.call(function, Invocation.of(request.values()));
        // As for a call in a script: sending what an append returns would fetch the whole table each time.
        boolean isOnlyHandle = result instanceof TableValue table
                && table.remote()
                        .filter(rows -> !rows.hasRowsToShow() || function.name().endsWith("!"))
                        .isPresent();
        return isOnlyHandle ? Nothing.NOTHING : result;
    }

    private static Value upload(Interpreter interpreter, Request request) {
        String[] names = request.text().split(",", -1);
        if (names.length != request.values().size()) {
            throw new DataException("there are " + names.length + " names for "
                    + request.values().size() + " values");
        }
        Map<String, Value> variables = new LinkedHashMap<>();
        for (int index = 0; index < names.length; index++) {
            variables.put(names[index], request.values().get(index));
        }
        interpreter.assign(variables);
        return Nothing.NOTHING;
    }

    private static Optional<Payload> encode(Value result, Options options) {
        if (result instanceof Nothing) {
            return Optional.empty();
        }
        ValueEncoder encoder = new ValueEncoder(options.compresses());
        return Optional.of(
                options.fetchSize() > 0 && result instanceof TableValue table
                        ? encoder.inBlocks(table, options.fetchSize())
                        : encoder.encode(result));
    }
}
