package io.minke.language.syntax;

import io.minke.columnar.CancellableThread;
import io.minke.columnar.limits.Limit;
import io.minke.language.source.ScriptException;
import io.minke.language.source.SourceFile;
import io.minke.language.source.Span;
import java.util.List;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ListTokenSource;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.misc.ParseCancellationException;

/** Parses scripts. */
public final class ScriptParser {
    private ScriptParser() {}

    /** How deep a tree may get other than by brackets, such as by a long chain of operators or of {@code else if}. */
    static long maxDepth() {
        return 10 * Limit.NESTING.value();
    }

    /**
     * The top-level statements of a script.
     *
     * @throws ScriptException at the first syntax error
     */
    public static List<Statement> parse(SourceFile source) {
        List<Token> tokens = TokenFilter.tokens(source);
        DepthLimitedGrammar grammar = new DepthLimitedGrammar(source, tokens);
        try {
            return new StatementBuilder(source).statements(grammar.script().statements());
        } catch (ParseCancellationException cancelled) {
            if (cancelled.getCause() instanceof RecognitionException mismatch) {
                throw SyntaxErrors.describe(source, tokens, mismatch);
            }
            throw cancelled;
        } catch (StackOverflowError limitTooHigh) {
            throw new ScriptException(
                    source.span(0, 0), "the script nests too deeply for Java's stack", "raise that with -Xss");
        }
    }

    /** Whether the text stops in the middle of a statement, a string or a comment. */
    public static boolean isUnfinished(String text) {
        try {
            parse(new SourceFile("", text));
            return false;
        } catch (ScriptException error) {
            return error instanceof UnfinishedScript;
        }
    }

    /** Parses a text that is exactly one expression or query. */
    public static Expression parseExpression(SourceFile source) {
        List<Statement> statements = parse(source);
        if (statements.size() == 1 && statements.get(0) instanceof Statement.Evaluate only) {
            return only.expression();
        }
        throw new ScriptException(source.span(0, source.text().length()), "expected exactly one expression");
    }

    static ScriptException tooDeep(Span span) {
        return new ScriptException(
                span,
                "the script nests too deeply here: the limits are " + Limit.NESTING.value() + " brackets and "
                        + maxDepth() + " chained operations" + Limit.NESTING.setting(),
                "keep a part of it in a variable");
    }

    private static final class DepthLimitedGrammar extends ScriptGrammar {
        private final SourceFile source;
        private int depth;

        DepthLimitedGrammar(SourceFile source, List<Token> tokens) {
            super(new CommonTokenStream(new ListTokenSource(tokens)));
            this.source = source;
            removeErrorListeners();
            setErrorHandler(new BailErrorStrategy());
            getInterpreter().setPredictionMode(PredictionMode.SLL);
        }

        @Override
        public void enterRule(ParserRuleContext context, int state, int rule) {
            CancellableThread.checkpoint();
            if (++depth > maxDepth()) {
                int start = getCurrentToken().getStartIndex();
                throw tooDeep(source.span(start, start));
            }
            super.enterRule(context, state, rule);
        }

        @Override
        public void exitRule() {
            depth--;
            super.exitRule();
        }
    }
}
