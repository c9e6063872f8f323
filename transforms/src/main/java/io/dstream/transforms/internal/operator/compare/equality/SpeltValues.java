package io.dstream.transforms.internal.operator.compare.equality;

import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.Field;
import io.dstream.StringColumn;
import io.dstream.Type;
import io.dstream.internal.Inference;
import io.dstream.internal.convert.LosslessParser;
import io.dstream.internal.text.NumberParser;
import io.dstream.transforms.internal.function.expr.TypeRules;
import org.jspecify.annotations.Nullable;

/** Reads text within a list or a record as the values that the other side has there. Not for use by two threads. */
final class SpeltValues {
    /** The rule between the values. */
    final Equality equality;

    private final LosslessParser parser;
    private final ColumnBuffer value;

    SpeltValues(Type type, Tolerances tolerances) {
        equality = new Equality(type, type, tolerances);
        parser = new LosslessParser(type, new NumberParser('.'));
        value = ColumnBuffer.of(type);
    }

    /** JSON has only text for times, but its text stands for numbers or bools only if its reader fell back on that. */
    static boolean mayBe(Field text, Type values) {
        boolean fellBack = !text.remark().isEmpty() && (TypeRules.isNumeric(values) || values.equals(Type.BOOL));
        return text.type().equals(Type.STRING) && !Inference.isUntyped(text) && (fellBack || TypeRules.isTime(values));
    }

    /** Returns a cell of either side as a column of one value, valid until the next call, or null if it spells none. */
    @Nullable
    Column valueOf(Column cells, int row) {
        if (!cells.type().equals(Type.STRING)) {
            return cells.slice(row, row + 1);
        }
        StringColumn text = cells.asStrings();
        value.clear();
        return parser.append(text.bytes(), text.start(row), text.end(row), value) ? value.column() : null;
    }

    /** Tells whether two cells that are not null are equal. */
    boolean areEqual(Column left, int leftRow, Column right, int rightRow) {
        Column leftValue = valueOf(left, leftRow);
        Column rightValue = valueOf(right, rightRow);
        return leftValue != null && rightValue != null && equality.holds(leftValue, 0, rightValue, 0);
    }
}
