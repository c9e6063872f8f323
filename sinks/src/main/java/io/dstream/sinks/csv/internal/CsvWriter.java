package io.dstream.sinks.csv.internal;

import io.dstream.Chunk;
import io.dstream.PlanException;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.internal.text.Messages;
import io.dstream.sinks.internal.io.Destination;
import io.dstream.sinks.internal.io.TextBuffer;
import io.dstream.sinks.internal.io.TextWriter;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Writes rows as CSV, under a header unless they are added to a file. */
public final class CsvWriter extends TextWriter {
    /** Small enough that a batch is still in cache when it is written. */
    private static final int LARGEST_BATCH = 1 << 19;

    private final Schema schema;
    private final CsvStyle style;
    private final boolean needsHeader;
    private final @Nullable LoneColumn loneColumn;

    private @Nullable BitSet overUnits;

    public CsvWriter(Schema schema, CsvStyle style, boolean needsHeader, Destination destination, Run run) {
        super(
                LoneColumn.isAllOf(schema) ? LoneColumn.MARKED : schema,
                LARGEST_BATCH,
                1,
                () -> new CsvRowFormatter(schema, styleFor(destination, style)),
                checked(destination, style),
                run);
        this.schema = schema;
        this.style = styleFor(destination, style);
        this.needsHeader = needsHeader;
        this.loneColumn = LoneColumn.isAllOf(schema) ? new LoneColumn(style) : null;
    }

    /** Throws before the destination is opened. */
    private static Destination checked(Destination destination, CsvStyle style) {
        if (style.nullText.chars().anyMatch(character -> (style.separator + "\"\r\n").indexOf(character) >= 0)) {
            throw new PlanException("The text for nulls, " + Messages.quote(style.nullText)
                    + ", must not hold the delimiter, a quote or a line break.");
        }
        return destination;
    }

    private static CsvStyle styleFor(Destination destination, CsvStyle style) {
        return destination.isStaged() ? style.forFile() : style;
    }

    @Override
    protected void observeFirst(Chunk rows) {
        overUnits = schema.size() > 0 ? HeaderRow.overUnits(rows) : new BitSet();
    }

    @Override
    protected boolean looksAcrossChunks() {
        return loneColumn != null;
    }

    @Override
    public void write(Chunk chunk) {
        if (overUnits == null && chunk.size() > 0) {
            observeFirst(chunk);
        }
        if (loneColumn == null) {
            super.write(chunk);
        } else {
            loneColumn.write(chunk, super::write);
        }
    }

    @Override
    protected void header(TextBuffer text) {
        if (needsHeader) {
            HeaderRow.append(schema.names(), overUnits == null ? new BitSet() : overUnits, style, text);
        }
    }

    @Override
    protected void footer(TextBuffer text) {
        text.append(loneColumn == null ? "" : loneColumn.ending());
    }
}
