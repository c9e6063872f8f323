package io.dstream.sources.csv.internal.convert;

import io.dstream.internal.text.Messages;
import io.dstream.sources.csv.internal.block.CsvBlock;
import io.dstream.sources.csv.internal.block.CsvErrors;
import io.dstream.sources.csv.internal.block.CsvFile;
import io.dstream.sources.csv.internal.split.CsvCell;
import io.dstream.sources.csv.internal.split.CsvDialect;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/**
 * Counts the spaces that were trimmed from a column of text, in a block or in a file, and tells whether they are layout.
 * They are if the header has them too, if nearly every value has them, or if they fill the values up to one width.
 */
public final class PaddingTally {
    private static final int NO_WIDTH = 0;
    private static final int MANY_WIDTHS = -1;
    private static final int LONGEST_TEXT = 1 << 10;

    private @Nullable CsvDialect dialect;
    private boolean leadsByLayout;
    private boolean trailsByLayout;

    private long values;
    private long leading;
    private long trailing;
    private int mostSpaces;
    private int width;

    private String example = "";
    private int exampleRow;

    void startBlock(int rows) {
        values = rows;
        leading = trailing = mostSpaces = width = 0;
        example = "";
    }

    /** Looks at how the names in a file's header are padded. */
    void useFile(CsvFile file) {
        if (!file.dialect().equals(dialect)) {
            dialect = file.dialect();
            String header =
                    file.headerText().substring(0, Math.min(file.headerText().length(), LONGEST_TEXT));
            int separators = 0;
            int before = 0;
            int after = 0;
            for (int at = header.indexOf(dialect.separatorText);
                    at >= 0;
                    at = header.indexOf(dialect.separatorText, at + 1)) {
                int end = at + dialect.separatorText.length();
                separators++;
                before += header.startsWith(" ", at - 1) ? 1 : 0;
                after += header.startsWith(" ", end) ? 1 : 0;
            }
            leadsByLayout = dialect.isWhitespace() || 2 * after > separators;
            trailsByLayout = dialect.isWhitespace() || 2 * before > separators;
        }
    }

    boolean leadsByLayout() {
        return leadsByLayout;
    }

    boolean trailsByLayout() {
        return trailsByLayout;
    }

    void countBlank() {
        values--;
    }

    /** Counts a cell that was trimmed from a range. */
    void count(int row, int start, int end, CsvCell cell) {
        leading += start < cell.start ? 1 : 0;
        trailing += end > cell.end ? 1 : 0;
        mostSpaces = Math.max(mostSpaces, end - start - (cell.end - cell.start));
        int characters = 0;
        for (int position = start; position < end && width != MANY_WIDTHS; position++) {
            characters += (cell.bytes[position] & 0xC0) == 0x80 ? 0 : 1;
        }
        addWidth(characters);
        if (example.isEmpty()) {
            example = new String(cell.bytes, start, Math.min(end - start, LONGEST_TEXT), StandardCharsets.UTF_8);
            exampleRow = row;
        }
    }

    private void addWidth(int other) {
        width = width == NO_WIDTH || width == other ? other : MANY_WIDTHS;
    }

    /** Adds the counts of the next block. */
    void add(PaddingTally ofBlock, CsvBlock block) {
        values += ofBlock.values;
        if (!ofBlock.example.isEmpty()) {
            leading += ofBlock.leading;
            trailing += ofBlock.trailing;
            mostSpaces = Math.max(mostSpaces, ofBlock.mostSpaces);
            addWidth(ofBlock.width);
            if (example.isEmpty()) {
                example = Messages.quote(ofBlock.example) + " ("
                        + CsvErrors.place(block.file.input(), block.lineOfRow(ofBlock.exampleRow)) + ")";
            }
        }
    }

    /** Returns the first trimmed value with its place, or the empty string if all the spaces are layout. */
    public String exampleOfLoss() {
        boolean isAligned = width > 0 && mostSpaces > 1 && leading + trailing > 1;
        return isAligned || (isRule(leading) && isRule(trailing)) ? "" : example;
    }

    private boolean isRule(long padded) {
        return padded == 0 || (padded > 1 && padded * 10 >= values * 9);
    }
}
