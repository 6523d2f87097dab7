package io.minke.benchmarks.peers;

import io.minke.columnar.Batch;
import io.minke.columnar.Column;
import io.minke.columnar.ColumnBuilder;
import io.minke.columnar.DataType;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;

/** One seeded trading day in columns: each incoming order sweeps resting orders until it is filled. */
public final class Trades {
    static final int SYMBOLS = 2000, FIRST_ID = 600000;
    static final long DAY = 86_400_000L;
    private static final long HOUR = 3_600_000L, OPEN = 18263 * DAY + 19 * HOUR / 2; // 2020-01-02 09:30
    private static final int DEPTH = 8;

    public final int rows;
    final int[] symbol, qty;
    final long[] time, buyNo, sellNo;
    final double[] price, amount;
    final int[] rowsOfSymbol = new int[SYMBOLS];
    /** Distinct (symbol, buy order) plus distinct (symbol, sell order) keys. */
    public final int orderKeys;

    public Trades(int rows, long seed) {
        this.rows = rows;
        symbol = new int[rows];
        qty = new int[rows];
        time = new long[rows];
        buyNo = new long[rows];
        sellNo = new long[rows];
        price = new double[rows];
        amount = new double[rows];

        Random random = new Random(seed);
        double[] weight = new double[SYMBOLS];
        int[] cents = new int[SYMBOLS];
        double weights = 0;
        for (int s = 0; s < SYMBOLS; s++) {
            weight[s] = weights += 1.0 / (s + 21);
            cents[s] = 300 + random.nextInt(5000);
        }
        // Per symbol and side, a stack of partly filled resting orders.
        int[][] restingNo = new int[2 * SYMBOLS][DEPTH], restingQty = new int[2 * SYMBOLS][DEPTH];
        int[] depth = new int[2 * SYMBOLS];
        boolean[] buying = new boolean[SYMBOLS];
        BitSet used = new BitSet();
        int preOpen = rows / 8 + 10_000;

        for (int row = 0; row < rows; ) {
            int found = Arrays.binarySearch(weight, random.nextDouble() * weights);
            int s = found < 0 ? -found - 1 : found;
            if (random.nextDouble() > 0.35) buying[s] = random.nextDouble() < 0.55;
            if (random.nextInt(20) == 0) cents[s] = Math.max(100, cents[s] + (random.nextBoolean() ? 1 : -1));
            long elapsed = 4 * HOUR * row / rows;
            long now = OPEN + elapsed + (elapsed < 2 * HOUR ? 0 : 3 * HOUR / 2);
            int incoming = preOpen + 4 * row, book = 2 * s + (buying[s] ? 0 : 1);
            used.set(incoming);
            for (int left = orderSize(random); left > 0 && row < rows; row++) {
                if (depth[book] == 0 || (depth[book] < DEPTH && random.nextDouble() < 0.08)) {
                    long age = 1 + (long) (4.0 * rows * 0.003 * StrictMath.exp(2.3 * random.nextGaussian()));
                    int no = age < incoming ? used.previousClearBit((int) (incoming - age)) : -1;
                    while (no < 1) no = used.previousClearBit(random.nextInt(incoming));
                    used.set(no);
                    restingNo[book][depth[book]] = no;
                    restingQty[book][depth[book]++] = orderSize(random);
                }
                int top = depth[book] - 1, filled = Math.min(left, restingQty[book][top]);
                left -= filled;
                if ((restingQty[book][top] -= filled) == 0) depth[book]--;
                symbol[row] = s;
                time[row] = now;
                qty[row] = filled;
                price[row] = (cents[s] + (buying[s] ? 1 : 0)) / 100.0;
                amount[row] = price[row] * filled;
                buyNo[row] = buying[s] ? incoming : restingNo[book][top];
                sellNo[row] = buying[s] ? restingNo[book][top] : incoming;
                rowsOfSymbol[s]++;
            }
        }
        orderKeys = used.cardinality();
    }

    private static int orderSize(Random random) {
        double shares = Math.min(500_000, StrictMath.exp(7.05 + 1.44 * random.nextGaussian()));
        return 100 * (int) Math.max(1, Math.round(shares / 100));
    }

    /** The sums of the capital flow's output columns: the total, the six amounts, then the six counts. */
    public double[] flowSums() {
        Book[] books = new Book[SYMBOLS];
        Arrays.setAll(books, unused -> new Book());
        Trade trade = new Trade();
        Result.Flow flow = new Result.Flow();
        double[] sums = new double[13];
        for (int row = 0; row < rows; row++) {
            Book book = books[symbol[row]];
            book.apply(trade.load(this, row, 0), flow);
            sums[0] += book.total;
            for (int group = 0; group < 6; group++) {
                sums[1 + group] += book.amount[group];
                sums[7 + group] += book.count[group];
            }
        }
        return sums;
    }

    /** With the columns of scripts/catalog.dos. */
    public Batch toBatch() {
        ColumnBuilder symbols = new ColumnBuilder(DataType.SYMBOL, rows);
        ColumnBuilder markets = new ColumnBuilder(DataType.SYMBOL, rows);
        for (int row = 0; row < rows; row++) {
            symbols.addText(Integer.toString(FIRST_ID + symbol[row]));
            markets.addText("XSHG");
        }
        return Batch.of(
                List.of(
                        "SecurityID",
                        "Market",
                        "TradeTime",
                        "TradePrice",
                        "TradeQty",
                        "TradeAmount",
                        "BuyNum",
                        "SellNum"),
                List.of(
                        symbols.build(),
                        markets.build(),
                        Column.ofLongs(DataType.TIMESTAMP, time),
                        Column.ofDoubles(price),
                        Column.ofInts(DataType.INT, qty),
                        Column.ofDoubles(amount),
                        Column.ofLongs(DataType.LONG, buyNo),
                        Column.ofLongs(DataType.LONG, sellNo)));
    }

    public void writeCsv(Path file) throws IOException {
        DateTimeFormatter format = DateTimeFormatter.ofPattern("yyyy.MM.dd'T'HH:mm:ss.SSS");
        try (Writer out = Files.newBufferedWriter(file)) {
            out.write("SecurityID,Market,TradeTime,TradePrice,TradeQty,TradeAmount,BuyNum,SellNum\n");
            for (int i = 0; i < rows; i++) {
                var at =
                        LocalDateTime.ofEpochSecond(time[i] / 1000, (int) (time[i] % 1000) * 1_000_000, ZoneOffset.UTC);
                out.write((FIRST_ID + symbol[i]) + ",XSHG," + format.format(at) + "," + price[i] + "," + qty[i] + ","
                        + java.math.BigDecimal.valueOf(amount[i]).toPlainString() + "," + buyNo[i] + "," + sellNo[i]
                        + "\n");
            }
        }
    }
}
