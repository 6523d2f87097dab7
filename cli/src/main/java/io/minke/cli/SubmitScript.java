package io.minke.cli;

import io.minke.cli.connect.OpenCluster;
import io.minke.cli.output.Format;
import io.minke.cli.output.Printer;
import io.minke.language.interpreter.Interpreter;
import io.minke.language.interpreter.Listener;
import io.minke.language.source.ScriptException;
import io.minke.language.source.SourceFile;
import io.minke.language.value.Value;
import java.io.PrintWriter;
import java.util.Map;

/** Runs the script of {@code graph submit}, as {@code run} would. */
public final class SubmitScript {
    private SubmitScript() {}

    /** Returns whether every statement ran. The cluster stays open. */
    public static boolean run(
            SourceFile script, ModuleDirectory modules, OpenCluster cluster, Terminal terminal, PrintWriter err) {
        Printer printer = new Printer(Format.TEXT, terminal.out());
        // The host is not closed, since that would close the caller's cluster.
        ScriptHost host = new ScriptHost(terminal.directory(), modules, Map.of(), printer, err::println);
        host.use(cluster);
        boolean ran = new Interpreter(host).run(script, new Listener() {
            @Override
            public void onValue(int line, Value value) {
                printer.value(line, value);
            }

            @Override
            public boolean onFailure(int line, ScriptException failure) {
                Minke.endIfUnreachable(failure);
                err.println(failure.describe());
                return false;
            }
        });
        return host.finish() && ran;
    }
}
