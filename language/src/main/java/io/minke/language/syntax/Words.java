package io.minke.language.syntax;

import io.minke.columnar.CancellableThread;
import io.minke.language.source.ScriptException;
import io.minke.language.source.SourceFile;
import io.minke.language.source.Span;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.CodePointBuffer;
import org.antlr.v4.runtime.CodePointCharStream;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.Token;

/** Runs the lexer, and refuses characters that belong to no token. */
final class Words {
    private static final String WIDE_PUNCTUATION = "“”‘’。、【】《》·—−";
    private static final String PLAIN_PUNCTUATION = "\"\"''.,[]<>`--";
    private static final int FULL_WIDTH_OFFSET = 0xFEE0;

    private Words() {}

    /** The tokens, each with its text, and last the end of the file. */
    static List<Token> of(SourceFile source) {
        ScriptLexer lexer = new ScriptLexer(characters(source.text()));
        lexer.removeErrorListeners();
        List<Token> tokens = new ArrayList<>();
        for (Token token = lexer.nextToken(); token.getType() != Token.EOF; token = lexer.nextToken()) {
            CancellableThread.checkpoint();
            int type = token.getType();
            Span span = source.span(token.getStartIndex(), token.getStopIndex() + 1);
            String text = span.text();
            if (type == ScriptLexer.STRAY) {
                throw text.equals("\"") ? new UnfinishedScript(stray(span, tokens)) : stray(span, tokens);
            } else if (type == ScriptLexer.UNCLOSED_COMMENT) {
                throw new UnfinishedScript(new ScriptException(span, "this comment is never closed", "add */"));
            } else if (type == ScriptLexer.NAME && text.endsWith("!=")) {
                int split = span.end() - 2;
                tokens.add(token(type, text.substring(0, text.length() - 2), span.start(), split));
                tokens.add(token(ScriptLexer.OPERATOR, "!=", split, span.end()));
            } else {
                tokens.add(token(type, text, span.start(), span.end()));
            }
        }
        int end = source.text().stripTrailing().length();
        tokens.add(token(Token.EOF, "", end, end));
        return tokens;
    }

    static Token token(int type, String text, int start, int end) {
        CommonToken token = new CommonToken(type, text);
        token.setStartIndex(start);
        token.setStopIndex(end - 1);
        return token;
    }

    /** ANTLR counts code points. Masking surrogates makes its offsets those of the Java string. */
    private static CodePointCharStream characters(String text) {
        char[] characters = text.toCharArray();
        for (int index = 0; index < characters.length; index++) {
            if (Character.isSurrogate(characters[index])) {
                characters[index] = '\uFFFD';
            }
        }
        CodePointBuffer.Builder buffer = CodePointBuffer.builder(characters.length);
        buffer.append(CharBuffer.wrap(characters));
        return CodePointCharStream.fromBuffer(buffer.build());
    }

    private static ScriptException stray(Span span, List<Token> before) {
        int character = span.source().text().codePointAt(span.start());
        if (character == '"' || character == '\'') {
            // One missing quote flips all those after it; the first text that runs over a line end is the culprit.
            for (Token token : before) {
                if (token.getType() == ScriptLexer.STRING && token.getText().indexOf('\n') >= 0) {
                    return unclosedText(span.source().span(token.getStartIndex(), token.getStartIndex() + 1));
                }
            }
            return unclosedText(span);
        }
        String problem = "unexpected character '" + Character.toString(character) + "'";
        int wide = WIDE_PUNCTUATION.indexOf(character);
        if (wide >= 0 || (character > FULL_WIDTH_OFFSET + ' ' && character <= FULL_WIDTH_OFFSET + '~')) {
            char plain = wide >= 0 ? PLAIN_PUNCTUATION.charAt(wide) : (char) (character - FULL_WIDTH_OFFSET);
            return new ScriptException(span, problem, "this is full-width or typographic; type " + plain + " instead");
        }
        if (character == '#') {
            return new ScriptException(span, problem, "a comment starts with //");
        }
        return new ScriptException(span, "unexpected character " + String.format("U+%04X", character), "remove it");
    }

    private static ScriptException unclosedText(Span quote) {
        return new ScriptException(quote, "this string is never closed", "add the closing " + quote.text());
    }
}
