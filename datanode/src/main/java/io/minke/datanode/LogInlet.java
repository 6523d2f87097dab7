package io.minke.datanode;

import io.minke.proto.BadRow;
import io.minke.proto.ControlAction;
import io.minke.proto.GraphRecord;
import io.minke.proto.TaskStatistics;
import io.minke.tablelog.LogCursor;
import io.minke.tablelog.LogEntry;
import io.minke.tablelog.TableLog;
import io.minke.worker.Barrier;
import io.minke.worker.Control;
import io.minke.worker.Fragment;
import io.minke.worker.Inlet;
import io.minke.worker.Message;
import io.minke.worker.Resume;
import io.minke.worker.Skip;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Feeds a task from a log on the same node. The log is its queue, so a slow task holds back no writer. */
final class LogInlet implements Inlet {
    /** Decides on checkpoints. */
    interface Barriers {
        /** Asked between steps, with what has been read since the last barrier. Returns the one to take here, if any. */
        long begin(Place place, long replayBytes, long replaySteps);
    }

    private final TableLog log;
    private final Runnable wake;
    private final Barriers barriers;
    private final CompletableFuture<List<BadRow>> order;
    private final Deque<BadRow> skips = new ArrayDeque<>();
    private final LogCursor cursor;
    private final RegionOrder clock;
    /** It follows the action that it carries out. */
    private @Nullable Fragment tick;

    private @Nullable Resume resume;
    private long steps;
    private volatile long readOffset;
    private boolean betweenSteps = true;
    private long replayBytes;
    private long replaySteps;

    /** Nothing runs until {@code order} gives the committed entries of the order log. */
    LogInlet(
            TableLog log,
            Place from,
            long checkpoint,
            CompletableFuture<List<BadRow>> order,
            RegionOrder clock,
            Runnable wake,
            Barriers barriers) {
        this.log = log;
        this.wake = wake;
        this.barriers = barriers;
        this.order = order;
        this.clock = clock;
        this.resume = new Resume(from.steps(), checkpoint);
        this.cursor = log.readFrom(from.offset());
        this.steps = from.steps();
        this.readOffset = from.offset();
        log.addListener(wake);
        CompletableFuture<?> unused = order.whenComplete((entries, failure) -> wake.run());
    }

    @Override
    public @Nullable Message poll() {
        return order.isDone() ? Statuses.unlessClosed(this::next).orElse(null) : null;
    }

    private Optional<Message> next() {
        if (resume != null) {
            order.join().stream().filter(skip -> skip.getStep() >= steps).forEach(skips::add);
            Resume first = resume;
            resume = null;
            return Optional.of(first);
        }
        if (tick != null) {
            Fragment acting = tick;
            tick = null;
            return Optional.of(acting);
        }
        if (betweenSteps) {
            long checkpoint =
                    barriers.begin(new Place(steps, cursor.offset(), clock.offset()), replayBytes, replaySteps);
            if (checkpoint != Resume.NO_CHECKPOINT) {
                replayBytes = 0;
                replaySteps = 0;
                return Optional.of(new Barrier(checkpoint));
            }
            while (!clock.covers(steps)) {
                log.requireOpen();
                long ticks = clock.reading().ticks();
                if (!clock.advance(steps, () -> log.extent().end().steps())) {
                    return Optional.empty();
                }
                if (clock.reading().ticks() > ticks) {
                    return Optional.of(beginTick(clock.reading()));
                }
            }
            if (!skips.isEmpty() && skips.getFirst().getStep() == steps) {
                return Optional.of(new Skip(skips.removeFirst()));
            }
        }
        return Optional.ofNullable(cursor.next()).map(this::fragmentOf);
    }

    private Message beginTick(OrderLog.Reading reading) {
        replaySteps++;
        Fragment step = Fragment.ofTick(
                reading.ticks() - 1,
                clock.time(),
                cursor.offset(),
                log.extent().end().rows(),
                log.schema());
        if (reading.action() == null) {
            return step;
        }
        tick = step;
        return new Control(reading.action());
    }

    private Message fragmentOf(LogEntry entry) {
        Fragment fragment = Fragment.ofTable(
                entry.step(),
                clock.time(),
                entry.last(),
                entry.firstOffset(),
                log.extent().end().rows(),
                entry.rows());
        replayBytes += fragment.bytes();
        readOffset = cursor.offset();
        betweenSteps = entry.last();
        if (betweenSteps) {
            steps = entry.step() + 1;
            replaySteps++;
        }
        return fragment;
    }

    @Override
    public void setTimer(long time) {
        clock.setTimer(time);
    }

    @Override
    public void follow(GraphRecord graph) {
        clock.requests.follow(graph.getResets());
        wake.run();
    }

    @Override
    public CompletableFuture<Long> control(ControlAction action, String producer) {
        CompletableFuture<Long> ticks = clock.requests.add(action, producer);
        wake.run();
        return ticks;
    }

    @Override
    public void describe(TaskStatistics.Builder progress) {
        progress.setReadOffset(readOffset).setEndOffset(log.extent().end().rows());
    }

    @Override
    public void close() {
        clock.clearTimer();
        clock.requests.close();
        log.removeListener(wake);
    }
}
