package io.dstream.transforms.internal.function.scalar.text;

import io.dstream.transforms.internal.function.scalar.text.RegexNode.Assertion;
import io.dstream.transforms.internal.function.scalar.text.RegexNode.Atom;
import io.dstream.transforms.internal.function.scalar.text.RegexNode.Branch;
import io.dstream.transforms.internal.function.scalar.text.RegexNode.Group;
import io.dstream.transforms.internal.function.scalar.text.RegexNode.Repeat;
import io.dstream.transforms.internal.function.scalar.text.RegexNode.Sequence;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/**
 * Makes a tree of a valid {@code java.util.regex} pattern, if that keeps to characters, classes, groups,
 * anchors, word boundaries, alternatives and repeats.
 */
final class RegexParser {
    /** Bounds the length of a pattern, and its atoms and groups once counted repeats are spelt out. */
    private static final int MAX_SIZE = 1000;

    private static final Pattern FLAGS = Pattern.compile("\\(\\?[is]+\\)");
    private static final Pattern GROUP_START = Pattern.compile("\\((?:\\?:|\\?<[a-zA-Z]\\w*>|(?!\\?))");
    private static final Pattern REPEAT = Pattern.compile("(?:[*+?]|\\{(\\d{1,3})(,(\\d{1,3})?)?})(\\?)?");
    private static final Pattern CLASS = Pattern.compile(
            "\\.|\\\\(?:[dDhHsSvVwWtnrfae]|x\\p{XDigit}{2}|u(?![dD][89a-fA-F])\\p{XDigit}{4}|[pP](?:\\{[^}]*}|[A-Z]))");
    private static final Pattern ASSERTION = Pattern.compile("(?:[$^]|\\\\[bB])(?![*+?{])");
    private static final Pattern LITERAL = Pattern.compile("\\\\[\\p{Punct} ]|[^\\\\\\[(){|*+?.^$\\p{Cs}]");

    /** The usual way to spell punctuation without a backslash. */
    private static final Pattern BRACKETED_LITERAL = Pattern.compile("\\[[\\w .?*+(){}|$/]]");

    private final String pattern;
    private final String flags;
    private int at;
    private int size;
    private int groups;

    private RegexParser(String pattern) {
        this.pattern = pattern;
        Matcher leading = FLAGS.matcher(pattern);
        this.flags = leading.lookingAt() ? leading.group() : "";
        this.at = flags.length();
    }

    /** Returns the outermost alternatives, or null for a pattern that needs more, or is too large. */
    static @Nullable List<Branch> parse(String pattern) {
        try {
            return pattern.length() > MAX_SIZE ? null : new RegexParser(pattern).whole();
        } catch (Unsupported needsBacktracking) {
            return null;
        }
    }

    private List<Branch> whole() {
        List<Branch> branches = new ArrayList<>();
        do {
            branches.add(branch());
        } while (skip('|'));
        if (at < pattern.length()) {
            throw new Unsupported();
        }
        return branches;
    }

    private Branch branch() {
        boolean isAtStart = skip('^');
        List<RegexNode> parts = sequence().parts();
        boolean isAtEnd = !parts.isEmpty() && parts.get(parts.size() - 1) == Assertion.END;
        return new Branch(isAtStart, new Sequence(isAtEnd ? parts.subList(0, parts.size() - 1) : parts), isAtEnd);
    }

    private Sequence sequence() {
        List<RegexNode> parts = new ArrayList<>();
        while (at < pattern.length() && "|)".indexOf(pattern.charAt(at)) < 0) {
            parts.add(repeat());
        }
        return new Sequence(parts);
    }

    private RegexNode repeat() {
        int sizeBefore = size;
        RegexNode once = atomOrGroup();
        Matcher repeat = take(REPEAT);
        if (repeat == null) {
            return once;
        }
        char symbol = repeat.group().charAt(0);
        boolean isGreedy = repeat.group(4) == null;
        if (symbol != '{') {
            return new Repeat(once, symbol == '+' ? 1 : 0, 1, symbol != '?', isGreedy);
        }
        int fewest = Integer.parseInt(repeat.group(1));
        boolean isEndless = repeat.group(2) != null && repeat.group(3) == null;
        int copies = repeat.group(3) != null ? Integer.parseInt(repeat.group(3)) : isEndless ? fewest + 1 : fewest;
        grow((size - sizeBefore) * Math.max(copies - 1, 0));
        return new Repeat(once, fewest, copies, isEndless, isGreedy);
    }

    private RegexNode atomOrGroup() {
        grow(1);
        Matcher opening = take(GROUP_START);
        if (opening != null) {
            int number = opening.group().equals("(?:") ? 0 : ++groups;
            List<Sequence> alternatives = new ArrayList<>();
            do {
                alternatives.add(sequence());
            } while (skip('|'));
            if (!skip(')')) {
                throw new Unsupported();
            }
            return new Group(number, alternatives);
        }
        if (take(ASSERTION) != null) {
            return switch (pattern.charAt(at - 1)) {
                case '^' -> Assertion.START;
                case '$' -> Assertion.END;
                case 'b' -> Assertion.BOUNDARY;
                default -> Assertion.NO_BOUNDARY;
            };
        }
        int start = at;
        int literal = -1;
        if (take(BRACKETED_LITERAL) != null) {
            literal = pattern.charAt(start + 1);
        } else if (pattern.charAt(at) == '[') {
            skipBrackets();
        } else if (take(LITERAL) != null) {
            literal = pattern.codePointBefore(at);
        } else if (take(CLASS) == null) {
            throw new Unsupported();
        }
        return new Atom(flags + pattern.substring(start, at), flags.contains("i") ? -1 : literal);
    }

    private void grow(int parts) {
        size += parts;
        if (size > MAX_SIZE) {
            throw new Unsupported();
        }
    }

    /** Only the compiler knows every way to nest or quote a bracket, so it is asked which one closes the class. */
    private void skipBrackets() {
        for (int end = pattern.indexOf(']', at); end >= 0; end = pattern.indexOf(']', end + 1)) {
            if (compiles(pattern.substring(at, end + 1))) {
                at = end + 1;
                return;
            }
        }
        throw new Unsupported();
    }

    private static boolean compiles(String part) {
        try {
            return Pattern.compile(part) != null;
        } catch (PatternSyntaxException unclosed) {
            return false;
        }
    }

    private boolean skip(char symbol) {
        boolean isNext = at < pattern.length() && pattern.charAt(at) == symbol;
        at += isNext ? 1 : 0;
        return isNext;
    }

    private @Nullable Matcher take(Pattern token) {
        Matcher matcher = token.matcher(pattern).region(at, pattern.length());
        if (!matcher.lookingAt()) {
            return null;
        }
        at = matcher.end();
        return matcher;
    }

    private static final class Unsupported extends RuntimeException {
        private static final long serialVersionUID = 1;
    }
}
