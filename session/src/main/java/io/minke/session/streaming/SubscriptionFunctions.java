package io.minke.session.streaming;

import io.minke.columnar.Batch;
import io.minke.columnar.Column;
import io.minke.columnar.DataException;
import io.minke.columnar.DataType;
import io.minke.columnar.Spelling;
import io.minke.engines.joins.Side;
import io.minke.language.builtins.higher.HigherOrder;
import io.minke.language.value.Arguments;
import io.minke.language.value.Builtin;
import io.minke.language.value.CallContext;
import io.minke.language.value.FunctionValue;
import io.minke.language.value.Invocation;
import io.minke.language.value.PartialFunction;
import io.minke.language.value.ScalarValue;
import io.minke.language.value.TableValue;
import io.minke.language.value.TupleValue;
import io.minke.language.value.Value;
import io.minke.session.Actions;
import java.util.List;
import java.util.Optional;
import java.util.function.LongConsumer;
import java.util.function.UnaryOperator;

/** The built-ins that start and end subscriptions. */
final class SubscriptionFunctions {
    /** What the subscriptions of one {@code hash} lock. */
    private record Lane(int hash) {}

    private final Streaming streaming;

    private SubscriptionFunctions(Streaming streaming) {
        this.streaming = streaming;
    }

    static List<Builtin> of(Streaming streaming) {
        SubscriptionFunctions functions = new SubscriptionFunctions(streaming);
        return List.of(
                Builtin.of(
                        "subscribeTable([server], tableName, [actionName], [offset=-1], handler, [msgAsTable=false], [batchSize=0], [throttle=1], [hash=-1], [reconnect=false], [filter], [persistOffset=false], [timeTrigger=false], [handlerNeedMsgId=false], [raftGroup], [!userId], [!password], [!udpMulticast])",
                        "Hands a shared or a catalog's stream table's rows to a function, a table or an engine, and returns the topic.",
                        functions::subscribe),
                Actions.of(
                        "unsubscribeTable([server], tableName, [actionName], [removeOffset=true], [raftGroup])",
                        "Ends a subscription, once it has handled what this session appended.",
                        functions::unsubscribe),
                Builtin.of(
                        "existsSubscriptionTopic([server], tableName, [actionName])",
                        "Whether there is such a subscription.",
                        functions::exists),
                Builtin.of(
                        "getSubscriptionTopic(tableName, [actionName])",
                        "A tuple of the topic and the names of the table's columns.",
                        call -> new TupleValue(List.of(
                                Value.of(topicOf(call)),
                                Value.of(Column.ofTexts(
                                        DataType.STRING,
                                        streaming
                                                .namedTable(call.text("tableName"))
                                                .schema()
                                                .names()))))),
                Builtin.of(
                        "getTopicProcessedOffset(topic)",
                        "The offset that persistOffset has kept, of the last row that was handled, or -1.",
                        functions::keptOffset),
                Actions.of("removeTopicOffset(topic)", "Forgets that offset.", functions::removeOffset));
    }

    private static String topicOf(Arguments call) {
        return SubscriptionSettings.topic(call.text("tableName"), SubscriptionSettings.actionOf(call));
    }

    private static void requireOwnCluster(Arguments call) {
        if (call.has("server") && !call.text("server").isEmpty()) {
            throw call.wrong(
                    "server", "empty, since any session reaches every persistent table of its cluster by name");
        }
    }

    private Value subscribe(Arguments call) {
        requireOwnCluster(call);
        SubscriptionSettings settings = SubscriptionSettings.of(call);
        StreamTable table = streaming.namedTable(settings.tableName());
        Optional<HostedEngine> engine = engineOf(call.value("handler"));
        if (engine.orElse(null) instanceof GraphEngine replicated) {
            replicated.subscribe(call, table, settings.topic());
            return Value.of(settings.topic());
        } else if (hasRaftGroup(call)) {
            throw call.wrong("raftGroup", "left out, unless the handler is an engine that has a raftGroup");
        }
        CallContext context = call.context().fork();
        UnaryOperator<Batch> filter = Filters.of(call, table, context);
        Subscription.Handler handler = handler(call, settings, table, engine, context);
        long start = startOf(call, settings, table);
        engine.ifPresent(fed -> fed.checkStart(start));
        streaming.subscribe(settings.topic(), () -> {
            LongConsumer keeper = settings.persistOffset()
                    ? streaming.offsets().keeper(settings.tableName(), settings.action(), table)
                    : offset -> {};
            Subscription.Delivery delivery =
                    new Subscription.Delivery(filter, handler, engine.isPresent(), laneOf(settings, engine), keeper);
            return new Subscription(
                    settings,
                    table,
                    table.rows().readFrom(start),
                    delivery,
                    streaming.surroundings.audience()::onFailure);
        });
        return Value.of(settings.topic());
    }

    static boolean hasRaftGroup(Arguments call) {
        return call.gives("raftGroup") && call.integer("raftGroup") != -1;
    }

    private Object laneOf(SubscriptionSettings settings, Optional<HostedEngine> engine) {
        if (settings.hash() < 0) {
            return engine.map(HostedEngine::lane).orElseGet(Object::new);
        }
        Object own = new Lane(settings.hash());
        return streaming.subscriptions().stream()
                .map(Subscription::lane)
                .filter(own::equals)
                .findFirst()
                .orElse(own);
    }

