package io.dstream.transforms.internal.function.scalar.text;

import io.dstream.transforms.internal.function.scalar.text.PositionAutomaton.Fragment;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/**
 * Makes an automaton of a valid {@code java.util.regex} pattern, if that keeps to characters, classes, groups,
 * alternatives and repeats, with {@code ^} and {@code $} at the ends of its outermost alternatives.
 */
final class RegexParser {
    /** Bounds the length of a pattern, and its atoms and groups once counted repeats are spelt out. */
    private static final int MAX_SIZE = 1000;

    private static final Pattern FLAGS = Pattern.compile("\\(\\?[is]+\\)");
    private static final Pattern GROUP_START = Pattern.compile("\\((?:\\?:|\\?<[a-zA-Z]\\w*>|(?!\\?))");
    private static final Pattern REPEAT = Pattern.compile("(?:[*+?]|\\{(\\d{1,3})(,(\\d{1,3})?)?})\\??");
    private static final Pattern CLASS = Pattern.compile("\\.|\\\\(?:[dDhHsSvVwWtnrfae]|[pP](?:\\{[^}]*}|[A-Z]))");
    private static final Pattern LITERAL = Pattern.compile("\\\\[\\p{Punct} ]|[^\\\\\\[(){|*+?.^$\\p{Cs}]");

    /** The usual way to spell punctuation without a backslash. */
    private static final Pattern BRACKETED_LITERAL = Pattern.compile("\\[[\\w .?*+(){}|$/]]");

    private final PositionAutomaton automaton = new PositionAutomaton();
    private final String pattern;
    private final String flags;
    private int at;
    private int size;

    private RegexParser(String pattern) {
        this.pattern = pattern;
        Matcher leading = FLAGS.matcher(pattern);
        this.flags = leading.lookingAt() ? leading.group() : "";
        this.at = flags.length();
    }

    /** Returns null for a pattern that needs more, or is too large. */
    static @Nullable PositionAutomaton parse(String pattern) {
        try {
            return pattern.length() > MAX_SIZE ? null : new RegexParser(pattern).whole();
        } catch (Unsupported needsBacktracking) {
            return null;
        }
    }

    private PositionAutomaton whole() {
        Fragment start = Fragment.at(PositionAutomaton.START);
        Fragment anywhere = null;
        do {
            Fragment before = start;
            if (!skip('^')) {
                if (anywhere == null) {
                    anywhere = automaton.sequence(
                            start, automaton.repeated(automaton.atom("(?s).")).optional());
                }
                before = anywhere;
            }
            // Under flags, or beside other alternatives, no text is certain. An anchored search ends early anyway.
            Fragment match = automaton.sequence(before, sequence(at == 0));
            (skip('$') ? automaton.acceptingAtEnd : automaton.accepting).or(match.last());
            if (at < pattern.length()) {
                automaton.requiredText = "";
            }
        } while (skip('|'));
        if (at < pattern.length()) {
            throw new Unsupported();
        }
        return automaton;
    }

    private Fragment sequence(boolean isRequired) {
        Fragment sequence = Fragment.empty();
        String run = "";
        while (at < pattern.length() && "|)$".indexOf(pattern.charAt(at)) < 0) {
            int start = at;
            sequence = automaton.sequence(sequence, repeat());
            if (LITERAL.matcher(pattern).region(start, at).matches()) {
                run += Character.toString(pattern.codePointBefore(at));
            } else {
                run = BRACKETED_LITERAL.matcher(pattern).region(start, at).matches()
                        ? run + pattern.charAt(start + 1)
                        : "";
            }
            if (isRequired && run.length() > automaton.requiredText.length()) {
                automaton.requiredText = run;
            }
        }
        return sequence;
    }

    /** Whether a repeat is greedy or reluctant changes what it matches, but not whether there is a match. */
    private Fragment repeat() {
        int start = at;
        Fragment once = atomOrGroup();
        Matcher repeat = take(REPEAT);
        if (repeat == null) {
            return once;
        }
        char symbol = repeat.group().charAt(0);
        if (symbol != '{') {
            Fragment many = symbol == '?' ? once : automaton.repeated(once);
            return symbol == '+' ? many : many.optional();
        }
        int fewest = Integer.parseInt(repeat.group(1));
        boolean isEndless = repeat.group(2) != null && repeat.group(3) == null;
        int copies = repeat.group(3) != null ? Integer.parseInt(repeat.group(3)) : isEndless ? fewest + 1 : fewest;
        Fragment all = Fragment.empty();
        for (int copy = 0; copy < copies; copy++) {
            at = start;
            Fragment next = copy == 0 ? once : atomOrGroup();
            if (copy >= fewest) {
                next = (isEndless ? automaton.repeated(next) : next).optional();
            }
            all = automaton.sequence(all, next);
        }
        at = repeat.end();
        return all;
    }

    private Fragment atomOrGroup() {
        if (++size > MAX_SIZE) {
            throw new Unsupported();
        }
        if (take(GROUP_START) != null) {
            Fragment alternatives = sequence(false);
            while (skip('|')) {
                alternatives = alternatives.or(sequence(false));
            }
            if (!skip(')')) {
                throw new Unsupported();
            }
            return alternatives;
        }
        int start = at;
        if (pattern.charAt(at) == '[') {
            skipBrackets();
        } else if (take(CLASS) == null && take(LITERAL) == null) {
            throw new Unsupported();
        }
        return automaton.atom(flags + pattern.substring(start, at));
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
