package io.minke.worker;

import io.grpc.StatusRuntimeException;
import io.minke.columnar.DataException;
import io.minke.proto.EngineStatistics;
import io.minke.proto.TaskStatistics;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** Moves messages from an inlet through a pipeline. Its lock is contended only by a request to look at it or stop it. */
final class Task {
    private static final int LOOK_PATIENCE_MILLIS = 1000;
    private final Inlet inlet;
    private final Pipeline pipeline;
    private final Alarm alarm;
    private final Checkpointer checkpointer;
    private final Timers timers;
    private final Faults faults;
    private final TaskMeter meter;

    /** The state to go on from, until it has been restored. */
    private @Nullable CompletableFuture<StateChunks> loading;

    private boolean ended;

    private final ReentrantLock lock = new ReentrantLock(true);
    private volatile boolean inFragment;
    /** Whether someone has already given up waiting for this fragment. */
    private volatile boolean isSlow;

    private volatile List<EngineStatistics> lastStatistics = List.of();
    private volatile long lagRows;

    Task(
            Inlet inlet,
            Pipeline pipeline,
            Alarm alarm,
            Checkpointer checkpointer,
            Timers timers,
            Faults faults,
            TaskMeter meter) {
        this.meter = meter;
        this.timers = timers;
        this.inlet = inlet;
        this.pipeline = pipeline;
        this.alarm = alarm;
        this.checkpointer = checkpointer;
        this.faults = faults;
    }

    void start() {
        lock.lock();
        try {
            pipeline.outlets().forEach(Outlet::connect);
            alarm.set(this::work);
        } finally {
            lock.unlock();
        }
    }

    private boolean work() {
        try {
            lock.lock();
            try {
                return advance();
            } finally {
                inFragment = false;
                lock.unlock();
            }
        } catch (DataException limit) {
            faults.fatal(limit.getMessage());
        } catch (StatusRuntimeException unavailable) {
            faults.ofCall("the reading of its input", unavailable.getStatus());
        } catch (OutOfMemoryError full) {
            faults.fatal(pipeline.memory.exhaustion());
        } catch (RuntimeException | StackOverflowError | LinkageError fault) {
            faults.fatal("a fault in Minke itself: " + fault);
        }
        lock.lock();
        try {
            ended = true;
        } finally {
            lock.unlock();
        }
        return false;
    }

    private boolean advance() {
        meter.answerReaders();
        boolean blocked = !ended && !Outlet.haveRoom(pipeline.outlets());
        meter.setBlocked(blocked);
        if (ended || blocked || (loading != null && !loading.isDone())) {
            return false;
        }
        if (loading != null) {
            if (loading.isCompletedExceptionally()) {
                return false;
            }
            loading.join().restore(pipeline);
            loading = null;
            timers.want(pipeline.nextTimer(), false);
        }
        Message message = inlet.poll();
        if (message instanceof Fragment fragment) {
            process(fragment);
        } else if (message != null) {
            obey(message);
        }
        return message != null;
    }

    private void process(Fragment fragment) {
        isSlow = false;
        inFragment = true;
        long started = System.nanoTime();
        Failure failure = pipeline.process(fragment);
        meter.took(fragment, started);
        lagRows = fragment.backlog();
        if (failure != null) {
            obey(failure);
        } else if (fragment.last()) {
            timers.want(pipeline.nextTimer(), fragment.tick());
        }
    }

    private void obey(Message message) {
        pipeline.outlets().forEach(outlet -> outlet.send(message));
        if (message instanceof Barrier barrier) {
            save(barrier.checkpoint());
        } else if (message instanceof Control control) {
            pipeline.prepare(control.action());
        } else if (message instanceof Skip skip) {
            pipeline.skip(skip.row());
        } else if (message instanceof Resume resume
                && resume.checkpoint() != Resume.NO_CHECKPOINT
                && pipeline.hasState()) {
            loading = checkpointer.load(resume.checkpoint());
            CompletableFuture<StateChunks> unused = loading.whenComplete((state, failure) -> alarm.run());
        } else if (message instanceof Resume) {
            timers.want(pipeline.nextTimer(), false);
        } else if (message instanceof Failure) {
            ended = true;
        }
    }

    private void save(long checkpoint) {
        FrozenState state = new FrozenState();
        try {
            pipeline.freezeInto(state);
        } catch (OutOfMemoryError noRoomForACopy) {
            state.close();
            checkpointer.decline(checkpoint);
            return;
        }
        CompletableFuture<?>[] written =
                pipeline.outlets().stream().map(Outlet::written).toArray(CompletableFuture<?>[]::new);
        CompletableFuture<Void> unused = CompletableFuture.allOf(written)
                .thenRun(() -> checkpointer.save(checkpoint, state))
                .exceptionally(failure -> {
                    state.close();
                    return null;
                });
    }

    int number() {
        return checkpointer.part().getTask();
    }

    /** For what any thread may ask of a region's first task. */
    Inlet inlet() {
        return inlet;
    }

    /** While a function takes long, these are the figures from before: the caller's thread serves other graphs too. */
    List<EngineStatistics> statistics() {
        try {
            while (!(inFragment && isSlow)) {
                if (lock.tryLock(LOOK_PATIENCE_MILLIS, TimeUnit.MILLISECONDS)) {
                    try {
                        lastStatistics = pipeline.statistics();
                        break;
                    } finally {
                        lock.unlock();
                    }
                }
                isSlow = true;
            }
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
        }
        return lastStatistics;
    }

    TaskStatistics progress() {
        TaskStatistics.Builder progress = meter.read();
        inlet.describe(progress);
        alarm.run();
        return progress.build();
    }

    TaskFigures figures(String graph) {
        TaskStatistics.Builder progress = meter.read();
        inlet.describe(progress);
        List<EngineStatistics> engines = statistics();
        return new TaskFigures(
                graph,
                number(),
                progress.getRows(),
                progress.getRegion() == number() ? progress.getEndOffset() - progress.getReadOffset() : lagRows,
                progress.getFragments(),
                progress.getBusyNanos(),
                progress.getBlockedNanos(),
                engines.stream().mapToLong(EngineStatistics::getStateBytes).sum(),
                engines.stream().mapToLong(EngineStatistics::getLateRows).sum());
    }

    void stop() {
        lock.lock();
        try {
            ended = true;
            inlet.close();
            pipeline.outlets().forEach(Outlet::close);
        } finally {
            lock.unlock();
        }
    }
}
