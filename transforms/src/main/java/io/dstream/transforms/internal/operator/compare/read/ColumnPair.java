package io.dstream.transforms.internal.operator.compare.read;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Type;
import io.dstream.transforms.internal.operator.compare.equality.Equality;
import io.dstream.transforms.internal.operator.compare.equality.Tolerances;

/**
 * A column that both tables have, at one position in the chunks of either {@link SideScan}.
 *
 * @param textPosition if text is parsed for it, the position of the odd cells that spell no value, which are null at its
 *     own position, and after which comes all of the text as it was written; otherwise -1
 */
public record ColumnPair(String name, int position, Equality equality, int textPosition) {
    static final int TEXT_COLUMNS = 2;

    public ColumnPair forAnotherThread() {
        return new ColumnPair(name, position, equality.forAnotherThread(), textPosition);
    }

    public boolean isParsed() {
        return textPosition >= 0;
    }

    /** Returns the odd cells of a column that {@link #isParsed}, as a column of their own. */
    public ColumnPair oddCells() {
        return new ColumnPair(name, textPosition, new Equality(Type.STRING, Type.STRING, Tolerances.NONE), -1);
    }

    public boolean isEqual(Chunk left, int leftRow, Chunk right, int rightRow) {
        return equality.holds(left.column(position), leftRow, right.column(position), rightRow)
                && (!isParsed() || left.column(textPosition).sameKey(leftRow, right.column(textPosition), rightRow));
    }

    /** Returns one cell as its table has it. */
    public Column cell(Chunk chunk, int row) {
        boolean isText = isParsed() && !chunk.column(textPosition + 1).isNull(row);
        return chunk.column(isText ? textPosition + 1 : position).slice(row, row + 1);
    }
}
