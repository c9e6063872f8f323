package io.dstream.sources.csv;

import org.jspecify.annotations.Nullable;

/** What the values of one column have shown so far. */
final class Evidence {
    static final int ALL_TRAITS = -1;

    private static final int ENOUGH_TEXT = 100;

    final Family bools = new Family();
    final Family numbers = new Family();
    final Family dates = new Family();

    /** The cells that are neither empty nor a word for null. */
    long values;

    boolean hasNullWords;

    /** Starts on another block. The traits stay, since they only spare work on what is already ruled out. */
    void startBlock() {
        values = 0;
        hasNullWords = false;
        bools.startBlock();
        numbers.startBlock();
        dates.startBlock();
    }

    /** Counts values from a row on, with their traits in each family, which are none if they are no members. */
    void count(int firstRow, int count, int asBool, int asNumber, int asDate) {
        values += count;
        bools.count(asBool, firstRow, count);
        numbers.count(asNumber, firstRow, count);
        dates.count(asDate, firstRow, count);
    }

    /** Adds what the next block showed. */
    void add(Evidence ofBlock, Outsider.Finder outsiders, int field) {
        values += ofBlock.values;
        hasNullWords |= ofBlock.hasNullWords;
        bools.add(ofBlock.bools, outsiders, field);
        numbers.add(ofBlock.numbers, outsiders, field);
        dates.add(ofBlock.dates, outsiders, field);
    }

    /** Tells whether so many values are in no family that looking at more is a waste. */
    boolean isPlainlyText() {
        return values >= ENOUGH_TEXT && bools.members + numbers.members + dates.members == 0;
    }

    boolean isAll(Family family) {
        return values > 0 && family.members == values;
    }

    boolean isMostly(Family family) {
        return family.members * 2 > values;
    }

    /** The values that are bools, numbers or dates in any spelling. */
    static final class Family {
        long members;

        /** The traits that all members share. */
        int traits = ALL_TRAITS;

        /** The first value that is no member, once its block has been added. */
        @Nullable
        Outsider outsider;

        private int outsiderRow = -1;

        private void count(int traitsOfValues, int row, int count) {
            if (traitsOfValues != 0) {
                members += count;
                traits &= traitsOfValues;
            } else if (outsiderRow < 0 || row < outsiderRow) {
                outsiderRow = row;
            }
        }

        boolean has(int anyOfTraits) {
            return (traits & anyOfTraits) != 0;
        }

        private void startBlock() {
            members = 0;
            outsiderRow = -1;
        }

        private void add(Family ofBlock, Outsider.Finder outsiders, int field) {
            members += ofBlock.members;
            traits &= ofBlock.traits;
            if (outsider == null && ofBlock.outsiderRow >= 0) {
                outsider = outsiders.at(ofBlock.outsiderRow, field);
            }
        }
    }
}
