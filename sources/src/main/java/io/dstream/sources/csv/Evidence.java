package io.dstream.sources.csv;

import io.dstream.Messages;

/** What the values of one column have shown so far. */
final class Evidence {
    static final int ALL_TRAITS = -1;

    private static final int SHORT_TEXT = 40;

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
    void add(Evidence ofBlock, Block block, int field) {
        values += ofBlock.values;
        hasNullWords |= ofBlock.hasNullWords;
        bools.add(ofBlock.bools, block, field);
        numbers.add(ofBlock.numbers, block, field);
        dates.add(ofBlock.dates, block, field);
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

        /** The first value that is no member, quoted and with its place, once its block has been added. */
        String outsider = "";

        /** That value itself, unless it is long. */
        String outsiderText = "";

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

        private void add(Family ofBlock, Block block, int field) {
            members += ofBlock.members;
            traits &= ofBlock.traits;
            if (outsider.isEmpty() && ofBlock.outsiderRow >= 0) {
                Cell cell = new Cell();
                cell.moveTo(block.table, ofBlock.outsiderRow, field, block.file.dialect());
                outsiderText = cell.end - cell.start <= SHORT_TEXT ? cell.text() : "";
                outsider = Messages.quote(cell.text()) + " ("
                        + CsvErrors.place(block.file.input(), block.lineOfRow(ofBlock.outsiderRow)) + ")";
            }
        }
    }
}
