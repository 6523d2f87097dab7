package io.minke.language.value;

import static java.util.Objects.requireNonNull;

import io.minke.columnar.Column;
import io.minke.columnar.DataException;
import io.minke.columnar.DataType;
import io.minke.columnar.Field;
import io.minke.columnar.Scalar;
import io.minke.columnar.Schema;
import io.minke.functions.Signature;
import io.minke.language.source.Span;
import io.minke.language.syntax.Expression;
import io.minke.language.syntax.Trees;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The arguments of one call of a built-in, by parameter name. Each getter refuses a value of the wrong kind. */
public final class Arguments {
    private final Signature signature;
    private final Invocation invocation;
    private final List<@Nullable Value> bound;
    private final CallContext context;

    public Arguments(Signature signature, Invocation invocation, CallContext context) {
        this.signature = signature;
        this.invocation = invocation;
        this.bound = signature.bind(invocation.positional(), invocation.named());
        this.context = context;
    }

    public Signature signature() {
        return signature;
    }

    /** The call as it was written. */
    public Invocation invocation() {
        return invocation;
    }

    public CallContext context() {
        return context;
    }

    /** Where the call is written, unless another function makes it. */
    public Optional<Span> span() {
        return Optional.ofNullable(invocation.span());
    }

    /** As {@link Signature#bind} gives them: in order, null where left out, and without defaults. */
    public List<@Nullable Value> bound() {
        return Collections.unmodifiableList(bound);
    }

    /** The arguments from this position on, with NULL for one that is skipped. */
    public List<Value> from(int position) {
        List<Value> values = new ArrayList<>();
        for (Value value : bound.subList(position, bound.size())) {
            values.add(value == null ? ScalarValue.NULL : value);
        }
        return values;
    }

    /** The variable name or alias with which the argument at this position is written. */
    public Optional<String> label(int position) {
        List<@Nullable String> labels = invocation.labels();
        return Optional.ofNullable(position < labels.size() ? labels.get(position) : null);
    }

    /** The variable or column that an argument is written as, or each of a list of them; an empty name for anything else. */
    public List<String> namesIn(String parameter) {
        Expression written = invocation.written().get(value(parameter));
        if (written == null) {
            return List.of();
        }
        boolean several = written instanceof Expression.ListLiteral || written instanceof Expression.TupleLiteral;
        return (several ? Trees.children(written) : List.of(written))
                .stream()
                        .map(part -> part instanceof Expression.Member member ? member.member() : part)
                        .map(part -> part instanceof Expression.Name name
                                ? name.name()
                                : part instanceof Expression.Alias alias
                                        ? alias.names().get(0)
                                        : "")
                        .toList();
    }

    /** Whether the function has this parameter, for code that serves several functions. */
    public boolean takes(String parameter) {
        return signature.parameters().stream().anyMatch(known -> known.name().equals(parameter));
    }

    /** As {@link #has}, for a parameter that the function may lack. */
    public boolean gives(String parameter) {
        return takes(parameter) && has(parameter);
    }

    /** Whether the call gives this argument. As in DolphinDB, a plain NULL is the same as leaving it out. */
    public boolean has(String parameter) {
        Value value = bound.get(signature.indexOf(parameter));
        return value != null
                && !(value instanceof ScalarValue single && single.scalar().type() == DataType.VOID);
    }

    /** The argument, or else the parameter's default, or else NULL. */
    public Value value(String parameter) {
        int index = signature.indexOf(parameter);
        Scalar fallback = signature.parameters().get(index).defaultValue();
        return has(parameter) ? requireNonNull(bound.get(index)) : Value.of(fallback == null ? Scalar.NULL : fallback);
    }

    public Scalar scalar(String parameter) {
        return as(parameter, ScalarValue.class, "a scalar").scalar();
    }

    public String text(String parameter) {
        if (value(parameter) instanceof ScalarValue single
                && isText(single.scalar().type())) {
            return single.scalar().asText();
        }
        throw wrong(parameter, "a string");
    }

