package io.dstream.sources.csv;

import io.dstream.Messages;

/** What the values of one column have shown so far. */
final class Evidence {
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
        int traits = -1;

        /** The first value that is no member, quoted and with its place, once its block has been added. */
        String outsider = "";

        /** That value itself, unless it is long. */
        String outsiderText = "";

        private int outsiderRow = -1;

        /** Counts a value with some traits, or with none if it is no member. */
        void count(int traitsOfValue, int row) {
            if (traitsOfValue != 0) {
                members++;
                traits &= traitsOfValue;
            } else if (outsiderRow < 0) {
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
