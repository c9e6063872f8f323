package io.dstream.transforms.eval;

import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.RowException;
import io.dstream.Type;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The term of a {@link Captured} value that has lambdas of its own. Elements may be taken in many batches, and computing it
 * anew for each would multiply the time at every level. So it is computed for all rows of the lists at once, and kept.
 */
final class Memoized implements Term {
    private final Term term;
    private final ColumnBuffer values;

    /** 1 for each row that the values are right for. */
    private byte[] known = {};

    private long chunkNumber = -1;

    /** Whether a row failed that the guards inside the lambda may yet keep out. */
    private boolean hasBadRow;

    Memoized(Term term) {
        this.term = term;
        this.values = ColumnBuffer.of(term.type());
    }

    @Override
    public Type type() {
        return term.type();
    }

    @Override
    public Values evaluate(Scope scope) {
        if (chunkNumber != scope.chunkNumber()) {
            chunkNumber = scope.chunkNumber();
            hasBadRow = false;
            compute(scope);
        } else if (!hasBadRow && !knowsActiveRows(scope)) {
            compute(scope);
        }
        return hasBadRow ? term.evaluate(scope) : Values.of(values.column());
    }

    private boolean knowsActiveRows(Scope scope) {
        byte[] active = scope.activeRows();
        return known.length == scope.size()
                && IntStream.range(0, known.length).allMatch(row -> active[row] <= known[row]);
    }

    private void compute(Scope scope) {
        Runnable giveBack = scope.checkpoint();
        known = new byte[0];
        byte[] rows = Arrays.copyOf(scope.liftGuard(), scope.size());
        try {
            Column result = term.evaluate(scope).column();
            values.clear();
            values.append(result, 0, scope.size());
            known = rows;
        } catch (RowException bad) {
            hasBadRow = true;
        }
        giveBack.run();
    }
}
