package io.minke.benchmarks;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/**
 * Minke runs as a process on a data directory, and times itself. It partitions its files and syncs them, where DuckDB
 * writes one. Both are told the types, and both query Minke's files.
 */
@Command(name = "history", description = "Times an import and a query for minute bars beside DuckDB.")
final class History implements Callable<Integer> {
    private static final double MOST_RATIO = 2;
    private static final double TOLERANCE = 1e-9;
    private static final int BYTES_PER_ROW = 67;
    private static final String SMALL_HEAP = "-Xmx512m";
    private static final int DAYS = 4;
    private static final int SYMBOLS = 200;
    private static final int DAY_MILLIS = 4 * 3_600_000;

    private static final String DUCK_IMPORT = """
            copy (from read_csv('%s', header = true, auto_detect = false, columns = {sym: 'varchar', date: 'date', time: 'time',
                price: 'double', qty: 'int', amount: 'double', buyNo: 'bigint', sellNo: 'bigint', side: 'varchar'})) to '%s'""";
    private static final String DUCK_BARS = """
            create or replace table bars as
            select sym, date, hour(time) * 60 + minute(time) as minute, arg_min(price, time) as open, max(price) as high,
                min(price) as low, arg_max(price, time) as close, sum(qty) as volume
            from read_parquet([%s]) group by all order by sym, date, minute""";

    @Option(names = "--megabytes", description = "About the size of the CSV file.")
    int megabytes = 1000;

    @Option(names = "--runs", description = "Timed runs of the query, of which the fastest counts.")
    int runs = 3;

    @Option(names = "--minke", description = "The command to time.")
    Path minke = Benchmarks.file("bin/minke");

