package io.minke.session.streaming;

import io.minke.client.ClusterClient;
import io.minke.columnar.DataException;
import io.minke.columnar.Spelling;
import io.minke.language.value.Builtin;
import io.minke.language.value.FunctionValue;
import io.minke.language.value.SharedVariables;
import io.minke.language.value.TableValue;
import io.minke.language.value.Value;
import io.minke.planner.QualifiedName;
import io.minke.proto.TableInfo;
import io.minke.session.jobs.JobFunctions;
import io.minke.session.jobs.Jobs;
import io.minke.tablelog.TableKeys;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The stream tables, subscriptions, engines and jobs of one process, and the waits that let a script read its own writes. */
public final class Streaming extends SharedVariables implements AutoCloseable {
    /** Who hears of the trouble of a subscription or an engine. */
    public interface Audience {
        void warn(String warning);

        /** A handler or an engine's timer has lost rows. */
        void onFailure(String message);
    }

    /** What the process around it gives. */
    public interface Surroundings extends Audience {
        /** Starts a cluster if need be. */
        ClusterClient cluster();

        /** Whether there is a cluster that may hold tables already. */
        boolean hasCluster();

        /** A path that a script names, or a refusal. */
        Path resolve(String path);

        /** The session that is calling, where the process has several. */
        default Audience audience() {
            return this;
        }
    }

    /** Each has a thread. */
    private static final int MOST_SUBSCRIPTIONS = 1024;

    final Surroundings surroundings;
    final Set<Publication> publications = new CopyOnWriteArraySet<>();
    private final Writes foreground = new Writes();
    private final Map<String, StreamTable> orcaTables = new ConcurrentHashMap<>();
    private volatile List<Subscription> subscriptions = List.of();
    private volatile ReachableValues watched = new ReachableValues();
    private final Jobs jobs = new Jobs(this::writes);
    private @Nullable Engines engines;
    private @Nullable Offsets offsets;

    public Streaming(Surroundings surroundings) {
        this.surroundings = surroundings;
    }

    public List<Builtin> builtins() {
        List<Builtin> builtins = new ArrayList<>(StreamTableFunctions.of(this));
        builtins.addAll(SubscriptionFunctions.of(this));
        builtins.addAll(EngineFunctions.of(this));
        builtins.addAll(Monitoring.of(this));
        builtins.addAll(JobFunctions.of(jobs, () -> surroundings.audience()));
        return builtins;
    }

    public Jobs jobs() {
        return jobs;
    }

    StoredTables stored() {
        return new StoredTables(surroundings::cluster, surroundings::warn);
    }

    synchronized Engines engines() {
        engines = engines == null ? new Engines(this) : engines;
        return engines;
    }

    synchronized Offsets offsets() {
        offsets = offsets == null ? new Offsets(this) : offsets;
        return offsets;
    }

    @Override
    public synchronized void put(String name, Value value) {
        StreamTable old = StreamTable.of(get(name)).orElse(null);
        StreamTable table = StreamTable.of(value).orElse(null);
        if (old != null && old != table && (old.isInCluster() || isSubscribed(old))) {
            throw new DataException(
                    "the stream table " + name + (old.isInCluster() ? " is persistent" : " has subscribers")
                            + ", so its name cannot be given to another; drop it first");
        }
        if (table != null && old != table) {
            nameOf(table).ifPresent(other -> {
                throw new DataException("this stream table is shared already, as " + other);
            });
        }
        super.put(name, value);
        watch();
    }

    @Override
    public synchronized void remove(String name) {
        StreamTable.of(get(name)).ifPresent(table -> requireNoSubscriber(name, table));
        super.remove(name);
        watch();
    }

    void requireNoSubscriber(String name, StreamTable table) {
        List<String> actions = subscriptions.stream()
                .filter(subscription -> subscription.table() == table)
                .map(subscription -> "'" + subscription.settings().action() + "'")
                .toList();
        if (!actions.isEmpty()) {
            throw new DataException("the stream table " + name + " has the subscriptions " + String.join(", ", actions)
                    + "; call unsubscribeTable first");
        }
        for (Publication publication : publications) {
            if (publication.table() == table) {
                throw new DataException("the client at " + publication.subscriber() + " subscribes to the stream table "
                        + name + "; unsubscribe it first");
            }
        }
    }

    Optional<String> nameOf(StreamTable table) {
        return names().stream()
                .filter(name -> StreamTable.of(get(name)).orElse(null) == table)
                .findFirst();
    }

    /** A persistent table is shared again when its name is first used. A catalog's table goes by its full name. */
    @Override
    public Optional<Value> findStored(String name) {
        if (name.contains(".orca_table.")) {
            return Optional.of(handle(name));
        }
        if (!surroundings.hasCluster()
                || !name.matches("\\p{L}[\\p{L}\\d_]{0," + (QualifiedName.MAX_LENGTH - 1) + "}")) {
            return Optional.empty();
        }
        Optional<ClusterRows> found = stored().find(StoredTables.fullName(name))
                .filter(rows -> rows.name().endsWith("." + name));
        synchronized (this) {
            if (found.isPresent() && get(name) == null) {
                super.put(name, tableOf(found.get()).handle());
            }
            return Optional.ofNullable(get(name));
        }
    }

