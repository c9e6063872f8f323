package io.dstream.sources.csv.internal.infer;

import io.dstream.internal.text.Words;
import io.dstream.sources.csv.internal.split.CsvCell;
import io.dstream.sources.csv.internal.value.NumberMeasures;
import io.dstream.sources.csv.internal.value.NumberSpellings;
import io.dstream.sources.csv.internal.value.Placeholders;
import org.jspecify.annotations.Nullable;

/** What the values of one column have shown so far. */
public final class TypeEvidence {
    static final int ALL_TRAITS = -1;

    private static final int ENOUGH_TEXT = 100;
    private static final int NO_STRAY = 0;
    private static final int MANY_STRAYS = -1;

    public final Family bools = new Family();
    public final Family numbers = new Family();
    public final Family dates = new Family();
    public final Family clocks = new Family();

    /** Null unless they are being taken. */
    public @Nullable NumberMeasures measures;

    /** The cells that are neither empty nor a word for null. */
    long values;

    /** Those of them that may stand for a missing value, such as a dash. */
    long placeholders;

    boolean hasNullWords;

    /** Two spellings of one fraction in the sample, in words, or the empty string. */
    public String mergedPair = "";

    /** A hash of the other values that are in no family, while they are all the same word. */
    private int stray = NO_STRAY;

    public TypeEvidence(boolean takesMeasures) {
        measures = takesMeasures ? new NumberMeasures() : null;
    }

    /** Starts on another block. The traits stay, since they only spare work on what is already ruled out. */
    public void startBlock() {
        values = 0;
        placeholders = 0;
        hasNullWords = false;
        measures = measures == null ? null : new NumberMeasures();
        bools.startBlock();
        numbers.startBlock();
        dates.startBlock();
        clocks.startBlock();
    }

    /** Counts values from a row on, with their traits in each family, which are none if they are no members. */
    void count(int firstRow, int count, int asBool, int asNumber, int asDate, int asClock) {
        values += count;
        bools.count(asBool, firstRow, count);
        numbers.count(asNumber, firstRow, count);
        dates.count(asDate, firstRow, count);
        clocks.count(asClock, firstRow, count);
    }

    /** Looks at a value that is in no family. */
    void countStray(CsvCell cell) {
        if (Placeholders.isOne(cell)) {
            placeholders++;
        } else if (stray != MANY_STRAYS) {
            int hash = 0;
            boolean hasDigit = false;
            for (int position = cell.start; position < cell.end; position++) {
                hash = 31 * hash + cell.bytes[position];
                hasDigit |= Words.isDigit(cell.bytes[position]);
            }
            addStray(hasDigit ? MANY_STRAYS : hash >>> 1 | 1);
        }
    }

    private void addStray(int hash) {
        stray = stray == NO_STRAY || stray == hash ? hash : MANY_STRAYS;
    }

    /** Adds what the next block showed. */
    public void add(TypeEvidence ofBlock, Counterexample.Finder counterexamples, int field) {
        values += ofBlock.values;
        hasNullWords |= ofBlock.hasNullWords;
        bools.add(ofBlock.bools, counterexamples, field);
        numbers.add(ofBlock.numbers, counterexamples, field);
        dates.add(ofBlock.dates, counterexamples, field);
        clocks.add(ofBlock.clocks, counterexamples, field);
        placeholders += ofBlock.placeholders;
        if (ofBlock.stray != NO_STRAY) {
            addStray(ofBlock.stray);
        }
        if (measures != null && ofBlock.measures != null) {
            measures.add(ofBlock.measures);
        }
    }

    /** Tells whether so many values are in no family that looking at more is a waste. */
    boolean isPlainlyText() {
        return values >= ENOUGH_TEXT && placeholders < values && members() == 0;
    }

    private long members() {
        return bools.members + numbers.members + dates.members + clocks.members;
    }

    /** Tells whether it may be decimals, whose scale depends on all its values, or hashes, which have one length. */
    public boolean needsMeasures() {
        boolean mayBeHashes = numbers.has(NumberSpellings.NATURAL) && !numbers.has(NumberSpellings.NO_SHORTHAND);
        return isAll(numbers) && (mayBeHashes || !numbers.has(NumberSpellings.NO_EXCESS_DIGITS));
    }

    /** Tells whether some values are in no family, and those are placeholders or one word without a digit. */
    public boolean hasOnlyStrayWords() {
        return stray != MANY_STRAYS && (placeholders > 0 || stray != NO_STRAY);
    }

    public boolean isAll(Family family) {
        return values > 0 && family.members == values;
    }

    /** Tells whether the column would belong to a family but for a few odd values, or any number of placeholders. */
    public boolean isMostly(Family family) {
        boolean othersAreOneWord = family.members > 0
                && family.members == members()
                && stray != MANY_STRAYS
                && values - placeholders - family.members > 1;
        return family.members * 2 > values - placeholders || othersAreOneWord;
    }

    /** The values that are bools, numbers, dates or clock readings in any spelling. */
    public static final class Family {
        public long members;

        /** The traits that all members share. */
        public int traits = ALL_TRAITS;

        /** The first value that is no member, once its block has been added. */
        @Nullable
        Counterexample counterexample;

        private int outsiderRow = -1;

        private void count(int traitsOfValues, int row, int count) {
            if (traitsOfValues != 0) {
                members += count;
                traits &= traitsOfValues;
            } else if (outsiderRow < 0 || row < outsiderRow) {
                outsiderRow = row;
            }
        }

        public boolean has(int anyOfTraits) {
            return (traits & anyOfTraits) != 0;
        }

        private void startBlock() {
            members = 0;
            outsiderRow = -1;
        }

        private void add(Family ofBlock, Counterexample.Finder counterexamples, int field) {
            members += ofBlock.members;
            traits &= ofBlock.traits;
            if (counterexample == null && ofBlock.outsiderRow >= 0) {
                counterexample = counterexamples.at(ofBlock.outsiderRow, field);
            }
        }
    }
}
