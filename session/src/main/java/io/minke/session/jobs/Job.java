package io.minke.session.jobs;

import static java.util.Objects.requireNonNull;

import io.minke.columnar.CancellableThread;
import io.minke.columnar.DataException;
import io.minke.language.source.ScriptException;
import io.minke.language.value.CallContext;
import io.minke.language.value.FunctionValue;
import io.minke.language.value.Invocation;
import io.minke.language.value.Nothing;
import io.minke.language.value.Value;
import io.minke.session.access.SessionUser;
import io.minke.session.streaming.Streaming;
import io.minke.session.streaming.Writes;
import java.time.Clock;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One call of a function in the background, and what came of it. Any thread may ask. */
final class Job {
    /** What {@code submitJob} is given. The id is only a wish. */
    record Request(
            String id,
            String description,
            int priority,
            int parallelism,
            FunctionValue function,
            List<Value> arguments) {}

    /** A time of 0 has not come yet. */
    record Status(Job job, long startMillis, long endMillis, String error) {}

    private static final int MOST_MESSAGE_CHARACTERS = 1 << 18;
    private static final DateTimeFormatter STAMP =
            DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss.SSSSSS ", Locale.ROOT);

    final String id;
    final String description;
    final int priority;
    final int parallelism;
    final UUID rootId;
    final long receivedMillis;
    final String user = SessionUser.bound().map(SessionUser::name).orElse("");
    final BooleanSupplier isCallers = SessionUser.claim();
    final Writes writes = new Writes();
    final CompletableFuture<Boolean> ended = new CompletableFuture<>();
    private final Executor asSubmitter = SessionUser.carrier();
    private final Clock clock;
    private final Streaming.Audience audience;
    private final Deque<String> messages = new ArrayDeque<>();
    private int messageCharacters;
    private boolean lostMessages;

    /** Dropped at the end, with the arguments that it holds. */
    private @Nullable Supplier<Value> work;

    private @Nullable CancellableThread thread;
    private long startMillis;
    private long endMillis;
    private Value result = Nothing.NOTHING;
    private String error = "";
    private boolean hasUnseenFailure;

    Job(String id, Request request, UUID rootId, CallContext caller, Streaming.Audience audience) {
        this.id = id;
        this.description = request.description();
        this.priority = request.priority();
        this.parallelism = request.parallelism();
        this.rootId = rootId;
        this.audience = audience;
        this.clock = caller.clock();
        this.receivedMillis = clock.millis();
        CallContext context = caller.fork(this::note);
        this.work = () -> context.call(request.function(), Invocation.of(request.arguments()));
    }

    /** {@code whenOver} runs on the job's thread, before anyone who waits for the job goes on. */
    synchronized void start(Runnable whenOver) {
        startMillis = clock.millis();
        note("Start the job [" + id + "]: " + description);
        Supplier<Value> call = requireNonNull(work);
        thread = new CancellableThread(
                () -> {
                    try {
                        asSubmitter.execute(() -> writes.bind(() -> run(call)));
                        whenOver.run();
                    } finally {
                        ended.complete(true);
                    }
                },
                "minke-job-" + id);
        thread.setDaemon(true);
        thread.start();
    }

    private void run(Supplier<Value> call) {
        try {
            end(call.get().frozen(), "", false);
        } catch (RuntimeException | Error failure) {
            if (CancellableThread.isCurrentCancelled()) {
                endCancelled();
                return;
            }
            String reason =
                    failure instanceof ScriptException ? String.valueOf(failure.getMessage()) : failure.toString();
            end(Nothing.NOTHING, reason, true);
            audience.warn("the job " + id + " failed: " + reason);
        }
    }

    private void endCancelled() {
        end(Nothing.NOTHING, "the job was cancelled", false);
    }

    private synchronized void end(Value value, String reason, boolean failed) {
        note(reason.isEmpty() ? "The job is done." : "The job has stopped: " + reason);
        result = value;
        error = reason;
        hasUnseenFailure = failed;
        endMillis = clock.millis();
        work = null;
    }

    /** A job that has started stops at its next checkpoint. */
    synchronized void cancel() {
        if (thread != null) {
            thread.cancelGently();
        } else if (work != null) {
            endCancelled();
            ended.complete(true);
        }
    }

    synchronized boolean isCurrent() {
        return Thread.currentThread().equals(thread);
    }

    private synchronized void note(String text) {
        String line = STAMP.format(LocalDateTime.now(clock))
                + text.substring(0, Math.min(text.length(), MOST_MESSAGE_CHARACTERS / 2)) + "\n";
        messages.add(line);
        messageCharacters += line.length();
        while (messageCharacters > MOST_MESSAGE_CHARACTERS) {
            messageCharacters -= messages.remove().length();
            lostMessages = true;
        }
    }

    synchronized String messages() {
        hasUnseenFailure = false;
        return (lostMessages ? "(earlier lines have been dropped)\n" : "") + String.join("", messages);
    }

    synchronized Status status() {
        hasUnseenFailure = false;
        return new Status(this, startMillis, endMillis, error);
    }

    synchronized Value result() {
        hasUnseenFailure = false;
        if (work != null) {
            throw new DataException("the job " + id + " is not complete yet; getJobReturn(id, true) waits for it");
        } else if (!error.isEmpty()) {
            throw new DataException("the job " + id + " has no result: " + error);
        }
        return result;
    }

    /** Whether it has failed, and no script has been told. */
    synchronized boolean hasUnseenFailure() {
        return hasUnseenFailure;
    }
}