    /** The engine itself, or one of the usual ways to append to it. */
    private static Optional<HostedEngine> engineOf(Value handler) {
        if (handler instanceof PartialFunction joining
                && joining.function() instanceof Builtin
                && joining.name().equals("appendForJoin")
                && joining.positional().size() == 2
                && joining.named().isEmpty()
                && HostedEngine.of(joining.positional().get(0)).orElse(null) instanceof LocalJoin join
                && joining.positional().get(1) instanceof ScalarValue isLeft
                && isLeft.scalar().type() == DataType.BOOL
                && !isLeft.scalar().isNull()) {
            return Optional.of(join.input(isLeft.scalar().asLong() == 1 ? Side.LEFT : Side.RIGHT));
        }
        boolean appends = handler instanceof PartialFunction partial
                && partial.function() instanceof Builtin
                && List.of("append!", "tableInsert", "appendMsg").contains(partial.name())
                && partial.positional().size() == 1
                && partial.named().isEmpty();
        return HostedEngine.of(
                appends ? ((PartialFunction) handler).positional().get(0) : handler);
    }

    private static Subscription.Handler handler(
            Arguments call,
            SubscriptionSettings settings,
            StreamTable table,
            Optional<HostedEngine> engine,
            CallContext context) {
        boolean reshapes = call.value("filter") instanceof FunctionValue
                || (call.has("filter") && call.value("filter") instanceof ScalarValue);
        String giver = "the table " + settings.tableName() + " has";
        if (!reshapes && engine.isPresent()) {
            new DeclaredTypes(
                            engine.get().schema(),
                            engine.get() instanceof LocalJoin ? "that input of the engine" : "the engine's dummyTable",
                            warning -> {})
                    .require(table.schema(), giver);
        } else if (!reshapes && call.value("handler") instanceof TableValue given) {
            DeclaredTypes.requireExact(table.schema(), giver, given.schema(), "the handler");
        }
        if (engine.isPresent()) {
            return engine.get()::append;
        } else if (call.value("handler") instanceof TableValue given) {
            return (rows, last) -> given.append(Value.of(rows));
        }
        FunctionValue function = call.as("handler", FunctionValue.class, "a function, a table or an engine");
        int count = settings.needsMessageId() ? 2 : 1;
        if (!HigherOrder.canTake(function, count)) {
            throw call.wrong(
                    "handler",
                    count == 1 ? "a function of one argument" : "a function of two arguments, for handlerNeedMsgId");
        }
        return (rows, last) -> context.call(
                function,
                Invocation.of(List.of(Outputs.message(rows, settings.asTable()), Value.of(last))
                        .subList(0, count)));
    }

    private long startOf(Arguments call, SubscriptionSettings settings, StreamTable table) {
        long offset = call.longInteger("offset");
        if (offset == StartingOffsets.PERSISTED) {
            if (!settings.persistOffset()) {
                throw call.wrong("persistOffset", "true for the offset -2");
            }
            streaming.settle(Settling.WHILE_MOVING_MILLIS);
            long kept = streaming.offsets().read(settings.tableName(), settings.action(), table);
            offset = kept == Offsets.NONE ? StartingOffsets.EARLIEST : kept + 1;
        }
        return StartingOffsets.resolve(streaming, table, "subscribeTable: " + settings.tableName(), offset);
    }

    private void unsubscribe(Arguments call) {
        requireOwnCluster(call);
        boolean removesOffset = call.bool("removeOffset");
        String topic = topicOf(call);
        Optional<Subscription> found = streaming.subscription(topic);
        if (found.isEmpty() || hasRaftGroup(call)) {
            streaming
                    .engines()
                    .subscribedAs(topic)
                    .orElseThrow(() -> new DataException("there is no subscription " + topic
                            + Spelling.hint(
                                    topic,
                                    streaming.subscriptions().stream()
                                            .map(other -> other.settings().topic())
                                            .toList())))
                    .unsubscribe();
            return;
        }
        try {
            streaming.settle(Settling.WHILE_MOVING_MILLIS);
        } finally {
            streaming.unsubscribe(found.get());
        }
        SubscriptionSettings settings = found.get().settings();
        if (removesOffset && settings.persistOffset()) {
            streaming
                    .offsets()
                    .remove(settings.tableName(), settings.action(), found.get().table());
        }
    }

    private Value exists(Arguments call) {
        requireOwnCluster(call);
        return Value.of(streaming.subscription(topicOf(call)).isPresent()
                || streaming.engines().subscribedAs(topicOf(call)).isPresent());
    }

    /** The table's name and the action. */
    private static List<String> partsOf(Arguments call) {
        String[] parts = call.text("topic").split("/", -1);
        if (parts.length < 2 || parts.length > 3) {
            throw call.wrong("topic", "what subscribeTable returns");
        }
        return List.of(parts[1], parts.length == 3 ? parts[2] : "");
    }

    private Value keptOffset(Arguments call) {
        List<String> parts = partsOf(call);
        streaming.settle(Settling.WHILE_MOVING_MILLIS);
        return Value.of(streaming.offsets().read(parts.get(0), parts.get(1), streaming.namedTable(parts.get(0))));
    }

    private void removeOffset(Arguments call) {
        List<String> parts = partsOf(call);
        if (streaming.subscription(call.text("topic")).isPresent()) {
            throw new DataException(
                    "the subscription " + call.text("topic") + " is running; unsubscribeTable removes its offset");
        }
        streaming.offsets().remove(parts.get(0), parts.get(1), streaming.namedTable(parts.get(0)));
    }
}
