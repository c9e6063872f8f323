package io.dstream.sources.parquet.internal.scan;

import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.StringColumnBuffer;
import io.dstream.sources.parquet.internal.metadata.Leaf;
import io.dstream.sources.parquet.internal.page.PageReader;
import io.dstream.sources.parquet.internal.page.ScanMemory;

/** Moves the entries of a leaf's pages into pieces, in strides that stay in the processor's cache. */
final class LeafBatchFiller {
    private static final int LONGEST_STRIDE = 1 << 11;

    private final Leaf leaf;
    private final PageReader pages;
    private final long strideBytes;
    private final int[] repetitions;
    private final int[] definitions;
    private final int[] picks;
    private final ColumnBuffer spread;

    /** The levels from here up to the end are decoded, and their values are not. */
    private int next;

    private int end;
    private boolean isDense;
    private int undecoded;
    private long rowsStarted;

    LeafBatchFiller(Leaf leaf, PageReader pages, ScanMemory memory) {
        this.leaf = leaf;
        this.pages = pages;
        this.strideBytes = memory.pieceBytes / 2;
        int stride = (int) Math.min(Long.highestOneBit(strideBytes / Long.BYTES), LONGEST_STRIDE);
        repetitions = new int[leaf.isNested() ? stride : 0];
        definitions = new int[stride];
        picks = new int[stride];
        spread = ColumnBuffer.of(leaf.storage().type());
    }

    /** Follows the pages into a new row group. */
    void start() {
        rowsStarted = 0;
    }

    long rowsStarted() {
        return rowsStarted;
    }

    /** Tells whether the row group has more entries. */
    boolean remain() {
        return next < end || undecoded > 0 || pages.remain();
    }

    /** Moves some entries of the rows before a goal, and tells whether there were any. */
    boolean moveSome(LeafBatch piece, long goal) {
        boolean isRepeated = leaf.levels().repetition() > 0;
        if (!remain() || (!isRepeated && rowsStarted == goal)) {
            return false;
        }
        if (next == end) {
            decodeLevels();
        }
        int count = isRepeated ? entriesOf(goal - rowsStarted) : (int) Math.min(end - next, goal - rowsStarted);
        if (count == 0) {
            return false;
        }
        count = moveValues(piece.values(), count);
        if (leaf.isNested()) {
            piece.addLevels(repetitions, definitions, next, count);
        }
        rowsStarted += isRepeated ? occurrences(repetitions, count, 0) : count;
        next += count;
        return true;
    }

    private void decodeLevels() {
        if (undecoded == 0) {
            undecoded = pages.next();
        }
        next = 0;
        end = Math.min(undecoded, definitions.length);
        undecoded -= end;
        if (leaf.levels().repetition() > 0) {
            pages.repetitions.read(repetitions, end);
        }
        isDense = leaf.levels().defined() == 0 || pages.definitions.read(definitions, end);
    }

    /** Returns how many of the decoded entries end the current row and make up so many more. */
    private int entriesOf(long rows) {
        long left = rows;
        for (int entry = next; entry < end; entry++) {
            if (repetitions[entry] == 0 && left-- == 0) {
                return entry - next;
            }
        }
        return end - next;
    }

    private int occurrences(int[] levels, int count, int level) {
        int found = 0;
        for (int entry = next; entry < next + count; entry++) {
            found += levels[entry] == level ? 1 : 0;
        }
        return found;
    }

    /** Returns for how many of the entries it did, which is fewer if their values are long. */
    private int moveValues(ColumnBuffer to, int count) {
        int wanted =
                isDense ? count : occurrences(definitions, count, leaf.levels().defined());
        if (wanted == 0) {
            for (int entry = next; entry < next + count; entry++) {
                if (definitions[entry] >= leaf.levels().present()) {
                    to.appendNull();
                }
            }
            return count;
        }
        Column values = pages.values().read(wanted, strideBytes);
        if (wanted == count) {
            to.append(values, 0, values.size());
            return values.size();
        }
        int moved = spreadOut(values, count);
        to.append(spread.column(), 0, spread.size());
        return moved;
    }

    /** Puts nulls among the values, and returns how many entries that covers. */
    private int spreadOut(Column values, int count) {
        int defined = leaf.levels().defined();
        int present = leaf.levels().present();
        int last = values.size() - 1;
        int entry = next;
        int rows = 0;
        for (int value = 0; entry < next + count && (value <= last || definitions[entry] < defined); entry++) {
            picks[rows] = Math.min(value, last);
            rows += definitions[entry] >= present ? 1 : 0;
            value += definitions[entry] == defined ? 1 : 0;
        }
        spread.gather(values, picks, rows);
        markNulls(entry, present, defined);
        return entry - next;
    }

    private void markNulls(int endEntry, int present, int defined) {
        int row = 0;
        for (int entry = next; entry < endEntry; entry++) {
            if (definitions[entry] >= present && definitions[entry] < defined) {
                spread.setNull(row);
                if (spread instanceof StringColumnBuffer text) {
                    text.set(row, 0, 0);
                }
            }
            row += definitions[entry] >= present ? 1 : 0;
        }
    }
}
