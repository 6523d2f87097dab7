package io.minke.session.streaming;

import io.grpc.Status;
import io.minke.columnar.Batch;
import io.minke.columnar.DataException;
import io.minke.columnar.Schema;
import io.minke.engines.BadRowException;
import io.minke.engines.Engine;
import io.minke.engines.EngineRunner;
import io.minke.engines.joins.Side;
import io.minke.language.source.ScriptException;
import io.minke.language.value.Arguments;
import io.minke.language.value.Value;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An engine that runs in the thread that appends to it, one step for each append. */
final class LocalEngine implements HostedEngine {
    private final Streaming streaming;
    private final Streaming.Audience audience;
    private final EngineDefinition definition;
    private final EngineRunner runner;
    private final DeclaredTypes inputs;
    private final Outputs outputs;
    private final Clock clock;
    private final @Nullable SnapshotFiles files;
    private final List<Value> held;
    /** The rest of a cascade. Its engines save together, as a replay from one offset must suit them all. */
    private final @Nullable LocalEngine next;

    private boolean savesWithAnother;
    private final EngineProgress progress;
    private long timer = Engine.NEVER;
    private @Nullable Future<?> tick;
    private String lastError = "";
    private boolean stepping;
    /** Why it takes no more rows. */
    private @Nullable String end;

    private volatile Status status;

    /** {@code call} has an interpreter that is this engine's alone. */
    LocalEngine(
            Streaming streaming,
            EngineDefinition definition,
            Engine engine,
            Arguments call,
            @Nullable LocalEngine next) {
        this.next = next;
        this.streaming = streaming;
        this.audience = streaming.surroundings.audience();
        this.definition = definition;
        this.runner = new EngineRunner(engine);
        Consumer<String> warnings = warning -> audience.warn("the engine " + definition.name + ": " + warning);
        this.inputs = new DeclaredTypes(definition.input, "dummyTable", warnings);
        this.outputs = new Outputs(call, engine.outputSchema(), warnings);
        this.clock = call.context().clock();
        this.held = Stream.of("outputTable", "outputHandler", "callback")
                .filter(name -> call.takes(name))
                .map(call::value)
                .toList();
        this.files = definition.snapshotDirectory.isEmpty() ? null : new SnapshotFiles(directory(call), definition);
        this.progress = new EngineProgress(files == null ? SnapshotFiles.Mark.noneOf(engine) : files.restore(engine));
        if (next != null) {
            next.follow(definition.name, progress.saved());
        }
        this.status = currentStatus();
    }

    private synchronized void follow(String previous, SnapshotFiles.Mark theirs) {
        SnapshotFiles.Mark saved = progress.saved();
        if (saved.messageId() != theirs.messageId() || saved.epochMillis() != theirs.epochMillis()) {
            throw new DataException("the snapshots of " + previous + " and " + definition.name
                    + " were not saved together; put the .old file of the later one in its place, or remove them all");
        }
        savesWithAnother = true;
    }

    /** Each file is resolved by itself, since it may be a link. */
    private Function<String, Path> directory(Arguments call) {
        Path directory = streaming.surroundings.resolve(definition.snapshotDirectory);
        if (!Files.isDirectory(directory)) {
            throw call.wrong("snapshotDir", "a directory that exists");
        }
        return file -> streaming.surroundings.resolve(
                directory.resolve(file).toAbsolutePath().toString());
    }

    @Override
    public void start() {
        if (runner.engine().usesClock()) {
            step(0, runner::tick);
        }
    }

    @Override
    public EngineDefinition definition() {
        return definition;
    }

    @Override
    public Schema schema() {
        return definition.input;
    }

    @Override
    public List<Value> held() {
        return held;
    }

    @Override
    public List<Batch> read() {
        streaming.settle();
        synchronized (this) {
            return List.of(runner.engine().heldRows().orElse(Batch.empty(schema())));
        }
    }

    @Override
    public void append(Batch given) {
        take(given, OptionalLong.empty());
    }

    @Override
    public void append(Batch given, long last) {
        take(given, OptionalLong.of(last));
    }

    /** For a join, with rows that have passed the entrance of that side. */
    synchronized void append(Side side, Batch entered, OptionalLong last) {
        if (entered.rowCount() > 0) {
            step(entered.rowCount(), now -> runner.step(entered, now));
            progress.noteInput(side, entered.rowCount(), last);
            saveIfDue();
        }
    }

    /** With the rows and the snapshot's offset of one input of a join. */
    Status status(Side side) {
        Status whole = status;
        return new Status(
                whole.status(),
                whole.lastError(),
                whole.figures(),
                progress.input(side).rows(),
                progress.savedInput(side).messageId(),
                whole.snapshotMillis());
    }

    private void take(Batch given, OptionalLong last) {
        Batch fitted = fit(given);
        if (fitted.rowCount() > 0) {
            synchronized (this) {
                step(fitted.rowCount(), now -> runner.step(fitted, now));
                last.ifPresent(progress::noteOffset);
                saveIfDue();
            }
        }
    }

    @Override
    public void warmUp(Batch given) {
        Batch fitted = fit(given);
        step(fitted.rowCount(), now -> runner.warmUp(fitted, now));
    }

    /** For what gives no rows, and changes nothing if it fails. */
    synchronized Value betweenSteps(Function<Engine, Value> work) {
        if (end != null) {
            throw new DataException("the engine " + definition.name + " " + end);
        }
        Value result = work.apply(runner.engine());
        status = currentStatus();
        return result;
    }