    /** One string, or a vector or tuple of them. */
    public List<String> texts(String parameter) {
        List<String> texts = new ArrayList<>();
        for (Value element : oneOrMany(parameter)) {
            if (!(element instanceof ScalarValue single
                    && isText(single.scalar().type()))) {
                throw wrong(parameter, "a string or a vector of strings");
            }
            texts.add(single.scalar().asText());
        }
        return texts;
    }

    /** {@code 'a'} is a CHAR only by the accident of its length. */
    private static boolean isText(DataType type) {
        return type.isText() || type == DataType.CHAR;
    }

    public int integer(String parameter) {
        return integer(parameter, -Integer.MAX_VALUE, Integer.MAX_VALUE);
    }

    public int integer(String parameter, int least, int most) {
        long value = longInteger(parameter);
        if (value < least || value > most) {
            throw wrong(parameter, "an integer from " + least + " to " + most);
        }
        return (int) value;
    }

    public long longInteger(String parameter) {
        if (value(parameter) instanceof ScalarValue single
                && single.scalar().type().isIntegral()
                && !single.scalar().isNull()) {
            return single.scalar().asLong();
        }
        throw wrong(parameter, "an integer");
    }

    public double number(String parameter) {
        if (value(parameter) instanceof ScalarValue single
                && single.scalar().type().isNumeric()
                && !single.scalar().isNull()) {
            return single.scalar().asDouble();
        }
        throw wrong(parameter, "a number");
    }

    /** Also takes 1 and 0. */
    public boolean bool(String parameter) {
        if (value(parameter) instanceof ScalarValue single
                && single.scalar().type().isNumeric()) {
            double truth = single.scalar().asDouble();
            if (truth == 0 || truth == 1) {
                return truth == 1;
            }
        }
        throw wrong(parameter, "true or false");
    }

    public Column vector(String parameter) {
        return as(parameter, VectorValue.class, "a vector").column();
    }

    public PairValue pair(String parameter) {
        return as(parameter, PairValue.class, "a pair such as 1:5");
    }

    public TableValue table(String parameter) {
        return as(parameter, TableValue.class, "a table");
    }

    public FunctionValue function(String parameter) {
        return as(parameter, FunctionValue.class, "a function");
    }

    /** A type constant such as {@code INT}, or its name. */
    public DataType type(String parameter) {
        return Types.of(value(parameter)).orElseThrow(() -> wrong(parameter, "a type such as INT"));
    }

    /** One type, or a vector or tuple of them. */
    public List<DataType> types(String parameter) {
        List<DataType> types = new ArrayList<>();
        for (Value element : oneOrMany(parameter)) {
            types.add(Types.of(element)
                    .orElseThrow(() -> new DataException(signature.name() + ": " + parameter
                            + " must be types such as [SYMBOL, DOUBLE], but it holds " + element.describe())));
        }
        return types;
    }

    /** The columns that one argument names and another gives the types of. */
    public Schema schema(String namesParameter, String typesParameter) {
        List<String> names = texts(namesParameter);
        List<DataType> types = types(typesParameter);
        if (names.size() != types.size() || names.isEmpty()) {
            throw new DataException(signature.name() + " needs one type for each column, but has "
                    + Displays.count(names.size(), "name") + " and " + Displays.count(types.size(), "type"));
        }
        List<Field> fields = new ArrayList<>();
        for (int index = 0; index < names.size(); index++) {
            fields.add(new Field(names.get(index), types.get(index)));
        }
        return new Schema(fields);
    }

    /** The argument as a value of this class; {@code takes} says what that is, as in "a table". */
    public <T extends Value> T as(String parameter, Class<T> form, String takes) {
        Value value = value(parameter);
        if (!form.isInstance(value)) {
            throw wrong(parameter, takes);
        }
        return form.cast(value);
    }

    /** The error for an argument that is not what the parameter {@code takes}. */
    public DataException wrong(String parameter, String takes) {
        return signature.wrongArgument(parameter, takes, value(parameter).describe());
    }

    private List<Value> oneOrMany(String parameter) {
        return Values.elements(value(parameter)).orElse(List.of(value(parameter)));
    }
}
