package io.dstream.sources.csv.internal.layout;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A record near the start of a file, as one separator splits it. Few are looked at closely, so tokens are made on demand. */
public abstract class SampledLine {
    /** The fields after this many have no say in the layout. */
    public static final int MAX_TOKENS = 1000;

    private @Nullable List<SampledField> tokens;

    public abstract int fields();

    /** Returns how many fields have text. */
    public abstract int filled();

    /** Returns how many fields there are up to the last with text. */
    public abstract int reach();

    /** Tells whether its quotes are in order. */
    public abstract boolean isSound();

    /** Tells whether an empty row comes before it. */
    public abstract boolean followsEmptyRow();

    /** Tells whether it starts with {@code #}. */
    public abstract boolean isMarked();

    /** Tells whether another line of the sample is spelt the same. */
    public abstract boolean repeats(SampledLine other);

    /** Returns the first fields, up to {@link #MAX_TOKENS}. */
    protected abstract List<SampledField> readTokens();

    final List<SampledField> tokens() {
        if (tokens == null) {
            tokens = readTokens();
        }
        return tokens;
    }

    final SampledField token(int field) {
        return field < tokens().size() ? tokens().get(field) : SampledField.EMPTY;
    }

    /** Tells whether this would be a good row under a header that has some fields before its names. */
    final boolean fitsUnder(SampledLine header, int unnamed) {
        return isSound() && fields() >= header.reach() + unnamed && reach() <= header.fields() + unnamed;
    }

    /** Tells whether this is a row like another: as wide, and with some of its values, and no text in place of any. */
    public final boolean hasValuesLike(SampledLine other) {
        boolean sharesValue = false;
        for (int field = 0; field < other.tokens().size(); field++) {
            if (other.token(field).isValue() && token(field).isText()) {
                return false;
            }
            sharesValue |= other.token(field).isValue() && token(field).isValue();
        }
        return sharesValue && isSound() && !isMarked() && fields() == other.fields();
    }

    public final int countValues() {
        int count = 0;
        for (SampledField token : tokens()) {
            count += token.isValue() ? 1 : 0;
        }
        return count;
    }

    /** Tells whether it has no values, and most of its fields are common names of columns. */
    final boolean readsAsNames() {
        if (countValues() > 0) {
            return false;
        }
        Set<String> common = new HashSet<>();
        for (SampledField token : tokens()) {
            if (token.isCommonName()) {
                common.add(token.text);
            }
        }
        return 2 * common.size() > filled();
    }

    /** Tells whether it has a value in quotes that it does not need, which is how our writer shows a name. */
    final boolean quotesValue() {
        for (SampledField token : tokens()) {
            if (token.isQuotedValue()) {
                return true;
            }
        }
        return false;
    }

    /** Tells whether all its text is in quotes, even a plain word, so that quotes are its writer's habit. */
    final boolean quotesWords() {
        boolean hasWord = false;
        for (SampledField token : tokens()) {
            if (token.isText() && !token.isQuoted) {
                return false;
            }
            hasWord |= token.isText() && token.text.chars().allMatch(Character::isLetter);
        }
        return hasWord;
    }

    /** Tells whether a space follows one of its separators. */
    final boolean isPadded() {
        for (int field = 1; field < tokens().size(); field++) {
            if (token(field).isPadded && !token(field).isEmpty()) {
                return true;
            }
        }
        return false;
    }

    /** Tells whether it starts as only a comment would, unlike {@code #id}, {@code # of items} or {@code #ff8800}. */
    final boolean isPlainComment() {
        String first = token(0).text;
        boolean isSpaced = first.startsWith("# ") && !first.startsWith("# of ");
        return isMarked() && (isSpaced || first.startsWith("##") || (first.length() == 1 && reach() == 1));
    }

    /** Tells whether a field outside quotes holds some text. */
    final boolean holds(String text) {
        for (SampledField token : tokens()) {
            if (!token.isQuoted && token.kind != SampledField.Kind.NUMBER && token.text.contains(text)) {
                return true;
            }
        }
        return false;
    }
}
