package io.minke.language.syntax;

import static io.minke.language.syntax.ScriptLexer.*;
import static io.minke.language.syntax.TokenTape.Position.AFTER;
import static io.minke.language.syntax.TokenTape.Position.OPERAND;
import static io.minke.language.syntax.TokenTape.Position.STATEMENT;

import io.minke.language.source.ScriptException;
import io.minke.language.source.SourceFile;
import io.minke.language.syntax.Scope.Clause;
import io.minke.language.syntax.Scope.Kind;
import java.util.List;
import org.antlr.v4.runtime.Token;

/**
 * Decides what each sign means where it stands: whether a line break ends a statement, whether {@code <} opens
 * metacode, which of its four jobs a colon has. {@link WordFilter} does the same for words.
 */
final class TokenFilter {
    private final TokenTape tape;
    private final QueryWords queryWords;
    private final WordFilter words;

    private TokenFilter(SourceFile source) {
        tape = new TokenTape(source);
        queryWords = new QueryWords(tape);
        words = new WordFilter(tape, queryWords);
    }

    static List<Token> tokens(SourceFile source) {
        return new TokenFilter(source).run();
    }

    private List<Token> run() {
        while (tape.type(0) != Token.EOF) {
            step();
        }
        if (!tape.isOutermost()) {
            throw new UnfinishedScript(tape.unclosed());
        }
        tape.take(Token.EOF, AFTER);
        return tape.output();
    }

    private void step() {
        int type = tape.type(0);
        switch (type) {
            case NAME -> words.classify();
            case NEWLINE -> lineBreak();
            case SEMICOLON -> endStatement(1);
            case OPERATOR -> operator();
            case ASSIGN -> equalSign();
            case COLON -> colon();
            case ARROW -> arrow();
            case COMMA -> comma();
            case OPEN -> parenthesis();
            case BRACE_OPEN -> brace();
            case BRACKET_OPEN -> open(Kind.BRACKETS, type);
            case CLOSE, BRACKET_CLOSE, BRACE_CLOSE -> close();
            case SCOPE -> scopeSign();

            case BANG -> tape.take(UNARY, OPERAND);
            case ANNOTATION -> tape.take(type, STATEMENT);
            case NUMBER -> number();
            case TEMPORAL, STRING, SYMBOL, QUOTED_NAME, MACRO -> tape.take(type, AFTER);
            case QUESTION -> {
                tape.scope().pendingBranches++;
                tape.take(type, OPERAND);
            }
            default -> tape.take(type, OPERAND);
        }
    }

    /** {@code ::name} is the built-in function of that name, even where a script defines its own. */
    private void scopeSign() {
        boolean qualifies = tape.position() != AFTER && tape.type(1) == NAME;
        tape.merge(qualifies ? NAME : SCOPE, qualifies ? 2 : 1, "", AFTER);
    }

    private void number() {
        boolean bareDot = tape.type(1) == DOT && tape.touches(1) && !(tape.type(2) == NAME && tape.touches(2));
        tape.merge(NUMBER, bareDot ? 2 : 1, "", AFTER);
    }

    private void lineBreak() {
        int past = tape.pastLineBreaks(0);
        boolean complete = tape.position() == AFTER || tape.lastType() == RETURN;
        if (tape.scope().holdsStatements() && complete && !continuesStatement(past)) {
            endStatement(past);
        } else {
            tape.skip(past);
        }
    }

    /** Whether the first token of a line can only belong to the statement before it. */
    private boolean continuesStatement(int offset) {
        return switch (tape.type(offset)) {
            case DOT, QUESTION, COMMA -> true;
            case COLON -> tape.scope().pendingBranches > 0;
            case OPERATOR ->
                !tape.text(offset).startsWith("<") && !tape.isOperator(offset, "-") && !tape.isAdverb(offset + 1);
            case NAME -> queryWords.continuesStatement(offset);
            default -> false;
        };
    }

    /** Ends a statement at the next {@code count} tokens, unless an {@code else} or {@code catch} carries it on. */
    private void endStatement(int count) {
        String following = tape.text(tape.pastLineBreaks(count));
        tape.scope().clause = Clause.NONE;
        tape.scope().pendingBranches = 0;
        if (following.equals("else") || following.equals("catch")) {
            tape.skip(tape.pastLineBreaks(count));
        } else {
            tape.write(END, count == 0 ? "" : tape.text(0), Math.min(count, 1), STATEMENT);
        }
    }

