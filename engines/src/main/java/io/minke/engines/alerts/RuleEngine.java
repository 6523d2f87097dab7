package io.minke.engines.alerts;

import io.minke.columnar.Batch;
import io.minke.columnar.Column;
import io.minke.columnar.DataException;
import io.minke.columnar.DataType;
import io.minke.columnar.Field;
import io.minke.columnar.Nulls;
import io.minke.columnar.Scalar;
import io.minke.columnar.Schema;
import io.minke.columnar.keys.KeyTable;
import io.minke.engines.Command;
import io.minke.engines.Engine;
import io.minke.engines.Output;
import io.minke.engines.parts.EngineArguments;
import io.minke.language.value.Arguments;
import io.minke.language.value.DictionaryValue;
import io.minke.language.value.Value;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Checks each row against the rule set of its key. Its only state is the rules that commands have changed. */
public final class RuleEngine implements Engine {
    /** Takes a key, rules, and whether to add them to those that the key has. */
    public static final String UPDATE = "updateRule";
    /** Takes a key. */
    public static final String DELETE = "deleteRule";

    private final Schema input;
    private final int[] kept;
    private final int keyColumn;
    private final boolean checksAll;
    private final Schema output;
    private final RuleBook book;
    private final int[] firstFailed = new int[KeyTable.BLOCK_ROWS];
    private final Column[] truths = new Column[KeyTable.BLOCK_ROWS];
    private @Nullable RuleRouter router;

    public RuleEngine(Arguments arguments, Schema input) {
        this.input = input;
        if (!List.of("shortcut", "all").contains(arguments.text("policy"))) {
            throw arguments.wrong("policy", "'shortcut' or 'all'");
        }
        checksAll = arguments.text("policy").equals("all");
        if (arguments.has("callback") && !arguments.takes("outputTable")) {
            throw EngineArguments.refusal(
                    arguments, "only a script can give a callback; follow the engine with a functionSink");
        }
        kept = arguments.texts("outputColumns").stream()
                .mapToInt(input::indexOf)
                .toArray();
        keyColumn = arguments.has("ruleSetColumn") ? input.indexOf(arguments.text("ruleSetColumn")) : -1;
        if (keyColumn >= 0
                && !input.type(keyColumn).isText()
                && !input.type(keyColumn).isIntegral()) {
            throw arguments.wrong("ruleSetColumn", "the name of a column of strings or integers");
        }
        List<Field> fields = new ArrayList<>();
        Arrays.stream(kept).mapToObj(input.fields()::get).forEach(fields::add);
        fields.add(new Field("rule", checksAll ? DataType.BOOL.arrayOf() : DataType.INT));
        output = EngineArguments.outputSchema(arguments, fields);
        book = new RuleBook(
                arguments, input, keyColumn < 0 ? null : input.fields().get(keyColumn));
    }

    @Override
    public Schema outputSchema() {
        return output;
    }

    /** A later rule may read any of them. */
    @Override
    public BitSet columnsRead() {
        return Engine.everyColumn(input);
    }

    @Override
    public int outputColumnOf(int inputColumn) {
        return Arrays.stream(kept).boxed().toList().indexOf(inputColumn);
    }

    @Override
    public Optional<String> obstacleToSplitting(int column) {
        return Optional.empty();
    }

    @Override
    public void accept(Batch block, long[] causes, Output next) {
        if (router == null) {
            router = new RuleRouter(book.sets(), input, keyColumn);
        }
        Column verdicts;
        if (checksAll) {
            router.route(block, (set, rows, count) -> checkAll(set, block, rows, count, causes));
            verdicts = Column.ofArrays(DataType.BOOL, Arrays.asList(truths).subList(0, block.rowCount()));
        } else {
            Arrays.fill(firstFailed, 0, block.rowCount(), Nulls.INT);
            router.route(block, (set, rows, count) -> checkUntilFailure(set, block, rows, count, causes));
            verdicts = new Column(DataType.INT, firstFailed, 0, block.rowCount(), null);
        }
        next.accept(
                Batch.generate(output, column -> column < kept.length ? block.column(kept[column]) : verdicts), causes);
    }

    private void checkAll(RuleSet set, Batch block, int[] rows, int count, long[] causes) {
        int[] cells = new int[count * set.size()];
        for (int rule = 0; rule < set.size(); rule++) {
            Column results = set.check(rule, block, rows, count, causes);
            for (int row = 0; row < count; row++) {
                cells[row * set.size() + rule] = results.ints()[results.offset() + row];
            }
        }
        for (int row = 0; row < count; row++) {
            truths[rows[row]] = new Column(DataType.BOOL, cells, row * set.size(), set.size(), null);
        }
    }

    private void checkUntilFailure(RuleSet set, Batch block, int[] rows, int count, long[] causes) {
        int left = count;
        for (int rule = 0; rule < set.size() && left > 0; rule++) {
            Column results = set.check(rule, block, rows, left, causes);
            left = 0;
            for (int row = 0; row < results.size(); row++) {
                if (results.ints()[results.offset() + row] > 0) {
                    rows[left++] = rows[row];
                } else {
                    firstFailed[rows[row]] = rule;
                }
            }
        }
    }

    @Override
    public void obey(Command command) {
        List<Value> given = command.arguments();
        if (command.name().equals(UPDATE) && (given.size() == 2 || given.size() == 3)) {
            book.put(
                    book.keyOf(given.get(0)),
                    given.get(1),
                    given.size() == 3 && given.get(2).equals(Value.of(true)));
        } else if (command.name().equals(DELETE) && given.size() == 1) {
            book.delete(book.keyOf(given.get(0)));
        } else {
            throw new DataException("a rule engine takes " + UPDATE + "(key, rules, [add]) and " + DELETE + "(key)");
        }
        router = null;
    }

    @Override
    public Engine afterReset(Supplier<Engine> fresh) {
        return this;
    }

    public boolean hasRulesFor(Value key) {
        return book.sets().containsKey(book.keyOf(key));
    }

    /** Each key's tuple of rules. The default set comes first, as "Default". */
    public DictionaryValue rules() {
        DictionaryValue rules = new DictionaryValue(DataType.STRING, null);
        book.sets().entrySet().stream()
                .sorted(Comparator.comparing(set -> !set.getKey().equals(RuleBook.DEFAULT)))
                .forEach(set -> rules.put(
                        Scalar.of(set.getKey().equals(RuleBook.DEFAULT) ? "Default" : set.getKey()),
                        set.getValue().code.copy()));
        return rules;
    }

    @Override
    public Figures figures() {
        return new Figures(0, book.sets().size(), 0);
    }

    @Override
    public void writeState(DataOutput out) throws IOException {
        book.writeTo(out);
    }

    @Override
    public void readState(DataInput in) throws IOException {
        book.readFrom(in);
    }
}
