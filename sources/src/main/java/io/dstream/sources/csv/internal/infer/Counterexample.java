package io.dstream.sources.csv.internal.infer;

import io.dstream.internal.text.Messages;
import io.dstream.sources.csv.internal.block.CsvBlock;
import io.dstream.sources.csv.internal.block.CsvErrors;
import io.dstream.sources.csv.internal.block.CsvFile;
import io.dstream.sources.csv.internal.split.CsvCell;
import io.dstream.sources.csv.internal.split.LineBreaks;
import org.jspecify.annotations.Nullable;

/**
 * A value that keeps a column from being bools, numbers or dates. Every column has one, so it is put into words only
 * on demand.
 *
 * @param text the value, or the start of a long one
 */
public record Counterexample(String text, CsvFile file, long line) {
    /** More than any message quotes. */
    private static final int LONGEST_TEXT = 1 << 10;

    /** Returns the value in quotes, with its place. */
    String describe() {
        return Messages.quote(text) + " (" + CsvErrors.place(file.input(), line) + ")";
    }

    /** Takes values from one block, counting its lines at most once however many columns ask. */
    public static final class Finder {
        private final CsvBlock block;
        private final CsvCell cell = new CsvCell();
        private long[] lines = {};
        private @Nullable Counterexample latest;
        private int latestRow;
        private int latestField;

        public Finder(CsvBlock block) {
            this.block = block;
        }

        Counterexample at(int row, int field) {
            if (latest == null || row != latestRow || field != latestField) {
                cell.moveTo(block.table, row, field, block.file.dialect());
                cell.end = Math.min(cell.end, cell.start + LONGEST_TEXT);
                latest = new Counterexample(cell.text(), block.file, lineOf(row));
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
                    lines[next] = lines[next - 1] + LineBreaks.count(block.bytes, starts[next - 1], starts[next]);
                }
            }
            return lines[row];
        }
    }
}
