package io.minke.integration.faults;

import io.minke.columnar.Batch;
import io.minke.columnar.Column;
import io.minke.columnar.DataType;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Generated trades for the capital flow. An append depends on the seed and its number alone. */
record Trades(long seed) {
    static final int ROWS = 50;

    private static final List<String> COLUMNS = List.of(
            "SecurityID", "TradeTime", "TradePrice", "TradeQty", "TradeMoney", "BidApplSeqNum", "OfferApplSeqNum");
    private static final int DAY_MILLIS = 86_400_000;
    private static final int STOCKS = 6;
    private static final int OPEN_MILLIS = 34_200_000;

    Batch append(int number) {
        return rows(number * ROWS, ROWS);
    }

    /** Each trade has a time of its own, so that no two can be taken for each other. */
    Batch rows(int first, int count) {
        SplittableRandom random = new SplittableRandom(seed * 1_000_003 + first);
        List<String> stocks =
                random.ints(count, 0, STOCKS).mapToObj(stock -> "S" + stock).toList();
        double[] prices = random.ints(count, 500, 5000)
                .mapToDouble(cents -> cents / 100.0)
                .toArray();
        // A cancellation, which a graph may leave out.
        prices[0] = 0;
        int[] shares = random.ints(count, 1, 800).map(lots -> 100 * lots).toArray();
        // Order numbers drift upwards, so the state grows, and an order is still open several appends later.
        Supplier<Column> orders = () -> Column.ofInts(
                DataType.INT,
                IntStream.range(first, first + count)
                        .map(row -> row / 100 + random.nextInt(8))
                        .toArray());
        return Batch.of(
                COLUMNS,
                List.of(
                        Column.ofTexts(DataType.SYMBOL, stocks),
                        Column.ofInts(
                                DataType.TIME,
                                IntStream.range(first, first + count)
                                        .map(row -> (OPEN_MILLIS + 10 * row) % DAY_MILLIS)
                                        .toArray()),
                        Column.ofDoubles(prices),
                        Column.ofInts(DataType.INT, shares),
                        Column.ofDoubles(IntStream.range(0, count)
                                .mapToDouble(row -> prices[row] * shares[row])
                                .toArray()),
                        orders.get(),
                        orders.get()));
    }
}
