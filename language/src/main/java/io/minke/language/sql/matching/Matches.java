package io.minke.language.sql.matching;

import io.minke.columnar.Casts;
import io.minke.columnar.Column;
import io.minke.columnar.DataException;
import io.minke.columnar.DataType;
import io.minke.columnar.keys.KeyNumbers;
import io.minke.language.builtins.Grouping;
import io.minke.language.builtins.Runs;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongToIntFunction;
import java.util.stream.IntStream;

/** For each row of the left table, the right table's rows that it may be joined to. */
public final class Matches {
    /** The group of a row that matches nothing, and the partner of a row that has none. */
    public static final int NONE = KeyNumbers.ABSENT;

    final int[] groupOfLeft;
    final Runs right;
    final int rightCount;

    private Matches(int[] groupOfLeft, Runs right, int rightCount) {
        this.groupOfLeft = groupOfLeft;
        this.right = right;
        this.rightCount = rightCount;
    }

    /** Rows match if all their keys are equal, so without keys every row matches every other. */
    public static Matches ofEqual(List<Column> leftKeys, int leftCount, List<Column> rightKeys, int rightCount) {
        if (leftKeys.isEmpty()) {
            return new Matches(new int[leftCount], Runs.of(new int[rightCount], 1), rightCount);
        }
        List<Column> left = new ArrayList<>();
        List<Column> right = new ArrayList<>();
        for (int key = 0; key < leftKeys.size(); key++) {
            DataType type = commonType(leftKeys.get(key), rightKeys.get(key));
            left.add(asKey(leftKeys.get(key), type));
            right.add(asKey(rightKeys.get(key), type));
        }
        KeyNumbers numbers =
                KeyNumbers.cancellable(right.stream().map(Column::type).toList());
        Runs runs = Runs.of(numbers.add(right), numbers.size());
        int[] groupOfLeft = numbers.find(left);
        BitSet withNull = new BitSet();
        for (Column key : right) {
            for (int group = 0; group < runs.groupCount(); group++) {
                if (key.isNull(runs.rows()[runs.start(group)])) {
                    withNull.set(group);
                }
            }
        }
        for (int row = 0; row < leftCount && !withNull.isEmpty(); row++) {
            if (groupOfLeft[row] != NONE && withNull.get(groupOfLeft[row])) {
                groupOfLeft[row] = NONE;
            }
        }
        return new Matches(groupOfLeft, runs, rightCount);
    }

    /** A left text matches the right texts that it starts with. */
    public static Matches ofPrefixes(Column texts, Column prefixes, LongToIntFunction sizeCheck) {
        Map<String, List<Integer>> rowsOfPrefix = new HashMap<>();
        BitSet lengths = new BitSet();
        for (int row = 0; row < prefixes.size(); row++) {
            if (!prefixes.isNull(row)) {
                rowsOfPrefix
                        .computeIfAbsent(prefixes.getText(row), unused -> new ArrayList<>())
                        .add(row);
                lengths.set(prefixes.getText(row).length());
            }
        }
        Grouping different = Grouping.of(List.of(texts));
        int[] starts = new int[different.groupCount() + 1];
        IntStream.Builder rows = IntStream.builder();
        for (int group = 0; group < different.groupCount(); group++) {
            String text = texts.getText(different.firstRows()[group]);
            List<Integer> found = new ArrayList<>();
            lengths.stream()
                    .takeWhile(length -> length <= text.length())
                    .forEach(length -> found.addAll(rowsOfPrefix.getOrDefault(text.substring(0, length), List.of())));
            starts[group + 1] = sizeCheck.applyAsInt((long) starts[group] + found.size());
            found.stream().sorted().forEach(rows::add);
        }
        return new Matches(different.groupOfRow(), new Runs(rows.build().toArray(), starts), prefixes.size());
    }

    static DataType commonType(Column left, Column right) {
        return Casts.commonType(left.type(), right.type())
                .orElseThrow(() -> new DataException(
                        "a column of " + left.type() + " cannot be matched with one of " + right.type()));
    }

    /** Symbols are looked up faster than the strings that they would be converted to. */
    private static Column asKey(Column column, DataType type) {
        return column.type().isText() && type.isText() ? column : Casts.cast(column, type);
    }
}
