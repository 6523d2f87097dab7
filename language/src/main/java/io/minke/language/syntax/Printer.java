package io.minke.language.syntax;

import io.minke.columnar.DataException;
import io.minke.columnar.DataType;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Writes a syntax tree as text that parses to the same tree, with only the parentheses that it needs. A subclass
 * decides how names are written.
 */
public class Printer {
    private static final String HELD = "minke::value";
    private static final Pattern WORD =
            Pattern.compile("[a-zA-Z_\\u00C0-\\u1FFF\\u3040-\\uD7FF][\\w:\\u00C0-\\u1FFF\\u3040-\\uD7FF]*!?");

    /** Words that are names in some places and not in others. */
    private static final Set<String> KEYWORDS =
            Set.of(("all and as asc between by case cgroup context cross csort def defg desc"
                            + " distinct else end exec false from full group having in inner is join left like limit map not null nulls"
                            + " on or order over pivot right select set then top true union when where with")
                    .split(" ", -1));

    private static final int LOOSEST = 0;
    private static final int UNARY = Operator.RANGE.precedence() + 1;
    private static final int TIGHTEST = UNARY + 1;

    /** The name of the variable that holds a value which a builder has put into metacode. */
    public static String held(int number) {
        return HELD + number;
    }

    public static boolean isHeld(String name) {
        return name.startsWith(HELD);
    }

    public static boolean isWord(String name) {
        return WORD.matcher(name).matches() && !name.replace("::", "").contains(":") && !name.endsWith(":");
    }

    /** A name that reads as one wherever it stands. */
    public static String identifier(String name) {
        if (name.isEmpty() || name.contains("\"") || name.contains("\n")) {
            throw new DataException(
                    "a name in metacode cannot be empty, or hold a quote or a line break: " + quoted(name));
        }
        return isWord(name) && !KEYWORDS.contains(name.toLowerCase(Locale.ROOT)) ? name : "_\"" + name + '"';
    }

    public static String quoted(String text) {
        return '"'
                + text.replace("\\", "\\\\")
                        .replace("\"", "\\\"")
                        .replace("\n", "\\n")
                        .replace("\r", "\\r")
                + '"';
    }

    /** A name that may be a variable. */
    protected String name(String name) {
        return identifier(name);
    }

    /** A name that is called. */
    protected String callee(String name) {
        return name(name);
    }

    /** A name that is never a variable, such as an alias. */
    protected String column(String name) {
        return identifier(name);
    }

    protected String aliases(Expression.Alias alias) {
        return alias.names().size() == 1 ? column(alias.names().get(0)) : "`" + String.join("`", alias.names());
    }

    /** One of a clause's items, or of a list's. */
    protected String item(Expression item) {
        return item instanceof Expression.Alias || item instanceof Expression.Lambda ? print(item) : at(LOOSEST, item);
    }

    public String print(Expression expression) {
        if (expression instanceof Expression.Name name) {
            return name(name.name());
        } else if (expression instanceof Expression.Literal literal
                && literal.value().type() == DataType.STRING) {
            return quoted(literal.value().asText());
        } else if (expression instanceof Expression.Unary unary) {
            // With no space, a sign would become a part of a number.
            String sign = unary.functionName().equals("not")
                    ? "! "
                    : unary.operand() instanceof Expression.Literal ? "- " : "-";
            return sign + at(TIGHTEST, unary.operand());
        } else if (expression instanceof Expression.Binary binary) {
            int precedence = binary.operator().precedence();
            return at(precedence, binary.left()) + " " + symbol(binary.operator()) + " "
                    + at(precedence + 1, binary.right());
        } else if (expression instanceof Expression.Conditional choice) {
            return operand(choice.condition()) + " ? " + operand(choice.whenTrue()) + " : "
                    + operand(choice.whenFalse());
        } else if (expression instanceof Expression.Case choice) {
            return cases(choice);
        } else if (expression instanceof Expression.Alias alias) {
            return at(LOOSEST, alias.value()) + " as " + aliases(alias);
        } else if (expression instanceof Expression.Metacode code) {
            return "<(" + print(code.body()) + ")>";
        } else if (expression instanceof Query query) {
            return new QueryPrinter(this).print(query);
        }
        return bracketed(expression);
    }

