package io.dstream.transforms.internal.function.expr;

import io.dstream.ColumnBuffer;
import io.dstream.Type;
import java.util.Arrays;

/**
 * A value of the row, seen from the elements of its list. It is computed once a row, and only for the rows of which the
 * guards let an element through.
 *
 * @param bound the value, in the scope of the rows
 * @param repeats whether it is repeated for each element, or else left for a kernel to find by the element's row
 */
public record CapturedExpr(BoundExpr bound, boolean repeats) implements BoundExpr {
    public static BoundExpr of(BoundExpr bound) {
        return bound instanceof ConstantExpr ? bound : new CapturedExpr(bound, true);
    }

    @Override
    public Type type() {
        return bound.type();
    }

    @Override
    public ValueVector evaluate(EvalScope elements) {
        EvalScope rows = elements.outer();
        int[] owners = elements.owners();
        byte[] reached = rows.openGuard();
        byte[] active = elements.activeRows();
        Arrays.fill(reached, 0, rows.size(), (byte) 0);
        for (int element = 0; element < elements.size(); element++) {
            reached[owners[element]] |= active[element];
        }
        // Its buffer is not given back, since gathered text points into it.
        ValueVector values = bound.evaluate(rows).lent();
        rows.closeGuard();
        if (!repeats) {
            return values;
        }
        ListCopyLimit.requireRoom(values.column(), owners, elements);
        ColumnBuffer repeated = elements.take(type());
        repeated.gather(values.column(), owners, elements.size());
        return ValueVector.in(repeated);
    }
}
