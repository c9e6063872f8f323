package io.dstream.expr;

import io.dstream.PlanException;
import io.dstream.internal.text.Messages;
import io.dstream.spi.Diagnostic;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Walks the text of an expression a token at a time, and words the errors that point into it. */
final class Tokens {
    /** Neither {@code as} nor {@code end} is among them: they never start an operand, and columns are called so. */
    private static final Set<String> RESERVED =
            Set.of("and", "or", "not", "is", "in", "between", "case", "when", "then", "else", "null", "true", "false");

    private static final List<String> LONG_SYMBOLS =
            List.of("//", "==", "!=", "<>", "<=", ">=", "&&", "||", "->", "::");
    private static final Pattern WORD = Pattern.compile("[\\p{L}_][\\p{L}\\p{M}\\p{N}_]*");
    /** A word as it is read, in which <code>{}</code> is the place of each of many columns. */
    private static final Pattern WORD_WITH_PLACES =
            Pattern.compile("(?:[\\p{L}_]|\\{})(?:[\\p{L}\\p{M}\\p{N}_]|\\{})*+");

    private static final Pattern NUMBER = Pattern.compile("([0-9]+\\.?[0-9]*|\\.[0-9]+)([eE][-+]?[0-9]+)?");
    private static final int SHOWN_EACH_SIDE = 40;

    enum Kind {
        /** A reserved word, in lower case, or punctuation. */
        SYMBOL,
        WORD,
        QUOTED_NAME,
        TEXT,
        NUMBER,
        END
    }

    /** A token without its quotes, and where it starts. */
    record Token(Kind kind, String text, int start) {
        boolean isName() {
            return kind == Kind.WORD || kind == Kind.QUOTED_NAME;
        }

        /** Tells whether this is the given punctuation or unquoted word. */
        boolean is(String spelling) {
            return (kind == Kind.SYMBOL || kind == Kind.WORD) && text.equalsIgnoreCase(spelling);
        }
    }

    private final String source;
    private final Matcher word;
    private final Matcher number;
    private int position;
    private Token current;

    Tokens(String source) {
        this.source = source;
        this.word = WORD_WITH_PLACES.matcher(source);
        this.number = NUMBER.matcher(source);
        this.current = read();
    }

    /** Tells whether a name can be written without quotes. */
    static boolean isPlainName(String name) {
        return WORD.matcher(name).matches() && !RESERVED.contains(name.toLowerCase(Locale.ROOT));
    }

    Token peek() {
        return current;
    }

    /** Returns the token after the next one. */
    Token peekSecond() {
        int resume = position;
        Token second = read();
        position = resume;
        return second;
    }

    Token take() {
        Token taken = current;
        current = read();
        return taken;
    }

    /** Takes the next token if it is the given one. */
    boolean skip(String spelling) {
        boolean found = current.is(spelling);
        if (found) {
            take();
        }
        return found;
    }

    /** Takes the tokens before the round bracket that closes an earlier one, and returns them as they were written. */
    String takeUpToClosingBracket() {
        int start = current.start();
        for (int open = 0; current.kind() != Kind.END && (open > 0 || !current.is(")")); take()) {
            open += current.is("(") ? 1 : current.is(")") ? -1 : 0;
        }
        return source.substring(start, current.start());
    }

    /** Takes the name of a type, with its parameters, and returns it as it was written. */
    String takeType() {
        int start = current.start();
        Token name = take();
        boolean isNested = name.is("list") || name.is("record");
        String opening = isNested ? "<" : "(";
        if (current.is(opening)) {
            int open = 0;
            do {
                open += current.is(opening) ? 1 : current.is(isNested ? ">" : ")") ? -1 : 0;
            } while (take().kind() != Kind.END && open > 0);
        } else if (name.is("double")) {
            skip("precision");
        }
        return source.substring(start, current.start());
    }

    /** Takes the next token, which must be the given one. */
    void expect(String spelling, String advice) {
        if (!skip(spelling)) {
            throw unexpected(Messages.quote(spelling), advice);
        }
    }

    /** Returns the failure of the next token, with the given advice unless the token itself suggests better. */
    PlanException unexpected(String expected, Object advice) {
        String found = current.kind() == Kind.END ? "nothing more" : Messages.quote(current.text());
        Object fix = switch (current.kind() == Kind.SYMBOL ? current.text() : "") {
            case "&", "&&" -> "Write and.";
            case "|" -> "Write or.";
            case "!" -> "Write not.";
            case "^" -> "Write pow(x, y) for a power.";
            case "`", ".", "$" -> "Put a column's name in double quotes if it is not one plain word.";
            default -> advice;
        };
        return failure(current.start(), Diagnostic.of("needs " + expected + " here, but has " + found + ". ", fix));
    }

    /** Returns a failure that points at a position. The problem goes on from "The expression". */
    PlanException failure(int at, Object problem) {
        int from = Math.max(at - SHOWN_EACH_SIDE, 0);
        int to = Math.min(at + SHOWN_EACH_SIDE, source.length());
        String before = (from > 0 ? "..." : "") + Messages.visible(source.substring(from, at));
        String after = Messages.visible(source.substring(at, to)) + (to < source.length() ? "..." : "");
        return new PlanException(Diagnostic.of(
                        "Character " + (source.codePointCount(0, at) + 1) + ": the expression ",
                        problem,
                        "\n  " + before + after + "\n  " + " ".repeat(before.codePointCount(0, before.length())) + "^")
                .as(PlanException.Kind.SYNTAX_ERROR)
                .about(source));
    }

    private Token read() {
        while (position < source.length() && Character.isWhitespace(source.charAt(position))) {
            position++;
        }
        int start = position;
        if (start == source.length()) {
            return new Token(Kind.END, "", start);
        }
        if (source.charAt(start) == '\'' || source.charAt(start) == '"') {
            return readQuoted(source.charAt(start));
        }
        if (advanceOver(word)) {
            String lower = word.group().toLowerCase(Locale.ROOT);
            return RESERVED.contains(lower)
                    ? new Token(Kind.SYMBOL, lower, start)
                    : new Token(Kind.WORD, word.group(), start);
        }
        if (advanceOver(number)) {
            if (advanceOver(word)) {
                throw failure(
                        start,
                        "has " + Messages.quote(source.substring(start, position)) + ", which is not a number. Put a"
                                + " duration or other text in single quotes, and a column's name in double quotes.");
            }
            return new Token(Kind.NUMBER, number.group(), start);
        }
        boolean isLong = LONG_SYMBOLS.contains(source.substring(start, Math.min(start + 2, source.length())));
        position = source.offsetByCodePoints(start, isLong ? 2 : 1);
        return new Token(Kind.SYMBOL, source.substring(start, position), start);
    }

    private boolean advanceOver(Matcher matcher) {
        boolean found = matcher.region(position, source.length()).lookingAt();
        position = found ? matcher.end() : position;
        return found;
    }

    private Token readQuoted(char quote) {
        int start = position;
        do {
            position = source.indexOf(quote, position + 1) + 1;
            if (position == 0) {
                throw failure(start, "never closes this quote. Close it, and write a quote inside it twice.");
            }
        } while (position < source.length() && source.charAt(position) == quote);
        String mark = String.valueOf(quote);
        String text = source.substring(start + 1, position - 1).replace(mark + mark, mark);
        return new Token(quote == '"' ? Kind.QUOTED_NAME : Kind.TEXT, text, start);
    }
}