    private StreamTable tableOf(ClusterRows rows) {
        return new StreamTable(
                this, new TableKeys(rows.info().getKeyColumnsList(), rows.info().getTimeColumnsList()), rows);
    }

    Optional<StreamTable> sharedTable(String name) {
        return StreamTable.of(
                Optional.ofNullable(get(name)).or(() -> findStored(name)).orElse(null));
    }

    /** A shared table, or a catalog's by its full name. */
    StreamTable namedTable(String name) {
        return name.contains(".")
                ? orcaTable(name)
                : sharedTable(name)
                        .orElseThrow(() -> new DataException(
                                "there is no shared stream table '" + name + "'" + Spelling.hint(name, names())));
    }

    /** A handle to a catalog's table, by its full name. */
    public TableValue handle(String fullName) {
        return orcaTable(fullName).handle();
    }

    StreamTable orcaTable(String fullName) {
        ClusterClient client = surroundings.cluster();
        TableInfo info = client.describe(fullName).getTable();
        return orcaTables.compute(
                info.getName(),
                (name, known) ->
                        known != null && ((ClusterRows) known.rows()).info().getId() == info.getId()
                                ? known
                                : tableOf(new ClusterRows(client, info)));
    }

    List<Subscription> subscriptions() {
        return subscriptions;
    }

    boolean isSubscribed(StreamTable table) {
        return subscriptions.stream().anyMatch(subscription -> subscription.table() == table)
                || publications.stream().anyMatch(publication -> publication.table() == table);
    }

    Optional<Subscription> subscription(String topic) {
        return subscriptions.stream()
                .filter(subscription -> subscription.settings().topic().equals(topic))
                .findFirst();
    }

    synchronized void subscribe(String topic, Supplier<Subscription> making) {
        if (subscription(topic).isPresent()) {
            throw new DataException(
                    "the subscription " + topic + " exists; give another actionName, or call unsubscribeTable first");
        } else if (subscriptions.size() == MOST_SUBSCRIPTIONS) {
            throw new DataException("a process has at most " + MOST_SUBSCRIPTIONS + " subscriptions");
        }
        Subscription subscription = making.get();
        subscriptions =
                Stream.concat(subscriptions.stream(), Stream.of(subscription)).toList();
        watch();
        subscription.start();
        if (subscription.table().isInCluster()) {
            noteClusterWrite();
        } else {
            noteWrite(subscription.table());
        }
    }

    void unsubscribe(Subscription subscription) {
        if (!subscription.isCallers.getAsBoolean()) {
            throw new DataException(
                    "the subscription " + subscription.settings().topic() + " is another user's");
        }
        subscription.stop();
        synchronized (this) {
            subscriptions = subscriptions.stream()
                    .filter(other -> other != subscription)
                    .toList();
            watch();
        }
    }

    /** Finds the values that a handler can change: shared ones, those that it holds, and the outputs of engines. */
    synchronized void watch() {
        ReachableValues found = new ReachableValues();
        if (!subscriptions.isEmpty()) {
            names().forEach(name -> found.add(get(name)));
            subscriptions.forEach(subscription -> subscription.settings().held().forEach(found::add));
            engines().all().forEach(engine -> engine.held().forEach(found::add));
        }
        watched = found;
    }

    /** Those of the calling thread. */
    public Writes writes() {
        return Writes.current(foreground);
    }

    void noteWrite(StreamTable table) {
        if (isSubscribed(table)) {
            writes().note(table, table.rows().bounds().end());
        }
    }

    public void noteClusterWrite() {
        if (!subscriptions.isEmpty()) {
            writes().noteCluster();
        }
    }

    /** Subscriptions that share a hash or an engine see one session's appends in the order in which it made them. */
    void beforeAppending(StreamTable table) {
        Writes writes = writes();
        if (writes.mustWait()
                && !writes.isLastTarget(table)
                && subscriptions.stream()
                        .anyMatch(own -> own.table() == table
                                && subscriptions.stream()
                                        .anyMatch(other -> other.table() != table && other.sharesLaneWith(own)))) {
            settle();
        }
        writes.setLastTarget(table);
    }

    @Override
    public void beforeReading(Value value) {
        // A handle waits when its rows are asked for, so that appending to one does not.
        if (watched.contains(value)
                && !(value instanceof FunctionValue)
                && !(value instanceof TableValue table && table.isHandle())) {
            settle();
        }
    }

    /** Returns once the handlers have taken all that this session has written. */
    public void settle() {
        settle(Settling.FOR_EVER);
    }

    void settle(long patienceMillis) {
        Writes writes = writes();
        if (writes.mustWait()
                && new Settling(subscriptions, patienceMillis, surroundings::warn).await(writes.pending())) {
            writes.clear();
        }
    }

    void forget(StreamTable table) {
        writes().forget(table);
        subscriptions.forEach(subscription -> subscription.writes().forget(table));
    }

    /** Stops the jobs, handlers and timers, without waiting for rows that they have not begun. */
    @Override
    public void close() {
        jobs.close();
        subscriptions.forEach(this::unsubscribe);
        if (engines != null) {
            engines.close();
        }
    }
}