    @Override
    public Integer call() throws IOException, InterruptedException, SQLException {
        Path directory = Files.createTempDirectory("minke-history");
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                Statement duck = connection.createStatement()) {
            Path csv = directory.resolve("trades.csv");
            long rows = generate(csv);
            System.out.printf("%,d rows in %,d MB%n", rows, Files.size(csv) / 1_000_000);
            String script = "path = \"%s\"; runs = %d\n%s".formatted(csv, runs, Benchmarks.scripts("history"));
            double[] small = runMinke(script, directory.resolve("small"), SMALL_HEAP);
            double[] replay = runMinke(Benchmarks.scripts("replay"), directory.resolve("small"), SMALL_HEAP);
            if (replay[1] != rows || replay[2] != 0) {
                throw new IllegalStateException(
                        "the replay gave %.0f rows, %.0f of them out of order".formatted(replay[1], replay[2]));
            }
            Benchmarks.deleteTree(directory.resolve("small"));
            double[] usual = runMinke(script, directory.resolve("usual"), "");
            double duckImport = millisOf(duck, DUCK_IMPORT.formatted(csv, directory.resolve("duck.parquet")), 1);
            double duckQuery = millisOf(duck, DUCK_BARS.formatted(filesOf(directory.resolve("usual"))), runs);
            requireAgreement(duck, rows, usual);
            requireAgreement(duck, rows, small);
            System.out.printf("%-12s %9s %9s %7s %16s%n", "ms", "Minke", "DuckDB", "ratio", "Minke in 512 MB");
            boolean importIsFast = report("import", usual[0], duckImport, small[0]);
            boolean queryIsFast = report("minute bars", usual[1], duckQuery, small[1]);
            System.out.printf("%-40s %16.0f%n", "replay", replay[0]);
            return importIsFast && queryIsFast ? 0 : 1;
        } finally {
            Benchmarks.deleteTree(directory);
        }
    }

    /** Times rise within a day, so each bar has one first and one last trade. */
    private long generate(Path csv) throws IOException {
        long rowsPerDay = megabytes * 1_000_000L / BYTES_PER_ROW / DAYS;
        if (rowsPerDay < 1 || rowsPerDay > DAY_MILLIS || runs < 1) {
            throw new IllegalArgumentException("--megabytes is from 1 to 3800, and --runs at least 1");
        }
        SplittableRandom random = new SplittableRandom(1);
        StringBuilder line = new StringBuilder();
        try (BufferedWriter out = Files.newBufferedWriter(csv)) {
            out.write("sym,date,time,price,qty,amount,buyNo,sellNo,side\n");
            for (long row = 0; row < DAYS * rowsPerDay; row++) {
                long millis = 34_200_000 + row % rowsPerDay * DAY_MILLIS / rowsPerDay;
                int symbol = random.nextInt(SYMBOLS);
                long cents = 1000L + 10L * symbol + random.nextInt(100);
                int quantity = 100 * random.nextInt(1, 50);
                line.setLength(0);
                line.append(600_000 + symbol).append(",2024-01-0").append(2 + row / rowsPerDay);
                padded(line.append(','), millis / 3_600_000, 100);
                padded(line.append(':'), millis / 60_000 % 60, 100);
                padded(line.append(':'), millis / 1000 % 60, 100);
                padded(line.append('.'), millis % 1000, 1000);
                padded(line.append(',').append(cents / 100).append('.'), cents % 100, 100);
                line.append(',')
                        .append(quantity)
                        .append(',')
                        .append(cents * quantity / 100)
                        .append(".0,");
                line.append(row + random.nextInt(9999)).append(',').append(row + random.nextInt(9999));
                out.append(line.append(random.nextBoolean() ? ",B\n" : ",S\n"));
            }
        }
        return DAYS * rowsPerDay;
    }

    private static void padded(StringBuilder line, long value, int limit) {
        line.append(limit + value).deleteCharAt(line.length() - (limit == 100 ? 3 : 4));
    }

    /** The numbers that the script gives. */
    private double[] runMinke(String script, Path state, String heap) throws IOException, InterruptedException {
        String options = System.getenv().getOrDefault("MINKE_JAVA_OPTIONS", "") + " " + heap;
        return Benchmarks.outputOf(List.of(
                        "env",
                        "MINKE_JAVA_OPTIONS=" + options,
                        minke.toString(),
                        "run",
                        "--format",
                        "csv",
                        "--data-dir",
                        state.toString(),
                        "-e",
                        script))
                .lines()
                .mapToDouble(Double::parseDouble)
                .toArray();
    }

    private String filesOf(Path state) throws IOException, InterruptedException {
        String listing = Benchmarks.outputOf(List.of(
                minke.toString(),
                "table",
                "files",
                "dfs://ticks/trades",
                "--format",
                "json",
                "--data-dir",
                state.toString()));
        return new ObjectMapper()
                .readTree(listing).findValuesAsText("path").stream().collect(Collectors.joining("', '", "'", "'"));
    }

    private static double millisOf(Statement duck, String sql, int runs) throws SQLException {
        long least = Long.MAX_VALUE;
        for (int run = 0; run < runs; run++) {
            long start = System.nanoTime();
            duck.execute(sql);
            least = Math.min(least, System.nanoTime() - start);
        }
        return least / 1e6;
    }

    private static void requireAgreement(Statement duck, long rows, double[] ours) throws SQLException {
        try (ResultSet theirs = duck.executeQuery(
                "select " + rows
                        + ", count(*), sum(open * volume), sum(high * volume), sum(low * volume), sum(close * volume) from bars")) {
            theirs.next();
            for (int figure = 2; figure < ours.length; figure++) {
                double expected = theirs.getDouble(figure - 1);
                if (Math.abs(ours[figure] - expected) > TOLERANCE * expected) {
                    throw new IllegalStateException(
                            "the bars differ from DuckDB's: " + ours[figure] + " for " + expected);
                }
            }
        }
    }

    private static boolean report(String name, double ours, double theirs, double small) {
        double ratio = ours / theirs;
        System.out.printf(
                "%-12s %9.0f %9.0f %7.2f %16.0f%s%n",
                name, ours, theirs, ratio, small, ratio > MOST_RATIO ? "  over" : "");
        return ratio <= MOST_RATIO;
    }
}
