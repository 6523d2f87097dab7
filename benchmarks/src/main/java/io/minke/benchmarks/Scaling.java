package io.minke.benchmarks;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "scaling", description = "Times the capital flow on some rows, on ten times as many, and on one core.")
final class Scaling implements Callable<Integer> {
    private static final int MOST_TIMES = 13;
    private static final int MOST_BYTES_PER_KEY = 48;
    private static final double LEAST_GAIN = 1.6;

    @Mixin
    CapitalFlow flow = new CapitalFlow();

    @Option(names = "--rows", description = "Trades in the smaller run; a multiple of 10000.")
    int rows = 1_000_000;

    @Override
    public Integer call() throws IOException, InterruptedException {
        System.out.printf("%12s %10s %12s %14s %10s%n", "rows", "ms", "order keys", "state bytes", "bytes/key");
        CapitalFlow.Measurement small = measure(rows);
        CapitalFlow.Measurement large = measure(Math.multiplyExact(10, rows));
        double times = large.millis() / small.millis();
        System.out.printf(
                "10 times the rows take %.1f times the time (at most %d), with %.1f bytes of state for each order key"
                        + " (at most %d)%n",
                times, MOST_TIMES, bytesPerKey(large), MOST_BYTES_PER_KEY);
        flow.wrapper = List.of("taskset", "--cpu-list", "0");
        double gain = measure(10 * rows).millis() / large.millis();
        System.out.printf(
                "All %d cores give %.2f times the rate of one, which is the last run (at least %.1f)%n",
                Runtime.getRuntime().availableProcessors(), gain, LEAST_GAIN);
        return gain >= LEAST_GAIN && times <= MOST_TIMES && bytesPerKey(large) <= MOST_BYTES_PER_KEY ? 0 : 1;
    }

    private CapitalFlow.Measurement measure(int count) throws IOException, InterruptedException {
        CapitalFlow.Measurement run = flow.measure(count);
        System.out.printf(
                "%,12d %,10.0f %,12d %,14d %10.1f%n",
                count, run.millis(), run.orderKeys(), run.stateBytes(), bytesPerKey(run));
        return run;
    }

    /** The state of all three engines counts, although the last is keyed by symbol. */
    private static double bytesPerKey(CapitalFlow.Measurement run) {
        return (double) run.stateBytes() / run.orderKeys();
    }
}
