package io.minke.session.jobs;

import io.minke.columnar.Nulls;
import io.minke.language.value.Arguments;
import io.minke.language.value.Builtin;
import io.minke.language.value.DictionaryValue;
import io.minke.language.value.FunctionValue;
import io.minke.language.value.UserFunction;
import io.minke.language.value.Value;
import io.minke.session.Actions;
import io.minke.session.Report;
import io.minke.session.streaming.Streaming;
import java.util.List;
import java.util.function.Supplier;

/** The built-ins that submit, watch and cancel jobs. */
public final class JobFunctions {
    private static final int USUAL_PRIORITY = 4;
    private static final int USUAL_PARALLELISM = 2;
    private static final int LONGEST_TEXT = 1024;

    private final Jobs jobs;
    private final Supplier<Streaming.Audience> audience;

    private JobFunctions(Jobs jobs, Supplier<Streaming.Audience> audience) {
        this.jobs = jobs;
        this.audience = audience;
    }

    public static List<Builtin> of(Jobs jobs, Supplier<Streaming.Audience> audience) {
        JobFunctions functions = new JobFunctions(jobs, audience);
        return List.of(
                Builtin.of(
                        "submitJob(jobId, [jobDesc], [jobDef], ...)",
                        "Calls a function in the background, with any further arguments, and returns the job's id.",
                        call -> functions.submit(call, USUAL_PRIORITY, USUAL_PARALLELISM)),
                Builtin.of(
                        "submitJobEx(jobId, [jobDesc], [priority], [parallelism], [jobDef], ...)",
                        "As submitJob. Of the jobs that wait for their turn, the highest priority, up to 9, goes first.",
                        call -> functions.submit(
                                call,
                                call.integer("priority", 0, 9),
                                call.integer("parallelism", 1, Integer.MAX_VALUE))),
                Builtin.of(
                        "getRecentJobs([n])",
                        "A row for each job of the process, or for the last n, with its times and its error.",
                        functions::recent),
                Builtin.of(
                        "getJobStatus(jobId)",
                        "One job's row of getRecentJobs.",
                        call -> report(List.of(jobs.get(call.text("jobId"))))),
                Builtin.of(
                        "getJobReturn(jobId, [blocking=false])",
                        "A job's result, or its failure. Afterwards a query sees what the job wrote.",
                        call -> jobs.resultOf(call.text("jobId"), call.bool("blocking"))),
                Builtin.of(
                        "getJobMessage(jobId)",
                        "What a job has printed, with the time of each line.",
                        call -> Value.of(jobs.get(call.text("jobId")).messages())),
                Actions.of(
                        "cancelJob(jobId)", "Stops one job or several, without waiting for them.", functions::cancel));
    }

    private Value submit(Arguments call, int priority, int parallelism) {
        FunctionValue function = call.function("jobDef");
        String id = call.text("jobId");
        String description = call.has("jobDesc") ? call.text("jobDesc") : "";
        if (id.isEmpty() || id.length() > LONGEST_TEXT) {
            throw call.wrong("jobId", "from 1 to " + LONGEST_TEXT + " characters");
        } else if (description.length() > LONGEST_TEXT) {
            throw call.wrong("jobDesc", "at most " + LONGEST_TEXT + " characters");
        }
        List<Value> arguments = call.from(call.signature().indexOf("jobDef") + 1);
        for (int index = 0; index < arguments.size(); index++) {
            if (isOnlyRead(function, index) && !(arguments.get(index) instanceof DictionaryValue)) {
                // The script goes on, and may change its vector before the job has looked at it.
                arguments.set(index, arguments.get(index).frozen());
            }
        }
        Job.Request request = new Job.Request(
                id, description.isEmpty() ? function.name() : description, priority, parallelism, function, arguments);
        return Value.of(jobs.submit(request, call.context(), audience.get()));
    }

    private static boolean isOnlyRead(FunctionValue function, int argument) {
        return function instanceof UserFunction user
                && argument < user.definition().parameters().size()
                && !user.definition().parameters().get(argument).mutable();
    }

    private Value recent(Arguments call) {
        List<Job> all = jobs.all();
        int count = call.has("n") ? call.integer("n", 1, Integer.MAX_VALUE) : all.size();
        return report(all.subList(Math.max(0, all.size() - count), all.size()));
    }

    private void cancel(Arguments call) {
        for (String id : call.texts("jobId")) {
            if (!jobs.cancel(id)) {
                audience.get().warn("there is no job '" + id + "' to cancel");
            }
        }
    }

    /** It has DolphinDB's columns, of which those that say where a job came from are empty. */
    private static Value report(List<Job> jobs) {
        return new Report<>(jobs.stream().map(Job::status).toList())
                .text("node", status -> "")
                .text("userID", status -> status.job().user)
                .text("jobId", status -> status.job().id)
                .text("rootJobId", status -> status.job().rootId.toString())
                .text("jobDesc", status -> status.job().description)
                .integer("priority", status -> status.job().priority)
                .integer("parallelism", status -> status.job().parallelism)
                .text("clientIp", status -> "")
                .integer("clientPort", status -> Nulls.INT)
                .time("receivedTime", status -> status.job().receivedMillis)
                .time("startTime", Job.Status::startMillis)
                .time("endTime", Job.Status::endMillis)
                .text("errorMsg", Job.Status::error)
                .build();
    }
}