    private String bracketed(Expression expression) {
        if (expression instanceof Expression.VectorLiteral || expression instanceof Expression.ListLiteral) {
            return "[" + items(Trees.children(expression)) + "]";
        } else if (expression instanceof Expression.TupleLiteral tuple) {
            return "(" + items(tuple.elements()) + ")";
        } else if (expression instanceof Expression.DictionaryLiteral dictionary) {
            return IntStream.range(0, dictionary.keys().size())
                    .mapToObj(index -> operand(dictionary.keys().get(index)) + ": "
                            + operand(dictionary.values().get(index)))
                    .collect(Collectors.joining(", ", "{", "}"));
        } else if (expression instanceof Expression.Call call) {
            return function(call.function()) + "(" + arguments(call.arguments()) + ")";
        } else if (expression instanceof Expression.MethodCall call) {
            return target(call.target()) + "." + callee(call.method().name()) + "(" + arguments(call.arguments()) + ")";
        } else if (expression instanceof Expression.Partial partial) {
            return function(partial.function()) + "{" + arguments(partial.arguments()) + "}";
        } else if (expression instanceof Expression.Adverb adverb) {
            return function(adverb.function()) + ":" + adverb.adverb();
        } else if (expression instanceof Expression.Member member) {
            return target(member.target()) + "." + column(member.member().name());
        } else if (expression instanceof Expression.Index index) {
            return target(index.target())
                    + index.indexes().stream()
                            .map(one -> isHalfOpen(one) ? print(one) : item(one))
                            .collect(Collectors.joining(",", "[", "]"));
        }
        return expression instanceof Expression.Omitted ? "" : expression.span().text();
    }

    /** In parentheses unless no operator could take it apart. */
    public String operand(Expression expression) {
        return at(TIGHTEST, expression);
    }

    String items(List<Expression> items) {
        return items.stream().map(this::item).collect(Collectors.joining(","));
    }

    private String arguments(List<Expression.Argument> arguments) {
        return arguments.stream()
                .map(argument -> argument.name() == null
                        ? argument(argument.value())
                        : argument.name() + "=" + argument(argument.value()))
                .collect(Collectors.joining(", "));
    }

    /** One argument of a call. */
    protected String argument(Expression argument) {
        return item(argument);
    }

    private String function(Expression function) {
        return function instanceof Expression.Name name ? callee(name.name()) : operand(function);
    }

    private String target(Expression target) {
        return target instanceof Expression.Literal ? "(" + print(target) + ")" : operand(target);
    }

    private String cases(Expression.Case choice) {
        StringBuilder text = new StringBuilder("case");
        for (int index = 0; index < choice.conditions().size(); index++) {
            text.append(" when ").append(at(LOOSEST, choice.conditions().get(index)));
            text.append(" then ").append(at(LOOSEST, choice.results().get(index)));
        }
        Expression otherwise = choice.otherwise();
        return text + (otherwise == null ? "" : " else " + at(LOOSEST, otherwise)) + " end";
    }

    private static String symbol(Operator operator) {
        return operator == Operator.AND || operator == Operator.OR ? operator.functionName() : operator.symbol();
    }

    private String at(int precedence, Expression expression) {
        return precedenceOf(expression) < precedence ? "(" + print(expression) + ")" : print(expression);
    }

    /** As in {@code x[:3]}. Its gap reads as one only beside a bracket. */
    private static boolean isHalfOpen(Expression expression) {
        return expression instanceof Expression.Binary pair
                && (pair.left() instanceof Expression.Omitted || pair.right() instanceof Expression.Omitted);
    }

    private static int precedenceOf(Expression expression) {
        if (isHalfOpen(expression)) {
            return LOOSEST - 1;
        } else if (expression instanceof Expression.Binary binary) {
            // In x between bounds and y, the y would read as an upper end.
            return binary.operator() == Operator.BETWEEN
                    ? LOOSEST
                    : binary.operator().precedence();
        } else if (expression instanceof Query
                || expression instanceof Expression.Lambda
                || expression instanceof Expression.Alias
                || expression instanceof Expression.DictionaryLiteral) {
            return LOOSEST - 1;
        }
        // Before an operator, the end of metacode could read as a comparison.
        return expression instanceof Expression.Conditional || expression instanceof Expression.Metacode
                ? LOOSEST
                : expression instanceof Expression.Unary ? UNARY : TIGHTEST;
    }
}
