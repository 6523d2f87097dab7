package io.minke.language.compiler;

import io.minke.columnar.Scalar;
import io.minke.functions.ProgramBuilder;
import io.minke.functions.Register;
import io.minke.functions.rows.ArrayParts;
import io.minke.functions.scalar.Conversions;
import io.minke.language.builtins.Indexing;
import io.minke.language.builtins.shapes.Axes;
import io.minke.language.builtins.shapes.RowCalls;
import io.minke.language.compiler.Lowered.Computed;
import io.minke.language.compiler.Lowered.Known;
import io.minke.language.compiler.Lowered.Several;
import io.minke.language.source.ScriptException;
import io.minke.language.source.Span;
import io.minke.language.value.DictionaryValue;
import io.minke.language.value.PairValue;
import io.minke.language.value.ScalarValue;
import io.minke.language.value.TupleValue;
import io.minke.language.value.Types;
import io.minke.language.value.Value;
import io.minke.language.value.Values;
import io.minke.language.value.VectorValue;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Compiles indexes, membership, casts and the other built-ins whose result for a row depends on that row alone. */
final class Lookups {
    /** Beyond this many values, a hash table is quicker than a comparison with each. */
    private static final int MOST_COMPARISONS = 1000;

    private Lookups() {}

    static Optional<Lowered> lower(Site site) {
        return switch (site.name()) {
            case "pair" -> Optional.of(new Several(site.from(0), true));
            case "in" -> Optional.of(new Computed(isAmong(site)));
            case "notIn" ->
                Optional.of(new Computed(among(site)
                        .map(found -> site.program().call("not", found))
                        .orElseGet(() -> onBlocks(site, 1))));
            case "between" -> isBetween(site);
            case "cast" ->
                Types.of(site.constant("Y"))
                        .map(type -> new Computed(site.program()
                                .call(Conversions.asked(type), List.of(site.register("X")))
                                .get(0)));
            case "at" ->
                site.has("index")
                        ? Optional.of(index(
                                site.expressions(),
                                site.target(),
                                site.argument("X"),
                                site.argument("index"),
                                site.span()))
                        : Optional.empty();
            case "find", "asof", "binsrch" -> Optional.of(new Computed(onBlocks(site, 0)));
            default ->
                RowCalls.ROW_WISE.contains(site.name())
                        ? Optional.of(new Computed(onBlocks(site, -1)))
                        : Optional.empty();
        };
    }

    static Lowered index(ExpressionLowering expressions, Target target, Lowered source, Lowered index, Span span) {
        Value place = index.asValue().orElse(null);
        ProgramBuilder program = target.program();
        if (source instanceof Several several) {
            if (place instanceof ScalarValue single
                    && single.scalar().type().isIntegral()
                    && single.scalar().asLong() >= 0
                    && single.scalar().asLong() < several.parts().size()) {
                return several.parts().get((int) single.scalar().asLong());
            }
            throw new ScriptException(
                    span,
                    "the index must be a constant from 0 to " + (several.parts().size() - 1));
        } else if (place != null && !source.varies()) {
            return expressions.of(Indexing.get(source.asValue().orElseThrow(), List.of(place)));
        } else if (source instanceof Computed arrays && arrays.register().type().isArray()) {
            if (place instanceof PairValue range) {
                return new Computed(program.call(
                                ArrayParts.RANGE,
                                List.of(
                                        arrays.register(),
                                        program.constant(range.first()),
                                        program.constant(range.second())))
                        .get(0));
            } else if (place instanceof ScalarValue single) {
                return new Computed(
                        program.call(ArrayParts.ELEMENT, List.of(arrays.register(), program.constant(single.scalar())))
                                .get(0));
            } else if (!(index instanceof Computed own && own.register().type().isArray())) {
                throw new ScriptException(
                        span,
                        "a vector as the index of an array vector picks rows, which a stream cannot do",
                        "use rowAt");
            }
            return new Computed(Interpreted.eachBlock(
                    target,
                    "at",
                    List.of(arrays.register(), ExpressionLowering.single(index, span)),
                    span,
                    values -> Indexing.get(values.get(0), values.subList(1, 2))));
        } else if (source instanceof Known known
                && index instanceof Computed own
                && (known.value() instanceof DictionaryValue
                        || (known.value() instanceof VectorValue
                                && own.register().type().elementType().isIntegral()))) {
            return new Computed(Interpreted.eachBlock(
                    target, "at", List.of(own.register()), span, values -> Indexing.get(known.value(), values)));
        }
        throw ExpressionLowering.unsupportedOnRows(span, "this index");
    }

    private static Register isAmong(Site site) {
        return among(site).orElseGet(() -> onBlocks(site, 1));
    }

    private static Optional<Register> among(Site site) {
        Lowered right = site.argument("Y");
        if (right.asValue().orElse(null) instanceof PairValue || (right instanceof Several several && several.pair())) {
            throw new ScriptException(
                    site.span(),
                    "'" + site.name() + "' takes a vector, but this is a pair",
                    "for a range, write between");
        }
        if (site.register("X").type().elementType().isFloating()
                && right.asValue()
                        .flatMap(Values::asColumn)
                        .filter(all -> all.type().isIntegral())
                        .isPresent()) {
            // The built-in rounds X first, which a comparison would not.
            return Optional.empty();
        }
        Optional<List<Lowered>> choices = right.asValue().orElse(null) instanceof ScalarValue only
                ? Optional.of(only.scalar().isNull() ? List.of() : List.of(right))
                : site.expressions().parts(right);
        return choices.filter(all -> all.size() <= MOST_COMPARISONS).map(all -> {
            ProgramBuilder program = site.program();
            Register found = program.constant(Scalar.of(false));
            for (Register choice : site.singles(all)) {
                found = program.call("or", found, program.call("eq", site.register("X"), choice));
            }
            return found;
        });
    }

    private static Optional<Lowered> isBetween(Site site) {
        ProgramBuilder program = site.program();
        return site.expressions()
                .parts(site.argument("Y"))
                .filter(ends -> ends.size() == 2)
                .map(site::singles)
                .map(ends -> new Computed(program.call(
                        "and",
                        program.call("ge", site.register("X"), ends.get(0)),
                        program.call("le", site.register("X"), ends.get(1)))));
    }

    /** The built-in itself, on each block. The argument at {@code searched} is looked through whole. */
    private static Register onBlocks(Site site, int searched) {
        if (searched >= 0) {
            site.constant(site.builtin().signature().nameAt(searched));
        }
        List<Register> inputs = new ArrayList<>();
        for (Lowered argument : site.from(0)) {
            inputs.addAll(
                    argument.varies()
                            ? site.singles(argument instanceof Several several ? several.parts() : List.of(argument))
                            : List.of());
        }
        Given given = new Given(site.bound(), Map.of());
        return Interpreted.eachBlock(site.target(), site.name(), inputs, site.span(), values -> {
            Iterator<Value> next = values.iterator();
            Function<Lowered, Value> valueOf = argument -> argument.asValue()
                    .orElseGet(() -> argument instanceof Several several
                            ? new TupleValue(several.parts().stream()
                                    .map(part -> next.next())
                                    .toList())
                            : next.next());
            Value result = site.target().interpreter().call(site.builtin(), given.invocation(valueOf, site.span()));
            return Axes.hasAxes(result) ? Value.of(Axes.asArrays(result)) : result;
        });
    }
}