    private void operator() {
        if (tape.position() == AFTER) {
            operatorAfterOperand();
            return;
        }
        boolean alone = tape.type(1) == COMMA || tape.type(1) == CLOSE || tape.type(1) == BRACE_CLOSE;
        Kind kind = tape.scope().kind;
        if (tape.isAdverb(1)) {
            tape.take(PREFIX, OPERAND);
        } else if (tape.isOperator(0, "*") && meansAllColumns()) {
            tape.take(ALL_COLUMNS, AFTER);
        } else if ((alone || tape.type(1) == BRACE_OPEN) && (kind == Kind.CALL || kind == Kind.PARTIAL)) {
            tape.take(NAME, AFTER);
        } else if (tape.text(0).startsWith("<")) {
            openMetacode();
        } else if (tape.isOperator(0, "-") && tape.type(1) == NUMBER && tape.touches(1)) {
            tape.merge(NUMBER, 2, "", AFTER);
        } else if (tape.isOperator(0, "&") && tape.type(1) == NAME && tape.type(2) == ASSIGN) {
            tape.take(REFERENCE, OPERAND);
        } else {
            tape.take(tape.isOperator(0, "-") || tape.isOperator(0, "+") ? UNARY : OPERATOR, OPERAND);
        }
    }

    private boolean meansAllColumns() {
        return tape.scope().clause == Clause.SELECT || (tape.lastType() == OPEN && tape.type(1) == CLOSE);
    }

    private void operatorAfterOperand() {
        if (tape.scope().kind == Kind.METACODE && closesMetacode()) {
            tape.close();
            tape.takeFirstCharacter(META_CLOSE, AFTER);
        } else if (tape.lastType() == META_CLOSE && tape.isOperator(0, "<")) {
            openMetacode(); // A comma is missing, which the parser will say.
        } else if ((tape.lastType() == NUMBER || tape.word(-1).equals("null"))
                && tape.startsOperand(0)
                && tape.type(1) == NUMBER) {
            tape.merge(NUMBER, 2, "", AFTER); // 1 -2 3 is a vector.
        } else {
            tape.take(INFIX, OPERAND);
        }
    }

    private void openMetacode() {
        tape.open(Kind.METACODE);
        tape.takeFirstCharacter(META_OPEN, OPERAND);
    }

    /** A {@code >} compares only if something to compare with follows it on its line. */
    private boolean closesMetacode() {
        if (!tape.isOperator(0, ">") && !tape.isOperator(0, ">>")) {
            return false;
        }
        if (tape.type(1) == NAME) {
            return tape.word(1).equals("as") || tape.type(2) == ASSIGN || (tape.isOperator(2, "<") && !tape.touches(2));
        }
        return !tape.startsOperand(1) && !tape.isOperator(1, "-");
    }

    private void equalSign() {
        boolean compares =
                tape.text(0).equals("=") && tape.scope().equalSignCompares() && tape.lastType() != ARGUMENT_NAME;
        tape.take(compares ? INFIX : ASSIGN, OPERAND);
    }

    /** {@code def(x) -> y} is {@code def(x): y}. */
    private void arrow() {
        if (tape.position() == STATEMENT && tape.lastType() == CLOSE) {
            colon();
        } else {
            tape.take(ARROW, OPERAND);
        }
    }

    private void colon() {
        Scope scope = tape.scope();
        if (tape.position() == STATEMENT && tape.lastType() == CLOSE) {
            scope.nextBlock = Kind.BLOCK;
            tape.take(BRANCH, OPERAND);
        } else if (scope.pendingBranches > 0) {
            scope.pendingBranches--;
            tape.take(BRANCH, OPERAND);
        } else if (tape.isAdverb(0) && (takesAdverb(tape.lastType()) || tape.type(-1) == BRACE_CLOSE)) {
            tape.merge(ADVERB, 2, "", tape.position());
        } else {
            // Printed metacode may put a half-open pair in parentheses.
            if (scope.kind == Kind.BRACKETS || scope.kind == Kind.CALL || scope.kind == Kind.GROUP) {
                fillGap();
            }
            tape.take(INFIX, OPERAND);
        }
    }

    private static boolean takesAdverb(int type) {
        return type == NAME || type == QUOTED_NAME || type == PREFIX || type == INFIX || type == ADVERB;
    }

    private void comma() {
        Scope scope = tape.scope();
        if (queryWords.commaContinuesClause()) {
            tape.take(CLAUSE_COMMA, OPERAND);
            return;
        }
        scope.clause = Clause.NONE;
        fillGap();
        scope.pendingBranches = scope.kind == Kind.DICTIONARY ? 1 : 0;
        tape.take(COMMA, OPERAND);
    }

