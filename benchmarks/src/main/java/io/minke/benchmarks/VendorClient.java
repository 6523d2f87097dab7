package io.minke.benchmarks;

import com.xxdb.DBConnection;
import com.xxdb.data.BasicDoubleVector;
import com.xxdb.data.BasicLongVector;
import com.xxdb.data.BasicSymbolVector;
import com.xxdb.data.BasicTable;
import com.xxdb.data.BasicTimestampVector;
import io.minke.client.api.MinkeClient;
import io.minke.client.api.Rows;
import io.minke.client.api.TableWriter;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "vendor-client",
        description = "Times appending and fetching rows through DolphinDB's Java client, and through Minke's.")
final class VendorClient implements Callable<Integer> {
    private static final String TABLE = "race.orca_table.ticks";
    private static final double MOST_RATIO = 2;
    private static final int WARM_UPS = 3;
    private static final int SYMBOLS = 2000;

    private record Tick(String symbol, long time, double price, long quantity) {}

    private record Ticks(String[] symbols, long[] times, double[] prices, long[] quantities) {
        static Ticks random(int rows) {
            SplittableRandom random = new SplittableRandom(1);
            String[] names =
                    IntStream.range(0, SYMBOLS).mapToObj("%06d"::formatted).toArray(String[]::new);
            return new Ticks(
                    random.ints(rows, 0, SYMBOLS)
                            .mapToObj(index -> names[index])
                            .toArray(String[]::new),
                    IntStream.range(0, rows)
                            .mapToLong(row -> 1_700_000_000_000L + 10L * row)
                            .toArray(),
                    random.doubles(rows, 1, 100).toArray(),
                    random.longs(rows, 1, 10_000).toArray());
        }

        Tick get(int row) {
            return new Tick(symbols[row], times[row], prices[row], quantities[row]);
        }
    }

    private record Fetched(int size, IntFunction<Tick> rows) {}

    private interface Client {
        void append(Ticks ticks) throws IOException;

        Fetched fetch() throws IOException;
    }

    private record Lap(double appendMillis, double fetchMillis) {}

    @Option(names = "--rows", description = "Rows to append and fetch.")
    int rows = 1_000_000;

    @Option(names = "--batch", description = "Rows in each call of tableInsert.")
    int batch = 10_000;

    @Option(names = "--laps", description = "Timed laps of each client, after three to warm up. The median counts.")
    int laps = 7;

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (rows < 1 || batch < 1 || laps < 1) {
            throw new IllegalArgumentException("--rows, --batch and --laps must be at least 1");
        }
        Ticks ticks = Ticks.random(rows);
        Lap[] ours = new Lap[laps];
        Lap[] theirs = new Lap[laps];
        DBConnection connection = new DBConnection();
        try (StandaloneProcess server = new StandaloneProcess();
                MinkeClient minke = MinkeClient.connect(server.address)) {
            connection.connect("127.0.0.1", server.ddbPort);
            minke.createCatalog("race");
            for (int lap = -WARM_UPS; lap < laps; lap++) {
                ours[Math.max(0, lap)] = lap(minke, new Ours(minke), ticks);
                theirs[Math.max(0, lap)] = lap(minke, new Theirs(connection, batch), ticks);
            }
        } finally {
            connection.close();
        }
        double ratio = report("DolphinDB's client", theirs) / report("Minke's client", ours);
        System.out.printf("DolphinDB's client takes %.2f times as long (at most %.0f)%n", ratio, MOST_RATIO);
        return ratio <= MOST_RATIO ? 0 : 1;
    }

    private Lap lap(MinkeClient admin, Client client, Ticks ticks) throws IOException {
        admin.createTable(TABLE, "sym SYMBOL", "time TIMESTAMP", "price DOUBLE", "qty LONG");
        System.gc(); // Neither pays for the other's garbage.
        long start = System.nanoTime();
        client.append(ticks);
        long appended = System.nanoTime();
        Fetched fetched = client.fetch();
        long end = System.nanoTime();
        if (fetched.size() != rows
                || !IntStream.range(0, rows)
                        .allMatch(row -> fetched.rows().apply(row).equals(ticks.get(row)))) {
            throw new IllegalStateException("the rows that came back are not those that were sent");
        }
        admin.dropTable(TABLE);
        return new Lap((appended - start) / 1e6, (end - appended) / 1e6);
    }

    private static double report(String client, Lap[] laps) {
        double append = Benchmarks.median(
                Arrays.stream(laps).mapToDouble(Lap::appendMillis).toArray());
        double fetch = Benchmarks.median(
                Arrays.stream(laps).mapToDouble(Lap::fetchMillis).toArray());
        System.out.printf("%s: %.0f ms to append, %.0f ms to fetch%n", client, append, fetch);
        return append + fetch;
    }

    private record Ours(MinkeClient client) implements Client {
        @Override
        public void append(Ticks ticks) {
            try (TableWriter writer = client.writer(TABLE)) {
                for (int row = 0; row < ticks.times.length; row++) {
                    writer.addText(ticks.symbols[row])
                            .addLong(ticks.times[row])
                            .addDouble(ticks.prices[row])
                            .addLong(ticks.quantities[row])
                            .endRow();
                }
            }
        }

        @Override
        public Fetched fetch() {
            Rows table = client.query(TABLE);
            return new Fetched(
                    table.size(),
                    row -> new Tick(
                            table.getText(row, 0),
                            table.getLong(row, 1),
                            table.getDouble(row, 2),
                            table.getLong(row, 3)));
        }
    }

    private record Theirs(DBConnection connection, int batch) implements Client {
        @Override
        public void append(Ticks ticks) throws IOException {
            for (int from = 0; from < ticks.times.length; from += batch) {
                int to = Math.min(ticks.times.length, from + batch);
                BasicTable part = new BasicTable(
                        List.of("sym", "time", "price", "qty"),
                        List.of(
                                new BasicSymbolVector(
                                        Arrays.asList(ticks.symbols).subList(from, to)),
                                new BasicTimestampVector(Arrays.copyOfRange(ticks.times, from, to)),
                                new BasicDoubleVector(Arrays.copyOfRange(ticks.prices, from, to)),
                                new BasicLongVector(Arrays.copyOfRange(ticks.quantities, from, to))));
                connection.run("tableInsert{'" + TABLE + "'}", List.of(part));
            }
        }

        @Override
        public Fetched fetch() throws IOException {
            BasicTable table = (BasicTable) connection.run("select * from " + TABLE);
            return new Fetched(
                    table.rows(),
                    row -> new Tick(
                            table.getColumn(0).getString(row),
                            ((BasicLongVector) table.getColumn(1)).getLong(row),
                            ((BasicDoubleVector) table.getColumn(2)).getDouble(row),
                            ((BasicLongVector) table.getColumn(3)).getLong(row)));
        }
    }
}
