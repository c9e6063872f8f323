package io.dstream.transforms.internal.function.scalar.text;

import io.dstream.transforms.internal.function.expr.Utf8Ranges;
import java.nio.charset.StandardCharsets;
import java.util.regex.Matcher;

/** Searches with {@code java.util.regex}, for the patterns and the long texts that a {@link RegexBacktracker} cannot take. */
final class JdkRegexSearch implements RegexSearch {
    private final BoundedRegex regex;
    private Matcher matcher;
    private byte[] text = {};
    private int textStart;

    // One place in the text, as a byte and as a char. It moves to each place that is asked for, which is seldom far.
    private int position;
    private int index;

    JdkRegexSearch(BoundedRegex regex) {
        this.regex = regex;
        matcher = regex.matcherOf("");
    }

    int groupCount() {
        return matcher.groupCount();
    }

    @Override
    public void begin(byte[] bytes, int from, int to) {
        matcher = regex.matcherOf(new String(bytes, from, to - from, StandardCharsets.UTF_8));
        text = bytes;
        textStart = from;
        position = from;
        index = 0;
    }

    @Override
    public boolean find(int from) {
        while (position > from) {
            stepBack();
        }
        while (position < from) {
            stepOn();
        }
        return matcher.find(index);
    }

    @Override
    public int start(int group) {
        return positionOf(matcher.start(group));
    }

    @Override
    public int end(int group) {
        return positionOf(matcher.end(group));
    }

    /** The middle of a surrogate pair counts as its end, so that no character is ever cut. */
    private int positionOf(int wanted) {
        if (wanted < 0) {
            return -1;
        }
        while (index > wanted) {
            stepBack();
        }
        while (index < wanted) {
            stepOn();
        }
        return position;
    }

    private void stepOn() {
        index += charsAt(position);
        position += Utf8Ranges.lengthAt(text, position);
    }

    private void stepBack() {
        position = Utf8Ranges.skipBack(text, textStart, position);
        index -= charsAt(position);
    }

    private int charsAt(int start) {
        return Utf8Ranges.lengthAt(text, start) == 4 ? 2 : 1;
    }
}
