package io.dstream.stats.internal.formula;

import io.dstream.DstreamException.Kind;
import io.dstream.PlanException;
import io.dstream.internal.text.Messages;
import io.dstream.spi.Diagnostic;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Walks the text of a formula, and words the errors that point into it. */
final class FormulaLexer {
    private static final int MAX_NESTING = 100;
    private static final Pattern NUMBER = Pattern.compile("(?:[0-9]++\\.?+[0-9]*+|\\.[0-9]++)(?:[eE][-+]?[0-9]++)?");
    private static final Pattern WORD = Pattern.compile("[\\p{L}_][\\p{L}\\p{M}\\p{N}_.]*+");
    private static final Pattern TOKEN = Pattern.compile(
            "(?s)" + NUMBER + "|" + WORD + "|(?:\"[^\"]*+\")++|(?:'[^']*+')++|`[^`]*+`|[<>=!]=|<>|//|->|.");

    private final String source;
    private final Matcher matcher;
    private String current = "";
    private int start;
    private int takenEnd;
    private int nesting;

    FormulaLexer(String source) {
        this.source = source;
        this.matcher = TOKEN.matcher(source);
        take();
    }

    static boolean isWord(String token) {
        return WORD.matcher(token).matches();
    }

    /** Returns the name that a token in double quotes or backticks spells, or null for any other token. */
    static @Nullable String quotedName(String token) {
        if (token.length() < 2 || (token.charAt(0) != '"' && token.charAt(0) != '`')) {
            return null;
        }
        String inside = token.substring(1, token.length() - 1);
        return token.charAt(0) == '"' ? inside.replace("\"\"", "\"") : inside;
    }

    /** Returns the next token, which is empty at the end. */
    String peek() {
        return current;
    }

    String take() {
        String taken = current;
        takenEnd = start + taken.length();
        start = takenEnd;
        while (start < source.length() && Character.isWhitespace(source.charAt(start))) {
            start++;
        }
        current = matcher.region(start, source.length()).lookingAt() ? matcher.group() : "";
        if (current.length() == 1 && "\"'`".contains(current)) {
            throw failure("never closes this quote. Close it.");
        }
        return taken;
    }

    /** Takes the next token if it is the given one. */
    boolean skip(String token) {
        boolean found = current.equals(token);
        if (found) {
            take();
        }
        return found;
    }

    /** Returns where the next token starts. */
    int position() {
        return start;
    }

    /** Returns the text from a position through the last token taken. */
    String textFrom(int position) {
        return source.substring(position, takenEnd);
    }

    /** Reads a part that may hold others, within a limit that protects the stack. */
    <T> T nested(Supplier<T> part) {
        if (++nesting > MAX_NESTING) {
            throw failure("nests more than " + MAX_NESTING + " deep. Simplify it.");
        }
        T result = part.get();
        nesting--;
        return result;
    }

    PlanException unexpected(String expected, String advice) {
        String found = current.isEmpty() ? "nothing more" : Messages.quote(current);
        return failure("needs " + expected + " here, but has " + found + ". " + advice);
    }

    /** Returns a failure at the next token. The problem goes on from the formula as its subject. */
    PlanException failure(String problem) {
        return new PlanException(Diagnostic.of("Character " + (source.codePointCount(0, start) + 1) + ": the formula "
                        + Messages.quote(source) + " " + problem)
                .as(Kind.SYNTAX_ERROR)
                .about(source));
    }
}
