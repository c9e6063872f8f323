package io.dstream.sources.xlsx.internal;

import io.dstream.Column;
import io.dstream.Dstream;
import io.dstream.LongColumn;
import io.dstream.LongColumnBuffer;
import io.dstream.StringColumn;
import io.dstream.Type;

/** A place among the cells of a {@link CellStore}. */
final class CellCursor {
    private static final CellKind[] KINDS = CellKind.values();
    private static final int MASK = (1 << CellStore.BITS) - 1;
    private static final int END = Integer.MAX_VALUE;

    /** From 1, as the sheet numbers it. At the end, it is beyond any row. */
    int row;

    int column;
    CellKind kind = CellKind.TEXT;
    long value;

    /** The text of the cell is at {@link #index} of these. */
    StringColumn texts = Column.of(Type.STRING).asStrings();

    int index = -1;

    private final Dstream blocks;
    private LongColumn places = Column.of(Type.INT64).asLongs();
    private LongColumn values = places;

    CellCursor(Dstream blocks) {
        this.blocks = blocks;
        advance();
    }

    /** Returns the name of a cell, such as {@code B7}. */
    static String address(int row, int column) {
        StringBuilder letters = new StringBuilder();
        for (int rest = column; rest >= 0; rest = rest / 26 - 1) {
            letters.insert(0, (char) ('A' + rest % 26));
        }
        return letters.append(row).toString();
    }

    boolean isAtEnd() {
        return row == END;
    }

    void advance() {
        if (++index == places.size()) {
            if (!blocks.next()) {
                row = END;
                return;
            }
            places = blocks.getPos(0).asLongs();
            values = blocks.getPos(1).asLongs();
            texts = blocks.getPos(2).asStrings();
            index = 0;
        }
        long place = places.raw(index);
        row = (int) (place >>> (2 * CellStore.BITS));
        column = (int) (place >>> CellStore.BITS) & MASK;
        kind = KINDS[(int) place & MASK];
        value = values.raw(index);
    }

    boolean isNull() {
        return kind == CellKind.TEXT && value == CellStore.NULL;
    }

    boolean isEmptyString() {
        return kind == CellKind.TEXT && texts.start(index) == texts.end(index);
    }

    /** Returns the value as CSV would spell it. */
    String text() {
        if (kind == CellKind.TEXT) {
            return texts.text(index);
        }
        if (kind == CellKind.FLOAT) {
            return Column.of(kind.type, Double.longBitsToDouble(value)).text(0);
        }
        LongColumnBuffer stored = new LongColumnBuffer(kind.type);
        stored.append(value);
        return stored.column().text(0);
    }
}
