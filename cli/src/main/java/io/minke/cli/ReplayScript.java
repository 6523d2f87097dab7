package io.minke.cli;

import io.minke.cli.connect.OpenCluster;
import io.minke.cli.output.Format;
import io.minke.cli.output.Printer;
import io.minke.language.interpreter.Interpreter;
import io.minke.language.source.ScriptException;
import io.minke.language.source.SourceFile;
import io.minke.language.value.Value;
import java.io.PrintWriter;
import java.util.Map;

/** Runs {@code minke table replay} through the built-ins, so that it behaves as a script's replay does. */
public final class ReplayScript {
    /**
     * What to replay, and how fast.
     *
     * @param source {@code dfs://DATABASE/TABLE}, or a stream table's full name
     * @param where conditions as a query has them, or nothing
     * @param rate rows a second if {@code absolute}, and otherwise a multiple of real time. Negative for full speed.
     */
    public record Settings(
            String source,
            String target,
            String where,
            String dateColumn,
            String timeColumn,
            double rate,
            boolean absolute,
            boolean precise) {}

    private ReplayScript() {}

    public static void run(Settings settings, OpenCluster cluster, Terminal terminal, PrintWriter err) {
        int slash = settings.source().lastIndexOf('/');
        Map<String, Value> variables = Map.of(
                "database_", Value.of(settings.source().substring(0, Math.max(0, slash))),
                "source_", Value.of(settings.source().substring(slash + 1)),
                "target_", Value.of(settings.target()),
                "date_", Value.of(settings.dateColumn()),
                "time_", Value.of(settings.timeColumn()),
                "rate_", Value.of(settings.rate()));
        String query =
                "<select * from table_" + (settings.where().isBlank() ? "" : " where " + settings.where()) + " >";
        String script = """
      table_ = %s
      replay(%s, target_, date_, time_, rate_, %b, 1, NULL, %b)
      """.formatted(
                slash < 0 ? "useOrcaStreamTable(source_, t -> select * from t)" : "loadTable(database_, source_)",
                settings.dateColumn().isEmpty() ? "repartitionDS([" + query + "])" : "replayDS(" + query + ", date_)",
                settings.absolute(),
                settings.precise());
        // The host is not closed, since that would close the caller's cluster.
        ScriptHost host = new ScriptHost(
                terminal.directory(),
                new ModuleDirectory(),
                variables,
                new Printer(Format.TEXT, terminal.out()),
                err::println);
        host.use(cluster);
        try {
            new Interpreter(host).run(new SourceFile("replay", script));
        } catch (ScriptException failure) {
            Minke.endIfUnreachable(failure);
            throw new CommandException(
                    failure.problem() + failure.hint().map(hint -> "; " + hint).orElse(""));
        }
    }
}
