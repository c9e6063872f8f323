package io.dstream.transforms.internal.operator.compare.read;

import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.StringColumn;
import io.dstream.StringColumnBuffer;
import io.dstream.Type;
import io.dstream.spi.Notation;
import org.jspecify.annotations.Nullable;

/** Splits one side of a column that {@link ColumnPair#isParsed} into its values and its odd cells. */
final class ParsedText {
    private final ColumnPair column;
    private final ColumnBuffer values;
    private final StringColumnBuffer oddCells = new StringColumnBuffer();

    /** Null on a side that has values already. */
    private final Notation.@Nullable CellReader reader;

    ParsedText(ColumnPair column, Type type, Notation.@Nullable CellReader reader) {
        this.column = column;
        this.values = ColumnBuffer.of(type);
        this.reader = reader;
    }

    /** Completes the columns of a chunk, with ones that are valid until the next call. */
    void fill(Column[] columns) {
        Column cells = columns[column.position()];
        values.clear();
        oddCells.clear();
        if (reader == null) {
            for (int row = 0; row < cells.size(); row++) {
                oddCells.appendNull();
            }
        } else {
            parse(cells.asStrings(), reader);
            columns[column.position()] = values.column();
        }
        columns[column.textPosition()] = oddCells.column();
        columns[column.textPosition() + 1] = reader == null ? oddCells.column() : cells;
    }

    private void parse(StringColumn text, Notation.CellReader cells) {
        for (int row = 0; row < text.size(); row++) {
            if (text.isNull(row)) {
                values.appendNull();
                oddCells.appendNull();
            } else if (cells.append(text.bytes(), text.start(row), text.end(row), values)) {
                oddCells.appendNull();
            } else {
                values.appendNull();
                oddCells.append(text.bytes(), text.start(row), text.end(row));
            }
        }
    }
}