    private Batch fit(Batch given) {
        try {
            return inputs.fit(given);
        } catch (DataException unfit) {
            throw new DataException("cannot append to the engine " + definition.name + ": " + unfit.getMessage());
        }
    }

    private synchronized void step(int inputRows, LongFunction<Batch> work) {
        if (end != null || stepping) {
            throw new DataException(
                    "the engine " + definition.name + " " + (end != null ? end : "cannot take its own results"));
        }
        stepping = true;
        try {
            streaming.writes().withoutWaiting(() -> {
                long started = System.nanoTime();
                Batch results = compute(work);
                progress.noteRows(inputRows);
                runner.engine()
                        .takeWarnings()
                        .forEach(warning -> audience.warn("the engine " + definition.name + ": " + warning));
                setTimer();
                write(results, started, inputRows);
            });
        } finally {
            stepping = false;
            status = currentStatus();
        }
    }

    /** A step that fails has changed some of the state and not the rest, so later results could not be trusted. */
    private Batch compute(LongFunction<Batch> work) {
        try {
            return work.apply(now());
        } catch (RuntimeException | Error failure) {
            lastError = (failure instanceof BadRowException bad && bad.label() >= 0
                            ? "row " + bad.label() + " of an append: "
                            : "")
                    + failure.getMessage();
            end = "has failed, and must be dropped and made again: " + lastError;
            if (failure instanceof DataException || failure instanceof ScriptException) {
                throw new DataException("the engine " + definition.name + " " + end);
            }
            throw failure;
        }
    }

    private void write(Batch results, long started, int inputRows) {
        try {
            outputs.write(results, started, inputRows);
        } catch (DataException | ScriptException failure) {
            lastError = results.rowCount() + (results.rowCount() == 1 ? " result is" : " results are") + " lost: "
                    + failure.getMessage();
            throw new DataException("the engine " + definition.name + ": " + lastError);
        }
        outputs.callBack(results, problem -> {
            lastError = problem;
            throw new DataException("the engine " + definition.name + ": " + lastError);
        });
    }

    long now() {
        Instant now = clock.instant();
        return now.toEpochMilli()
                + 1000L * clock.getZone().getRules().getOffset(now).getTotalSeconds();
    }

    private void setTimer() {
        long due = runner.engine().nextTimer();
        if (due < timer) {
            cancelTimer();
            timer = due;
            tick = streaming.engines().after(Math.max(0, due - now()), this::onTimer);
        }
    }

    private synchronized void onTimer() {
        timer = Engine.NEVER;
        try {
            if (end == null) {
                step(0, runner::tick);
            }
        } catch (RuntimeException failure) {
            audience.onFailure(String.valueOf(failure.getMessage()));
        }
    }

    private void cancelTimer() {
        if (tick != null) {
            tick.cancel(false);
        }
    }

    /** After the results are written, so that a replay from the snapshot loses none. */
    private void saveIfDue() {
        if (files != null && !savesWithAnother && progress.unsavedRows() >= definition.snapshotInterval) {
            try {
                // The time tells the snapshots of a cascade apart, so no two may have the same.
                save(
                        progress.lastOffset(),
                        Math.max(clock.millis(), progress.saved().epochMillis() + 1));
            } catch (DataException failure) {
                // The rows have been taken, so the append must not look as if it had failed.
                if (!lastError.equals(failure.getMessage())) {
                    lastError = String.valueOf(failure.getMessage());
                    audience.onFailure("the engine " + definition.name + ": " + lastError);
                }
            }
            status = currentStatus();
        }
    }

    /** It keeps its lock while the rest of its cascade saves, so no timer moves rows from one engine to the next meanwhile. */
    private synchronized void save(long offset, long millis) {
        if (end != null) {
            throw new DataException("no snapshot is saved, since the engine " + definition.name + " " + end);
        }
        if (next != null) {
            next.save(offset, millis);
        }
        SnapshotFiles.Mark mark = progress.mark(offset, millis);
        Objects.requireNonNull(files).write(runner.engine(), mark);
        progress.noteSaved(mark);
        status = currentStatus();
    }

    @Override
    public synchronized void checkStart(long offset) {
        checkStart(offset, progress.saved().messageId(), progress.lastOffset(), "engine");
    }

    synchronized void checkStart(Side side, long offset) {
        checkStart(
                offset,
                progress.savedInput(side).messageId(),
                progress.input(side).messageId(),
                side == Side.LEFT ? "getLeftStream(engine)" : "getRightStream(engine)");
    }

    private void checkStart(long offset, long savedOffset, long last, String input) {
        if (savedOffset >= 0 && last == savedOffset && offset != last + 1) {
            audience.warn("the engine " + definition.name + " has the rows up to offset " + last
                    + " from its snapshot, but the subscription starts at " + offset
                    + "; to go on where it stopped, give offset=getSnapshotMsgId(" + input + ") + 1");
        }
    }

    private Status currentStatus() {
        return new Status(
                end == null ? "OK" : "FATAL",
                lastError,
                runner.engine().figures(),
                progress.rows(),
                progress.saved().messageId(),
                progress.saved().epochMillis());
    }

    @Override
    public Status status() {
        return status;
    }

    @Override
    public synchronized void drop() {
        end = "has been dropped";
        cancelTimer();
    }
}
