package io.dstream.sources.csv;

import io.dstream.Messages;
import org.jspecify.annotations.Nullable;

/**
 * A value that keeps a column from being bools, numbers or dates. Every column has one, so it is put into words only
 * on demand.
 *
 * @param text the value, or the start of a long one
 */
record Outsider(String text, CsvFile file, long line) {
    /** More than any message quotes. */
    private static final int LONGEST_TEXT = 1 << 10;

    /** Returns the value in quotes, with its place. */
    String describe() {
        return Messages.quote(text) + " (" + CsvErrors.place(file.input(), line) + ")";
    }

    /** Takes values from one block, counting its lines at most once however many columns ask. */
    static final class Finder {
        private final Block block;
        private final Cell cell = new Cell();
        private long[] lines = {};
        private @Nullable Outsider latest;
        private int latestRow;
        private int latestField;

        Finder(Block block) {
            this.block = block;
        }

        Outsider at(int row, int field) {
            if (latest == null || row != latestRow || field != latestField) {
                cell.moveTo(block.table, row, field, block.file.dialect());
                cell.end = Math.min(cell.end, cell.start + LONGEST_TEXT);
                latest = new Outsider(cell.text(), block.file, lineOf(row));
                latestRow = row;
                latestField = field;
            }
            return latest;
        }

        private long lineOf(int row) {
            if (lines.length == 0) {
                int[] starts = block.table.recordStarts;
                lines = new long[block.table.rows];
                lines[0] = block.lineOfRow(0);
                for (int next = 1; next < lines.length; next++) {
                    lines[next] = lines[next - 1] + Lines.count(block.bytes, starts[next - 1], starts[next]);
                }
            }
            return lines[row];
        }
    }
}
