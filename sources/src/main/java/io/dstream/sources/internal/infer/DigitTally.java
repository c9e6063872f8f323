package io.dstream.sources.internal.infer;

import io.dstream.Type;
import io.dstream.internal.text.NumberParser;
import io.dstream.sources.internal.io.Remedies;
import io.dstream.spi.Diagnostic;

/** Counts the digits of a column's numbers, to find a type that keeps them. The order of the values does not matter. */
public final class DigitTally {
    /** Why a column is text if {@link #type} says so. */
    public static final Diagnostic WHY_TEXT = Diagnostic.of(
            "a float64 would change its numbers, and no decimal of 38 digits holds them all."
                    + " To round them, declare it with ",
            Remedies.TYPE,
            " as float64.");

    private long magnitude;
    private long places;
    private boolean hasChangedFractions;
    private boolean hasWords;

    /** Counts the number that a parser has just read. */
    public void add(NumberParser number) {
        if (number.isWord()) {
            addWord();
            return;
        }
        addExact(number.magnitude(), number.places());
        if (!number.isWrittenAsInteger() && number.hasManyDigits() && number.hasDigitsBeyond(number.toDouble())) {
            hasChangedFractions = true;
        }
    }

    /** Counts NaN or an infinity. */
    public void addWord() {
        hasWords = true;
    }

    /** Counts a number that a float64 is known to keep. */
    public void addExact(long digitsBeforePoint, long digitsAfterPoint) {
        magnitude = Math.max(magnitude, digitsBeforePoint);
        places = Math.max(places, digitsAfterPoint);
    }

    /** Adds what another tally counted. */
    public void add(DigitTally other) {
        addExact(other.magnitude, other.places);
        hasChangedFractions |= other.hasChangedFractions;
        hasWords |= other.hasWords;
    }

    /** Tells whether adding another tally would surely change neither {@link #hasChangedFractions} nor the type that it calls for. */
    public boolean covers(DigitTally other) {
        return hasChangedFractions
                ? other.places <= places
                        && other.magnitude + places <= Type.MAX_PRECISION
                        && (hasWords || !other.hasWords)
                : !other.hasChangedFractions;
    }

    /** Tells whether a float64 would change one of the fractions. */
    public boolean hasChangedFractions() {
        return hasChangedFractions;
    }

    /** Returns a decimal that holds the numbers, or else string. */
    public Type type() {
        boolean fitsDecimal = !hasWords && magnitude + places <= Type.MAX_PRECISION;
        return fitsDecimal ? Type.decimal(Type.MAX_PRECISION, (int) places) : Type.STRING;
    }
}
