package io.dstream.sources.inference;

import io.dstream.Type;
import io.dstream.text.ExactDoubles;
import io.dstream.text.NumberParser;

/** Counts the digits of a column's numbers, to find a type that keeps them. The order of the values does not matter. */
public final class DigitTally {
    /** Why a column is text if {@link #type} says so. */
    public static final String WHY_TEXT =
            "a float64 would change its numbers, and no decimal of 38 digits holds them all."
                    + " To round them, declare it with --type as float64.";

    /** Some printers of floats miss the nearest last digit now and then. True decimals miss it far more often. */
    private static final int LONG_NUMBERS_FOR_EACH_MISS = 50;

    private long magnitude;
    private long places;
    private long longNumbers;
    private long changed;
    private boolean isFinal;
    private boolean hasWords;

    /** Creates an empty tally. */
    public DigitTally() {}

    /** Counts the number that a parser has just read. */
    public void add(NumberParser number) {
        if (number.isWord()) {
            addWord();
            return;
        }
        addExact(number.magnitude(), number.places(), number.hasManyDigits());
        if (number.isWrittenAsInteger()) {
            isFinal |= !number.fitsLong(false) || !ExactDoubles.isSafe(number.toLong());
        } else if (number.hasManyDigits() && number.hasDigitsBeyond(number.toDouble())) {
            changed++;
            isFinal |= !number.mayBeLoosePrint();
        }
    }

    /** Counts NaN or an infinity. */
    public void addWord() {
        hasWords = true;
    }

    /** Counts a number that a float64 is known to keep. */
    public void addExact(long digitsBeforePoint, long digitsAfterPoint, boolean hasManyDigits) {
        magnitude = Math.max(magnitude, digitsBeforePoint);
        places = Math.max(places, digitsAfterPoint);
        longNumbers += hasManyDigits ? 1 : 0;
    }

    /** Adds what another tally counted. */
    public void add(DigitTally other) {
        addExact(other.magnitude, other.places, false);
        longNumbers += other.longNumbers;
        changed += other.changed;
        isFinal |= other.isFinal;
        hasWords |= other.hasWords;
    }

    /** Tells whether a float64 would change one of the fractions. */
    public boolean hasChangedFractions() {
        return changed > 0;
    }

    /** Tells whether no further numbers could show that these are prints of floats. */
    public boolean rulesOutFloats() {
        return isFinal;
    }

    /** Returns float64 if the numbers are prints of floats, or else a decimal that holds them, or else string. */
    public Type type() {
        boolean fitsDecimal = !hasWords && magnitude + places <= Type.MAX_PRECISION;
        if (!isFinal && (changed * LONG_NUMBERS_FOR_EACH_MISS <= longNumbers || !fitsDecimal)) {
            return Type.FLOAT64;
        }
        return fitsDecimal ? Type.decimal(Type.MAX_PRECISION, (int) places) : Type.STRING;
    }
}
