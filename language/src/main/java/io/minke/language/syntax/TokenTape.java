package io.minke.language.syntax;

import static io.minke.language.syntax.ScriptLexer.*;

import io.minke.columnar.limits.Limit;
import io.minke.language.source.ScriptException;
import io.minke.language.source.SourceFile;
import io.minke.language.source.Span;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import org.antlr.v4.runtime.Token;

/** The token filter's state: the tokens still to read, those written, and the brackets that are open. */
final class TokenTape {
    /** What may come next. */
    enum Position {
        STATEMENT,
        OPERAND,
        /** An operand has ended, so an operator, a suffix or a separator follows. */
        AFTER
    }

    private static final String ADVERB_LETTERS = "ACEGHLMOPRTUVX";

    private final SourceFile source;
    private final List<Token> input;
    private final List<Token> output = new ArrayList<>();
    private final Deque<Scope> scopes = new ArrayDeque<>();
    private int next;
    private Position position = Position.STATEMENT;

    TokenTape(SourceFile source) {
        this.source = source;
        this.input = Words.of(source);
        scopes.push(new Scope(Scope.Kind.BLOCK, input.get(0), false));
    }

    // Reading. An offset counts tokens from the current one.

    Token peek(int offset) {
        return input.get(Math.max(0, Math.min(next + offset, input.size() - 1)));
    }

    int type(int offset) {
        return peek(offset).getType();
    }

    String text(int offset) {
        return peek(offset).getText();
    }

    /** The word at this offset in lower case, as SQL ignores case; empty if no word is there. */
    String word(int offset) {
        return type(offset) == NAME ? text(offset).toLowerCase(Locale.ROOT) : "";
    }

    boolean isOperator(int offset, String symbol) {
        return type(offset) == OPERATOR && text(offset).equals(symbol);
    }

    /** Whether no space stands between this token and the one before it. */
    boolean touches(int offset) {
        return next + offset > 0
                && peek(offset - 1).getStopIndex() + 1 == peek(offset).getStartIndex();
    }

    boolean isCalled(int offset) {
        return type(offset + 1) == OPEN && touches(offset + 1);
    }

    int pastLineBreaks(int offset) {
        int past = offset;
        while (type(past) == NEWLINE) {
            past++;
        }
        return past;
    }

    boolean isLiteral(int offset) {
        return switch (type(offset)) {
            case NUMBER, TEMPORAL, STRING, SYMBOL -> true;
            case NAME ->
                switch (word(offset)) {
                    case "true", "false", "null" -> true;
                    default -> false;
                };
            default -> false;
        };
    }

    /** A minus counts only where it hugs what follows and not what precedes. */
    boolean startsOperand(int offset) {
        return switch (type(offset)) {
            case NUMBER, TEMPORAL, STRING, SYMBOL, NAME, QUOTED_NAME, MACRO, OPEN, BRACKET_OPEN, BANG -> true;
            case OPERATOR -> isOperator(offset, "-") && !touches(offset) && touches(offset + 1);
            default -> false;
        };
    }

    /** {@code f:E x} has an adverb, and {@code a:E} is a pair: an adverb needs something after it. */
    boolean isAdverb(int offset) {
        if (type(offset) != COLON || type(offset + 1) != NAME || !touches(offset + 1) || scope().pendingBranches > 0) {
            return false;
        }
        String letters = text(offset + 1);
        return (letters.length() == 1 || (letters.length() == 2 && "123456789DCUK".indexOf(letters.charAt(1)) >= 0))
                && ADVERB_LETTERS.indexOf(letters.charAt(0)) >= 0
                && (startsOperand(offset + 2)
                        || (touches(offset)
                                && type(offset + 2) == COMMA
                                && (type(offset - 1) == BRACE_CLOSE
                                        || type(offset - 1) == NAME
                                        || type(offset - 1) == QUOTED_NAME)
                                && scope().kind == Scope.Kind.CALL)
                        || (type(offset + 2) == COLON && type(offset + 3) == NAME));
    }

    int pastAdverbs(int offset) {
        int past = offset;
        while (isAdverb(past)) {
            past += 2;
        }
        return past;
    }

    // Writing.

    Position position() {
        return position;
    }

    int lastType() {
        return output.isEmpty() ? END : output.get(output.size() - 1).getType();
    }

    void skip(int count) {
        next += count;
    }

    /** Passes the current token on with this type. */
    void take(int type, Position after) {
        write(type, text(0), 1, after);
    }

    /** Passes several tokens on as one, whose text is theirs joined by {@code separator}. */
    void merge(int type, int count, String separator, Position after) {
        StringBuilder text = new StringBuilder(text(0));
        for (int offset = 1; offset < count; offset++) {
            text.append(separator).append(text(offset));
        }
        write(type, text.toString(), count, after);
    }

    /** Writes a token in place of the next {@code count}; with none, it is one that the script only implies. */
    void write(int type, String text, int count, Position after) {
        int start = peek(0).getStartIndex();
        output.add(Words.token(
                type, text, start, count == 0 ? start : peek(count - 1).getStopIndex() + 1));
        next += count;
        position = after;
    }

    /** Passes on the first character of the current operator, and leaves the rest to be read. */
    void takeFirstCharacter(int type, Position after) {
        Token whole = peek(0);
        int start = whole.getStartIndex();
        String rest = whole.getText().substring(1);
        output.add(Words.token(type, whole.getText().substring(0, 1), start, start + 1));
        if (rest.isEmpty()) {
            next++;
        } else {
            input.set(next, Words.token(OPERATOR, rest, start + 1, start + 2));
        }
        position = after;
    }

    /** Puts the tokens that have been written from this one on in parentheses. */
    void encloseFrom(int first) {
        int start = output.get(first).getStartIndex();
        output.add(first, Words.token(OPEN, "", start, start));
        write(CLOSE, "", 0, Position.AFTER);
    }

    List<Token> output() {
        return output;
    }

    // Brackets.

    Scope scope() {
        return scopes.element();
    }

    boolean isOutermost() {
        return scopes.size() == 1;
    }

    /** Opens a scope at the current token. */
    void open(Scope.Kind kind) {
        if (scopes.size() > Limit.NESTING.value()) {
            throw ScriptParser.tooDeep(span(peek(0)));
        }
        boolean statements = kind == Scope.Kind.LAMBDA_BLOCK || kind == Scope.Kind.LAMBDA_PARAMETERS;
        scopes.push(new Scope(kind, peek(0), !statements && scope().equalSignCompares()));
    }

    Scope close() {
        return scopes.pop();
    }

    ScriptException unclosed() {
        Token opener = scope().opener;
        String sign = scope().kind == Scope.Kind.METACODE ? "<" : opener.getText();
        return new ScriptException(
                span(opener), "this '" + sign + "' is never closed", "add the matching '" + scope().kind.closer + "'");
    }

    Span span(Token token) {
        return source.span(token.getStartIndex(), token.getStopIndex() + 1);
    }
}
