package io.minke.session.streaming;

import io.minke.columnar.DataException;
import io.minke.columnar.Schema;
import io.minke.columnar.Spelling;
import io.minke.engines.EngineKind;
import io.minke.engines.joins.Join;
import io.minke.engines.joins.JoinTables;
import io.minke.language.value.Arguments;
import io.minke.planner.QualifiedName;
import io.minke.session.access.SessionUser;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The engines of a process by name, and the thread of their timers. */
final class Engines {
    private static final int MOST = 10_000;

    private final Streaming streaming;
    private final Map<String, HostedEngine> byName = new LinkedHashMap<>();
    private final ScheduledThreadPoolExecutor timers = new ScheduledThreadPoolExecutor(1, work -> {
        Thread thread = new Thread(() -> Writes.neverWaiting().bind(work), "engine timers");
        thread.setDaemon(true);
        return thread;
    });

    Engines(Streaming streaming) {
        this.streaming = streaming;
        timers.setRemoveOnCancelPolicy(true);
    }

    Future<?> after(long millis, Runnable work) {
        return timers.schedule(SessionUser.carried(work), millis, TimeUnit.MILLISECONDS);
    }

    /** {@code given} is a call of one of the kind's classic signatures. {@code next} is the rest of its cascade, if it has one. */
    HostedEngine create(EngineKind kind, Arguments given, @Nullable LocalEngine next) {
        Arguments call = new Arguments(
                given.signature(), given.invocation(), given.context().fork());
        HostedEngine engine = kind.isJoin() ? join(kind, call) : single(kind, call, next);
        register(List.of(engine));
        engine.start();
        return engine;
    }

    private HostedEngine single(EngineKind kind, Arguments call, @Nullable LocalEngine next) {
        EngineDefinition definition = define(kind, call);
        return SubscriptionFunctions.hasRaftGroup(call)
                ? GraphEngine.create(streaming, List.of(definition), List.of(), call)
                        .get(0)
                : new LocalEngine(streaming, definition, kind.create(call, definition.input), call, next);
    }

    private HostedEngine join(EngineKind kind, Arguments call) {
        JoinTables tables = LocalJoin.tablesOf(streaming, call);
        Join join = kind.join(call, tables);
        return LocalJoin.create(streaming, define(kind, call, join.inputSchema()), join, tables, call);
    }

    EngineDefinition define(EngineKind kind, Arguments call) {
        return define(kind, call, EngineKind.inputOf(call));
    }

    /** Checks what the host acts on. */
    private EngineDefinition define(EngineKind kind, Arguments call, Schema input) {
        String name = QualifiedName.checked(call.text("name"), "stream engine");
        requireFree(name);
        if (call.gives("garbageSize")) {
            call.integer("garbageSize", 1, Integer.MAX_VALUE);
        }
        boolean saves = call.gives("snapshotDir");
        if (saves != call.gives("snapshotIntervalInMsgCount")) {
            throw new DataException(
                    call.signature().name() + " takes snapshotDir and snapshotIntervalInMsgCount together");
        }
        return new EngineDefinition(
                name,
                kind,
                input,
                kind.graphArguments(call),
                saves ? call.text("snapshotDir") : "",
                saves ? call.integer("snapshotIntervalInMsgCount", 1, Integer.MAX_VALUE) : 0);
    }

    void register(List<? extends HostedEngine> engines) {
        synchronized (this) {
            engines.forEach(engine -> requireFree(engine.definition().name));
            engines.forEach(engine -> byName.put(engine.definition().name, engine));
        }
        streaming.watch();
    }

    private synchronized void requireFree(String name) {
        if (byName.containsKey(name)) {
            throw new DataException(
                    "the engine " + name + " exists; give another name, or call dropStreamEngine first");
        } else if (byName.size() >= MOST) {
            throw new DataException("a process has at most " + MOST + " engines");
        }
    }

    /** A cascade is made from its end, and listed from its start. */
    synchronized void listLast(HostedEngine engine) {
        if (byName.remove(engine.definition().name, engine)) {
            byName.put(engine.definition().name, engine);
        }
    }

    synchronized List<HostedEngine> all() {
        return List.copyOf(byName.values());
    }

    /** With those that other processes have started in the cluster. */
    List<HostedEngine> allKnown() {
        Map<String, HostedEngine> known = new LinkedHashMap<>();
        Stream.concat(all().stream(), GraphEngine.all(streaming).stream())
                .forEach(engine -> known.putIfAbsent(engine.definition().name, engine));
        return List.copyOf(known.values());
    }

    HostedEngine named(String name) {
        synchronized (this) {
            HostedEngine own = byName.get(name);
            if (own != null) {
                return own;
            }
        }
        return GraphEngine.find(streaming, name)
                .orElseThrow(() -> new DataException("there is no stream engine '" + name + "'"
                        + Spelling.hint(
                                name,
                                all().stream()
                                        .map(engine -> engine.definition().name)
                                        .toList())));
    }

    Optional<GraphEngine> subscribedAs(String topic) {
        return GraphEngine.all(streaming).stream()
                .filter(engine -> engine.topic().equals(Optional.of(topic)))
                .findFirst();
    }

    void drop(String name) {
        named(name).drop();
        synchronized (this) {
            byName.remove(name);
        }
        streaming.watch();
    }

    void close() {
        all().stream().filter(engine -> !(engine instanceof GraphEngine)).forEach(HostedEngine::drop);
        timers.shutdown();
    }
}
