package io.dstream.sinks.csv.internal;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Field;
import io.dstream.LongColumnBuffer;
import io.dstream.Schema;
import io.dstream.StringColumn;
import io.dstream.Type;
import java.util.function.Consumer;

/**
 * Prepares the rows of a table whose only column is text.
 *
 * <p>It marks the values that need quotes because of the row before: if two rows running held a separator of any common
 * kind, they would pass for a header and its first row, below a title.
 *
 * <p>A null is a blank line, since {@code ""} is the empty string. Blank lines at the end of a file are no rows, so a last
 * null is held back, to be written as {@code ""} with no line end.
 */
final class LoneColumn {
    /** The text, and whether it must be quoted. */
    static final Schema MARKED = Schema.of(new Field("text", Type.STRING), new Field("quoted", Type.BOOL));

    private static final StringColumn NULL =
            Column.of(Type.STRING, new Object[] {null}).asStrings();

    private final FieldQuoter anySeparator = new FieldQuoter(CsvStyle.COMMON_SEPARATORS, false);
    private final LongColumnBuffer marks = new LongColumnBuffer(Type.BOOL);
    private final CsvStyle style;
    private boolean previousHeldSeparator;
    private boolean holdsNull;

    LoneColumn(CsvStyle style) {
        this.style = style;
    }

    static boolean isAllOf(Schema schema) {
        return schema.size() == 1 && schema.field(0).type().equals(Type.STRING);
    }

    /** Passes on the rows of a chunk with their marks. */
    void write(Chunk chunk, Consumer<Chunk> out) {
        if (chunk.size() == 0) {
            return;
        }
        if (holdsNull) {
            out.accept(mark(NULL));
        }
        holdsNull = style.marksNullRows() && chunk.column(0).isNull(chunk.size() - 1);
        out.accept(mark(
                chunk.column(0).slice(0, chunk.size() - (holdsNull ? 1 : 0)).asStrings()));
    }

    /** Returns what follows the rows that were passed on. */
    String ending() {
        return holdsNull ? "\"\"" : "";
    }

    private Chunk mark(StringColumn text) {
        long[] quoted = marks.resize(text.size());
        for (int row = 0; row < text.size(); row++) {
            boolean holds =
                    !text.isNull(row) && anySeparator.holdsSpecial(text.bytes(), text.start(row), text.end(row));
            quoted[row] = holds && previousHeldSeparator ? 1 : 0;
            previousHeldSeparator = holds;
        }
        return Chunk.of(MARKED, text, marks.column());
    }
}
