package io.dstream.transforms.internal.function.scalar.text;

import io.dstream.PlanException;
import io.dstream.internal.text.Messages;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * A user's regular expression, whose search gives up after a number of steps. {@code java.util.regex} backtracks without
 * limit and cannot be interrupted, so the steps are counted in the text that it reads.
 */
public final class BoundedRegex {
    private static final int MAX_LENGTH = 20_000;
    private static final int MAX_CLOSING_BRACKETS = 300;
    private static final long STEPS_FOR_ANY_TEXT = 100_000_000;
    private static final long STEPS_PER_CHARACTER = 1000;

    /** Matches everywhere, but asks for the length of the text, if the matcher's bounds are transparent. */
    private static final String COUNTED_STEP = "(?=)";

    private final CountedText text = new CountedText();
    private final Matcher matcher;

    public BoundedRegex(String pattern) {
        if (pattern.length() > MAX_LENGTH
                || pattern.chars().filter(c -> c == ')').count() > MAX_CLOSING_BRACKETS) {
            throw new PlanException("The pattern " + Messages.quote(pattern) + " has more than " + MAX_LENGTH
                    + " characters or " + MAX_CLOSING_BRACKETS + " brackets. Join several calls with or.");
        }
        try {
            matcher = Pattern.compile(withCountedGroups(pattern)).matcher("").useTransparentBounds(true);
        } catch (PatternSyntaxException malformed) {
            throw new PlanException(Messages.quote(pattern) + " is not a regular expression: "
                    + Messages.quote(malformed.getDescription()) + ". To find plain text, use contains.");
        }
    }

    /** Groups that match nothing, as in {@code (|)(|)(|)...}, would otherwise be tried in every way without a step. */
    private static String withCountedGroups(String pattern) {
        int groups = groupCount(pattern);
        StringBuilder counted = new StringBuilder(pattern);
        for (int at = pattern.lastIndexOf(')'); at >= 0; at = pattern.lastIndexOf(')', at - 1)) {
            if (endsGroup(pattern, at, groups)) {
                counted.insert(at, COUNTED_STEP);
            }
        }
        return counted.toString();
    }

    /** Only the compiler knows every way to quote a bracket, so it is asked whether another group fits before this one. */
    private static boolean endsGroup(String pattern, int bracket, int groups) {
        try {
            return groupCount(pattern.substring(0, bracket) + "()" + pattern.substring(bracket)) > groups;
        } catch (PatternSyntaxException wasQuoted) {
            return false;
        }
    }

    /** The alternative keeps the compiler from preparing to search for leading text, which takes quadratic time. */
    private static int groupCount(String pattern) {
        return Pattern.compile("|" + pattern).matcher("").groupCount();
    }

    /** Tells whether the pattern is found anywhere, or throws {@link TooManySteps}. */
    public boolean isFoundIn(String value) {
        return matcherOf(value).find();
    }

    /** Returns the one matcher, whose searches in a value throw {@link TooManySteps} if together they take too many. */
    Matcher matcherOf(String value) {
        text.value = value;
        text.stepsLeft = STEPS_FOR_ANY_TEXT + STEPS_PER_CHARACTER * value.length();
        return matcher.reset(text);
    }

    public static final class TooManySteps extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    private static final class CountedText implements CharSequence {
        String value = "";
        long stepsLeft;

        @Override
        public char charAt(int index) {
            step();
            return value.charAt(index);
        }

        @Override
        public int length() {
            step();
            return value.length();
        }

        private void step() {
            if (--stepsLeft < 0) {
                throw new TooManySteps();
            }
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return value.subSequence(start, end);
        }

        @Override
        public String toString() {
            return value;
        }
    }
}
