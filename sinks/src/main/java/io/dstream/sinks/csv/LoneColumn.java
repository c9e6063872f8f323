package io.dstream.sinks.csv;

import io.dstream.Chunk;
import io.dstream.Field;
import io.dstream.LongColumnBuffer;
import io.dstream.Schema;
import io.dstream.StringColumn;
import io.dstream.Type;

/**
 * Marks the values of a table's only column that need quotes because of the row before. If two rows running held a
 * separator of any common kind, they would pass for a header and its first row, below a title.
 */
final class LoneColumn {
    /** The text, and whether it must be quoted. */
    static final Schema MARKED = Schema.of(new Field("text", Type.STRING), new Field("quoted", Type.BOOL));

    private final Quoter anySeparator = new Quoter(CsvStyle.COMMON_SEPARATORS, false);
    private final LongColumnBuffer marks = new LongColumnBuffer(Type.BOOL);
    private boolean previousHeldSeparator;

    static boolean isAllOf(Schema schema) {
        return schema.size() == 1 && schema.field(0).type().equals(Type.STRING);
    }

    Chunk mark(Chunk chunk) {
        StringColumn text = chunk.column(0).asStrings();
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
