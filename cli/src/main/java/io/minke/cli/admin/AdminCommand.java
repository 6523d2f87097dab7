package io.minke.cli.admin;

import static java.util.Objects.requireNonNull;

import io.minke.cli.Minke;
import io.minke.cli.Terminal;
import io.minke.cli.connect.ClusterOptions;
import io.minke.cli.connect.OpenCluster;
import io.minke.cli.output.Format;
import io.minke.cli.output.Printer;
import io.minke.client.ClusterClient;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** What every admin command has: a terminal, and a cluster that is opened only once the arguments have passed. */
@Command(sortOptions = false)
abstract class AdminCommand implements Callable<Integer> {
    @Spec
    @Nullable
    CommandSpec spec;

    @Mixin
    ClusterOptions choice = new ClusterOptions();

    private @Nullable Terminal terminal;
    private @Nullable PrintWriter err;
    private @Nullable OpenCluster cluster;
    private @Nullable ClusterClient client;

    void attach(Terminal terminal, PrintWriter err) {
        this.terminal = terminal;
        this.err = err;
    }

    abstract void run();

    @Override
    public Integer call() {
        try {
            run();
            return Minke.DONE;
        } finally {
            if (cluster != null) {
                cluster.close();
            }
        }
    }

    Terminal terminal() {
        return requireNonNull(terminal);
    }

    PrintWriter err() {
        return requireNonNull(err);
    }

    OpenCluster cluster() {
        if (cluster == null) {
            cluster = choice.open(terminal());
        }
        return cluster;
    }

    ClusterClient client() {
        if (client == null) {
            client = new ClusterClient(cluster().connector());
        }
        return client;
    }

    void print(String text) {
        new Printer(Format.TEXT, terminal().out()).text(0, text);
    }

    void warn(String graph, List<String> warnings) {
        warnings.forEach(warning -> err().println("warning: " + graph + ": " + warning));
    }

    ParameterException wrongUsage(String problem) {
        return new ParameterException(requireNonNull(spec).commandLine(), problem);
    }
}