    /** Marks a place that a script may leave empty: {@code f{, 1}}, {@code x[2:]}. */
    private void fillGap() {
        boolean mayBeEmpty = switch (tape.lastType()) {
            case OPEN, BRACKET_OPEN, PARTIAL_OPEN -> tape.type(0) == COMMA || tape.type(0) == COLON;
            case COMMA -> !tape.scope().holdsStatements();
            case INFIX -> !tape.scope().holdsStatements() && tape.type(-1) == COLON;
            default -> false;
        };
        if (mayBeEmpty) {
            tape.write(OMITTED, "", 0, AFTER);
        }
    }

    private void parenthesis() {
        Kind kind = switch (tape.lastType()) {
            case IF, CATCH -> Kind.HEADER;
            case FOR -> Kind.FOR_HEADER;
            case ANONYMOUS_DEF -> Kind.LAMBDA_PARAMETERS;
            case TOP -> Kind.TOP_COUNT;
            case OVER -> Kind.WINDOW;
            default -> tape.position() == AFTER ? Kind.CALL : Kind.GROUP;
        };
        open(kind, kind == Kind.GROUP && opensLambda() ? LAMBDA_OPEN : OPEN);
    }

    private boolean opensLambda() {
        return tape.type(pastNames()) == CLOSE && tape.type(pastNames() + 1) == ARROW;
    }

    /** The offset after the names and commas that follow a bracket. */
    private int pastNames() {
        int offset = 1;
        while (tape.type(offset) == NAME || tape.type(offset) == COMMA) {
            offset++;
        }
        return offset;
    }

    /** The parser gets <code>{x, y -> x + y}</code> as {@code ((x, y) -> x + y)}. */
    private void openShortLambda() {
        open(Kind.SHORT_LAMBDA, OPEN);
        tape.write(LAMBDA_OPEN, "", 0, OPERAND);
        while (tape.type(0) != ARROW) {
            tape.take(tape.type(0), OPERAND);
        }
        tape.write(CLOSE, "", 0, AFTER);
    }

    private void brace() {
        int first = tape.pastLineBreaks(1);
        boolean hasKey = tape.lastType() == END && tape.type(first) == STRING && tape.type(first + 1) == COLON;
        if (tape.position() == AFTER) {
            open(Kind.PARTIAL, PARTIAL_OPEN);
        } else if (tape.position() == OPERAND && tape.type(pastNames()) == ARROW) {
            openShortLambda();
        } else if (tape.position() == OPERAND || hasKey) {
            open(Kind.DICTIONARY, DICTIONARY_OPEN);
            tape.scope().pendingBranches = 1;
        } else {
            Kind kind = tape.scope().nextBlock;
            tape.scope().nextBlock = Kind.BLOCK;
            tape.open(kind);
            tape.take(BRACE_OPEN, STATEMENT);
        }
    }

    private void open(Kind kind, int type) {
        tape.open(kind);
        tape.take(type, OPERAND);
    }

    private void close() {
        int type = tape.type(0);
        if (tape.isOutermost()) {
            throw new ScriptException(
                    tape.span(tape.peek(0)),
                    "this '" + tape.text(0) + "' closes nothing",
                    "remove it, or add the bracket that opens it");
        }
        if (!tape.scope().kind.closer.equals(tape.text(0))) {
            throw tape.unclosed();
        }
        fillGap();
        Kind kind = tape.close().kind;
        switch (kind) {
            case HEADER, FOR_HEADER, PARAMETERS -> tape.take(type, STATEMENT);
            case LAMBDA_PARAMETERS -> {
                tape.scope().nextBlock = Kind.LAMBDA_BLOCK;
                tape.take(type, STATEMENT);
            }
            case TOP_COUNT -> {
                tape.take(type, AFTER);
                queryWords.endTopCount();
            }
            case BLOCK -> {
                tape.take(type, AFTER);
                endStatement(tape.type(0) == SEMICOLON ? 1 : 0);
            }
            case LOOP_BLOCK -> tape.take(type, STATEMENT);
            case SHORT_LAMBDA -> tape.take(CLOSE, AFTER);
            case LAMBDA_BLOCK -> {
                tape.take(type, AFTER);
                // Arguments follow, and only an operand can take them.
                if ((tape.type(0) == BRACE_OPEN || tape.type(0) == OPEN) && tape.touches(0)) {
                    tape.encloseFrom(tape.scope().lambdaStart);
                }
            }
            default -> tape.take(type, AFTER);
        }
    }
}
