package io.dstream.transforms.internal.function.scalar.text;

import io.dstream.internal.text.Words;
import io.dstream.transforms.internal.function.expr.BoundExpr;
import io.dstream.transforms.internal.function.expr.ExactNumbers;
import io.dstream.transforms.internal.function.expr.PredicateExpr;
import io.dstream.transforms.internal.function.expr.Utf8Ranges;
import io.dstream.transforms.internal.function.expr.ValueVector;
import io.dstream.transforms.internal.function.type.CallArguments;

/** The tests that look for one text in another. */
public final class TextPredicates {
    private TextPredicates() {}

    public static BoundExpr bindContains(CallArguments call) {
        return PredicateExpr.of(
                (texts, rows, from, to) -> contain(texts[0], texts[1], rows, from, -1L >>> -(to - from)),
                call.text(0),
                call.text(1));
    }

    /** Returns {@code starts_with} or {@code ends_with}. */
    public static BoundExpr bindEdge(CallArguments call, boolean atEnd) {
        return bindEdge(call.text(0), call.text(1), atEnd);
    }

    static BoundExpr bindEdge(BoundExpr text, BoundExpr edge, boolean atEnd) {
        return PredicateExpr.of(
                (texts, rows, from, to) -> haveEdge(texts[0], texts[1], atEnd, rows, from, to), text, edge);
    }

    /** Tests those of the listed rows whose bits are set, the lowest for the row at {@code from}, and returns the bits that pass. */
    static long contain(ValueVector text, ValueVector part, int[] rows, int from, long candidates) {
        long passed = 0;
        for (long left = candidates; left != 0; left &= left - 1) {
            int row = rows[from + Long.numberOfTrailingZeros(left)];
            int found = Utf8Ranges.indexOf(text.bytes(), text.start(row), text.end(row), part, row);
            passed |= Long.lowestOneBit(left) & ~(found >> 31);
        }
        return passed;
    }

    private static long haveEdge(ValueVector text, ValueVector part, boolean atEnd, int[] rows, int from, int to) {
        long passed = 0;
        for (int index = from; index < to; index++) {
            int row = rows[index];
            int length = part.length(row);
            int spare = text.length(row) - length;
            int position = text.start(row) + (atEnd ? Math.max(spare, 0) : 0);
            long difference = Words.readFirst(text.bytes(), position, length)
                    ^ Words.readFirst(part.bytes(), part.start(row), length);
            int passes = ExactNumbers.isZero(difference | (spare >> 31));
            if (length > Long.BYTES && passes != 0 && !Utf8Ranges.occursAt(text.bytes(), position, part, row)) {
                passes = 0;
            }
            passed |= (long) passes << (index - from);
        }
        return passed;
    }
}
