package io.minke.language.source;

import java.util.regex.Pattern;

/** A stretch of a script, from {@code start} up to {@code end}. Lines and columns count from 1. */
public record Span(SourceFile source, int start, int end) {
    private static final int EXCERPT_MARGIN = 80;

    /** How far before a line a call with a password on that line may start. */
    private static final int CALL_CHARACTERS = 1000;

    public String file() {
        return source.lineAt(start).file();
    }

    public int line() {
        return source.lineAt(start).number();
    }

    public int column() {
        SourceFile.Line line = source.lineAt(start);
        return line.firstColumn() + source.text().codePointCount(line.offset(), start);
    }

    /** The exact source text. */
    public String text() {
        return source.text().substring(start, end);
    }

    /** From the start of this span to the end of {@code last}. */
    public Span through(Span last) {
        return new Span(source, start, last.end);
    }

    /** The comment line, with its line break, that makes the text after it count as starting here. */
    public String lineDirective() {
        return SourceFile.DIRECTIVE + line() + " " + column() + " \"" + file().replace('\n', ' ') + "\"\n";
    }

    /** Two indented lines: the one on which this span starts, cut if it is long, and a caret under the start. */
    public String excerpt() {
        int lineOffset = source.lineAt(start).offset();
        int lookBack = Math.min(lineOffset, CALL_CHARACTERS);
        String line = withoutPasswords(
                        source.text().substring(lineOffset - lookBack, lineOffset) + source.textOfLineAt(lineOffset))
                .substring(lookBack);
        int caret = Math.min(start - lineOffset, line.length());
        int from = Math.max(0, caret - EXCERPT_MARGIN);
        int to = Math.min(line.length(), caret + EXCERPT_MARGIN);
        String before = "    " + (from > 0 ? "..." : "") + line.substring(from, caret);
        StringBuilder excerpt = new StringBuilder(before).append(line, caret, to);
        excerpt.append(to < line.length() ? "...\n" : "\n");
        for (int index = 0; index < before.length(); index++) {
            char character = before.charAt(index);
            excerpt.append(character == '\t' ? "\t" : isWide(character) ? "  " : " ");
        }
        return excerpt.append('^').toString();
    }

    /** A report may end up in a log. Each character is replaced, so the caret keeps its place. */
    private static String withoutPasswords(String line) {
        return Pattern.compile(
                        "\\b(login|createUser|changePwd|resetPwd)(\\s*[({])((?:\"[^\"\n]*+\"|'[^'\n]*+'|[^)}])*+)")
                .matcher(line)
                .replaceAll(call ->
                        call.group(1) + call.group(2) + "*".repeat(call.group(3).length()));
    }

    /** Terminals give East Asian characters two cells. */
    private static boolean isWide(char character) {
        return (character >= '\u2E80' && character <= '\uD7A3') || (character >= '\uFF01' && character <= '\uFF60');
    }

    /** {@code file:line:column}. */
    @Override
    public String toString() {
        return file() + ":" + line() + ":" + column();
    }
}
