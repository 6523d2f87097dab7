package io.minke.session.jobs;

import io.minke.columnar.CancellableThread;
import io.minke.columnar.DataException;
import io.minke.language.value.CallContext;
import io.minke.language.value.Value;
import io.minke.session.streaming.Streaming;
import io.minke.session.streaming.Writes;
import java.time.LocalDate;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** The jobs of one process: those that wait for their turn, those that run, and the latest that have ended. */
public final class Jobs implements AutoCloseable {
    private static final int MOST_RUNNING = 16;
    private static final int MOST_UNFINISHED = 10_000;
    private static final int MOST_ENDED = 10_000;
    private static final long SILENT_SECONDS = 10;
    private static final long CLOSING_SECONDS = 3;

    private final Supplier<Writes> callersWrites;
    private final Map<String, Job> known = new LinkedHashMap<>();
    private final List<Job> waiting = new ArrayList<>();
    private final Set<Job> running = new LinkedHashSet<>();
    private final Deque<Job> ended = new ArrayDeque<>();

    /** Of the jobs that are no longer known. */
    private final Writes forgottenWrites = new Writes();

    private int forgottenFailures;
    private long repeats;
    private boolean closed;

    public Jobs(Supplier<Writes> callersWrites) {
        this.callersWrites = callersWrites;
    }

    synchronized String submit(Job.Request request, CallContext caller, Streaming.Audience audience) {
        if (closed) {
            throw new DataException("the process is stopping, and takes no more jobs");
        } else if (waiting.size() + running.size() >= MOST_UNFINISHED) {
            throw new DataException(
                    "a process has at most " + MOST_UNFINISHED + " unfinished jobs; wait for some with getJobReturn");
        }
        String id = request.id();
        while (known.containsKey(id)) {
            id = request.id() + String.format(Locale.ROOT, "%tY%<tm%<td%04d", LocalDate.now(caller.clock()), repeats++);
        }
        Job job = new Job(
                id, request, current().map(parent -> parent.rootId).orElseGet(UUID::randomUUID), caller, audience);
        job.writes.adopt(callersWrites.get());
        known.put(id, job);
        waiting.add(job);
        startWhatFits();
        return id;
    }

    private synchronized Optional<Job> current() {
        return running.stream().filter(Job::isCurrent).findFirst();
    }

    private void startWhatFits() {
        while (running.size() < MOST_RUNNING && !waiting.isEmpty()) {
            start(waiting.stream()
                    .reduce((first, other) -> other.priority > first.priority ? other : first)
                    .orElseThrow());
        }
    }

    private synchronized void start(Job job) {
        if (waiting.remove(job)) {
            running.add(job);
            job.start(() -> retire(job));
        }
    }

    private synchronized void retire(Job job) {
        running.remove(job);
        ended.add(job);
        if (ended.size() > MOST_ENDED) {
            Job oldest = ended.remove();
            known.remove(oldest.id);
            forgottenWrites.adopt(oldest.writes);
            forgottenFailures += oldest.hasUnseenFailure() ? 1 : 0;
        }
        startWhatFits();
    }

    /** Those that the caller may see, oldest first. */
    synchronized List<Job> all() {
        return known.values().stream()
                .filter(job -> job.isCallers.getAsBoolean())
                .toList();
    }

    synchronized Job get(String id) {
        return Optional.ofNullable(known.get(id))
                .filter(job -> job.isCallers.getAsBoolean())
                .orElseThrow(() ->
                        new DataException("there is no job '" + id + "' in this process; getRecentJobs() lists them"));
    }

    /** Afterwards the caller reads the job's writes as its own, even if it has failed. */
    Value resultOf(String id, boolean waits) {
        Job job = get(id);
        if (waits && job.isCurrent()) {
            throw new DataException("the job " + id + " cannot wait for itself");
        } else if (waits) {
            // Otherwise jobs that wait for others could take up every place.
            current().ifPresent(waiter -> start(job));
            CancellableThread.await(job.ended);
        }
        try {
            return job.result();
        } finally {
            callersWrites.get().adopt(job.writes);
        }
    }

    /** False if there is no such job. */
    synchronized boolean cancel(String id) {
        Job job = known.get(id);
        if (job == null || !job.isCallers.getAsBoolean()) {
            return false;
        }
        job.cancel();
        if (waiting.remove(job)) {
            retire(job);
        }
        return true;
    }

    private synchronized Optional<Job> anyRunning() {
        return running.stream().findFirst();
    }

    /** Waits for every job, takes their writes as the caller's, and reports the failures that no script has seen. */
    public void finish(Streaming.Audience audience) {
        for (Optional<Job> job = anyRunning(); job.isPresent(); job = anyRunning()) {
            if (!endsWithin(job.get(), SILENT_SECONDS)) {
                audience.warn("the script has ended, and is waiting for the job " + job.get().id);
                CancellableThread.await(job.get().ended);
            }
        }
        Writes writes = callersWrites.get();
        writes.adopt(forgottenWrites);
        all().forEach(job -> writes.adopt(job.writes));
        long failures =
                forgottenFailures + all().stream().filter(Job::hasUnseenFailure).count();
        if (failures > 0) {
            audience.onFailure(failures == 1 ? "a job has failed" : failures + " jobs have failed");
        }
    }

    private static boolean endsWithin(Job job, long seconds) {
        return job.ended
                .copy()
                .completeOnTimeout(false, seconds, TimeUnit.SECONDS)
                .join();
    }

    /** Cancels every job, and gives them a moment to end the appends that they are in. */
    @Override
    public void close() {
        List<Job> stopping;
        synchronized (this) {
            closed = true;
            stopping = List.copyOf(running);
            waiting.forEach(Job::cancel);
            waiting.clear();
            stopping.forEach(Job::cancel);
        }
        for (Job job : stopping) {
            if (!endsWithin(job, CLOSING_SECONDS)) {
                return;
            }
        }
    }
}
